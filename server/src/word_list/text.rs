//! Splits text into rows and cells: plain lines, CSV, and cells pasted from a spreadsheet.
//!
//! People type these files, so a quote that does not enclose a whole cell is an ordinary character, and spaces
//! may stand around a quoted cell. The `csv` crate allows neither: one stray quote would swallow the list.

use super::error::ListError;
use super::grid::{Budget, Grid, is_blank};
use super::{labels, typed};

const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
const SAMPLE_LINES: usize = 1000;

pub fn grid(text: &str, budget: &mut Budget) -> Result<Grid, ListError> {
    let text = text.replace("\r\n", "\n").replace(LINE_ENDS, "\n");
    let text: String = text.split_inclusive('\n').map(without_title).collect();
    let (mut rest, separator) = declared_separator(&text).unwrap_or_else(|| (&text, separator(&text)));
    let is_prose = separator == ',' && 2 * rest.matches(", ").count() > rest.matches(',').count();
    let mut grid = Grid { rows: Vec::new(), has_commas: separator == ',', is_prose };
    let (mut line, mut row_line, mut column) = (1, 1, 0);
    while !rest.is_empty() {
        let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        grid.put(row_line, column, &cell, budget)?;
        line += cell.matches('\n').count();
        let mut after = after.chars();
        column += 1;
        if after.next() == Some('\n') {
            line += 1;
            (row_line, column) = (line, 0);
        }
        rest = after.as_str();
    }
    Ok(grid)
}

/// The words of `Unit 3: dog, cat, house`, or else the whole line.
fn without_title(line: &str) -> &str {
    let is_title = |title: &str| {
        !title.contains([',', ';', '\t', '"']) && (labels::names_a_list(title) || labels::names_a_unit(title))
    };
    let parts =
        line.split_once(": ").filter(|(title, words)| words.matches(", ").count() >= 2 && is_title(title));
    parts.map_or(line, |(_, words)| words)
}

/// Excel's note in the first line, such as `sep=;`, and the text after it.
fn declared_separator(text: &str) -> Option<(&str, char)> {
    let (first, rest) = text.split_at(text.find('\n')?);
    let note = first.trim_start_matches(is_blank).trim_matches('"').strip_prefix("sep=")?;
    Some((rest, note.chars().next()?))
}

/// The one that the most lines have. A comma needs more proof than the others, since phrases have commas too.
fn separator(text: &str) -> char {
    let unquoted = |line: &str| line.split('"').step_by(2).collect::<Vec<_>>().join("q");
    let lines = text.lines().filter(|line| !line.trim_matches(is_blank).is_empty());
    let lines: Vec<String> = lines.take(SAMPLE_LINES).map(unquoted).collect();
    let count = |has: &dyn Fn(&str) -> bool| lines.iter().filter(|line| has(line)).count();
    let has_tight_comma =
        |line: &str| line.split(',').skip(1).any(|next| next.starts_with(char::is_alphabetic));
    let before_mark = |line: &str| typed::pair_mark(line).and_then(|mark| line.find(mark));

    let commas = count(&|line| line.contains(','));
    let are_commas_meant = 2 * commas >= lines.len() || count(&has_tight_comma) > 0;
    let pairs = count(&|line| before_mark(line).is_some_and(|at| !has_tight_comma(&line[..at])));
    let mut candidates = ['\t', ';', '|'].map(|it| (it, count(&|line| line.contains(it)))).to_vec();
    // Lines such as `dog - Hund` stay whole here, as they do in a workbook, and are split later.
    candidates.push(('\t', pairs));
    candidates.push((',', if are_commas_meant { commas } else { 0 }));
    candidates.into_iter().rev().max_by_key(|&(_, lines)| lines).map_or('\t', |(separator, _)| separator)
}

/// If the text begins with a whole cell in quotes: that cell, and what follows it.
fn quoted(text: &str, separator: char) -> Option<(String, &str)> {
    let is_padding = |c: char| is_blank(c) && c != separator && c != '\n';
    let mut rest = text.trim_start_matches(is_padding).strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (piece, after) = rest.split_once('"')?;
        cell += piece;
        let Some(after_double) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(is_padding);
            return (after.is_empty() || after.starts_with([separator, '\n'])).then_some((cell, after));
        };
        cell.push('"');
        rest = after_double;
    }
}
