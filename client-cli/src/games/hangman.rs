//! Hangman: the picture, the word and a keyboard of the letters tried.

mod picture;

use parlor_games::typing;
use parlor_protocol::hangman::{self, Spelling, WITHHELD};
use parlor_protocol::{Action, Kind, Seat, View};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::game::{Controls, Game, Registration, Round};
use crate::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PLAIN, Parts, RED, picked};
use crate::text::{Language, Texts, t};

const KEY_ROWS: usize = 3;

pub const GAME: Registration = Registration {
    kind: Kind::Hangman,
    aliases: &["galgenraten", "galgen"],
    first_options: &["max_misses", "language"],
    view: |view| if let View::Hangman(view) = view { Some(view) } else { None },
};

impl Game for hangman::View {
    fn prompt(&self, round: &Round) -> String {
        t!(round.texts, if self.pattern.is_none() { "ask.word" } else { "ask.guess" })
    }

    fn read(&self, round: &Round, typed: &str) -> Result<Action, String> {
        let typed: String = typed.trim().chars().take(1000).collect();
        let Some(pattern) = &self.pattern else {
            return secret(self, round.texts, &typed).map(|(action, _)| action);
        };
        match guess(typed) {
            Action::Word { word } if !typing::could_fit(&word, pattern, self.spelling) => {
                Err(t!(round.texts, "hangman.no_fit", count = letters_in(pattern)))
            }
            action => Ok(action),
        }
    }

    fn controls(&self, round: &Round) -> Controls {
        match (round.you.map(|you| Some(you) == self.setter), &self.pattern) {
            (Some(true), None) => Controls::Type { label: "key.word", secret: true },
            (Some(false), Some(_)) => Controls::Type { label: "key.letter_or_word", secret: false },
            _ => Controls::Nothing,
        }
    }

    /// The word, its clue and the field come first; the keys and then the picture get the rows that are left.
    fn draw(&self, canvas: &mut Canvas<Action>, area: Rect, round: &Round) {
        let (rest, input) = area.cut_bottom(1);
        let rows = word_rows(self, area.w());
        let clue = clue(self, round.texts);
        let clue_rows = clue.as_ref().map_or(0, |clue| canvas.wrap(clue, area.w()).len());
        let free = rest.h().saturating_sub(rows.len().max(1) + clue_rows);
        let top = if free >= picture::ROWS + KEY_ROWS { picture::ROWS } else { 1 };
        let gaps = free.saturating_sub(top + KEY_ROWS);

        let (top, rest) = rest.cut_top(top + usize::from(gaps > 0));
        misses(canvas, top, self);
        let (word_area, mut rest) = rest.cut_top(rows.len().max(1));
        word(canvas, word_area, &rows, self.spelling);
        if let Some(clue) = clue {
            rest = canvas.paragraph(rest, &clue, GOLD, true);
        }
        let keys = rest.cut_top(usize::from(gaps > 1)).1;
        let controls = self.controls(round);
        if matches!(controls, Controls::Type { secret: true, .. }) {
            canvas.paragraph(keys, &check(self, round), DIM, true);
        } else if self.pattern.is_some() {
            keyboard(canvas, keys, self, matches!(controls, Controls::Type { .. }));
        }
        if let Controls::Type { secret, .. } = controls {
            let label = t!(round.texts, if secret { "hangman.your_word" } else { "hangman.your_guess" });
            let style = if round.you == round.to_move { ACCENT } else { DIM };
            let field = canvas.put(input.middle(39, 1), &format!("{label} › "), style);
            canvas.field(field, round.typed, secret && round.revealed.is_none());
        } else if let Some(typed) = round.revealed {
            canvas.centre(input, typed, ACCENT);
        }
    }

    fn state(&self, round: &Round) -> Vec<String> {
        let texts = round.texts;
        let Some(pattern) = &self.pattern else {
            let sets = round.you.is_some() && round.you == self.setter;
            return sets.then(|| t!(texts, "line.setting")).into_iter().collect();
        };
        let spaced = |text: &str| text.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let picture = picture::draw(self.misses, self.max_misses, Texts { ascii: true, ..texts });
        let mut lines: Vec<String> = picture.iter().map(|row| row.trim_end().to_owned()).collect();
        lines.retain(|row| !row.is_empty() && self.misses > 0);
        let length = t!(texts, "count.letters", count = letters_in(pattern));
        lines.push(t!(texts, "line.word", pattern = spaced(pattern), length = length));
        lines.extend(clue(self, texts));
        lines.push(t!(texts, "misses", misses = self.misses, max = self.max_misses));
        lines.extend(
            (!self.letters.is_empty()).then(|| t!(texts, "line.tried", letters = spaced(&self.letters))),
        );
        lines.extend(wrong_words(self, texts));
        lines
    }

