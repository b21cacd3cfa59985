//! Undoes what people type around their words: numbers, bullets, quotes, and a dash before the clue.

use super::error::ListError;
use super::grid::{Budget, Row};
use super::labels;

/// The last three are what Word's bullets become when they are copied.
pub const BULLETS: &str = "-*+>–—•·◦▪■□○●‣⁃→➢➤✓✔☐\u{f0b7}\u{f0a7}\u{f0d8}";
const PAIR_MARKS: [&str; 12] = ["\t", ";", "|", " - ", " -- ", "–", "—", "->", "=>", "→", "=", ":"];
const WIDE_GAP: &str = "   ";
const WRAPPINGS: [(&str, &str); 11] = [
    ("**", "**"),
    ("*", "*"),
    ("_", "_"),
    ("`", "`"),
    ("\"", "\""),
    ("'", "'"),
    ("„", "“"),
    ("“", "”"),
    ("‘", "’"),
    ("«", "»"),
    ("»", "«"),
];

/// Drops rules and code fences, and takes bullets and numbering off the first cell of each row.
pub fn strip_markers(rows: &mut Vec<Row>) {
    let is_rule =
        |cell: &str| cell.starts_with("```") || cell.chars().all(|c| c.is_ascii_punctuation() || c == ' ');
    rows.retain(|row| !row.filled().all(|(_, cell)| is_rule(cell)));
    // A single "3. Oktober" or "7 Zwerge" among other words is meant as it stands.
    let has_number = |cell: &str| after_number(cell).is_some() || cell.parse::<u32>().is_ok();
    let numbered = rows.iter().filter(|row| has_number(row.cell(0))).count();
    let is_numbered = 2 * numbered > rows.len() || numbered >= 2 && 2 * numbered == rows.len();
    for row in rows.iter_mut() {
        let Some(cell) = row.cells.first_mut() else { continue };
        if let Some(rest) = after_bullet(cell).or_else(|| after_number(cell).filter(|_| is_numbered)) {
            *cell = rest.to_owned();
            row.is_item = true;
        }
    }
    rows.retain(|row| row.filled().next().is_some());
}

fn after_bullet(cell: &str) -> Option<&str> {
    let rest = cell.strip_prefix(|c| BULLETS.contains(c))?;
    // `*dog*` is emphasis, and `-ing` an ending.
    let is_bullet = !cell.starts_with(|c: char| c.is_ascii()) || rest.starts_with(char::is_whitespace);
    is_bullet.then(|| rest.trim_start())
}

/// What follows `1.`, `2)`, `(3)`, `4 -`, `5 ` or `f)`.
pub fn after_number(cell: &str) -> Option<&str> {
    let cell = cell.strip_prefix('(').unwrap_or(cell);
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == cell.len() {
        let rest = cell.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
        return rest.strip_prefix(')').or_else(|| rest.strip_prefix(". ")).map(str::trim_start);
    }
    let word = rest.trim_start_matches(['.', ')', ':', ',', ';', ' ', '\t', '\u{a0}']);
    let word = word.strip_prefix("- ").or_else(|| word.strip_prefix("– ")).unwrap_or(word);
    (word.len() < rest.len()).then_some(word)
}

/// What sets the word apart from its clue in `dog - Hund` or `dog = Hund`.
pub fn pair_mark(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let inside = |mark: &'static str| {
        text.find(mark).filter(|&at| at > 0 && at + mark.len() < text.len()).map(|at| (at, mark))
    };
    let first = PAIR_MARKS.into_iter().filter_map(inside).min_by_key(|&(at, _)| at);
    first.or_else(|| inside(WIDE_GAP)).map(|(_, mark)| mark)
}

/// Makes two cells of `dog - Hund`, unless the list has proper columns.
pub fn split_pairs(rows: &mut [Row], budget: &mut Budget) -> Result<(), ListError> {
    let pair = |row: &Row| {
        let mut texts = row.filled().filter(|(_, cell)| labels::is_text(cell));
        let (column, cell) = texts.next().filter(|_| !row.is_heading && texts.next().is_none())?;
        Some((column, pair_mark(cell)?))
    };
    let in_columns = rows.iter().filter(|row| labels::texts_in(row) > 1).count();
    if rows.iter().filter_map(pair).count() < in_columns {
        return Ok(());
    }
    for row in rows {
        let Some((column, mark)) = pair(row) else { continue };
        let cell = row.cells.remove(column);
        let pieces = || cell.split(mark).map(str::trim).filter(|piece| !piece.is_empty());
        budget.spend(pieces().count().saturating_sub(1), 0)?;
        row.cells.splice(column..column, pieces().map(str::to_owned));
    }
    Ok(())
}

/// The cell on one line, without quotes, emphasis or stray separators around it.
pub fn bare(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
    let inside = |&(open, close): &(&str, &str)| {
        cell.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    WRAPPINGS.iter().find_map(inside).unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The cell as a word: bare, and without the pronunciation that a textbook prints after it, as in `dog [dɒɡ]`.
pub fn word(cell: &str) -> String {
    let spoken = cell.trim_end().strip_suffix(']').and_then(|cell| cell.rsplit_once(" ["));
    bare(spoken.map_or(cell, |(word, _)| word))
}
