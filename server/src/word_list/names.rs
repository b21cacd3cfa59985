//! Finds the names in a class list, and puts each together as "First Last".

use parlor_games::words::is_control;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::choices::{CluesIn, Column, Headings, WordChoices, WordsIn};
use super::columns::{self, Profile};
use super::grid::{Budget, Grid, Limits, Row, quote};
use super::labels::{self, Label};
use super::list::{Reading, Skipped};
use super::{ListError, headings, typed};
use Parts::{Each, Joined};

const LONGEST_NAME: usize = 24;

/// Column headings, in lower case and with only their letters.
const FIRST: &str = "first firstname givenname forename vorname vornamen rufname prénom prenom nombre имя";
const LAST: &str = "last lastname familyname surname nachname nachnamen familienname apellido фамилия";
const WHOLE: &str = "name namen fullname namevorname nachnamevorname nom élève alumno фио 姓名 氏名";
/// These head a column of names, or stand in one beside it.
const PEOPLE: &str = "student pupil schüler schülerin schülerinnen teilnehmer teilnehmerin teilnehmende \
    mitglied mitglieder teacher lehrer male female männlich weiblich";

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
    let last_names = choices.clues.and_then(|CluesIn(column)| column).map(|it| it.0);
    columns.guessed = choices.words.is_none() && named.is_empty() && columns.found.len() > 1;
    let parts = match choices.words {
        Some(WordsIn::All) => Each(Vec::new()),
        Some(WordsIn::Column(first)) => Joined([first.0].into_iter().chain(last_names).collect()),
        None if named.is_empty() => guess(&grid, &columns::profiles(&grid.rows, &[])),
        None => Joined(named),
    };
    let (mut names, mut skipped) = (Vec::new(), Vec::new());
    for row in &grid.rows {
        let name = |at: usize| row.cell(at).rsplit(',').collect::<Vec<_>>().join(" ") + " ";
        let several = row.sole().filter(|it| it.1.matches(',').count() > usize::from(grid.rows.len() > 1));
        let mut found: Vec<String> = match (&parts, several) {
            _ if row.is_heading => Vec::new(),
            (_, Some((_, several))) => several.split(',').map(bare).collect(),
            (Each(but), _) => (0..row.cells.len()).filter(|at| !but.contains(at)).map(name).collect(),
            (Joined(all), _) => vec![all.iter().copied().map(name).collect()],
        };
        found.retain(|name| name.contains(char::is_alphabetic));
        let cause = if row.is_heading { "heading" } else { "no_word" };
        skipped.extend(found.is_empty().then(|| Skipped { line: row.line, text: quote(&row.text()), cause }));
        names.extend(found.iter().map(|name| shortened(name)));
    }
    let first = if let Joined(all) = &parts { all.first() } else { None };
    (columns.words, columns.clues) = (first.map_or(WordsIn::All, |&at| WordsIn::Column(Column(at))), None);
    Ok(ClassList { names, skipped, reading: Reading { columns, source } })
}

enum Parts {
    /// Each cell is a pupil, except in these columns.
    Each(Vec<usize>),
    /// These columns hold the parts of one name, in the order in which it is said.
    Joined(Vec<usize>),
}

fn guess(grid: &Grid, profiles: &[Profile]) -> Parts {
    let is_word = |cell: &str| cell.trim_end_matches('.').len() > 1 && !is_label(PEOPLE, cell);
    let is_name = |cell: &str| is_word(cell) && !cell.contains(|c: char| c.is_numeric() || c == '@');
    let rows = || grid.rows.iter().filter(|row| !row.is_heading);
    let widest = rows().map(|row| row.cells.len()).max().unwrap_or_default();
    let is_ragged = grid.is_prose || grid.has_commas && rows().any(|row| row.cells.len() < widest);
    let runs_on = widest > 1 && rows().count() == 1 || widest > 2 && is_ragged;
    let names: Vec<&Profile> = profiles.iter().filter(|it| it.mostly(is_name) && !it.repeats()).collect();
    let is_whole = |it: &Profile| 4 * it.cells.iter().filter(|c| !c.contains(' ')).count() < it.cells.len();
    let others = profiles.iter().filter(|it| !is_whole(it) || !it.mostly(is_name)).map(|it| it.column.0);
    let with_letters = profiles.iter().find(|it| it.mostly(|cell| cell.contains(char::is_alphabetic)));
    let joined = |parts: &[&Profile]| Joined(parts.iter().map(|it| it.column.0).collect());
    match names[..] {
        _ if runs_on && rows().all(|row| row.filled().all(|it| is_name(it.1))) => Each(Vec::new()),
        [one, other, ..] if is_whole(one) && is_whole(other) => Each(others.collect()),
        [last, first, ..] if grid.is_prose || grid.has_commas && !is_whole(last) => joined(&[first, last]),
        [first, last, ..] if !is_whole(first) => joined(&[first, last]),
        [whole, ..] => joined(&[whole]),
        [] => joined(with_letters.as_slice()),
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
    let is_labelled = cells().any(is_for_names) && known >= width.min(2);
    cells().any(|cell| is_for_names(cell) && cell.to_lowercase().contains("name"))
        || is_top && (is_labelled || width > 1 && headings::tops_figures(rows, at))
}

/// "Last_Name", "Surnames" and "Student last name" are all `lastname` or `surname`.
fn is_label(known: &str, cell: &str) -> bool {
    let word: String = cell.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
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
