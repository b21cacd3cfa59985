//! What a player reads: the catalogue in their language, and sentences made from the server's messages.

mod layout;
pub mod names;
pub mod news;
mod refusal;
pub mod safe;
pub mod word_list;

use std::cell::Cell;
use std::fmt::Display;

pub use parlor_catalogue::Language;
use parlor_protocol::Kind;
use serde::Serialize;

pub use self::layout::{lined_up, pack, table, width, wrap};
pub use self::refusal::refusal;

/// A catalogue text in the player's language: `t!("waiting.for", count = 3)`.
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::text($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use t;

pub fn system_language() -> Language {
    Language::of_locale(&sys_locale::get_locales().find(|locale| !locale.is_empty()).unwrap_or_default())
}

/// By its tag, as `--lang` has it.
pub fn language_named(tag: &str) -> Option<Language> {
    Language::all().find(|language| language.0.eq_ignore_ascii_case(tag))
}

/// How the player wants things said and drawn.
#[derive(Debug, Clone, Copy)]
pub struct Texts {
    pub language: Language,
    /// Whether the terminal shows nothing but ASCII.
    pub ascii: bool,
    /// Whether pictures are those for young children.
    pub gentle: bool,
}

/// What `--picture` calls the usual pictures and the gentle ones.
pub const PICTURES: [&str; 2] = ["gallows", "flower"];

thread_local! {
    /// The client has one player and one thread.
    static TEXTS: Cell<Texts> = const { Cell::new(IN_ENGLISH) };
}

pub fn set(texts: Texts) {
    TEXTS.set(texts);
}

pub fn current() -> Texts {
    TEXTS.get()
}

pub fn language() -> Language {
    current().language
}

pub fn is_ascii() -> bool {
    current().ascii
}

pub fn picture() -> &'static str {
    PICTURES[usize::from(current().gentle)]
}

pub fn find(key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
    language().text(key, values)
}

/// Like [`find`], with values that are known only at run time.
pub fn fill(key: &str, values: &[(&str, String)]) -> Option<String> {
    find(key, &values.iter().map(|(name, value)| (*name, value as &dyn Display)).collect::<Vec<_>>())
}

/// Use [`t!`].
pub fn text(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let text = find(key, values);
    debug_assert!(text.is_some(), "the catalogue lacks {key}, or the code one of its placeholders");
    text.unwrap_or_else(|| key.to_owned())
}

/// One line as it may go to this terminal.
pub fn printable(text: &str) -> String {
    let text = safe::defuse(text);
    if is_ascii() { safe::to_ascii(&text) } else { text }
}

/// A value as the protocol writes it, without quotes.
pub fn spelled(value: impl Serialize) -> String {
    let value = serde_json::json!(value);
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The text for a value of the protocol, under its name there: `level.easy`.
pub fn named(prefix: &str, value: impl Serialize) -> String {
    t!(&format!("{prefix}.{}", spelled(value)))
}

pub fn game(kind: Kind) -> String {
    find(&format!("game.{kind}"), &[]).unwrap_or_else(|| t!("game.unknown"))
}

pub fn yes_or_no(is_so: bool) -> String {
    t!(if is_so { "word.yes" } else { "word.no" })
}

/// "Ada, Bob and Cy".
pub fn list(names: impl IntoIterator<Item = String>) -> String {
    match Vec::from_iter(names).as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => t!("list.and", first = first.join(", "), last = last),
    }
}

/// "Ada (you, host)".
pub fn with_notes(text: String, notes: Vec<String>) -> String {
    if notes.is_empty() { text } else { format!("{text} ({})", notes.join(", ")) }
}

pub const IN_ENGLISH: Texts = Texts { language: Language::DEFAULT, ascii: false, gentle: false };
#[cfg(test)]
pub const IN_GERMAN: Texts = Texts { language: Language("de"), ..IN_ENGLISH };

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_german_locale_gives_german() {
        for locale in ["de", "de_AT.UTF-8", "de-CH", "DE_de", "de:en"] {
            assert_eq!(Language::of_locale(locale), Language("de"), "{locale}");
        }
        for locale in ["", "C", "en_DE", "fr_FR", "den"] {
            assert_eq!(Language::of_locale(locale), Language("en"), "{locale}");
        }
    }
}
