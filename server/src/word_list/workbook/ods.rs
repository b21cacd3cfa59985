//! LibreOffice's workbook: one part with all sheets, in which equal rows and cells are written once.

use super::xml::{Node, walk};
use super::{Sheet, room_for_another};
use crate::word_list::error::ListError;
use crate::word_list::grid::{Budget, Grid, is_blank};

/// Comments, and text that floats above the cells.
const IGNORED: [&str; 4] = ["annotation", "shapes", "frame", "custom-shape"];

pub fn sheets(xml: &str, budget: &mut Budget) -> Result<Vec<Sheet>, ListError> {
    let mut sheets: Vec<Sheet> = Vec::new();
    let (mut line, mut column, mut down, mut across) = (1usize, 0usize, 1, 1);
    let (mut text, mut in_paragraph) = (String::new(), false);
    walk(xml, &IGNORED, |node| {
        match node {
            Node::Open("table", grid) => {
                room_for_another(sheets.len())?;
                sheets.push(Sheet { name: grid.get("name").unwrap_or_default(), grid: Grid::default() });
                line = 1;
            }
            Node::Open("table-row", row) => {
                (column, down) = (0, row.number("number-rows-repeated").unwrap_or(1))
            }
            Node::Open("table-cell" | "covered-table-cell", cell) => {
                across = cell.number("number-columns-repeated").unwrap_or(1);
                text.clear();
            }
            Node::Open("p", _) => in_paragraph = true,
            Node::Text(piece) if in_paragraph => text += piece,
            Node::Open("s" | "tab" | "line-break", _) => text.push(' '),
            Node::Close("p") => {
                in_paragraph = false;
                text.push('\n');
            }
            Node::Close("table-cell" | "covered-table-cell") => {
                let (cell, end) = (text.trim_matches(is_blank), column.saturating_add(across));
                if let Some(sheet) = sheets.last_mut().filter(|_| !cell.is_empty()) {
                    budget.allows(across)?;
                    (column..end).try_for_each(|at| sheet.grid.put(line, at, cell, budget))?;
                }
                column = end;
            }
            Node::Close("table-row") => {
                let end = line.saturating_add(down.max(1));
                if let Some(sheet) = sheets.last_mut() {
                    repeat_row(&mut sheet.grid, line, end, budget)?;
                }
                line = end;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(sheets)
}

/// Copies the row at `line`, if it has anything in it, to the lines before `end`.
fn repeat_row(grid: &mut Grid, line: usize, end: usize, budget: &mut Budget) -> Result<(), ListError> {
    let Some(row) = grid.rows.last().filter(|row| row.line == line && end - line > 1) else { return Ok(()) };
    budget.allows(row.cells.len().saturating_mul(end - line - 1))?;
    let cells = row.cells.clone();
    for copy in line + 1..end {
        cells.iter().enumerate().try_for_each(|(column, cell)| grid.put(copy, column, cell, budget))?;
    }
    Ok(())
}
