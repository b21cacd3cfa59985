//! Why a text is not a word, a letter or a clue.

use std::ops::RangeInclusive;

use parlor_protocol::Refusal;

/// In either spelling.
pub const WORD_LENGTH: RangeInclusive<usize> = 2..=80;

/// It quotes nothing of the text, which may be nearly a secret. As JSON, it is a refusal's details.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Flaw {
    #[error("it is empty")]
    Empty,
    #[error("it has too few letters, the least is {min}")]
    TooShort { min: usize },
    #[error("it has too many letters, the most is {max}")]
    TooLong { max: usize },
    #[error("it has a digit in it")]
    Digit,
    #[error("it has a space in it")]
    Space,
    #[error("it has a hyphen in it")]
    Hyphen,
    #[error("it has an accent in it")]
    Accent,
    #[error("it has a character other than a to z, ä, ö, ü and ß in it")]
    #[serde(rename = "symbol")]
    NotAscii,
    #[error("it has a character in it that cannot be used here")]
    Symbol,
    #[error("it has a letter in it that is on no key")]
    UnknownLetter,
    #[error("it mixes alphabets")]
    MixedScripts,
    #[error("it is from another alphabet than the word")]
    OtherScript,
}

impl Flaw {
    pub fn bad_word(self) -> Refusal {
        self.refusal("bad_word", "That cannot be the word")
    }

    pub fn bad_letter(self) -> Refusal {
        self.refusal("bad_letter", "That is not a letter")
    }

    pub fn bad_answer(self) -> Refusal {
        self.refusal("bad_answer", "That cannot be an answer")
    }

    pub fn bad_clue(self) -> Refusal {
        self.refusal("bad_word", "That cannot be the clue").field("clue")
    }

    fn refusal(self, code: &str, verdict: &str) -> Refusal {
        let details = serde_json::from_value(serde_json::json!(self)).ok();
        Refusal { details, ..Refusal::of_game(code, format!("{verdict}: {self}.")) }
    }

    /// Checks a number of letters.
    pub fn of_count(count: usize, allowed: RangeInclusive<usize>) -> Result<(), Flaw> {
        match allowed.into_inner() {
            _ if count == 0 => Err(Flaw::Empty),
            (min, _) if count < min => Err(Flaw::TooShort { min }),
            (_, max) if count > max => Err(Flaw::TooLong { max }),
            _ => Ok(()),
        }
    }
}
