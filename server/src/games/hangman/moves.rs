//! Hangman's moves, made from what a player typed, and the refusals of what cannot be one.

use parlor_protocol::{ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

use crate::games::rules;
use crate::games::words::spelling::{self, Flaw, Word};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::games) enum Move {
    SetWord(Word),
    Letter(Letter),
    Word(Word),
}

/// One of a to z.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::games) struct Letter(char);

impl Letter {
    pub fn get(self) -> char {
        self.0
    }
}

impl TryFrom<String> for Letter {
    type Error = Flaw;

    fn try_from(stored: String) -> Result<Self, Flaw> {
        spelling::letter(&stored).map(Self)
    }
}

impl Move {
    pub(super) fn set_word(typed: &str) -> Result<Self, Refusal> {
        Word::spell(typed).map(Move::SetWord).map_err(bad_word)
    }

    pub(super) fn letter(typed: &str) -> Result<Self, Refusal> {
        refuse_lone_umlaut(typed)?;
        spelling::letter(typed)
            .map(|letter| Move::Letter(Letter(letter)))
            .map_err(|flaw| misspelled(ErrorCode::BadLetter, "That is not a letter", flaw))
    }

    pub(super) fn word(typed: &str) -> Result<Self, Refusal> {
        refuse_lone_umlaut(typed)?;
        Word::spell(typed).map(Move::Word).map_err(bad_word)
    }
}

pub(super) fn out_of_phase(word_is_set: bool) -> Refusal {
    rules::wrong_action(if word_is_set { "guess a letter or the word" } else { "set the word" })
}

pub(super) fn already_guessed(what: &str, guess: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::AlreadyGuessed, format!("That {what} has been tried already."))
        .with(|details| details.guess = Some(guess.to_string()))
}

/// Whoever types ä means a letter, and must not pay two misses for the word "ae".
fn refuse_lone_umlaut(typed: &str) -> Result<(), Refusal> {
    let Some((letter, spelling)) = spelling::lone_umlaut(typed) else { return Ok(()) };
    let (first, second) = spelling.split_at(1);
    let instead = if first == second { first.to_owned() } else { format!("{first} and {second}") };
    let message = format!("{letter} is written {spelling}: guess {instead}.");
    Err(Refusal::new(ErrorCode::LetterSpelledOut, message).with(|details| {
        details.letter = Some(letter.to_string());
        details.spelling = Some(spelling.to_owned());
    }))
}

fn bad_word(flaw: Flaw) -> Refusal {
    misspelled(ErrorCode::BadWord, "That cannot be the word", flaw)
}

fn misspelled(code: ErrorCode, verdict: &str, flaw: Flaw) -> Refusal {
    Refusal::new(code, format!("{verdict}: {flaw}.")).with(|details| {
        let cause = match flaw {
            Flaw::Empty => "empty",
            Flaw::TooShort { min } => {
                details.min = min.try_into().ok();
                "too_short"
            }
            Flaw::TooLong { max } => {
                details.max = max.try_into().ok();
                "too_long"
            }
            Flaw::Digit => "digit",
            Flaw::Space => "space",
            Flaw::Hyphen => "hyphen",
            Flaw::Accent => "accent",
            Flaw::Symbol => "symbol",
        };
        details.cause = Some(cause.to_owned());
    })
}
