//! Decides which column holds the words and which their clues.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::choices::{CluesIn, Column, WordChoices, WordsIn};
use super::error::ListError;
use super::grid::{Row, quote};
use super::labels::{self, Label, Role};

/// What the top of a list shows holds for the rest of it.
const SAMPLE_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 52;

/// A column, as a user is offered it to choose.
#[derive(Serialize)]
pub struct Found {
    pub number: Column,
    pub heading: Option<String>,
    pub sample: String,
}

#[derive(Serialize)]
pub struct Columns {
    #[serde(rename = "columns")]
    pub found: Vec<Found>,
    pub words: WordsIn,
    pub clues: Option<Column>,
    /// Whether another reading would make sense too, and neither headings nor the user ruled it out.
    pub guessed: bool,
    /// Whether each row has just one word, though not always in the same column.
    #[serde(skip)]
    pub is_staggered: bool,
}

/// What one column's heading and cells say about it.
struct Profile {
    column: Column,
    role: Option<Role>,
    filled: usize,
    is_text: bool,
    /// In a script that hangman has keys for.
    is_playable: bool,
    /// A topic or a part of speech, which many rows share.
    repeats: bool,
}

impl Profile {
    fn of(column: usize, heading: Option<&String>, cells: &[&str]) -> Self {
        let most =
            |test: &dyn Fn(&str) -> bool| 2 * cells.iter().filter(|cell| test(cell)).count() >= cells.len();
        let has_keys = |letter: char| letter < '\u{530}' || ('\u{1e00}'..'\u{2000}').contains(&letter);
        Self {
            column: Column(column),
            role: heading.and_then(|heading| Label::of(heading)).map(|label| label.role),
            filled: cells.len(),
            is_text: most(&|cell| labels::is_text(cell) && !labels::names_a_unit(cell)),
            is_playable: most(&|cell| cell.chars().filter(|c| c.is_alphabetic()).all(has_keys)),
            repeats: cells.len() >= 4 && 2 * cells.iter().collect::<HashSet<_>>().len() <= cells.len(),
        }
    }
}

pub fn choose(
    rows: &[Row],
    headings: &[String],
    is_prose: bool,
    choices: &WordChoices,
) -> Result<Columns, ListError> {
    let body: Vec<_> = rows.iter().filter(|row| !row.is_heading).collect();
    let sample = &body[..body.len().min(SAMPLE_ROWS)];
    let mut cells: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    // A section's name may stand in a column of numbers or articles, so such rows speak last.
    let (lone, wide): (Vec<&Row>, Vec<&Row>) = sample.iter().partition(|row| row.sole().is_some());
    let telling = if 2 * wide.len() >= sample.len() { &wide[..] } else { sample };
    for (column, cell) in telling.iter().flat_map(|row| row.filled()) {
        cells.entry(column).or_default().push(cell);
    }
    for (column, cell) in lone.iter().filter_map(|row| row.sole()) {
        cells.entry(column).or_insert_with(|| vec![cell]);
    }
    let profiles: Vec<Profile> = cells
        .iter()
        .take(MOST_COLUMNS)
        .map(|(&at, cells)| Profile::of(at, headings.get(at), cells))
        .collect();
    let found = profiles.iter().map(|profile| Found {
        number: profile.column,
        heading: headings.get(profile.column.0).filter(|heading| !heading.is_empty()).map(|it| quote(it)),
        sample: quote(cells[&profile.column.0].first().unwrap_or(&"")),
    });
    let found = found.collect();

    let exists = |column: Column| match body.iter().any(|row| !row.cell(column.0).is_empty()) {
        true => Ok(column),
        false => Err(ListError::NoSuchColumn(column.number())),
    };
    let chosen_clues = choices.clues.and_then(|CluesIn(column)| column).map(exists).transpose()?;
    let is_list = || headings.is_empty() && chosen_clues.is_none() && is_one_list(sample, is_prose);
    let texts = text_columns(&profiles);
    let words = match choices.words {
        Some(WordsIn::Column(column)) => exists(column)?,
        None if !is_list() => word_column(&profiles, &texts, headings, chosen_clues),
        chosen => {
            let guessed = chosen.is_none();
            return Ok(Columns { found, words: WordsIn::All, clues: None, guessed, is_staggered: false });
        }
    };
    let is_staggered = headings.is_empty()
        && choices.words.is_none()
        && chosen_clues.is_none()
        && body.iter().all(|row| labels::texts_in(row) <= 1);
    let clues = match choices.clues {
        Some(_) => chosen_clues,
        None if is_staggered => None,
        None => clue_column(&profiles, &texts, words, choices.words.is_some()),
    };
    let is_named = profiles.iter().any(|it| it.column == words && it.role == Some(Role::Word));
    let guessed = choices.words.is_none()
        && !is_named
        && !is_staggered
        && profiles.iter().filter(|it| it.is_text).count() > 1;
    Ok(Columns { found, words: WordsIn::Column(words), clues, guessed, is_staggered })
}

/// `dog, cat, house`, on one line or running on over several.
fn is_one_list(rows: &[&Row], is_prose: bool) -> bool {
    let lengths: Vec<usize> = rows.iter().map(|row| labels::texts_in(row)).collect();
    match lengths[..] {
        [length] => length >= if is_prose { 2 } else { 3 },
        _ => is_prose && 2 * lengths.iter().filter(|&&length| length >= 3).count() >= lengths.len(),
    }
}

/// The columns that could hold words or clues.
fn text_columns(profiles: &[Profile]) -> Vec<&Profile> {
    let mut texts: Vec<_> = profiles.iter().filter(|it| it.is_text && it.role != Some(Role::Other)).collect();
    if texts.iter().any(|it| !it.repeats) {
        texts.retain(|it| !it.repeats || it.role.is_some());
    }
    texts
}

fn word_column(
    profiles: &[Profile],
    texts: &[&Profile],
    headings: &[String],
    clues: Option<Column>,
) -> Column {
    let is_free = |column: &Column| Some(*column) != clues;
    let says_word = |heading: &String| Label::of(heading).is_some_and(|label| label.role == Role::Word);
    let named = headings.iter().position(says_word).map(Column).filter(is_free);
    let candidates =
        || texts.iter().filter(|it| it.is_playable && it.role != Some(Role::Clue) && is_free(&it.column));
    let fullest = candidates().map(|it| it.filled).max().unwrap_or_default();
    let first = candidates().find(|it| 2 * it.filled > fullest).map(|it| it.column);
    let any = || texts.first().copied().or(profiles.first()).map_or(Column(0), |it| it.column);
    named.or(first).unwrap_or_else(any)
}

fn clue_column(profiles: &[Profile], texts: &[&Profile], words: Column, are_chosen: bool) -> Option<Column> {
    let named = profiles.iter().find(|it| it.role == Some(Role::Clue) && it.column != words);
    let next = texts.iter().filter(|it| it.column > words).min_by_key(|it| it.role != Some(Role::Language));
    let is_translation = |it: &Profile| are_chosen || it.role == Some(Role::Language) || !it.is_playable;
    let earlier = texts.iter().find(|it| it.column < words && is_translation(it));
    let found = if are_chosen { earlier.or(next) } else { next.or(earlier) };
    named.or(found.copied()).map(|it| it.column)
}
