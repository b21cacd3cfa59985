//! Reads the text of .xlsx and .ods workbooks.
//!
//! Spreadsheet libraries lay a whole sheet out in memory, which one repeated or far-off cell can make
//! gigabytes large. Here each cell is paid for from the budget before it is made.

mod archive;
mod ods;
mod xlsx;
mod xml;

use super::error::ListError;
use super::grid::{Budget, Grid};
use archive::Archive;

const MOST_SHEETS: usize = 256;

pub struct Sheet {
    pub name: String,
    pub grid: Grid,
}

pub fn sheets(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, ListError> {
    let mut archive = Archive::open(bytes, budget.limits.unpacked)?;
    if archive.has(xlsx::WORKBOOK) {
        xlsx::sheets(&mut archive, budget)
    } else if archive.has("mimetype") && archive.part("mimetype")?.contains("opendocument.spreadsheet") {
        ods::sheets(&archive.part("content.xml")?, budget)
    } else {
        Err(ListError::NotAList)
    }
}

fn room_for_another(sheets: usize) -> Result<(), ListError> {
    if sheets < MOST_SHEETS {
        Ok(())
    } else {
        Err(ListError::TooMany { most: MOST_SHEETS, things: "sheets" })
    }
}
