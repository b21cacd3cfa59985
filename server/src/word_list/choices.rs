//! What a user can say about a list where the reader's own guess is wrong.

use std::num::NonZeroU16;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::encoding::Charset;

/// How to read a word list. By default everything is worked out from the file.
#[derive(Debug, Clone, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None, next_help_heading = "Reading a word list")]
#[serde(deny_unknown_fields)]
pub struct WordChoices {
    /// The column with the words, such as 2 or B; `all` takes every cell as a word
    #[arg(long = "word-column", id = "word_column", env = "PARLOR_WORD_COLUMN", value_name = "COLUMN")]
    #[serde(default, deserialize_with = "parsed")]
    pub(super) words: Option<WordsIn>,
    /// The column with the clues, or `none`
    #[arg(long = "clue-column", id = "clue_column", env = "PARLOR_CLUE_COLUMN", value_name = "COLUMN")]
    #[serde(default, deserialize_with = "parsed")]
    pub(super) clues: Option<CluesIn>,
    /// Which lines are headings
    #[arg(long, env = "PARLOR_HEADINGS", value_name = "WHICH", ignore_case = true)]
    pub(super) headings: Option<Headings>,
    /// The sheet of a workbook, counted from 1
    #[arg(long, env = "PARLOR_SHEET", value_name = "N")]
    pub(super) sheet: Option<NonZeroU16>,
    /// The encoding of a text file, such as windows-1252, macintosh or dos
    #[arg(long, env = "PARLOR_ENCODING", value_name = "NAME")]
    #[serde(default, deserialize_with = "parsed")]
    pub(super) encoding: Option<Charset>,
    #[arg(skip)]
    #[serde(default, rename = "for")]
    pub(crate) game: Game,
}

/// The game for which a list is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    Hangman,
    Quiz,
}

/// Reads a choice in an upload's query as its flag is read.
fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err = &'static str>>(from: D) -> Result<Option<T>, D::Error> {
    String::deserialize(from)?.parse().map(Some).map_err(serde::de::Error::custom)
}

impl WordChoices {
    /// Keeps every entry that a quiz can ask, and not only those that hangman can play.
    pub fn for_quiz(self) -> Self {
        Self { game: Game::Quiz, ..self }
    }

    /// These choices, and the others' where these leave one open.
    pub(crate) fn or(&self, others: &Self) -> Self {
        Self {
            words: self.words.or(others.words),
            clues: self.clues.or(others.clues),
            headings: self.headings.or(others.headings),
            sheet: self.sheet.or(others.sheet),
            encoding: self.encoding.or(others.encoding),
            game: self.game,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Headings {
    /// No line is a heading
    None,
    /// The first line is one, whatever it says
    First,
}

/// Counted from 0 here, and from 1 wherever a person sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(pub usize);

impl Column {
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// A number, or a spreadsheet's name for a column, from A to ZZZ.
    fn parse(text: &str) -> Option<Self> {
        let is_name = (1..=3).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_alphabetic());
        let digits = text.bytes().map(|letter| u16::from(letter & 0x1f));
        let number =
            if is_name { digits.fold(0, |sum, digit| sum * 26 + digit) } else { text.parse().ok()? };
        usize::from(number).checked_sub(1).map(Self)
    }
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WordsIn {
    #[default]
    All,
    #[serde(untagged)]
    Column(Column),
}

impl FromStr for WordsIn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = text.eq_ignore_ascii_case("all").then_some(Self::All);
        all.or(Column::parse(text).map(Self::Column)).ok_or("give a column such as 2 or B, or all")
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CluesIn(pub Option<Column>);

impl FromStr for CluesIn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let none = text.eq_ignore_ascii_case("none").then_some(None);
        none.or(Column::parse(text).map(Some)).map(Self).ok_or("give a column such as 2 or B, or none")
    }
}