    fn tell(&self, round: &Round, seat: Seat, action: Option<&Action>) -> Vec<String> {
        let (pattern, name) = (self.pattern.as_deref().unwrap_or_default(), round.names.of(seat));
        let (guess, right) = match action {
            Some(Action::Word { word }) if word == WITHHELD => {
                return vec![t!(round.texts, "hangman.some_word_guessed", name = name)];
            }
            Some(Action::Word { word }) => (word, !self.wrong_words.contains(word)),
            Some(Action::Letter { letter }) => {
                (letter, letter.chars().any(|key| typing::is_in_word(key, self)))
            }
            _ => return vec![t!(round.texts, "move.word_set", name = name, count = letters_in(pattern))],
        };
        let key = if right { "move.guess_right" } else { "move.guess_wrong" };
        vec![t!(round.texts, key, name = name, guess = guess)]
    }

    fn last_moves(&self) -> Vec<(Seat, Option<Action>)> {
        let guessed = self.last.as_ref().map(|last| (last.seat, Some(guess(last.guess.clone()))));
        guessed
            .or(self.setter.filter(|_| self.pattern.is_some()).map(|seat| (seat, None)))
            .into_iter()
            .collect()
    }

    fn ending(&self, round: &Round) -> Vec<String> {
        let (Some(word), texts) = (self.written.as_ref().or(self.word.as_ref()), round.texts) else {
            return Vec::new();
        };
        let guessers: Vec<Seat> = round.names.seats().filter(|seat| Some(*seat) != self.setter).collect();
        let points = t!(texts, "count.points", count = self.points.unwrap_or(0));
        let figures = [
            t!(texts, "count.attempts", count = self.attempts),
            t!(texts, "count.seconds", count = self.seconds.unwrap_or(0)),
            t!(
                texts,
                "hangman.points_for",
                points = points,
                count = guessers.len(),
                names = round.names.list(guessers.clone())
            ),
        ];
        vec![t!(texts, "outcome.word", word = word), figures.join(", ")]
    }

    fn turn_keys(&self) -> [&'static str; 2] {
        if self.pattern.is_none() {
            ["turn.set_word.you", "turn.set_word.other"]
        } else {
            ["turn.you", "turn.other"]
        }
    }
}

/// Some keyboards send ä as an a and two combining dots.
fn guess(typed: String) -> Action {
    let letters = typed.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).count();
    if letters <= 1 { Action::Letter { letter: typed } } else { Action::Word { word: typed } }
}

/// The move that `word` or `word = clue` makes, and the word as it would be played.
fn secret(view: &hangman::View, texts: Texts, typed: &str) -> Result<(Action, String), String> {
    let (word, clue) = typed.split_once('=').unwrap_or((typed, ""));
    let (word, clue) = (word.trim().to_owned(), Some(clue.trim()).filter(|clue| !clue.is_empty()));
    let played = typing::check_word(&word, clue, view.spelling).map_err(|refusal| texts.refusal(&refusal))?;
    let action = match clue {
        Some(clue) => Action::SetWordWithClue { word, clue: clue.to_owned() },
        None => Action::SetWord { word },
    };
    Ok((action, played))
}

/// What the setter is told of the word that they are typing. It names the word only if they ask to see it.
fn check(view: &hangman::View, round: &Round) -> String {
    match secret(view, round.texts, round.typed) {
        Ok((_, played)) if round.revealed.is_some() => {
            t!(round.texts, "hangman.played", word = played, count = letters_in(&played))
        }
        Err(reason) if round.revealed.is_some() => reason,
        _ => t!(round.texts, "hangman.setting"),
    }
}

/// Spaces, digits and punctuation do not count.
fn letters_in(pattern: &str) -> usize {
    pattern.chars().filter(|c| *c == '_' || typing::key(*c).is_some()).count()
}

fn clue(view: &hangman::View, texts: Texts) -> Option<String> {
    view.clue.as_ref().map(|clue| t!(texts, "hangman.clue_is", clue = clue))
}

fn wrong_words(view: &hangman::View, texts: Texts) -> Option<String> {
    (!view.wrong_words.is_empty())
        .then(|| t!(texts, "hangman.wrong_words", words = view.wrong_words.join(", ")))
}

