//! The rules of hangman: one seat or the server sets a word, and the others guess it.

mod bot;
mod moves;
#[cfg(test)]
mod tests;
mod trigrams;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::hangman::{Guess, Setup, View};
use parlor_protocol::{Action, Level, Refusal, Seat};
use rand::Rng;
use serde::{Deserialize, Serialize};

use self::moves::Move;
use super::rules::{self, Circle, Outcome, Rules};
use super::words::spelling::Word;
use super::words::{Language, Words};

const MAX_MISSES: RangeInclusive<u8> = 4..=12;
const DEFAULT_MAX_MISSES: u8 = 8;
const WRONG_WORD_MISSES: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Options {
    max_misses: u8,
    language: Language,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal {
    #[serde(flatten)]
    options: Options,
    /// What the server picked for a single player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    word: Option<Word>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Hangman {
    circle: Circle,
    options: Options,
    word: Option<Word>,
    letters: String,
    wrong_words: Vec<Word>,
    last: Option<Seat>,
    last_was_word: bool,
    attempts: u32,
    misses: u8,
    solved: bool,
    set_at: Duration,
    guessed_at: Duration,
}

impl Hangman {
    fn setter(&self) -> Option<Seat> {
        (self.circle.seats > 1).then(|| self.circle.opener())
    }

    fn is_finished(&self) -> bool {
        self.solved || self.misses >= self.options.max_misses
    }

    fn guesser_after(&self, seat: Seat) -> Seat {
        let next = self.circle.after(seat);
        if Some(next) == self.setter() { self.circle.after(next) } else { next }
    }

    fn miss(&mut self, count: u8) {
        self.misses = self.options.max_misses.min(self.misses + count);
    }

    fn last_guess(&self) -> Option<Guess> {
        let guess = match (self.last_was_word, self.solved) {
            (true, true) => self.word.as_ref()?.as_str().to_owned(),
            (true, false) => self.wrong_words.last()?.as_str().to_owned(),
            (false, _) => self.letters.chars().last()?.to_string(),
        };
        Some(Guess { seat: self.last?, guess })
    }

    fn seconds(&self) -> u64 {
        self.guessed_at.saturating_sub(self.set_at).as_secs()
    }

    fn points(&self) -> u32 {
        let for_time = u32::try_from(self.seconds()).unwrap_or(u32::MAX).saturating_mul(2);
        let cost = for_time.saturating_add(20 * self.attempts + 50 * u32::from(self.misses));
        if self.solved { 1000_u32.saturating_sub(cost).max(10) } else { 0 }
    }
}

impl Rules for Hangman {
    const SEATS: RangeInclusive<u8> = 1..=4;
    const DEFAULT_SEATS: u8 = 2;

    type Setup = Setup;
    type View = View;
    type Options = Options;
    type Deal = Deal;
    type Move = Move;

    fn options(setup: &Setup) -> Result<Options, Refusal> {
        let max_misses = rules::option("max_misses", setup.max_misses, DEFAULT_MAX_MISSES, MAX_MISSES)?;
        Ok(Options { max_misses, language: setup.language.unwrap_or_default().into() })
    }

    fn setup(options: &Options) -> Setup {
        let mut setup = Setup::default();
        setup.max_misses = Some(options.max_misses.into());
        setup.language = Some(options.language.into());
        setup
    }

    fn deal(&options: &Options, circle: Circle, words: &Words, rng: &mut impl Rng) -> Deal {
        let word = if circle.seats == 1 { words.list(options.language).pick(rng).cloned() } else { None };
        Deal { options, word }
    }

    fn begin(deal: &Deal, circle: Circle) -> Option<Self> {
        let possible =
            MAX_MISSES.contains(&deal.options.max_misses) && deal.word.is_some() == (circle.seats == 1);
        possible.then(|| Self {
            circle,
            options: deal.options,
            word: deal.word.clone(),
            letters: String::new(),
            wrong_words: Vec::new(),
            last: None,
            last_was_word: false,
            attempts: 0,
            misses: 0,
            solved: false,
            set_at: Duration::ZERO,
            guessed_at: Duration::ZERO,
        })
    }

    fn to_move(&self) -> Option<Seat> {
        let opener = self.circle.opener();
        match self.word {
            None => Some(opener),
            Some(_) if self.is_finished() => None,
            Some(_) => Some(self.guesser_after(self.last.unwrap_or(opener))),
        }
    }

    fn parse(&self, action: &Action) -> Result<Move, Refusal> {
        match (action, self.word.is_some()) {
            (Action::SetWord { word }, false) => Move::set_word(word),
            (Action::Letter { letter }, true) => Move::letter(letter),
            (Action::Word { word }, true) => Move::word(word),
            (_, word_is_set) => Err(moves::out_of_phase(word_is_set)),
        }
    }

    fn allow(&self, _: Seat, made: &Move) -> Result<(), Refusal> {
        match (made, self.word.is_some()) {
            (Move::Letter(letter), true) if self.letters.contains(letter.get()) => {
                Err(moves::already_guessed("letter", letter.get()))
            }
            (Move::Word(word), true) if self.wrong_words.contains(word) => {
                Err(moves::already_guessed("word", word.as_str()))
            }
            (Move::SetWord(_), false) | (Move::Letter(_) | Move::Word(_), true) => Ok(()),
            (_, word_is_set) => Err(moves::out_of_phase(word_is_set)),
        }
    }

    fn apply(&mut self, seat: Seat, made: &Move, at: Duration) {
        let secret = self.word.as_ref().map_or("", Word::as_str);
        match made {
            Move::SetWord(word) => {
                self.word = Some(word.clone());
                self.set_at = at;
                return;
            }
            Move::Letter(letter) => {
                self.letters.push(letter.get());
                self.solved = secret.chars().all(|letter| self.letters.contains(letter));
                if !secret.contains(letter.get()) {
                    self.miss(1);
                }
            }
            Move::Word(word) if word.as_str() == secret => self.solved = true,
            Move::Word(word) => {
                self.wrong_words.push(word.clone());
                self.miss(WRONG_WORD_MISSES);
            }
        }
        self.last = Some(seat);
        self.last_was_word = matches!(made, Move::Word(_));
        self.attempts += 1;
        self.guessed_at = at;
    }

    fn view(&self, _: Option<Seat>) -> View {
        let shown = |letter| if self.solved || self.letters.contains(letter) { letter } else { '_' };
        let mut view = View::default();
        view.language = self.options.language.into();
        view.setter = self.setter();
        view.pattern = self.word.as_ref().map(|word| word.as_str().chars().map(shown).collect());
        view.letters = self.letters.clone();
        view.wrong_words = self.wrong_words.iter().map(|word| word.as_str().to_owned()).collect();
        view.last = self.last_guess();
        view.attempts = self.attempts;
        view.misses = self.misses;
        view.max_misses = self.options.max_misses;
        if self.is_finished() {
            view.word = self.word.as_ref().map(|word| word.as_str().to_owned());
            view.seconds = Some(self.seconds());
            view.points = Some(self.points());
        }
        view
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.circle, self.points(), |seat| (Some(seat) != self.setter()) == self.solved)
    }

    fn bot(level: Level, _: Seat, view: &View, words: &Words, rng: &mut impl Rng) -> Option<Action> {
        bot::action(level, view, words, rng)
    }
}
