//! What was read from a word list: its entries, what was skipped, and how the file was understood.

use std::collections::HashSet;
use std::fmt;

use parlor_games::words::{Entry, Playable, checked_entry};
use serde::Serialize;

use super::choices::{Column, Game, WordsIn};
use super::columns::Columns;
use super::grid::{Row, quote};
use super::{labels, typed};

/// A word list as it was read. There is no `Debug`, since its words may be secrets.
#[derive(Serialize)]
pub struct WordList {
    #[serde(serialize_with = "with_every_clue")]
    pub(crate) entries: Vec<Entry>,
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
    /// Such as `heading` or `duplicate`. With `bad_clue`, the word is kept without its clue.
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

#[derive(Clone, Default, Serialize)]
pub struct Source {
    pub sheet: Option<usize>,
    pub sheets: Vec<String>,
    #[serde(skip)]
    pub has_other_sheets: bool,
    pub encoding: Option<&'static str>,
}

impl WordList {
    /// How many words the game can use.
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

    /// It continues the sentence "The word list cannot be used: …".
    pub(crate) fn lack_of_words(&self) -> Option<String> {
        let telling = self.skipped.iter().min_by_key(|skipped| skipped.cause == "heading");
        let skipped = telling.filter(|_| self.entries.is_empty())?;
        Some(crate::wording::say!("server.words.no_word", skipped = skipped))
    }

    pub(super) fn collect(rows: &[Row], reading: Reading, game: Game) -> Self {
        let Columns { words, clues, is_staggered, .. } = reading.columns;
        let mut list = Self { entries: Vec::new(), offered: 0, skipped: Vec::new(), reading };
        let seen = &mut HashSet::new();
        for row in rows {
            match words {
                _ if row.is_heading => list.skip(row.line, &row.text(), "heading"),
                WordsIn::All => row.filled().for_each(|(_, cell)| list.add(row, [cell, ""], game, seen)),
                WordsIn::Column(Column(column)) => {
                    let strayed = row.sole().or_else(|| row.filled().find(|(_, cell)| labels::is_text(cell)));
                    let word = strayed.filter(|_| is_staggered).map_or(row.cell(column), |(_, cell)| cell);
                    list.add(row, [word, clues.map_or("", |clues| row.cell(clues.0))], game, seen);
                }
            }
        }
        list
    }

    fn add(&mut self, row: &Row, [word, clue]: [&str; 2], game: Game, seen: &mut HashSet<String>) {
        self.offered += 1;
        let word = typed::word(word, game == Game::Quiz);
        // The entry, and what a duplicate of it would have in common with it.
        let checked = |clue: Option<String>| match game {
            Game::Hangman => Playable::new(&word, clue.as_deref()).map(|it| (Entry::from(&it), it.key())),
            Game::Quiz => checked_entry(&Entry { word: word.clone(), clue, ..Entry::default() })
                .map(|it| (it.clone(), it.word + "\n" + &it.clue.unwrap_or_default())),
        };
        let whole = checked(Some(typed::bare(clue)));
        let loses_clue = whole.is_err();
        match whole.or_else(|_| checked(None)).map(|(entry, key)| seen.insert(key).then_some(entry)) {
            Ok(Some(entry)) if loses_clue => {
                self.entries.push(entry);
                self.skip(row.line, clue, "bad_clue");
            }
            Ok(Some(entry)) => self.entries.push(entry),
            Ok(None) => self.skip(row.line, &word, "duplicate"),
            Err(_) if word.is_empty() => self.skip(row.line, &row.text(), "no_word"),
            Err(refusal) => {
                let named = refusal.details.and_then(|it| it.cause).unwrap_or_default();
                let mut causes = ["too_short", "too_long", "unknown_letter", "mixed_scripts"].into_iter();
                self.skip(row.line, &word, causes.find(|&it| named == it).unwrap_or("symbol"));
            }
        }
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
            "bad_clue" => return write!(f, "line {line} loses its clue, which is too long or not text"),
            "heading" => "is taken for a heading",
            "no_word" => "has nothing in the column of words",
            "too_short" => "has fewer than two letters",
            "too_long" => "is too long",
            "unknown_letter" => "has a letter that is on no Latin, Greek or Cyrillic key",
            "mixed_scripts" => "mixes alphabets",
            _ => "has a sign that a word cannot have",
        };
        write!(f, "line {line}, \"{text}\", {why}")
    }
}

/// An entry's stored form leaves a missing clue out, and here it is null.
fn with_every_clue<S: serde::Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(entries.iter().map(|it| serde_json::json!({"word": it.word, "clue": it.clue})))
}
