//! The rows and cells that text and workbooks are both read into, within a budget of memory.

use parlor_games::words::is_control;

use super::error::ListError;

/// Byte order marks, soft hyphens, zero-width and direction marks, padding, and DOS's end of file.
const INVISIBLE: [char; 8] =
    ['\u{feff}', '\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\0', '\u{1a}'];
const FAILED_FORMULAS: [&str; 7] = ["#N/A", "#NV", "#REF!", "#VALUE!", "#WERT!", "#NAME?", "#DIV/0!"];
const LONGEST_QUOTE: usize = 100;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of the file, and of all the text in its cells.
    pub bytes: usize,
    /// Of the parts of a workbook that hold its text.
    pub unpacked: usize,
    /// Empty cells count too, where a filled one follows in their row.
    pub cells: usize,
}

impl Limits {
    /// For the operator's own file, which may be a whole dictionary.
    pub const FILE: Self = Self { bytes: 16 << 20, unpacked: 32 << 20, cells: 1_000_000 };
    /// For what anyone can send.
    pub const UPLOAD: Self = Self { bytes: 4 << 20, unpacked: 16 << 20, cells: 50_000 };
}

/// Counts cells before they are made: a few bytes of a workbook can stand for millions of them.
pub struct Budget {
    pub limits: Limits,
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, cells: 0, bytes: 0 }
    }

    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), ListError> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > self.limits.cells {
            return Err(ListError::TooMany { most: self.limits.cells, things: "cells" });
        }
        if self.bytes > self.limits.bytes {
            return Err(ListError::UnpacksTooLarge { bytes: self.limits.bytes });
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Grid {
    /// Only those with something in them.
    pub rows: Vec<Row>,
    /// Whether the cells were set apart by commas, and whether those had a space after them as in a sentence.
    pub has_commas: bool,
    pub is_prose: bool,
    pub has_tabs: bool,
}

impl Grid {
    pub fn put(&mut self, line: usize, at: usize, text: &str, budget: &mut Budget) -> Result<(), ListError> {
        budget.spend(0, text.len())?;
        let text = text.trim_matches(is_blank);
        if text.is_empty() || FAILED_FORMULAS.contains(&text) {
            return Ok(());
        }
        let row = self.rows.pop_if(|row| row.line == line);
        let mut cells = row.map(|row| row.cells).unwrap_or_else(|| Vec::with_capacity(1));
        budget.spend(at.saturating_sub(cells.len()).saturating_add(1), 0)?;
        cells.resize(cells.len().max(at + 1), String::new());
        cells[at] = text.replace(INVISIBLE, "").replace('\u{a0}', " ");
        self.rows.push(Row { line, cells, ..Row::default() });
        Ok(())
    }
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(&character)
}

/// A cell's text, short and safe to print.
pub fn quote(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let shown = characters.by_ref().take(LONGEST_QUOTE).map(|c| if is_control(c) { '\u{fffd}' } else { c });
    let quote: String = shown.collect();
    if characters.next().is_some() { quote + "…" } else { quote }
}

#[derive(Default)]
pub struct Row {
    /// As an editor or a spreadsheet counts it.
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether it began with a number or a bullet.
    pub is_item: bool,
    pub is_heading: bool,
    /// Whether it was a line of text with no separator, not even at its end.
    pub is_whole_line: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The row's cell, if it has just one.
    pub fn sole(&self) -> Option<(usize, &str)> {
        let mut filled = self.filled();
        filled.next().filter(|_| filled.next().is_none())
    }

    pub fn text(&self) -> String {
        self.filled().map(|(_, cell)| cell).collect::<Vec<_>>().join("; ")
    }
}
