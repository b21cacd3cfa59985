//! CSV text that spreadsheets open rightly, and in which nothing that a player typed becomes a formula.

use jiff::Timestamp;
use jiff::tz::Offset;
use parlor_protocol::Refusal;
use parlor_protocol::hangman::Language;
use parlor_protocol::request::Report;

use super::terms::bad_option;
use crate::range::within;

#[derive(Clone, Copy)]
pub struct Dialect {
    separator: char,
    decimal: &'static str,
    german: bool,
    offset: Offset,
}

#[derive(Clone, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Number(f64),
    Date(Timestamp),
    /// Our own word, in English and German.
    Word(&'static str, &'static str),
}

impl Cell {
    pub fn text(text: Option<impl Into<String>>) -> Self {
        text.map_or(Cell::Empty, |text| Cell::Text(text.into()))
    }

    pub fn count(count: Option<u32>) -> Self {
        count.map_or(Cell::Empty, |count| Cell::Number(count.into()))
    }

    /// As 1 or 0, so that a column of them can be summed.
    pub fn flag(flag: bool) -> Self {
        Cell::Number(flag.into())
    }
}

impl Dialect {
    pub fn check(wanted: &Report) -> Result<Self, Refusal> {
        let separator = match wanted.separator.as_deref() {
            None | Some(",") => ',',
            Some(";") => ';',
            Some("\t") => '\t',
            Some(_) => {
                return Err(bad_option("separator", "`separator` must be a comma, a semicolon or a tab."));
            }
        };
        let decimal = match (wanted.decimal.as_deref(), separator) {
            (Some(","), _) | (None, ';') => ",",
            (Some(".") | None, _) => ".",
            _ => return Err(bad_option("decimal", "`decimal` must be a point or a comma.")),
        };
        let minutes: i32 = within("utc_offset", wanted.utc_offset.unwrap_or(0), -1440..=1440)?;
        let offset = Offset::from_seconds(minutes * 60).unwrap_or(Offset::UTC);
        Ok(Self { separator, decimal, german: wanted.language == Some(Language::De), offset })
    }

    pub fn write(self, rows: impl Iterator<Item = Vec<Cell>>) -> String {
        // Without the byte order mark, Excel reads UTF-8 as the system's old code page.
        let mut text = String::from('\u{feff}');
        for row in rows {
            let cells: Vec<_> = row.into_iter().map(|cell| self.cell(cell)).collect();
            text += &cells.join(self.separator.encode_utf8(&mut [0; 4]));
            text += "\r\n";
        }
        text
    }

    fn cell(self, cell: Cell) -> String {
        match cell {
            Cell::Empty => String::new(),
            Cell::Word(english, german) => if self.german { german } else { english }.into(),
            Cell::Date(time) => self.offset.to_datetime(time).date().to_string(),
            Cell::Number(number) => {
                // Exactly three decimals could be taken for a group of thousands.
                let text = ((number * 10_000.0).round() / 10_000.0).to_string();
                let text = if text.split('.').nth(1).is_some_and(|rest| rest.len() == 3) {
                    text + "0"
                } else {
                    text
                };
                let text = text.replace('.', self.decimal);
                if text.contains(self.separator) { format!("\"{text}\"") } else { text }
            }
            Cell::Text(text) => {
                let formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
                let text = if formula { format!("'{text}") } else { text };
                // Quoted for every separator, since a spreadsheet may split at one that was not meant.
                if text.contains([',', ';', '\t', '"', ' ']) {
                    format!("\"{}\"", text.replace('"', "\"\""))
                } else {
                    text
                }
            }
        }
    }
}
