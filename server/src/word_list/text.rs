//! Splits text into rows and cells: plain lines, CSV, and cells pasted from a spreadsheet.
//!
//! People type these files, so a quote that does not enclose a whole cell is an ordinary character, and spaces
//! may stand around a quoted cell. The `csv` crate allows neither: one stray quote would swallow the list.

use super::anki::Header;
use super::error::ListError;
use super::grid::{Budget, Grid, is_blank};
use super::labels;
use super::separator::{COMMAS, Separator, is_tight, places};

const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

pub fn grid(text: &str, budget: &mut Budget) -> Result<Grid, ListError> {
    let text = text.replace("\r\n", "\n").replace(LINE_ENDS, "\n").replace(['\u{a0}', '\u{202f}'], " ");
    let header = Header::of(&text);
    let text: String = text.split_inclusive('\n').skip(header.lines).map(without_title).collect();
    let text = card_on_each_line(&text).filter(|_| header.lines == 0).unwrap_or(text);
    // Lines such as `dog - Hund` stay whole here, as they do in a workbook, and are split later.
    let chosen = Separator::choose(text.lines(), true).filter(|it| !it.is_typed);
    let separator = header.separator.or(chosen.and_then(|it| it.spellings[0].chars().next())).unwrap_or('\t');
    let (mark, usual) = (separator.to_string(), chosen.map_or(0, |it| it.usual));
    let has_commas = COMMAS.contains(&mark.as_str());
    let is_prose = has_commas && 2 * text.matches(", ").count() > text.matches(separator).count();
    let mut grid = Grid { has_commas, is_prose, has_tabs: usual > 0 && mark == "\t", rows: Vec::new() };
    let (mut rest, mut line) = (text.as_str(), header.lines + 1);
    while !rest.is_empty() {
        let (first_line, row) = (line, rest.lines().next().unwrap_or_default());
        // `big;groß; riesig` is split where the other lines are.
        let tight = places(row, &mark).filter(|&at| is_tight(row, at)).count();
        let only_tight = matches!(separator, ',' | ';') && tight == usual && tight > 0 && !row.contains('"');
        for column in 0.. {
            let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
                let end = places(rest, &mark).find(|&at| !only_tight || is_tight(rest, at));
                let (cell, after) = rest.split_at(end.or_else(|| rest.find('\n')).unwrap_or(rest.len()));
                (cell.to_owned(), after)
            });
            if !header.passed_over.contains(&(column + 1)) {
                grid.put(first_line, column, &header.plain(&cell), budget)?;
            }
            line += cell.matches('\n').count();
            rest = after.strip_prefix([separator, '\n']).unwrap_or(after);
            if !after.starts_with(separator) {
                let row = grid.rows.last_mut().filter(|row| row.line == first_line);
                row.into_iter().for_each(|row| row.is_whole_line = column == 0);
                break;
            }
        }
        line += 1;
    }
    Ok(grid)
}

/// Quizlet can export its cards as `dog,Hund;cat,Katze`.
fn card_on_each_line(text: &str) -> Option<String> {
    let has_comma = |piece: &str| places(piece, ",").any(|at| is_tight(piece, at));
    let is_card = |piece: &str| piece.contains(['\t', ':', '=']) || piece.contains(" - ") || has_comma(piece);
    let pieces = || text.split(';').map(str::trim).filter(|piece| !piece.is_empty());
    let cards = pieces().filter(|piece| is_card(piece)).count();
    let card = |piece: &str| if is_card(piece) { "\n" } else { "; " }.to_owned() + &piece.replace('\n', " ");
    (cards > 1 + 3 * text.trim().matches('\n').count() && 3 * cards > 2 * pieces().count())
        .then(|| pieces().map(card).collect::<String>().trim_start_matches(['\n', ';']).into())
}

/// The words of `Unit 3: dog, cat, house`, or else the whole line.
fn without_title(line: &str) -> &str {
    let is_title = |title: &str| {
        !title.contains([',', ';', '\t', '"']) && (labels::names_a_list(title) || labels::names_a_unit(title))
    };
    let parts = line.split_once(": ").filter(|(title, it)| it.matches(", ").count() >= 2 && is_title(title));
    parts.map_or(line, |(_, words)| words)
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
