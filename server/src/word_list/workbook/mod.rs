//! Takes the cells of .xlsx and .ods workbooks from calamine, which sees only what `guard` lets through.

mod guard;

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::error::ListError::{self, Damaged};
use super::grid::{Budget, Grid};

/// The visible sheets with their names, in the order of their tabs.
pub fn sheets(bytes: &[u8], budget: &mut Budget) -> Result<Vec<(String, Grid)>, ListError> {
    let (archive, is_ods) = guard::repack(bytes, budget.limits)?;
    let mut put = |grid: &mut Grid, (row, column): (u32, u32), value: &Data| {
        let text = if let Data::Error(_) = value { String::new() } else { value.to_string() };
        let shown = if let Data::Bool(_) = value { text.to_uppercase() } else { text };
        grid.put(row as usize + 1, column as usize, &shown, budget)
    };
    if is_ods {
        return each_sheet(archive, |book: &mut Ods<_>, name, grid| {
            let range = book.worksheet_range(name).map_err(|_| Damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().try_for_each(|(y, x, it)| put(grid, (top + y as u32, left + x as u32), it))
        });
    }
    each_sheet(archive, |book: &mut Xlsx<_>, name, grid| {
        // One by one, since a range would be as large as its farthest cell is far.
        let mut cells = book.worksheet_cells_reader(name).map_err(|_| Damaged)?;
        while let Some(cell) = cells.next_cell().map_err(|_| Damaged)? {
            put(grid, cell.get_position(), &cell.get_value().clone().into())?;
        }
        Ok(())
    })
}

fn each_sheet<Book: Reader<Cursor<Vec<u8>>>>(
    archive: Vec<u8>,
    mut fill: impl FnMut(&mut Book, &str, &mut Grid) -> Result<(), ListError>,
) -> Result<Vec<(String, Grid)>, ListError> {
    let mut book = Book::new(Cursor::new(archive)).map_err(|_| Damaged)?;
    let mut tabs = book.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet);
    let sheet = |name: String| {
        let mut grid = Grid::default();
        fill(&mut book, &name, &mut grid).map(|()| (name, grid))
    };
    tabs.into_iter().map(|tab| tab.name).map(sheet).collect()
}
