//! Finds the names in a class list, and puts each together as "First Last".

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::choices::{CluesIn, Column, Headings, WordChoices, WordsIn};
use super::columns::{self, Profile};
use super::grid::{Budget, Grid, Limits, Row, is_control, quote};
use super::labels::{self, Label};
use super::list::{Reading, Skipped};
use super::{ListError, headings, typed};

const LONGEST_NAME: usize = 24;

/// Column headings, in lower case and with only their letters.
const FIRST: &str =
    "first firstname givenname forename fname vorname vornamen rufname prénom prenom nombre nome имя";
const LAST: &str = "last lastname familyname surname lname nachname nachnamen familienname nomdefamille apellido cognome фамилия";
const WHOLE: &str = "name namen fullname namevorname nachnamevorname nom élève alumno фио 姓名 氏名";
/// These head a column of names, or stand in one beside it.
const PEOPLE: &str = "student pupil schüler schülerin schülerinnen teilnehmer teilnehmerin teilnehmende mitglied mitglieder teacher lehrer male female männlich weiblich";

#[derive(Serialize)]
pub struct ClassList {
    pub names: Vec<String>,
    skipped: Vec<Skipped>,
    reading: Reading,
}

pub fn read_names(bytes: &[u8], choices: &WordChoices, limits: Limits) -> Result<ClassList, ListError> {
    let (mut grid, source) = super::grid(bytes, choices, &mut Budget::new(limits))?;
    let rows = &mut grid.rows;
    rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = bare(cell));
    rows.retain(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphabetic)));
    let heading_at = match choices.headings {
        Some(chosen) => (chosen == Headings::First).then_some(0),
        None => (0..rows.len().min(headings::TOP_ROWS)).find(|&at| is_heading(rows, at)),
    };
    for (at, row) in rows.iter_mut().enumerate() {
        row.is_heading = Some(at) <= heading_at || choices.headings.is_none() && is_title(row);
    }
    let headings = heading_at.and_then(|at| grid.rows.get(at)).map_or(&[][..], |row| &row.cells);
    let mut columns = columns::choose(&grid, headings, choices)?;
    // Below a lone "Name", the comma of `Lovelace, Ada` does not begin a column.
    let named = if headings.len() > 1 { name_columns(headings) } else { Vec::new() };
    let last_names = choices.clues.and_then(|CluesIn(column)| column);
    let (parts, guessed) = match choices.words {
        Some(WordsIn::All) => (Parts::Each(Vec::new()), false),
        Some(WordsIn::Column(first)) => {
            (Parts::Joined([Some(first), last_names].iter().flatten().map(|it| it.0).collect()), false)
        }
        None if !named.is_empty() => (Parts::Joined(named), false),
        None => (guess(&grid, &columns::profiles(&grid.rows, &[])), columns.found.len() > 1),
    };

    let (mut names, mut skipped) = (Vec::new(), Vec::new());
    for row in &grid.rows {
        let mut found: Vec<String> = match (&parts, row.sole()) {
            _ if row.is_heading => Vec::new(),
            (_, Some((_, several))) if several.matches(',').count() > usize::from(grid.rows.len() > 1) => {
                several.split(',').map(bare).collect()
            }
            (Parts::Each(but), _) => {
                row.filled().filter(|it| !but.contains(&it.0)).map(|it| first_name_first(it.1)).collect()
            }
            (Parts::Joined(all), _) => {
                vec![all.iter().map(|&at| first_name_first(row.cell(at)) + " ").collect()]
            }
        };
        found.retain(|name| name.contains(char::is_alphabetic));
        let cause = if row.is_heading { "heading" } else { "no_word" };
        skipped.extend(found.is_empty().then(|| Skipped { line: row.line, text: quote(&row.text()), cause }));
        names.extend(found.iter().map(|name| shortened(name)));
    }
    let first = if let Parts::Joined(all) = &parts { all.first() } else { None };
    columns.words = first.map_or(WordsIn::All, |&at| WordsIn::Column(Column(at)));
    (columns.clues, columns.guessed) = (None, guessed);
    Ok(ClassList { names, skipped, reading: Reading { columns, source } })
}

enum Parts {
    /// Each cell is a pupil, except in these columns.
    Each(Vec<usize>),
    /// These columns hold the parts of one name, in the order in which it is said.
    Joined(Vec<usize>),
}

