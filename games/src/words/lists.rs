//! The words that the server and its bots pick from: the built-in lists, or a teacher's own.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use rand::Rng;
use rand::seq::IndexedRandom;

use super::cursor::WordCursor;
use super::{Entry, Language, Playable, Spelling, ascii};
use crate::Material;

static ENGLISH: LazyLock<List> = LazyLock::new(|| List::parse(include_str!("../../words/en.txt")));
static GERMAN: LazyLock<List> = LazyLock::new(|| List::parse(include_str!("../../words/de.txt")));

/// A server's lists. A clone shares them.
#[derive(Debug, Clone, Default)]
pub struct WordLists {
    own: Option<Arc<Own>>,
    /// For the quiz, which can ask more than hangman can play.
    pub(crate) entries: Arc<[Entry]>,
}

#[derive(Debug)]
struct Own {
    natural: List,
    ascii: List,
}

impl WordLists {
    /// Those that a server was given, or else the built-in ones, which cost nothing until a word is needed.
    pub(crate) fn of(material: &Material) -> Self {
        material.get().cloned().unwrap_or_default()
    }

    /// These words, without duplicates, in place of both built-in lists. Rooms with `ascii` spelling get those
    /// that it can write. A room for which that leaves none gets the built-in list of its language.
    pub fn own(entries: impl IntoIterator<Item = Playable>) -> Self {
        let natural = List::new(entries, |entry| Some(entry.key()));
        let ascii = List::new(natural.0.iter().cloned(), |entry| ascii::word(entry.word()).ok());
        Self { own: Some(Arc::new(Own { natural, ascii })), ..Self::default() }
    }

    /// The quiz asks those of these that have a clue.
    pub fn with_entries(self, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { entries: entries.into_iter().filter(|entry| entry.clue.is_some()).collect(), ..self }
    }

    /// It is never empty, and the spelling can write all of it.
    pub(crate) fn list(&self, language: Language, spelling: Spelling) -> &List {
        self.own_list(spelling).unwrap_or_else(|| List::built_in(language))
    }

    pub(crate) fn own_list(&self, spelling: Spelling) -> Option<&List> {
        let own = self.own.as_ref()?;
        Some(if spelling == Spelling::Natural { &own.natural } else { &own.ascii })
            .filter(|list| !list.0.is_empty())
    }
}

/// Different words.
#[derive(Debug)]
pub struct List(Vec<Playable>);

impl List {
    /// Keeps the first entry with each key, and none without one.
    fn new(entries: impl IntoIterator<Item = Playable>, key: impl Fn(&Playable) -> Option<String>) -> Self {
        let mut seen = HashSet::new();
        Self(entries.into_iter().filter(|entry| key(entry).is_some_and(|key| seen.insert(key))).collect())
    }

    fn parse(built_in: &str) -> Self {
        Self(built_in.lines().filter_map(|line| Playable::new(line, None).ok()).collect())
    }

    pub fn built_in(language: Language) -> &'static Self {
        if language == Language::De { &GERMAN } else { &ENGLISH }
    }

    pub fn all(&self) -> &[Playable] {
        &self.0
    }

    pub fn draw(&self, cursor: &mut WordCursor, rng: &mut dyn Rng) -> Option<&Playable> {
        self.0.get(cursor.next(self.0.len(), rng)?)
    }

    pub fn sample(&self, count: usize, rng: &mut dyn Rng) -> Vec<Playable> {
        self.0.sample(rng, count).cloned().collect()
    }
}
