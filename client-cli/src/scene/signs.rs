//! A script's board, whose cells are texts: a field of squares, or a table such as a list of scores.

use parlor_games::scene::{Cell, Grid};

use super::grid::symbol;
use crate::text;

/// A board with a text that is wider than this is a table.
const WIDEST_SQUARE: usize = 3;

pub struct Signs {
    /// By column. Those of a field are all alike.
    pub widths: Vec<usize>,
    /// Whether its rows and columns have names, and its empty cells a dot.
    pub is_named: bool,
}

pub fn sign(cell: &Cell) -> Option<String> {
    cell.piece.as_ref().map(|piece| symbol(piece, true).replace('\n', " "))
}

impl Signs {
    pub fn of(grid: &Grid) -> Self {
        let widest = |(x, name): (usize, &String)| {
            let texts = grid.rows.iter().filter_map(|row| sign(row.get(x)?));
            texts.map(|text| text::width(&text)).fold(name.len(), usize::max)
        };
        let mut widths: Vec<_> = grid.column_names.iter().enumerate().map(widest).collect();
        let most = widths.iter().copied().fold(0, usize::max);
        let is_field = most <= WIDEST_SQUARE;
        if is_field {
            widths.fill(most);
        }
        let has_choices = grid.rows.iter().flatten().any(|cell| !cell.choices.is_empty());
        Self { widths, is_named: has_choices || (is_field && grid.rows.len() > 1) }
    }
}

/// For line mode.
pub fn lines(grid: &Grid) -> Vec<String> {
    let Signs { widths, is_named } = Signs::of(grid);
    let row = |name: &str, texts: Vec<String>| {
        let pad = |(it, width): (&String, &usize)| {
            format!(" {it}{}", " ".repeat(width.saturating_sub(text::width(it))))
        };
        let padded: String = texts.iter().zip(&widths).map(pad).collect();
        format!("{:>2}{padded}", if is_named { name } else { "" }).trim_end().to_owned()
    };
    let empty = if is_named { "." } else { "" };
    let texts = |cells: &[Cell]| cells.iter().map(|cell| sign(cell).unwrap_or(empty.into())).collect();
    let rows = grid.row_names.iter().zip(&grid.rows).map(|(name, cells)| row(name, texts(cells)));
    is_named.then(|| row("", grid.column_names.clone())).into_iter().chain(rows).collect()
}
