//! Hangman for people: the picture, the word and a keyboard of the letters tried.

use parlor_protocol::Seat;

use super::picture;
use super::secret::{Secret, has_key};
use super::view::{Action, View, WITHHELD};
use crate::scene::{Button, Look, Part, Scene, Sight, Text, Tone};
use crate::text;
use crate::words::{Spelling, ascii, natural};

pub fn scene(view: &View, sight: &Sight<Action>) -> Scene {
    let tone = match sight.look.gentle {
        true => Tone::Gold,
        false if view.misses >= view.max_misses => Tone::Bad,
        false => Tone::Plain,
    };
    let (count, of) = (view.misses, view.max_misses);
    let (label, picture) = (text!("misses", misses = count, max = of), picture::draw(count, of, sight.look));
    let note = (!view.wrong_words.is_empty())
        .then(|| text!("hangman.wrong_words", words = view.wrong_words.join(", ")));
    let mut parts =
        vec![Part::Counter { label: label.clone(), count, of, picture, tone, note: note.clone() }];
    let sets = sight.you.map(|you| Some(you) == view.setter);
    let text_box = |label, action: Action, hint: Option<Text>| Part::TextBox {
        label,
        action: parlor_protocol::Action::of(&action),
        field: "word",
        secret: hint.is_some(),
        hint,
    };
    let Some(pattern) = &view.pattern else {
        let setting = sets.filter(|&sets| sets).map(|_| Action::SetWord { word: String::new(), clue: None });
        parts.extend(
            setting
                .map(|action| text_box(text!("hangman.your_word"), action, Some(text!("hangman.setting")))),
        );
        let summary = Vec::from_iter((sets == Some(true)).then(|| text!("line.setting")));
        let (prompt, verb, turn) = (text!("ask.word"), "key.word", Some("turn.set_word"));
        return Scene { parts, summary, prompt, verb, turn, own_drawing: true, ..Scene::default() };
    };
    let clue = view.clue.as_deref().map(|clue| text!("hangman.clue_is", clue = clue));
    parts.push(Part::Letters { letters: letters(view, pattern) });
    parts.extend(clue.clone().map(|clue| Part::line(clue, Tone::Gold)));
    parts.push(Part::Keys { buttons: view.keys.iter().map(|&key| self::key(view, sight, key)).collect() });
    let guessing = sets.filter(|&sets| !sets).map(|_| Action::Word { word: String::new() });
    parts.extend(guessing.map(|action| text_box(text!("hangman.your_guess"), action, None)));

    let spaced = |text: &str| text.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let drawn = picture::draw(count, of, Look { ascii: true, ..sight.look });
    let drawn =
        drawn.iter().map(|row| row.trim_end()).filter(|row| !row.is_empty() && count > 0).map(Text::from);
    let word = text!(
        "line.word",
        pattern = spaced(pattern),
        length = text!("count.letters", count = letters_in(pattern))
    );
    let tried = (!view.letters.is_empty()).then(|| text!("line.tried", letters = spaced(&view.letters)));
    let summary = drawn.chain([word]).chain(clue).chain([label]).chain(tried).chain(note).collect();
    let (prompt, verb, ending) = (text!("ask.guess"), "key.letter_or_word", ending(view, sight.seats));
    let picked = view.setter.is_none() && view.last.is_none();
    let recalled = Vec::from_iter(picked.then(|| text!("move.word_picked", count = letters_in(pattern))));
    Scene { parts, summary, prompt, verb, ending, recalled, own_drawing: true, ..Scene::default() }
}

/// Once the round is over, the letters that nobody found are shown too.
fn letters(view: &View, pattern: &str) -> Vec<(char, Tone)> {
    let mut word = view.word.iter().flat_map(|word| word.chars());
    let letter = |shown| {
        let (letter, tone) = match (shown, word.next()) {
            ('_', Some(missed)) => (missed, Tone::Bad),
            ('_', None) => ('_', Tone::Strong),
            (found, _) => (found, Tone::Good),
        };
        (if view.spelling == Spelling::Ascii { letter.to_ascii_uppercase() } else { letter }, tone)
    };
    pattern.chars().map(letter).collect()
}