fn misses(canvas: &mut Canvas<Action>, area: Rect, view: &hangman::View) {
    let texts = canvas.texts;
    let count = t!(texts, "misses", misses = view.misses, max = view.max_misses);
    let style = if view.misses.saturating_add(2) >= view.max_misses { RED } else { BOLD };
    if area.h() < picture::ROWS {
        canvas.centre(area.row(0), &count, style);
        return;
    }
    let (picture, side) = area.middle(40, area.h()).cut_left(16);
    let ink = if texts.flower {
        GOLD
    } else if view.misses >= view.max_misses {
        RED
    } else {
        PLAIN
    };
    for (y, row) in picture::draw(view.misses, view.max_misses, texts).iter().enumerate() {
        canvas.put(picture.row(y), row, ink);
    }
    canvas.put(side.row(1), &count, style);
    let rest = canvas.put(side.row(2), &"● ".repeat(view.misses.into()), RED);
    canvas.put(rest, &"· ".repeat(view.max_misses.saturating_sub(view.misses).into()), DIM);
    if let Some(text) = wrong_words(view, texts) {
        canvas.paragraph(side.cut_top(3).1, &text, DIM, false);
    }
}

/// A character of the pattern, and the word's own once the round is over.
type Place = (char, Option<char>);

/// The pattern in rows that fit, broken at spaces if it can be, with gaps between the letters if two rows do.
fn word_rows(view: &hangman::View, width: usize) -> Vec<Vec<Place>> {
    let revealed = view.word.iter().flat_map(|word| word.chars()).map(Some).chain(std::iter::repeat(None));
    let places: Vec<Place> = view.pattern.iter().flat_map(|pattern| pattern.chars()).zip(revealed).collect();
    let broken = |most: usize| {
        let mut rows: Vec<Vec<Place>> = Vec::new();
        for word in places.split_inclusive(|place| place.0 == ' ').flat_map(|word| word.chunks(most.max(1))) {
            match rows.last_mut().filter(|row| row.len() + word.len() <= most) {
                Some(row) => row.extend(word),
                None => rows.push(word.to_vec()),
            }
        }
        rows
    };
    Some(broken(width.div_ceil(2))).filter(|rows| rows.len() <= 2).unwrap_or_else(|| broken(width))
}

/// Once the round is over, the letters that nobody found are red and underlined.
fn word(canvas: &mut Canvas<Action>, area: Rect, rows: &[Vec<Place>], spelling: Spelling) {
    let gap = usize::from(rows.iter().all(|row| 2 * row.len() <= area.w() + 1));
    for (y, row) in rows.iter().enumerate() {
        let mut rest = area.row(y).cut_left(area.w().saturating_sub(row.len() * (1 + gap)) / 2).1;
        for place in row {
            let (letter, style) = match *place {
                ('_', Some(missed)) => (missed, RED.add_modifier(Modifier::UNDERLINED)),
                ('_', None) => ('_', BOLD),
                (found, _) => (found, GREEN),
            };
            let letter = if spelling == Spelling::Ascii { letter.to_ascii_uppercase() } else { letter };
            rest = canvas.put(rest, &letter.to_string(), style).cut_left(gap).1;
        }
    }
}

/// Latin keys lie as on the player's keyboard, and others in the order of their alphabet.
fn key_rows(view: &hangman::View, language: Language) -> Vec<Vec<char>> {
    let keys = &view.keys;
    if !keys.iter().all(char::is_ascii) {
        return keys.chunks(keys.len().div_ceil(KEY_ROWS)).map(<[char]>::to_vec).collect();
    }
    let rows = match language {
        Language::De => ["qwertzuiop", "asdfghjkl", "yxcvbnm"],
        Language::En => ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
    };
    rows.iter().map(|row| row.chars().collect()).collect()
}

/// Where the keys do not fit, it shows just the letters that were tried.
fn keyboard(canvas: &mut Canvas<Action>, area: Rect, view: &hangman::View, clickable: bool) {
    let rows = key_rows(view, canvas.texts.language);
    let pitch = (area.w() / rows[0].len()).min(4);
    if area.h() < KEY_ROWS || pitch < 3 {
        canvas.centre(area, &view.letters.to_uppercase(), DIM);
        return;
    }
    let wrong = RED.remove_modifier(Modifier::BOLD).add_modifier(Modifier::CROSSED_OUT);
    for (y, letters) in rows.into_iter().enumerate() {
        let row = area.row(y).middle(letters.len() * pitch, 1);
        for (index, letter) in letters.into_iter().enumerate() {
            let (key, cap) = (row.part(index * pitch, 0, 3, 1), letter.to_uppercase());
            match (view.letters.contains(letter), typing::is_in_word(letter, view)) {
                (false, _) => canvas.put(key, &format!(" {cap} "), PLAIN),
                (true, true) => canvas.put(key, &format!("[{cap}]"), picked(GREEN)),
                (true, false) => canvas.put(key, &format!("-{cap}-"), wrong),
            };
            if clickable {
                canvas.on_click(key, Action::Letter { letter: letter.into() });
            }
        }
    }
}
