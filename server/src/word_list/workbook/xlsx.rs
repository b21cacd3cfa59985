//! Excel's workbook: a list of sheets, a list of the strings that they share, and a part for each sheet.

use super::archive::Archive;
use super::xml::{Node, walk};
use super::{Sheet, room_for_another};
use crate::word_list::choices::Column;
use crate::word_list::error::ListError;
use crate::word_list::grid::{Budget, Grid, is_blank};

pub const WORKBOOK: &str = "xl/workbook.xml";
const LINKS: &str = "xl/_rels/workbook.xml.rels";

/// Formulas, whose results are stored beside them, and Japanese reading aids.
const IGNORED: [&str; 3] = ["f", "rPh", "extLst"];

/// The visible sheets, in the order of their tabs.
pub fn sheets(archive: &mut Archive, budget: &mut Budget) -> Result<Vec<Sheet>, ListError> {
    let mut tabs: Vec<(String, Option<String>)> = Vec::new();
    walk(&archive.part(WORKBOOK)?, &IGNORED, |node| {
        if let Node::Open("sheet", sheet) = node
            && sheet.get("state").is_none_or(|state| state == "visible")
        {
            room_for_another(tabs.len())?;
            tabs.push((sheet.get("name").unwrap_or_default(), sheet.get("id")));
        }
        Ok(())
    })?;

    let (mut parts, mut strings_part) = (vec![None; tabs.len()], None);
    walk(&archive.part(LINKS)?, &[], |node| {
        if let Node::Open("Relationship", link) = node
            && let (id @ Some(_), Some(target)) = (link.get("Id"), link.get("Target"))
        {
            let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            if let Some(tab) = tabs.iter().position(|(_, wanted)| *wanted == id) {
                parts[tab] = Some(part);
            } else if link.get("Type").is_some_and(|kind| kind.ends_with("/sharedStrings")) {
                strings_part = Some(part);
            }
        }
        Ok(())
    })?;

    let strings = match strings_part.filter(|part| archive.has(part)) {
        Some(part) => shared_strings(&archive.part(&part)?, &mut Budget::new(budget.limits))?,
        None => Vec::new(),
    };
    let sheet = |((name, _), part): ((String, _), Option<String>)| {
        let xml = archive.part(&part.ok_or(ListError::Damaged)?)?;
        Ok(Sheet { name, grid: grid(&xml, &strings, budget)? })
    };
    tabs.into_iter().zip(parts).map(sheet).collect()
}

fn shared_strings(xml: &str, budget: &mut Budget) -> Result<Vec<String>, ListError> {
    let (mut strings, mut text, mut in_text) = (Vec::new(), String::new(), false);
    walk(xml, &IGNORED, |node| {
        match node {
            Node::Open("t", _) => in_text = true,
            Node::Close("t") => in_text = false,
            Node::Text(piece) if in_text => text += piece,
            Node::Close("si") => {
                budget.spend(1, text.len())?;
                // Trimmed once here, since a million cells may use it.
                strings.push(unescaped(&text).trim_matches(is_blank).to_owned());
                text.clear();
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(strings)
}

fn grid(xml: &str, strings: &[String], budget: &mut Budget) -> Result<Grid, ListError> {
    let mut grid = Grid::default();
    let (mut line, mut column, mut kind) = (0usize, 0, None);
    let (mut value, mut in_value) = (String::new(), false);
    walk(xml, &IGNORED, |node| {
        match node {
            Node::Open("row", row) => (line, column) = (row.number("r").unwrap_or(line.saturating_add(1)), 0),
            Node::Open("c", cell) => {
                let place = cell.get("r").unwrap_or_default();
                let named = Column::from_letters(place.trim_end_matches(|c: char| c.is_ascii_digit()));
                (column, kind) = (named.map_or(column, |named| named.0), cell.get("t"));
                value.clear();
            }
            Node::Open("v" | "t", _) => in_value = true,
            Node::Close("v" | "t") => in_value = false,
            Node::Text(piece) if in_value => value += piece,
            Node::Close("c") => {
                let text = match (kind.as_deref(), value.trim()) {
                    (_, "") => "",
                    (Some("s"), index) => {
                        index.parse().ok().and_then(|at: usize| strings.get(at)).ok_or(ListError::Damaged)?
                    }
                    // Excel turns these two words of a vocabulary list into truth values.
                    (Some("b"), "0") => "false",
                    (Some("b"), _) => "true",
                    (_, text) => &unescaped(text),
                };
                grid.put(line, column, text, budget)?;
                column += 1;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(grid)
}

/// Excel writes a carriage return as `_x000D_`.
fn unescaped(text: &str) -> String {
    text.replace("_x000D_", "\r").replace("_x000A_", "\n").replace("_x0009_", "\t")
}