fn key(view: &View, sight: &Sight<Action>, key: char) -> Button {
    let tone = match view.letters.contains(key) {
        false => Tone::Plain,
        true if is_in_word(key, view) => Tone::Good,
        true => Tone::Bad,
    };
    let choice = sight.choice(key, Action::Letter { letter: key.into() });
    Button { label: key.to_uppercase().to_string().into(), tone, takes: 0, choice }
}

fn ending(view: &View, seats: u8) -> Vec<Text> {
    let Some(word) = view.written.as_deref() else { return Vec::new() };
    let list: Vec<Text> =
        (1..=seats).map(Seat).filter(|&seat| Some(seat) != view.setter).map(Text::from).collect();
    let (count, names) = (list.len(), Text::List { list, by: None });
    let points = match view.points.unwrap_or(0) {
        0 => text!("hangman.no_points"),
        points => text!(
            "hangman.points_for",
            points = text!("count.points", count = points),
            count = count,
            names = names
        ),
    };
    let seconds = text!("count.seconds", count = view.seconds.unwrap_or(0) as usize);
    let figures = [text!("count.attempts", count = view.attempts), seconds, points];
    vec![text!("outcome.word", word = word), Text::joined(", ", figures)]
}

pub fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Text {
    let (guess, right) = match action {
        Some(Action::Word { word }) if word == WITHHELD => {
            return text!("hangman.some_word_guessed", name = seat);
        }
        Some(Action::Word { word }) => (word, !view.wrong_words.contains(word)),
        Some(Action::Letter { letter }) => (letter, letter.chars().any(|key| is_in_word(key, view))),
        _ => {
            return text!(
                "move.word_set",
                name = seat,
                count = letters_in(view.pattern.as_deref().unwrap_or_default())
            );
        }
    };
    text!(if right { "move.guess_right" } else { "move.guess_wrong" }, name = seat, guess = guess.as_str())
}

/// A guess at the whole word that cannot fit is not sent, so that it costs nothing.
pub fn read(view: &View, typed: &str) -> Result<Action, Text> {
    let typed: String = typed.trim().chars().take(1000).collect();
    let Some(pattern) = &view.pattern else { return secret(view, &typed).map(|(action, _)| action) };
    // Some keyboards send ä as an a and two combining dots.
    if typed.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).count() <= 1 {
        Ok(Action::Letter { letter: typed })
    } else if could_fit(&typed, pattern, view.spelling) {
        Ok(Action::Word { word: typed })
    } else {
        Err(text!("hangman.no_fit", count = letters_in(pattern)))
    }
}

pub fn echo(view: &View, typed: &str) -> Text {
    match secret(view, typed) {
        Ok((_, played)) => text!("hangman.played", count = letters_in(&played), word = played),
        Err(reason) => reason,
    }
}

pub fn simple_line(view: &View) -> String {
    let pattern = view.pattern.as_deref().unwrap_or("?").replace(' ', "+");
    let tried = if view.letters.is_empty() { "-" } else { &view.letters };
    format!("{pattern} {tried} {}", view.max_misses.saturating_sub(view.misses))
}

/// The move that `word` or `word = clue` makes, and the word as it would be played.
fn secret(view: &View, typed: &str) -> Result<(Action, String), Text> {
    let (word, clue) = typed.split_once('=').unwrap_or((typed, ""));
    let (word, clue) = (word.trim(), Some(clue.trim()).filter(|clue| !clue.is_empty()));
    let played = Secret::new(word, clue, view.spelling)?.played;
    Ok((Action::SetWord { word: word.into(), clue: clue.map(Into::into) }, played))
}

/// Whether a guess at the whole word has the pattern's length and its uncovered letters.
pub(super) fn could_fit(guess: &str, pattern: &str, spelling: Spelling) -> bool {
    if spelling == Spelling::Natural {
        return natural::same_word(pattern, &natural::tidy(guess));
    }
    let fits = |(letter, shown)| shown == '_' || shown == letter;
    ascii::word(guess)
        .is_ok_and(|word| word.len() == pattern.len() && word.chars().zip(pattern.chars()).all(fits))
}

pub(super) fn is_in_word(key: char, view: &View) -> bool {
    view.pattern.as_ref().is_some_and(|pattern| has_key(pattern, key, view.ligatures))
}

/// Spaces, digits and punctuation do not count.
fn letters_in(pattern: &str) -> usize {
    pattern.chars().filter(|c| *c == '_' || natural::key(*c).is_some()).count()
}
