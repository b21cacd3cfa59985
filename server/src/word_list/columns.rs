//! Decides which column holds the words and which their clues.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::choices::{CluesIn, Column, Game, WordChoices, WordsIn};
use super::error::ListError;
use super::grid::{Grid, Row, quote};
use super::labels::{self, Label, Role};
use super::typed;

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

#[derive(Default, Serialize)]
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

/// One column's heading and the cells at its top.
pub struct Profile<'a> {
    pub column: Column,
    role: Option<Role>,
    pub cells: Vec<&'a str>,
}

impl Profile<'_> {
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| test(cell)).count() >= self.cells.len()
    }

    /// A topic or a part of speech, which many rows share.
    pub fn repeats(&self) -> bool {
        self.cells.len() >= 4 && 2 * self.cells.iter().collect::<HashSet<_>>().len() <= self.cells.len()
    }

    fn holds_entries(&self, game: Game) -> bool {
        let counts_rows = self.mostly(|cell| cell.parse::<u32>().is_ok()) && typed::counts(&self.cells);
        let fits = |cell: &str| labels::is_text(cell) || game == Game::Quiz && !labels::is_aside(cell);
        !counts_rows && self.mostly(|cell| fits(cell) && !labels::names_a_unit(cell))
    }

    fn suits(&self, game: Game) -> bool {
        let has_key = |letter: char| letter < '\u{530}' || ('\u{1e00}'..'\u{2000}').contains(&letter);
        game == Game::Quiz || self.mostly(|cell| cell.chars().filter(|c| c.is_alphabetic()).all(has_key))
    }
}

pub fn profiles<'a>(rows: &'a [Row], headings: &[String]) -> Vec<Profile<'a>> {
    let sample: Vec<&Row> = rows.iter().filter(|row| !row.is_heading).take(SAMPLE_ROWS).collect();
    let mut cells: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    // A section's name may stand in a column of numbers or articles, so such rows speak last.
    let (lone, wide): (Vec<&Row>, Vec<&Row>) = sample.iter().partition(|row| row.sole().is_some());
    let telling = if wide.len() >= lone.len() { &wide } else { &sample };
    for (column, cell) in telling.iter().flat_map(|row| row.filled()) {
        cells.entry(column).or_default().push(cell);
    }
    for (column, cell) in lone.iter().filter_map(|row| row.sole()) {
        cells.entry(column).or_insert_with(|| vec![cell]);
    }
    let role = |at: usize| Some(Label::of(headings.get(at)?)?.role);
    let profile = |(at, cells)| Profile { column: Column(at), role: role(at), cells };
    cells.into_iter().take(MOST_COLUMNS).map(profile).collect()
}

pub fn choose(grid: &Grid, headings: &[String], choices: &WordChoices) -> Result<Columns, ListError> {
    let (game, profiles) = (choices.game, profiles(&grid.rows, headings));
    let body = || grid.rows.iter().filter(|row| !row.is_heading);
    let found = profiles.iter().map(|profile| Found {
        number: profile.column,
        heading: headings.get(profile.column.0).filter(|heading| !heading.is_empty()).map(|it| quote(it)),
        sample: quote(profile.cells.first().unwrap_or(&"")),
    });
    let found = found.collect();
    let exists = |column: Column| {
        let is_filled = body().any(|row| !row.cell(column.0).is_empty());
        is_filled.then_some(column).ok_or(ListError::NoSuchColumn(column.number()))
    };
    let chosen_clues = choices.clues.and_then(|CluesIn(column)| column).map(exists).transpose()?;
    let is_open = headings.is_empty() && chosen_clues.is_none() && choices.words.is_none();
    let mut texts: Vec<_> = profiles.iter().filter(|it| it.holds_entries(game)).collect();
    let has_choice = texts.len() > 1;
    texts.retain(|it| it.role != Some(Role::Other));
    if texts.iter().any(|it| !it.repeats()) {
        texts.retain(|it| !it.repeats() || it.role.is_some());
    }
    let is_free = |it: &&&Profile| Some(it.column) != chosen_clues;
    let named = profiles.iter().find(|it| it.role == Some(Role::Word) && is_free(&it)).map(|it| it.column);
    let words = match choices.words {
        Some(WordsIn::Column(column)) => exists(column)?,
        None if !is_open || !is_one_list(body(), grid.is_prose) => {
            let candidates =
                || texts.iter().filter(is_free).filter(|it| it.suits(game) && it.role != Some(Role::Clue));
            let fullest = candidates().map(|it| it.cells.len()).max().unwrap_or_default();
            let first = candidates().find(|it| 2 * it.cells.len() > fullest).or(texts.first()).copied();
            named.or(first.or(profiles.first()).map(|it| it.column)).unwrap_or(Column(0))
        }
        _ => return Ok(Columns { found, guessed: is_open, ..Columns::default() }),
    };
    let has_one = |row: &Row| row.sole().is_some() || game != Game::Quiz && labels::texts_in(row) <= 1;
    let is_staggered = is_open && body().all(has_one);
    let clues = clue_column(&profiles, &texts, words, choices).filter(|_| !is_staggered);
    let clues = choices.clues.map_or(clues, |_| chosen_clues);
    // In `1;one`, the numbers may be what a quiz is about.
    let has_choice = has_choice || game == Game::Quiz && profiles.len() > 1;
    let guessed = choices.words.is_none() && named.is_none() && !is_staggered && has_choice;
    Ok(Columns { found, words: WordsIn::Column(words), clues, guessed, is_staggered })
}

/// `dog, cat, house`, on one line or running on over several.
fn is_one_list<'a>(rows: impl Iterator<Item = &'a Row>, is_prose: bool) -> bool {
    let lengths: Vec<usize> = rows.take(SAMPLE_ROWS).map(labels::texts_in).collect();
    match lengths[..] {
        [length] => length >= if is_prose { 2 } else { 3 },
        _ => is_prose && 2 * lengths.iter().filter(|&&length| length >= 3).count() >= lengths.len(),
    }
}

fn clue_column(all: &[Profile], texts: &[&Profile], words: Column, choices: &WordChoices) -> Option<Column> {
    let (game, are_chosen) = (choices.game, choices.words.is_some());
    let named = all.iter().find(|it| it.role == Some(Role::Clue) && it.column != words);
    let next = texts.iter().filter(|it| it.column > words).min_by_key(|it| it.role != Some(Role::Language));
    let is_translation = |it: &Profile| are_chosen || it.role == Some(Role::Language) || !it.suits(game);
    let earlier = texts.iter().find(|it| it.column < words && is_translation(it));
    let found = if are_chosen { earlier.or(next) } else { next.or(earlier) };
    // A quiz needs a clue, and `Hund;der` or `one;1` has no other.
    let any = all.iter().find(|it| game == Game::Quiz && it.column > words && it.role != Some(Role::Other));
    named.or(found.copied()).or(any).map(|it| it.column)
}
