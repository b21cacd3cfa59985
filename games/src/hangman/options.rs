//! Hangman's options, and the deal that follows from them.

use parlor_protocol::hangman::{Language, Picker, Setup, Spelling};
use parlor_protocol::{GameOption, Refusal};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::options::{Choice, Context, Number, is_default};
use crate::words::{Entry, List, WordCursor, WordLists};

const MAX_MISSES: Number = Number { name: "max_misses", default: 8, range: 4..=12 };
const LANGUAGE: Choice<Language, 2> = Choice { name: "language", choices: [Language::En, Language::De] };
const PICKER: Choice<Picker, 2> = Choice { name: "picker", choices: [Picker::Player, Picker::Server] };
const SPELLING: Choice<Spelling, 2> =
    Choice { name: "spelling", choices: [Spelling::Ascii, Spelling::Natural] };

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub(super) max_misses: u8,
    pub(super) language: Language,
    /// For two or more seats. The server always picks for a single player.
    #[serde(default, skip_serializing_if = "is_default")]
    picker: Picker,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) spelling: Spelling,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    #[serde(flatten)]
    pub(super) options: Options,
    /// The word to guess. Where a seat sets the word, it is the one that a bot in that seat sets.
    #[serde(flatten)]
    pub(super) entry: Option<Entry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) own_words: bool,
    /// Whether e uncovers œ and æ too. A stored round without this has counted that guess as a miss, and must
    /// replay as it was played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ligatures: bool,
}

impl Options {
    pub(super) fn describe() -> Vec<GameOption> {
        vec![MAX_MISSES.describe(), LANGUAGE.describe(), PICKER.describe(), SPELLING.describe()]
    }

    pub(super) fn check(setup: &Setup, context: Context) -> Result<Self, Refusal> {
        let (max_misses, language) = (MAX_MISSES.check(setup.max_misses)?, LANGUAGE.check(setup.language)?);
        let picker = PICKER.check(setup.picker)?;
        let server_picks = picker == Picker::Server || context.seats == 1;
        let natural = context.race || (server_picks && context.own_words && context.revision >= 2);
        let spelling = SPELLING.check(setup.spelling.or(natural.then_some(Spelling::Natural)))?;
        let picker = if context.seats == 1 { Picker::default() } else { picker };
        Ok(Self { max_misses, language, picker, spelling })
    }

    pub(super) fn setup(self, context: Context) -> Setup {
        let mut setup = Setup::default();
        setup.max_misses = Some(self.max_misses.into());
        setup.language = (!context.own_words || context.revision < 2).then_some(self.language);
        setup.picker = Some(self.picker(context.seats));
        setup.spelling = Some(self.spelling);
        setup
    }

    pub(super) fn picker(self, seats: u8) -> Picker {
        if seats == 1 { Picker::Server } else { self.picker }
    }

    pub(super) fn is_newer(self) -> bool {
        !is_default(&self.picker) || !is_default(&self.spelling)
    }

    pub fn list(self, words: &WordLists) -> &List {
        words.list(self.language, self.spelling)
    }

    pub(super) fn deal(self, words: &WordLists, cursor: &mut WordCursor, rng: &mut impl Rng) -> Deal {
        let entry = self.list(words).draw(cursor, rng).cloned();
        self.deal_of(entry, words.own_list(self.spelling).is_some())
    }

    pub fn deal_word(self, entry: &Entry, own_words: bool) -> Option<Deal> {
        let fits = self.spelling == Spelling::Natural || entry.fits_ascii();
        fits.then(|| self.deal_of(Some(entry.clone()), own_words))
    }

    fn deal_of(self, entry: Option<Entry>, own_words: bool) -> Deal {
        Deal { options: self, entry, own_words, ligatures: self.spelling == Spelling::Natural }
    }
}
