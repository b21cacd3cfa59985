//! CSV text that spreadsheets open rightly, and in which nothing that a player typed becomes a formula.

use jiff::Timestamp;
use jiff::tz::Offset;
use parlor_catalogue::Language;
use parlor_protocol::Refusal;
use parlor_protocol::request::Report;
use serde_json::Value;

use crate::range::{bad_option, within};

pub struct Dialect {
    separator: &'static str,
    decimal: &'static str,
    language: Language,
    offset: Offset,
}

impl Dialect {
    pub fn check(wanted: &Report) -> Result<Self, Refusal> {
        let separator =
            [",", ";", "\t"].into_iter().find(|&sign| sign == wanted.separator.as_deref().unwrap_or(","));
        let separator = separator
            .ok_or_else(|| bad_option("separator", "`separator` must be a comma, a semicolon or a tab."))?;
        let decimal = match (wanted.decimal.as_deref(), separator) {
            (Some(","), _) | (None, ";") => ",",
            (Some(".") | None, _) => ".",
            _ => return Err(bad_option("decimal", "`decimal` must be a point or a comma.")),
        };
        let minutes: i32 = within("utc_offset", wanted.utc_offset.unwrap_or(0), -1440..=1440)?;
        let offset = Offset::from_seconds(minutes * 60).unwrap_or(Offset::UTC);
        Ok(Self {
            separator,
            decimal,
            language: Language::of_locale(wanted.language.as_deref().unwrap_or_default()),
            offset,
        })
    }

    /// A heading or a note.
    pub fn word(&self, name: &str) -> String {
        self.language.text(&format!("csv.{name}"), &[]).unwrap_or_else(|| name.into())
    }

    pub fn date(&self, time: Timestamp) -> String {
        self.offset.to_datetime(time).date().to_string()
    }

    pub fn write(&self, rows: impl Iterator<Item = Vec<Value>>) -> String {
        let line = |row: Vec<Value>| {
            row.iter().map(|cell| self.cell(cell)).collect::<Vec<_>>().join(self.separator) + "\r\n"
        };
        // Without the byte order mark, Excel reads UTF-8 as the system's old code page.
        String::from('\u{feff}') + &rows.map(line).collect::<String>()
    }

    fn cell(&self, cell: &Value) -> String {
        match cell {
            // So that a column of them can be summed.
            &Value::Bool(flag) => u8::from(flag).to_string(),
            Value::Number(number) => {
                let text = ((number.as_f64().unwrap_or_default() * 10_000.0).round() / 10_000.0).to_string();
                // Exactly three decimals could be taken for a group of thousands.
                let zero = if text.split('.').nth(1).is_some_and(|rest| rest.len() == 3) { "0" } else { "" };
                let text = text.replace('.', self.decimal) + zero;
                if text.contains(self.separator) { format!("\"{text}\"") } else { text }
            }
            Value::String(text) => {
                let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
                let text = if is_formula { format!("'{text}") } else { text.clone() };
                // Quoted for every separator, since a spreadsheet may split at one that was not meant.
                if text.contains([',', ';', '\t', '"', ' ']) {
                    format!("\"{}\"", text.replace('"', "\"\""))
                } else {
                    text
                }
            }
            _ => String::new(),
        }
    }
}
