//! The rows of every list on the screen, and the cursor in them.

use ratatui::style::Style;

use super::canvas::{ACCENT, PLAIN};
use super::command::Command;

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    /// It chooses the row wherever the cursor is.
    pub key: Option<char>,
    /// From the left, lined up with those of the other rows.
    pub cells: Vec<(String, Style)>,
    /// From the right.
    pub notes: Vec<(String, Style)>,
    pub command: Command,
}

impl Item {
    pub fn new(cells: impl Into<Vec<(String, Style)>>, command: Command) -> Self {
        Self { key: None, cells: cells.into(), notes: Vec::new(), command }
    }

    pub fn keyed(key: char, label: String, command: Command) -> Self {
        Self { key: Some(key), ..Self::new([(format!("{key} "), ACCENT), (label, PLAIN)], command) }
    }
}

/// The entry `by` places after `current`, going round.
pub fn cycle<T: Clone + PartialEq>(all: &[T], current: T, by: i32) -> T {
    let at = all.iter().position(|entry| *entry == current).unwrap_or(0) as i32;
    all.get((at + by).rem_euclid(all.len().max(1) as i32) as usize).cloned().unwrap_or(current)
}

/// Moves a cursor within a list of `rows`.
pub fn step(cursor: usize, by: i32, rows: usize) -> usize {
    cursor.saturating_add_signed(by as isize).min(rows.saturating_sub(1))
}
