//! What Parlor's players read. A language is a folder here, and a file in the folder of each game.
//!
//! A file is a flat JSON object of dotted keys. A value is a string with `{placeholders}`, or
//! `{"one": …, "other": …}`, chosen by `{count}`. The files of a language are its parts, so that a browser loads
//! only what it shows: `shared`, `browser`, `leader`, `kit` and `terminal`. A game's texts join `shared`, except
//! those for the kit's page, whose keys begin with `kit.`.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::{LazyLock, OnceLock};

use serde_json::{Map, Value};

type Texts = Map<String, Value>;

/// The language, name and JSON text of every part.
pub static PARTS: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

/// Each game's kind, and the Python kit's starter if the game has one of its own.
pub static STARTERS: &[(&str, Option<&str>)] = include!(concat!(env!("OUT_DIR"), "/starters.rs"));

/// What is said in a terminal, by language. Each is read when it is first spoken.
static SPOKEN: LazyLock<BTreeMap<&str, OnceLock<Texts>>> =
    LazyLock::new(|| PARTS.iter().map(|&(tag, ..)| (tag, OnceLock::new())).collect());

/// A language by its tag, such as `de`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language(pub &'static str);

impl Language {
    /// For those whose language is not here.
    pub const DEFAULT: Self = Self("en");

    pub fn all() -> impl Iterator<Item = Self> {
        SPOKEN.keys().copied().map(Self)
    }

    /// The language of a tag, or of a locale such as `de_AT.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let tag = locale.split(['_', '-', '.', '@', ':']).next().unwrap_or_default();
        Self::all().find(|known| known.0.eq_ignore_ascii_case(tag)).unwrap_or(Self::DEFAULT)
    }

    /// The texts of these parts together.
    pub fn texts(self, parts: &[&str]) -> Texts {
        let parts = PARTS.iter().filter(|(tag, part, _)| *tag == self.0 && parts.contains(part));
        parts.filter_map(|(.., json)| serde_json::from_str::<Texts>(json).ok()).flatten().collect()
    }

    /// A text of `shared`, `terminal` or `python` with its placeholders filled in; `None` if the key or a placeholder's value
    /// is missing. Values are not searched for placeholders, so a player may be called `{count}`.
    pub fn text(self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        let mut rest = match SPOKEN
            .get(self.0)?
            .get_or_init(|| self.texts(&["shared", "terminal", "python"]))
            .get(key)?
        {
            Value::Object(forms) => {
                forms.get(if value("count")?.to_string() == "1" { "one" } else { "other" })?.as_str()?
            }
            text => text.as_str()?,
        };
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}')?;
            write!(text, "{before}{}", value(name)?).ok()?;
            rest = after;
        }
        Some(text + rest)
    }
}
