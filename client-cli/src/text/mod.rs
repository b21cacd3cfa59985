//! What a player reads: the catalogue in their language, and sentences made from the server's messages.

pub mod gallows;
pub mod names;
mod refusal;
pub mod safe;
pub mod story;

use std::fmt::Display;
use std::sync::LazyLock;

use parlor_catalogue::Catalogue;
use parlor_protocol::tricks::{Card, Suit};
use parlor_protocol::{Kind, Level, Removal, Status, hangman};

/// A catalogue text: `t!(words, "count.coins", count = 3)`.
macro_rules! t {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.text($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use t;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    En,
    De,
}

impl Language {
    /// The language of a locale such as `de_AT.UTF-8`; English unless it is German.
    pub fn of_locale(locale: &str) -> Self {
        let tag = locale.split(['_', '-', '.', '@', ':']).next().unwrap_or_default();
        if tag.eq_ignore_ascii_case("de") { Self::De } else { Self::En }
    }

    pub fn of_system() -> Self {
        Self::of_locale(&sys_locale::get_locales().find(|locale| !locale.is_empty()).unwrap_or_default())
    }

    pub fn on_the_wire(self) -> hangman::Language {
        match self {
            Self::En => hangman::Language::En,
            Self::De => hangman::Language::De,
        }
    }
}

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::load("en", "terminal"));
static GERMAN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::load("de", "terminal"));

/// The player's language, and whether their terminal shows more than ASCII.
#[derive(Debug, Clone, Copy)]
pub struct Words {
    pub language: Language,
    pub ascii: bool,
}

impl Words {
    fn find(self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        match self.language {
            Language::En => ENGLISH.text(key, values),
            Language::De => GERMAN.text(key, values),
        }
    }

    /// Use [`t!`].
    pub fn text(self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let text = self.find(key, values);
        debug_assert!(text.is_some(), "the catalogue lacks {key}, or the code one of its placeholders");
        text.unwrap_or_else(|| key.to_owned())
    }

    /// One line as it may go to this terminal.
    pub fn printable(self, text: &str) -> String {
        let text = safe::defuse(text);
        if self.ascii { safe::to_ascii(&text) } else { text }
    }

    pub fn game(self, kind: Kind) -> String {
        t!(self, &format!("game.{}", kind.as_str()))
    }

    pub fn rules(self, kind: Kind) -> String {
        t!(self, &format!("rules.{}", kind.as_str()))
    }

    pub fn tagline(self, kind: Kind) -> String {
        t!(self, &format!("tagline.{}", kind.as_str()))
    }

    pub fn status(self, status: Status) -> String {
        match status {
            Status::Playing => t!(self, "status.playing"),
            Status::Finished => t!(self, "status.finished"),
            _ => t!(self, "status.waiting"),
        }
    }

    pub fn level(self, level: Level) -> String {
        t!(self, if level == Level::Easy { "level.easy" } else { "level.hard" })
    }

    pub fn suit(self, suit: Suit) -> String {
        match suit {
            Suit::Clubs => t!(self, "suit.clubs"),
            Suit::Hearts => t!(self, "suit.hearts"),
            Suit::Diamonds => t!(self, "suit.diamonds"),
        }
    }

    pub fn card(self, card: Card) -> String {
        t!(self, "card", suit = self.suit(card.suit), rank = card.rank)
    }

    pub fn removal(self, reason: Removal) -> String {
        match reason {
            Removal::Replaced => t!(self, "removed.replaced"),
            Removal::Kicked => t!(self, "removed.kicked"),
            Removal::Expired => t!(self, "removed.expired"),
            _ => t!(self, "removed.unknown"),
        }
    }

    /// "Ada, Bob and Cy".
    pub fn list(self, names: &[String]) -> String {
        match names {
            [] => String::new(),
            [only] => only.clone(),
            [first @ .., last] => t!(self, "list.and", first = first.join(", "), last = last),
        }
    }
}

#[cfg(test)]
pub const IN_ENGLISH: Words = Words { language: Language::En, ascii: false };
#[cfg(test)]
pub const IN_GERMAN: Words = Words { language: Language::De, ascii: false };

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_german_locale_gives_german() {
        for locale in ["de", "de_AT.UTF-8", "de-CH", "DE_de", "de:en"] {
            assert_eq!(Language::of_locale(locale), Language::De, "{locale}");
        }
        for locale in ["", "C", "en_DE", "fr_FR", "den"] {
            assert_eq!(Language::of_locale(locale), Language::En, "{locale}");
        }
    }
}
