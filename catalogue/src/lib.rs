//! What Parlor's players read, in German and English.
//!
//! Each language has three parts: `shared`, `terminal` and `browser`. A part is a flat JSON object of
//! dotted keys. A value is a string with `{placeholders}`, or `{"one": …, "other": …}`, chosen by `{count}`.

use std::fmt::{Display, Write};

use serde_json::{Map, Value};

/// The JSON text of one part (`shared`, `terminal`, `browser`) in one language (`en`, `de`).
pub fn source(language: &str, part: &str) -> Option<&'static str> {
    Some(match (language, part) {
        ("en", "shared") => include_str!("../en/shared.json"),
        ("en", "terminal") => include_str!("../en/terminal.json"),
        ("en", "browser") => include_str!("../en/browser.json"),
        ("de", "shared") => include_str!("../de/shared.json"),
        ("de", "terminal") => include_str!("../de/terminal.json"),
        ("de", "browser") => include_str!("../de/browser.json"),
        _ => return None,
    })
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
