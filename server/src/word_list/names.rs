//! Finds the names in a class list, and puts each together as "First Last".

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::choices::{Column, Headings, WordChoices, WordsIn};
use super::grid::{Budget, Grid, Limits, Row, is_control, quote};
use super::list::{Reading, Skipped};
use super::{ListError, columns, labels, typed};

const LONGEST_NAME: usize = 24;

/// Column headings, in lower case and without their spaces.
const FIRST: &str =
    "firstname firstnames givenname givennames forename forenames vorname vornamen rufname rufnamen";
const LAST: &str = "lastname lastnames familyname familynames surname surnames nachname nachnamen familienname \
    familiennamen";
const WHOLE: &str = "name names namen fullname fullnames pupil pupils pupilname pupilnames student students \
    studentname studentnames name,vorname nachname,vorname";
const WHOLE_STEMS: [&str; 3] = ["schüler", "teilnehm", "mitglied"];

#[derive(Serialize)]
pub struct ClassList {
    pub names: Vec<String>,
    skipped: Vec<Skipped>,
    reading: Reading,
}

pub fn read_names(bytes: &[u8], choices: &WordChoices, limits: Limits) -> Result<ClassList, ListError> {
    let (Grid { mut rows, has_commas, .. }, source) = super::grid(bytes, choices, &mut Budget::new(limits))?;
    rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = bare(cell));
    rows.retain(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphabetic)));
    let heading_at = match choices.headings {
        Some(chosen) => (chosen == Headings::First).then_some(0),
        None => rows.iter().position(|row| !name_columns(&row.cells).is_empty()),
    };
    rows.iter_mut().take(heading_at.map_or(0, |at| at + 1)).for_each(|row| row.is_heading = true);
    let headings = heading_at.and_then(|at| rows.get(at)).map_or(&[][..], |row| &row.cells);
    let mut columns = columns::choose(&rows, headings, false, choices)?;
    let named = match choices.words {
        Some(WordsIn::Column(Column(column))) => vec![column],
        // Below a lone "Name", the comma of `Lovelace, Ada` does not begin a column.
        None if headings.len() > 1 => name_columns(headings),
        _ => Vec::new(),
    };
    let is_one_list = choices.words.map_or(
        headings.is_empty()
            && (rows.len() == 1 || has_commas && rows.iter().any(|row| texts(row).count() > 2)),
        |chosen| chosen == WordsIn::All,
    );

    let (mut names, mut skipped) = (Vec::new(), Vec::new());
    for row in &rows {
        let mut found: Vec<String> = match texts(row).take(2).collect::<Vec<_>>()[..] {
            _ if row.is_heading => Vec::new(),
            _ if !named.is_empty() => {
                vec![named.iter().map(|&at| first_name_first(row.cell(at)) + " ").collect()]
            }
            [several] if is_one_list || several.matches(',').count() > 1 => {
                several.split(',').map(bare).collect()
            }
            _ if is_one_list => texts(row).map(first_name_first).collect(),
            ref parts => vec![first_name_first(&parts.join(if has_commas { "," } else { " " }))],
        };
        found.retain(|name| name.contains(char::is_alphabetic));
        if found.is_empty() {
            let cause = if row.is_heading { "heading" } else { "no_word" };
            skipped.push(Skipped { line: row.line, text: quote(&row.text()), cause });
        }
        names.extend(found.iter().map(|name| shortened(name)));
    }
    let first = named.first().copied().map(Column).map(WordsIn::Column);
    columns.words = first.unwrap_or(if is_one_list { WordsIn::All } else { columns.words });
    (columns.clues, columns.guessed) = (None, columns.guessed && named.is_empty());
    Ok(ClassList { names, skipped, reading: Reading { columns, source } })
}

/// The columns that hold the parts of a name, in the order in which it is said.
fn name_columns(headings: &[String]) -> Vec<usize> {
    let under = |known: &str, stems: &[&str]| {
        headings.iter().map(|heading| heading.to_lowercase()).position(|heading| {
            labels::has(known, &heading.replace(' ', ""))
                || !heading.contains(' ') && stems.iter().any(|stem| heading.starts_with(stem))
        })
    };
    // Beside a column of first names, "Name" is the family's.
    [under(FIRST, &[]), under(LAST, &[]).or_else(|| under(WHOLE, &WHOLE_STEMS))]
        .into_iter()
        .flatten()
        .collect()
}

fn texts(row: &Row) -> impl Iterator<Item = &str> {
    row.filled().map(|(_, cell)| cell).filter(|cell| cell.starts_with(char::is_alphabetic))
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