fn guess(grid: &Grid, profiles: &[Profile]) -> Parts {
    let is_name = |cell: &str| {
        let is_initial = cell.len() < 2 || cell.len() == 2 && cell.ends_with('.');
        !is_initial && !cell.contains(|c: char| c.is_numeric() || c == '@') && !is_label(PEOPLE, cell)
    };
    let rows = || grid.rows.iter().filter(|row| !row.is_heading);
    let widest = rows().map(|row| row.cells.len()).max().unwrap_or_default();
    let runs_on =
        grid.has_commas && widest > 2 && (grid.is_prose || rows().any(|row| row.cells.len() < widest));
    if widest > 1
        && (rows().count() == 1 || runs_on)
        && rows().all(|row| row.filled().all(|it| is_name(it.1)))
    {
        return Parts::Each(Vec::new());
    }
    let names: Vec<&Profile> = profiles.iter().filter(|it| it.mostly(is_name) && !it.repeats()).collect();
    let is_whole =
        |it: &Profile| 4 * it.cells.iter().filter(|cell| cell.contains(' ')).count() > 3 * it.cells.len();
    let others = profiles.iter().filter(|it| !is_whole(it) || !it.mostly(is_name)).map(|it| it.column.0);
    let with_letters = profiles.iter().find(|it| it.mostly(|cell| cell.contains(char::is_alphabetic)));
    match names[..] {
        [one, other, ..] if is_whole(one) && is_whole(other) => Parts::Each(others.collect()),
        [last, first, ..] if grid.is_prose || grid.has_commas && !is_whole(last) => {
            Parts::Joined(vec![first.column.0, last.column.0])
        }
        [first, last, ..] if !is_whole(first) => Parts::Joined(vec![first.column.0, last.column.0]),
        _ => {
            Parts::Joined(names.first().copied().or(with_letters).map(|it| it.column.0).into_iter().collect())
        }
    }
}

fn is_title(row: &Row) -> bool {
    row.sole().is_some_and(|(_, cell)| labels::names_a_unit(cell) || cell.starts_with('#'))
}

/// One label is too little, since a pupil may be called Schüler or Last. None is called Name.
fn is_heading(rows: &[Row], at: usize) -> bool {
    let (row, width) = (&rows[at], rows[at].filled().count());
    let cells = || row.filled().map(|(_, cell)| cell);
    let is_for_names = |cell: &str| [FIRST, LAST, WHOLE, PEOPLE].iter().any(|known| is_label(known, cell));
    let known = cells().filter(|cell| is_for_names(cell) || Label::of(cell).is_some()).count();
    let is_top = rows[..at].iter().all(|above| is_title(above) || above.filled().count() < width);
    cells().any(|cell| is_for_names(cell) && cell.to_lowercase().contains("name"))
        || is_top
            && (cells().any(is_for_names) && known >= width.min(2)
                || width > 1 && headings::tops_figures(rows, at))
}

/// "Last_Name", "Surnames" and "Student last name" are all `lastname` or `surname`.
fn is_label(known: &str, cell: &str) -> bool {
    let word: String =
        cell.chars().take(60).filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let bare = PEOPLE.split(' ').filter_map(|whose| word.strip_prefix(whose)).chain([word.as_str()]);
    bare.flat_map(|word| [word, word.trim_end_matches('s')]).any(|word| labels::has(known, word))
}

/// The columns that hold the parts of a name, in the order in which it is said. None if they come twice.
fn name_columns(headings: &[String]) -> Vec<usize> {
    let under = |known: &str| headings.iter().position(|heading| is_label(known, heading));
    // Beside a column of first names, "Name" is the family's.
    let last = under(LAST).or_else(|| under(WHOLE)).or_else(|| under(PEOPLE));
    let first = under(FIRST).or_else(|| under(WHOLE).filter(|&at| Some(at) != last));
    let is_alone = |&at: &usize| headings.iter().filter(|heading| **heading == headings[at]).count() == 1;
    [first, last].into_iter().flatten().filter(is_alone).collect()
}

/// Without its number, bullet or colon. The `A.` of `A. Lovelace` is no number.
fn bare(cell: &str) -> String {
    let cell: String = typed::bare(cell).nfc().filter(|&c| !is_control(c)).collect();
    let name = typed::after_number(&cell).filter(|_| !cell.starts_with(char::is_alphabetic)).unwrap_or(&cell);
    name.trim_start_matches(|c| typed::BULLETS.contains(c)).trim_end_matches(':').trim().into()
}

fn first_name_first(name: &str) -> String {
    name.rsplit(',').collect::<Vec<_>>().join(" ")
}

/// Words become initials, from the last one on, until it fits.
fn shortened(name: &str) -> String {
    let mut words: Vec<String> = name.split_whitespace().take(LONGEST_NAME).map(Into::into).collect();
    for at in (1..words.len()).rev() {
        if words.join(" ").chars().count() > LONGEST_NAME {
            words[at] = words[at].chars().take(1).chain(['.']).collect();
        }
    }
    words.join(" ").chars().take(LONGEST_NAME).collect::<String>().trim_end().into()
}
