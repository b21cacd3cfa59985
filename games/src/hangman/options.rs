//! Hangman's options, and the deals that follow from them.

use parlor_protocol::{ErrorCode, GameOption, Object, Refusal};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Dealer;
use crate::options::{choice, number};
use crate::words::{Entry, Language, Playable, Spelling, WordCursor, WordLists};

/// Of a race on the server's list.
const RACED_WORDS: usize = 10;

/// Who chooses the word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picker {
    #[default]
    Player,
    Server,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub(super) max_misses: u8,
    pub(super) language: Language,
    /// For two or more seats. The server always picks for a single player.
    #[serde(default)]
    picker: Picker,
    #[serde(default)]
    pub(super) spelling: Spelling,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    #[serde(flatten)]
    pub(super) options: Options,
    /// The word to guess. Where a seat sets the word, it is the one that a bot in that seat sets.
    #[serde(flatten)]
    pub(super) entry: Option<Playable>,
    #[serde(default)]
    pub(super) own_words: bool,
    /// Whether e uncovers œ and æ too. A stored round without this has counted that guess as a miss, and must
    /// replay as it was played.
    #[serde(default)]
    pub(super) ligatures: bool,
}

impl Options {
    pub(super) fn describe() -> Vec<GameOption> {
        vec![
            number("max_misses", 8, 4..=12),
            choice("language", [Language::En, Language::De]),
            choice("picker", [Picker::Player, Picker::Server]),
            choice("spelling", [Spelling::Ascii, Spelling::Natural]),
        ]
    }

    pub(super) fn picker(self, seats: u8) -> Picker {
        if seats == 1 { Picker::Server } else { self.picker }
    }

    /// The room's memory is its place in the list, so that it draws no word twice until it has had all.
    pub(super) fn deal(self, dealer: &mut Dealer) -> Deal {
        let (words, mut cursor) =
            (WordLists::of(dealer.material), WordCursor::deserialize(&*dealer.memory).unwrap_or_default());
        let entry = words.list(self.language, self.spelling).draw(&mut cursor, dealer.rng).cloned();
        *dealer.memory = json!(cursor);
        self.deal_of(entry, words.own_list(self.spelling).is_some())
    }

    /// All of a group's list that the spelling can write, or else some of the server's.
    pub(super) fn race(self, count: Option<usize>, dealer: &mut Dealer) -> Result<Vec<Object>, Refusal> {
        let Some(list) = dealer.material.get::<Vec<Entry>>() else {
            let words = WordLists::of(dealer.material);
            let drawn =
                words.list(self.language, self.spelling).sample(count.unwrap_or(RACED_WORDS), dealer.rng);
            return Ok(drawn.iter().map(Object::of).collect());
        };
        let mut playable = Playable::among(list);
        playable.retain(|entry| self.can_write(entry));
        if playable.is_empty() {
            let message = "This spelling can write none of the group's words.";
            return Err(Refusal::new(ErrorCode::BadOptions, message).field("spelling"));
        }
        Ok(playable.sample(dealer.rng, count.unwrap_or(list.len())).map(Object::of).collect())
    }

    pub(super) fn can_write(self, entry: &Playable) -> bool {
        self.spelling == Spelling::Natural || entry.fits_ascii()
    }

    pub(super) fn deal_of(self, entry: Option<Playable>, own_words: bool) -> Deal {
        Deal { options: self, entry, own_words, ligatures: self.spelling == Spelling::Natural }
    }
}
