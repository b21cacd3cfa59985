//! What a player reads: the catalogue in their language, and sentences made from the server's messages.

pub mod columns;
pub mod names;
pub mod news;
pub mod ranks;
mod refusal;
pub mod safe;
pub mod word_list;

use std::fmt::Display;

use parlor_protocol::Kind;
use serde::Serialize;

/// A catalogue text: `t!(texts, "count.coins", count = 3)`.
macro_rules! t {
    ($texts:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $texts.text($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use t;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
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
}

/// How the player wants things said and drawn.
#[derive(Debug, Clone, Copy)]
pub struct Texts {
    pub language: Language,
    /// Whether the terminal shows nothing but ASCII.
    pub ascii: bool,
    /// Whether a flower stands in for the gallows.
    pub flower: bool,
}

impl Texts {
    pub fn find(self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        match self.language {
            Language::En => parlor_catalogue::Language("en").text(key, values),
            Language::De => parlor_catalogue::Language("de").text(key, values),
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

    /// The text for a value of the protocol, under its name there: `level.easy`.
    pub fn named(self, prefix: &str, value: impl Serialize) -> String {
        t!(self, &format!("{prefix}.{}", serde_json::json!(value).as_str().unwrap_or_default()))
    }

    pub fn game(self, kind: Kind) -> String {
        self.find(&format!("game.{kind}"), &[]).unwrap_or_else(|| t!(self, "game.unknown"))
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

pub const IN_ENGLISH: Texts = Texts { language: Language::En, ascii: false, flower: false };
pub const IN_GERMAN: Texts = Texts { language: Language::De, ..IN_ENGLISH };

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
