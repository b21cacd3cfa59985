//! Finds the rows that are about the words and hold none: titles, column headings and section names.

use super::grid::Row;
use super::labels::{self, Label, Role};

/// How far down the column headings may stand, below a title or an export's details.
pub const TOP_ROWS: usize = 10;

/// Marks what its wording or its place shows to be a title.
pub fn mark_titles(rows: &mut [Row]) {
    for row in rows.iter_mut().filter(|row| !row.is_item) {
        row.is_heading |= row.sole().is_some_and(|(_, cell)| {
            cell.starts_with('#') || cell.ends_with(':') || cell.contains("___") || labels::names_a_unit(cell)
        });
    }
    if let [first, rest @ ..] = rows
        && !first.is_item
        && !rest.is_empty()
    {
        first.is_heading |= first.sole().is_some_and(|(column, cell)| {
            let is_set_off = rest.iter().zip(first.line + 2..).all(|(row, line)| row.line == line);
            labels::names_a_list(cell) && !cell.contains(',')
                || Label::of(cell).is_some_and(|it| it.is_telling) && !cell.contains(' ')
                || rest.len() > 1 && rest.iter().all(|row| row.cell(column).is_empty())
                || rest.len() > 1 && is_set_off && stands_out(cell, rest)
        });
    }
}

fn stands_out(title: &str, rest: &[Row]) -> bool {
    let words = title.split_whitespace().count();
    let is_shorter = |row: &Row| first_text(row).split_whitespace().count() + 1 < words;
    is_capitalised(title) && !are_capitalised(rest.iter()) || rest.iter().all(is_shorter)
}

/// Marks the row of column headings, with all above it and its repeats below, and returns its cells.
pub fn mark_column_headings(rows: &mut [Row], first_is_one: bool) -> Vec<String> {
    let found = (0..rows.len().min(TOP_ROWS)).rfind(|&at| heads_columns(rows, at));
    let Some(found) = found.or(first_is_one.then_some(0)) else { return Vec::new() };
    let cells = rows.get(found).map(|row| row.cells.clone()).unwrap_or_default();
    // A heading that is repeated for each section belongs to the first of them.
    let found = rows.iter().position(|row| row.cells == cells).unwrap_or(found);
    for (at, row) in rows.iter_mut().enumerate() {
        row.is_heading |= at <= found || row.cells == cells;
    }
    cells
}

fn heads_columns(rows: &[Row], at: usize) -> bool {
    let (row, width) = (&rows[at], rows[at].filled().count());
    let known: Vec<Label> = row.filled().filter_map(|(_, cell)| Label::of(cell)).collect();
    let is_first = rows[..at].iter().all(|above| above.sole().is_some());
    let differ = known.iter().any(|it| *it != known[0]) && known.iter().any(|it| it.role != Role::Other);
    // Below a row like itself, `answer;Frage` is more likely an entry than a heading above the rest.
    let is_placed = rows[..at].iter().all(|above| above.filled().count() < width)
        || known.len() == width && known.iter().any(|it| it.is_telling) && 2 * at <= rows.len();
    let tells = known.first().is_some_and(|it| it.is_telling && (known.len() == 1 || it.role == Role::Word));
    row.filled().all(|(_, cell)| labels::is_placeholder(cell))
        || width > 1 && is_first && (differ || tells || tops_figures(rows, at))
        || differ && is_placed && 2 * known.len() >= width
}

/// Whether the row has no number or e-mail address, and a word above a column of them.
pub fn tops_figures(rows: &[Row], at: usize) -> bool {
    let is_figure = |it: &str| it.starts_with(char::is_numeric) && !labels::is_text(it) || it.contains('@');
    let below = &rows[at + 1..rows.len().min(at + TOP_ROWS)];
    let tops = |(at, cell)| labels::is_text(cell) && below.iter().all(|row| is_figure(row.cell(at)));
    below.len() > 1 && !rows[at].filled().any(|it| is_figure(it.1)) && rows[at].filled().any(tops)
}

/// Marks the rows that name a section, such as `Tiere` above `dog;Hund`. Such a row looks just like a word
/// whose clue is missing, so it needs a further sign.
pub fn mark_sections(rows: &mut [Row], has_column_headings: bool) {
    let body: Vec<usize> = (0..rows.len()).filter(|&at| !rows[at].is_heading).collect();
    let items = body.iter().filter(|&&at| rows[at].is_item).count();
    let is_itemised = items >= 2 && 2 * items >= body.len();
    let is_full = |row: &Row| if is_itemised { row.is_item } else { labels::texts_in(row) > 1 };
    let full = || body.iter().map(|&at| &rows[at]).filter(|row| is_full(row));
    if 2 * full().count() < body.len() {
        return;
    }
    let is_lone = |row: &Row| !is_full(row) && !row.is_item && row.sole().is_some();
    let word_column = full().filter_map(|row| row.filled().find(|(_, cell)| labels::is_text(cell))).next();
    let is_name = |row: &Row| row.sole().zip(word_column).is_some_and(|((at, _), (words, _))| at <= words);
    let top = body.iter().take_while(|&&at| is_lone(&rows[at]) && is_name(&rows[at])).count();
    let words_are_capitalised = are_capitalised(full());
    let capitalised = |at: usize| is_capitalised(first_text(&rows[at]));
    let differs = |at: usize| is_itemised || capitalised(at) && !words_are_capitalised;
    let follows_gap = |at: usize| at > 0 && rows[at - 1].line + 1 < rows[at].line;
    let is_like_top = |at: usize| body[..top].last().is_some_and(|&top| capitalised(top) == capitalised(at));
    let heads = |&&[at, next]: &&[usize; 2]| is_lone(&rows[at]) && is_name(&rows[at]) && is_full(&rows[next]);
    let further = body[top..].array_windows().filter(heads).map(|&[at, _]| at);
    let mut sections: Vec<usize> =
        further.filter(|&at| differs(at) || follows_gap(at) || is_like_top(at)).collect();
    let has_sections = !sections.is_empty();
    let is_title = |at: usize| !has_column_headings && !first_text(&rows[at]).starts_with(char::is_lowercase);
    sections.extend(body[..top].iter().filter(|&&at| is_title(at) || has_sections || differs(at)));
    sections.into_iter().for_each(|at| rows[at].is_heading = true);
}

fn first_text(row: &Row) -> &str {
    row.filled().map(|(_, cell)| cell).find(|cell| labels::is_text(cell)).unwrap_or_default()
}

fn is_capitalised(cell: &str) -> bool {
    cell.starts_with(char::is_uppercase)
}

fn are_capitalised<'a>(rows: impl Iterator<Item = &'a Row>) -> bool {
    rows.map(|row| if is_capitalised(first_text(row)) { 1 } else { -1 }).sum::<i64>() >= 0
}
