//! The rules of hangman: one seat or the server sets a word, and the others guess it.

mod bot;
mod options;
mod secret;
#[cfg(test)]
mod tests;
pub mod typing;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::hangman::{Guess, Picker, Setup, View, WITHHELD};
use parlor_protocol::{Action, ErrorCode, GameOption, Level, Refusal, Seat};
use rand::Rng;
use serde::{Deserialize, Serialize};

use self::options::{Deal, Options};
use self::secret::{Secret, has_key, pattern};
use crate::options::Context;
use crate::outcome::{Outcome, WordOutcome};
use crate::rules::{Rules, Viewer, wrong_action};
use crate::turn_order::TurnOrder;
use crate::words::{Entry, WordCursor, WordLists, natural};

const WRONG_WORD_MISSES: u8 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    SetWord(String),
    SetWordWithClue(String, String),
    Letter(char),
    Word(String),
}

impl Move {
    fn set(entry: &Entry) -> Self {
        let word = entry.word().to_owned();
        match entry.clue() {
            Some(clue) => Move::SetWordWithClue(word, clue.to_owned()),
            None => Move::SetWord(word),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hangman {
    order: TurnOrder,
    deal: Deal,
    secret: Option<Secret>,
    letters: String,
    wrong_words: Vec<String>,
    last: Option<Guess>,
    attempts: u32,
    misses: u8,
    solved: bool,
    stopped: bool,
    set_at: Duration,
    ended_at: Duration,
}

impl Hangman {
    fn setter(&self) -> Option<Seat> {
        (self.deal.options.picker(self.order.seats()) == Picker::Player).then(|| self.order.opener())
    }

    fn is_finished(&self) -> bool {
        self.solved || self.stopped || self.misses >= self.deal.options.max_misses
    }

    fn secret_from(&self, word: &str, clue: Option<&str>) -> Result<Secret, Refusal> {
        Secret::new(word, clue, self.deal.options.spelling)
    }

    fn check_setting(&self, action: &Action) -> Result<Move, Refusal> {
        let secret = match action {
            Action::SetWord { word } => self.secret_from(word, None)?,
            Action::SetWordWithClue { word, clue } => self.secret_from(word, Some(clue))?,
            _ => return Err(wrong_action("set the word")),
        };
        Ok(Move::set(&secret.entry))
    }

    fn check_guess(&self, secret: &Secret, action: &Action) -> Result<Move, Refusal> {
        match action {
            Action::Letter { letter } => match secret.read_letter(letter)? {
                key if self.letters.contains(key) => Err(already_guessed("letter", key.to_string())),
                key => Ok(Move::Letter(key)),
            },
            Action::Word { word } => {
                let guess = secret.read_word(word)?;
                let tried = self.wrong_words.iter().any(|wrong| natural::same_word(wrong, &guess));
                if tried { Err(already_guessed("word", guess)) } else { Ok(Move::Word(guess)) }
            }
            _ => Err(wrong_action("guess a letter or the word")),
        }
    }

    fn count_guess(&mut self, seat: Seat, guess: String, misses: u8) {
        self.last = Some(Guess { seat, guess });
        self.attempts += 1;
        self.misses = self.deal.options.max_misses.min(self.misses + misses);
    }

    /// A guess as the viewer may read it.
    fn text(&self, guess: &String, viewer: Viewer) -> String {
        let withheld = viewer == Viewer::SpectatorWithoutText && self.wrong_words.contains(guess);
        if withheld { WITHHELD.to_owned() } else { guess.clone() }
    }

    fn seconds(&self) -> u64 {
        self.ended_at.saturating_sub(self.set_at).as_secs()
    }

    fn points(&self) -> u32 {
        let for_time = u32::try_from(self.seconds()).unwrap_or(u32::MAX).saturating_mul(2);
        let cost = for_time.saturating_add(20 * self.attempts + 50 * u32::from(self.misses));
        if self.solved { 1000_u32.saturating_sub(cost).max(10) } else { 0 }
    }
}

fn already_guessed(what: &str, guess: String) -> Refusal {
    Refusal::new(ErrorCode::AlreadyGuessed, format!("That {what} has been tried already."))
        .with(|details| details.guess = Some(guess))
}

impl Rules for Hangman {
    const SEATS: RangeInclusive<u8> = 1..=4;
    const DEFAULT_SEATS: u8 = 2;

    type Setup = Setup;
    type View = View;
    type Options = Options;
    type Deal = Deal;
    type Move = Move;

    fn describe_options() -> Vec<GameOption> {
        Options::describe()
    }

    fn options(setup: &Setup, context: Context) -> Result<Options, Refusal> {
        Options::check(setup, context)
    }

    fn setup(options: &Options, context: Context) -> Setup {
        options.setup(context)
    }

    fn names_newer(setup: &Setup) -> bool {
        setup.picker.is_some() || setup.spelling.is_some()
    }

    fn is_newer(options: &Options) -> bool {
        options.is_newer()
    }

    fn deal(
        options: &Options,
        _: TurnOrder,
        words: &WordLists,
        cursor: &mut WordCursor,
        rng: &mut impl Rng,
    ) -> Deal {
        options.deal(words, cursor, rng)
    }

    fn begin(deal: &Deal, order: TurnOrder) -> Option<Self> {
        Options::check(&deal.options.setup(Context::default()), Context::default()).ok()?;
        let mut game = Self {
            order,
            deal: deal.clone(),
            secret: None,
            letters: String::new(),
            wrong_words: Vec::new(),
            last: None,
            attempts: 0,
            misses: 0,
            solved: false,
            stopped: false,
            set_at: Duration::ZERO,
            ended_at: Duration::ZERO,
        };
        let drawn = deal.entry.as_ref().map(|entry| game.secret_from(entry.word(), entry.clue()));
        let drawn = drawn.transpose().ok()?;
        if game.setter().is_none() {
            game.secret = Some(drawn?);
        }
        Some(game)
    }

    fn to_move(&self) -> Option<Seat> {
        let next = self.last.as_ref().map_or(self.order.opener(), |last| self.order.after(last.seat));
        let has_set = self.secret.is_some() && Some(next) == self.setter();
        (!self.is_finished()).then(|| if has_set { self.order.after(next) } else { next })
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        let keys = self.secret.iter().flat_map(|secret| secret.script.keys().chars());
        keys.filter(|&key| !self.letters.contains(key)).map(Move::Letter).map(Self::action).collect()
    }

    fn check(&self, _: Seat, action: &Action) -> Result<Move, Refusal> {
        match &self.secret {
            None => self.check_setting(action),
            Some(secret) => self.check_guess(secret, action),
        }
    }

    fn action(made: Move) -> Action {
        match made {
            Move::SetWord(word) => Action::SetWord { word },
            Move::SetWordWithClue(word, clue) => Action::SetWordWithClue { word, clue },
            Move::Letter(key) => Action::Letter { letter: key.into() },
            Move::Word(word) => Action::Word { word },
        }
    }

    fn apply(&mut self, seat: Seat, made: Move, at: Duration) {
        self.ended_at = at;
        match (made, &self.secret) {
            (Move::SetWord(word), _) => (self.secret, self.set_at) = (self.secret_from(&word, None).ok(), at),
            (Move::SetWordWithClue(word, clue), _) => {
                (self.secret, self.set_at) = (self.secret_from(&word, Some(&clue)).ok(), at);
            }
            (Move::Letter(key), Some(secret)) => {
                self.letters.push(key);
                self.solved = !pattern(&secret.played, &self.letters, self.deal.ligatures).contains('_');
                let missed = !has_key(&secret.played, key, self.deal.ligatures);
                self.count_guess(seat, key.into(), missed.into());
            }
            (Move::Word(guess), Some(secret)) if secret.is(&guess) => {
                self.solved = true;
                self.count_guess(seat, secret.played.clone(), 0);
            }
            (Move::Word(guess), Some(_)) => {
                self.wrong_words.push(guess.clone());
                self.count_guess(seat, guess, WRONG_WORD_MISSES);
            }
            (Move::Letter(_) | Move::Word(_), None) => {}
        }
    }

    fn stop(&mut self, at: Duration) {
        (self.stopped, self.ended_at) = (true, at);
    }

    fn view(&self, viewer: Viewer) -> View {
        let mut view = View::default();
        view.language = self.deal.options.language;
        view.spelling = self.deal.options.spelling;
        view.max_misses = self.deal.options.max_misses;
        view.own_words = self.deal.own_words;
        view.ligatures = self.deal.ligatures;
        view.setter = self.setter();
        view.letters = self.letters.clone();
        view.wrong_words = self.wrong_words.iter().map(|word| self.text(word, viewer)).collect();
        view.last = self.last.as_ref().map(|last| Guess { guess: self.text(&last.guess, viewer), ..*last });
        view.attempts = self.attempts;
        view.misses = self.misses;
        let Some(secret) = &self.secret else { return view };
        let tried = if self.solved { secret.script.keys() } else { &self.letters };
        view.pattern = Some(pattern(&secret.played, tried, self.deal.ligatures));
        view.keys = secret.script.keys().chars().collect();
        view.clue = secret.entry.clue().map(String::from);
        if self.is_finished() {
            view.word = Some(secret.played.clone());
            view.written = Some(secret.entry.word().to_owned());
            view.seconds = Some(self.seconds());
            view.points = Some(self.points());
        }
        view
    }

    fn describe(&self, made: Move, viewer: Viewer) -> Option<Action> {
        let secret = self.secret.as_ref()?;
        match made {
            Move::SetWord(_) | Move::SetWordWithClue(..) => None,
            Move::Letter(_) => Some(Self::action(made)),
            Move::Word(guess) if secret.is(&guess) => Some(Action::Word { word: secret.played.clone() }),
            Move::Word(guess) => Some(Action::Word { word: self.text(&guess, viewer) }),
        }
    }

    fn outcome(&self) -> Outcome {
        let guessed = |seat| Some(seat) != self.setter();
        let mut outcome = Outcome::won_by(self.order, |seat| guessed(seat) == self.solved);
        outcome.points = self.order.all().map(|seat| if guessed(seat) { self.points() } else { 0 }).collect();
        outcome.figures = Some(outcome.points.clone());
        outcome.word = self.secret.as_ref().map(|secret| WordOutcome {
            entry: secret.entry.clone(),
            solved: self.solved,
            misses: self.misses,
            seconds: self.seconds(),
        });
        outcome
    }

    fn bot(level: Level, _: Seat, view: &View, words: &WordLists, rng: &mut impl Rng) -> Option<Action> {
        match &view.pattern {
            Some(pattern) => bot::guess(level, view, pattern, words, rng),
            // Only a deal of format 1 has drawn no word for the setter.
            None => {
                Some(Self::action(Move::set(&words.list(view.language, view.spelling).sample(1, rng).pop()?)))
            }
        }
    }

    fn thinks_long(level: Level) -> bool {
        level != Level::Easy
    }

    fn dealt_action(&self) -> Option<Action> {
        self.deal.entry.as_ref().filter(|_| self.secret.is_none()).map(Move::set).map(Self::action)
    }

    fn has_unused_word(&self) -> bool {
        let played = self.secret.as_ref().map(|secret| secret.entry.key());
        self.deal.entry.as_ref().is_some_and(|drawn| Some(drawn.key()) != played)
    }
}
