//! Reads a word list as a teacher saved, typed or pasted it: for `--words`, `parlor-server words` and uploads.
//!
//! `text` and `workbook` turn the bytes into a `grid`. `typed` takes off bullets and the like, `headings` finds
//! the rows that hold no words, `columns` decides where the words are, and `list` collects them. `names`
//! reads a class list from the same grid.

mod choices;
mod columns;
mod encoding;
mod error;
mod grid;
mod headings;
mod labels;
mod list;
mod names;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod workbook;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use choices::{WordChoices, WordsIn};
pub use error::ListError;
pub use grid::Limits;
pub use list::{Reading, Skipped, WordList};
pub use names::read_names;

use crate::wording::say;
use choices::Headings;
use grid::{Budget, Grid};
use list::Source;

/// The file of `--words`, which must have a word in it. The error is a sentence.
pub fn for_server(config: &crate::Config) -> Result<Option<WordList>, String> {
    let Some(path) = &config.words else { return Ok(None) };
    let list = open(path, &config.word_choices).and_then(WordList::with_a_word);
    let refuse = |why| say!("server.words", path = path.display(), why = why);
    list.map(Some).map_err(refuse)
}

/// The error continues the sentence "The word list cannot be used: …".
pub fn open(path: &Path, choices: &WordChoices) -> Result<WordList, String> {
    let mut bytes = Vec::new();
    // Enough to see that a file is too large, without reading an endless one to its end.
    let most = Limits::FILE.bytes as u64 + 1;
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|why| why.to_string())?;
    read(&bytes, choices, Limits::FILE).map_err(|why| why.to_string())
}

pub fn read(bytes: &[u8], choices: &WordChoices, limits: Limits) -> Result<WordList, ListError> {
    let mut budget = Budget::new(limits);
    let (Grid { mut rows, is_prose, .. }, source) = grid(bytes, choices, &mut budget)?;
    typed::strip_markers(&mut rows);
    if rows.is_empty() {
        return Err(ListError::Empty);
    }
    let mut headings = Vec::new();
    if choices.headings == Some(Headings::None) {
        typed::split_pairs(&mut rows, &mut budget)?;
    } else {
        headings::mark_titles(&mut rows);
        typed::split_pairs(&mut rows, &mut budget)?;
        headings = headings::mark_column_headings(&mut rows, choices.headings == Some(Headings::First));
        headings::mark_sections(&mut rows, !headings.is_empty());
    }
    let columns = columns::choose(&rows, &headings, is_prose, choices)?;
    Ok(WordList::collect(&rows, Reading { columns, source }))
}

fn grid(bytes: &[u8], choices: &WordChoices, budget: &mut Budget) -> Result<(Grid, Source), ListError> {
    match bytes {
        _ if bytes.len() > budget.limits.bytes => Err(ListError::TooLarge { bytes: budget.limits.bytes }),
        [b'P', b'K', 3, 4, ..] => of_workbook(bytes, choices, budget),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(ListError::OldWorkbook),
        _ => of_text(bytes, choices, budget),
    }
}

fn of_text(bytes: &[u8], choices: &WordChoices, budget: &mut Budget) -> Result<(Grid, Source), ListError> {
    let (text, encoding) = encoding::decode(bytes, choices.encoding);
    let start = text.trim_start_matches(grid::is_blank);
    let is_document = ["%PDF-", "{\\rtf", "<?xml", "<!doctype", "<html"]
        .iter()
        .any(|mark| start.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark)));
    // An export may leave a stray NUL. In a picture or a program, a tenth of the bytes are control characters.
    let controls = text.trim_end_matches('\0').chars().filter(|c| c.is_control() && !c.is_whitespace());
    if is_document || text.contains('\0') && 20 * controls.count() > text.chars().count() {
        return Err(ListError::NotAList);
    }
    if let Some(sheet) = choices.sheet.filter(|sheet| sheet.get() > 1) {
        return Err(ListError::NoSuchSheet(sheet.get()));
    }
    Ok((text::grid(&text, budget)?, Source { encoding, ..Source::default() }))
}

/// Unless a sheet is chosen, takes the first that has more words than a cover sheet has.
fn of_workbook(
    bytes: &[u8],
    choices: &WordChoices,
    budget: &mut Budget,
) -> Result<(Grid, Source), ListError> {
    let mut sheets = workbook::sheets(bytes, budget)?;
    let names = sheets.iter().map(|sheet| grid::quote(&sheet.name)).collect();
    let first_with = |rows: usize| sheets.iter().position(|sheet| sheet.grid.rows.len() >= rows);
    let at = match choices.sheet.map(|sheet| sheet.get()) {
        Some(sheet) if usize::from(sheet) > sheets.len() => return Err(ListError::NoSuchSheet(sheet)),
        Some(sheet) => usize::from(sheet) - 1,
        None => first_with(3).or_else(|| first_with(1)).ok_or(ListError::Empty)?,
    };
    let grid = sheets.swap_remove(at).grid;
    let has_other_sheets = sheets.iter().any(|sheet| !sheet.grid.rows.is_empty());
    Ok((grid, Source { sheet: Some(at + 1), sheets: names, has_other_sheets, encoding: None }))
}
