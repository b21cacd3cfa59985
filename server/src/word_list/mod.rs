//! Reads a word list or a class list as a teacher saved, typed or pasted it.
//!
//! `text` and `workbook` turn the bytes into a `grid`, with one `separator` for all of it. `typed` takes off
//! bullets and the like, `headings` finds the rows that hold no words, `columns` decides where the words are,
//! and `list` collects them. `names` reads a class list from the same grid.

mod anki;
mod choices;
mod columns;
mod encoding;
mod error;
mod grid;
mod headings;
mod labels;
mod list;
mod names;
mod separator;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod workbook;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use choices::{Game, WordChoices, WordsIn};
pub use encoding::decode;
pub use error::ListError;
pub use grid::Limits;
pub use list::{Reading, Skipped, WordList};
pub use names::read_names;

use choices::Headings;
use grid::{Budget, Grid};
use list::Source;

/// The error continues the sentence "The word list cannot be used: …".
pub fn open(path: &Path, choices: &WordChoices) -> Result<WordList, String> {
    Cells::open(path, choices)?.list(choices).map_err(|why| why.to_string())
}

pub fn read(bytes: &[u8], choices: &WordChoices, limits: Limits) -> Result<WordList, ListError> {
    cells(bytes, choices, limits)?.list(choices)
}

/// A file as far as it is read alike for every game.
pub struct Cells {
    grid: Grid,
    source: Source,
    headings: Vec<String>,
    has_joined: bool,
}

impl Cells {
    pub fn open(path: &Path, choices: &WordChoices) -> Result<Self, String> {
        // Enough to see that a file is too large, without reading an endless one to its end.
        let (mut bytes, most) = (Vec::new(), Limits::FILE.bytes as u64 + 1);
        File::open(path)
            .and_then(|it| it.take(most).read_to_end(&mut bytes))
            .map_err(|why| why.to_string())?;
        cells(&bytes, choices, Limits::FILE).map_err(|why| why.to_string())
    }

    pub fn list(&self, choices: &WordChoices) -> Result<WordList, ListError> {
        let mut columns = columns::choose(&self.grid, &self.headings, choices)?;
        columns.guessed |= self.has_joined;
        Ok(WordList::collect(&self.grid.rows, Reading { columns, source: self.source.clone() }, choices.game))
    }
}

fn cells(bytes: &[u8], choices: &WordChoices, limits: Limits) -> Result<Cells, ListError> {
    let mut budget = Budget::new(limits);
    let (mut grid, source) = grid(bytes, choices, &mut budget)?;
    typed::strip_markers(&mut grid.rows);
    if grid.rows.is_empty() {
        return Err(ListError::Empty);
    }
    let (mut headings, mut has_joined) = (Vec::new(), false);
    if choices.headings == Some(Headings::None) {
        typed::split_pairs(&mut grid.rows, &mut budget)?;
    } else {
        headings::mark_titles(&mut grid.rows);
        typed::split_pairs(&mut grid.rows, &mut budget)?;
        headings = headings::mark_column_headings(&mut grid.rows, choices.headings.is_some());
        has_joined = typed::join_lines(&mut grid);
        headings::mark_sections(&mut grid.rows, !headings.is_empty());
    }
    Ok(Cells { grid, source, headings, has_joined })
}

type Sheet = (Grid, Source);

fn grid(bytes: &[u8], choices: &WordChoices, budget: &mut Budget) -> Result<Sheet, ListError> {
    // Excel wraps a workbook with a password in its old format.
    let is_locked = || bytes.array_windows().any(|name| name == b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0");
    match bytes {
        _ if bytes.len() > budget.limits.bytes => Err(ListError::TooLarge { bytes: budget.limits.bytes }),
        [b'P', b'K', 3, 4, ..] => of_workbook(bytes, choices, budget),
        [0xd0, 0xcf, 0x11, 0xe0, ..] if is_locked() => Err(ListError::Password),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(ListError::OldWorkbook),
        _ => of_text(bytes, choices, budget),
    }
}

fn of_text(bytes: &[u8], choices: &WordChoices, budget: &mut Budget) -> Result<Sheet, ListError> {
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
    Ok((text::grid(&text, budget)?, Source { encoding: encoding.map(|it| it.name()), ..Source::default() }))
}

/// Unless a sheet is chosen, takes the first that has more words than a cover sheet has.
fn of_workbook(bytes: &[u8], choices: &WordChoices, budget: &mut Budget) -> Result<Sheet, ListError> {
    let mut sheets = workbook::sheets(bytes, budget)?;
    let names = sheets.iter().map(|(name, _)| grid::quote(name)).collect();
    let first_with = |rows: usize| sheets.iter().position(|(_, grid)| grid.rows.len() >= rows);
    let at = match choices.sheet.map(|sheet| sheet.get()) {
        Some(sheet) if usize::from(sheet) > sheets.len() => return Err(ListError::NoSuchSheet(sheet)),
        Some(sheet) => usize::from(sheet) - 1,
        None => first_with(3).or_else(|| first_with(1)).ok_or(ListError::Empty)?,
    };
    let grid = sheets.swap_remove(at).1;
    let has_other_sheets = sheets.iter().any(|(_, grid)| !grid.rows.is_empty());
    Ok((grid, Source { sheet: Some(at + 1), sheets: names, has_other_sheets, encoding: None }))
}
