//! What Parlor's players read, in German and English.
//!
//! Each language has several parts, among them `shared`, `terminal` and `browser`. A part is the file
//! `PART.json` together with all files in the folder `PART/`, where each game has its own. A file is a flat
//! JSON object of dotted keys. A value is a string with `{placeholders}`, or `{"one": …, "other": …}`,
//! chosen by `{count}`.

use std::fmt::{Display, Write};

use serde_json::{Map, Value};

/// Language, part and JSON text, as `build.rs` joined them.
static PARTS: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

/// The language, name and JSON text of every part.
pub fn parts() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    PARTS.iter().copied()
}

/// The JSON text of one part (`shared`, `terminal`, `browser`, …) in one language (`en`, `de`).
pub fn source(language: &str, part: &str) -> Option<&'static str> {
    parts().find(|known| (known.0, known.1) == (language, part)).map(|(_, _, text)| text)
}

/// The texts of one client in one language.
#[derive(Debug)]
pub struct Catalogue(Map<String, Value>);

impl Catalogue {
    /// The shared texts and those of `part`. An unknown language or part adds none.
    pub fn load(language: &str, part: &str) -> Self {
        let parts = ["shared", part].into_iter().filter_map(|part| source(language, part));
        Self(parts.filter_map(|json| serde_json::from_str::<Map<_, _>>(json).ok()).flatten().collect())
    }

    /// The text with its placeholders filled in; `None` if the key or a placeholder's value is missing.
    /// Values are not searched for placeholders, so a player may be called `{count}`.
    pub fn text(&self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        let mut rest = match self.0.get(key)? {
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
