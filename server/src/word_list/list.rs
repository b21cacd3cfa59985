//! What was read from a word list: its entries, what was skipped, and how the file was understood.

use std::collections::HashSet;
use std::fmt;

use parlor_games::words::{Playable, WordLists};
use serde::Serialize;

use super::choices::{Column, WordsIn};
use super::columns::Columns;
use super::encoding::Charset;
use super::grid::{Row, quote};
use super::{labels, typed};

/// A word list as it was read. There is no `Debug`, since its words may be secrets.
#[derive(Serialize)]
pub struct WordList {
    #[serde(serialize_with = "with_every_clue")]
    entries: Vec<Playable>,
    offered: usize,
    skipped: Vec<Skipped>,
    pub(crate) reading: Reading,
}

/// A line, or a cell of one, that did not become an entry as it stands.
#[derive(Serialize)]
pub struct Skipped {
    /// Counted from 1, as an editor or a spreadsheet does.
    pub line: usize,
    /// Without control characters.
    pub text: String,
    /// `heading`, `duplicate`, `no_word`, `too_short`, `too_long`, `symbol`, `unknown_letter`, `mixed_scripts`,
    /// or `bad_clue`, where the word is kept without its clue.
    pub cause: &'static str,
}

/// How the file was understood, and what else a user could choose.
#[derive(Serialize)]
pub struct Reading {
    #[serde(flatten)]
    pub columns: Columns,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Default, Serialize)]
pub struct Source {
    pub sheet: Option<usize>,
    pub sheets: Vec<String>,
    #[serde(skip)]
    pub has_other_sheets: bool,
    pub encoding: Option<Charset>,
}

impl WordList {
    /// How many words can be played.
    pub fn kept(&self) -> usize {
        self.entries.len()
    }

    /// How many words the file has, with those that were skipped. Headings do not count.
    pub fn offered(&self) -> usize {
        self.offered
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The column that the words were taken from, counted from 1, if another would make sense too.
    pub fn guessed_column(&self) -> Option<usize> {
        match self.reading.columns.words {
            WordsIn::Column(column) if self.reading.columns.guessed => Some(column.number()),
            _ => None,
        }
    }

    pub(crate) fn entries(&self) -> &[Playable] {
        &self.entries
    }

    pub(crate) fn lists(&self) -> WordLists {
        WordLists::own(self.entries.iter().cloned())
    }

    /// The error continues the sentence "The word list cannot be used: …".
    pub(crate) fn with_a_word(self) -> Result<Self, String> {
        let telling = self.skipped.iter().min_by_key(|skipped| skipped.cause == "heading");
        match telling.filter(|_| self.entries.is_empty()) {
            Some(skipped) => Err(crate::wording::say!("server.words.no_word", skipped = skipped)),
            None => Ok(self),
        }
    }

    pub(super) fn collect(rows: &[Row], reading: Reading) -> Self {
        let Columns { words, clues, is_staggered, .. } = reading.columns;
        let (mut list, mut seen) =
            (Self { entries: Vec::new(), offered: 0, skipped: Vec::new(), reading }, HashSet::new());
        for row in rows {
            match words {
                _ if row.is_heading => list.skip(row.line, &row.text(), "heading"),
                WordsIn::All => row.filled().for_each(|(_, cell)| list.add(row, cell, "", &mut seen)),
                WordsIn::Column(Column(column)) => {
                    let strayed = row.filled().find(|(_, cell)| is_staggered && labels::is_text(cell));
                    let word = strayed.map_or(row.cell(column), |(_, cell)| cell);
                    list.add(row, word, clues.map_or("", |clues| row.cell(clues.0)), &mut seen);
                }
            }
        }
        list
    }

    fn add(&mut self, row: &Row, word: &str, clue: &str, seen: &mut HashSet<String>) {
        self.offered += 1;
        let word = typed::word(word);
        let plain = match Playable::new(&word, None) {
            Ok(entry) if seen.insert(entry.key()) => entry,
            Ok(_) => return self.skip(row.line, &word, "duplicate"),
            Err(_) if word.is_empty() => return self.skip(row.line, &row.text(), "no_word"),
            Err(refusal) => {
                let named =
                    |cause: &&str| refusal.details.as_ref().and_then(|it| it.cause.as_deref()) == Some(cause);
                let causes = ["too_short", "too_long", "unknown_letter", "mixed_scripts"];
                return self.skip(row.line, &word, causes.into_iter().find(named).unwrap_or("symbol"));
            }
        };
        let entry =
            if clue.is_empty() { Ok(plain.clone()) } else { Playable::new(&word, Some(&typed::bare(clue))) };
        if entry.is_err() {
            self.skip(row.line, clue, "bad_clue");
        }
        self.entries.push(entry.unwrap_or(plain));
    }

    fn skip(&mut self, line: usize, text: &str, cause: &'static str) {
        self.skipped.push(Skipped { line, text: quote(text), cause });
    }
}

/// It quotes nothing that would give away a word in play, since a banner may be on a projector.
impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, text, cause } = self;
        let why = match *cause {
            "duplicate" => return write!(f, "line {line} repeats an earlier word"),
            "bad_clue" => {
                return write!(f, "line {line} loses its clue, which is over 120 characters or not text");
            }
            "heading" => "is taken for a heading",
            "no_word" => "has nothing in the column of words",
            "too_short" => "has fewer than two letters",
            "too_long" => "has more than 80 characters",
            "unknown_letter" => "has a letter that is on no Latin, Greek or Cyrillic key",
            "mixed_scripts" => "mixes alphabets",
            _ => "has a sign that a word cannot have",
        };
        write!(f, "line {line}, \"{text}\", {why}")
    }
}

/// An entry's stored form leaves a missing clue out, and here it is null.
fn with_every_clue<S: serde::Serializer>(entries: &[Playable], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Shown<'a> {
        word: &'a str,
        clue: Option<&'a str>,
    }
    serializer.collect_seq(entries.iter().map(|entry| Shown { word: entry.word(), clue: entry.clue() }))
}
