//! A board in characters. The two kinds of stone differ in shape as well as in colour.

use parlor_games::scene::{Cell, Grid, Mark, Piece};
use parlor_protocol::Seat;

use super::Round;

/// For line mode.
pub fn lines(grid: &Grid, round: &Round) -> Vec<String> {
    let cell = |cell: &Cell| {
        let empty = if is_target(grid, cell, None) { "+" } else { "." };
        let [left, right] = marks(cell);
        format!("{left}{}{right}", cell.piece.as_ref().map_or(empty, |piece| symbol(piece, true)))
    };
    let row = |(y, row): (usize, &Vec<Cell>)| {
        let name = grid.row_names.get(y).map_or("", String::as_str);
        format!("|{}|{name}", row.iter().map(cell).collect::<String>())
    };
    let foot: String = grid.column_names.iter().map(|name| format!("-{name}-")).collect();
    let owners =
        owners(grid, round, true).map(|(_, symbol, name)| format!("{symbol}: {name}")).collect::<Vec<_>>();
    // Chess has no stones, and its summary says who has which side.
    let owners = (!round.is_chess()).then(|| owners.join(", "));
    grid.rows.iter().enumerate().map(row).chain([format!("+{foot}+")]).chain(owners).collect()
}

/// Whether a move may end here, `from` the piece that is picked. On an upright board the columns are the targets.
pub fn is_target(grid: &Grid, cell: &Cell, from: Option<(u8, u8)>) -> bool {
    !grid.upright && cell.choices.iter().any(|choice| choice.allowed && choice.from == from)
}

/// Each seat with its stone, and its name with its score.
pub fn owners(grid: &Grid, round: &Round, ascii: bool) -> impl Iterator<Item = (Seat, String, String)> {
    grid.scores.iter().enumerate().map(move |(index, score)| {
        let (seat, score) = (Seat::at(index), round.say(score));
        let score = if score.is_empty() { score } else { format!(" ({score})") };
        (seat, symbol(&Piece::Stone(seat), ascii).to_owned(), round.names.of(seat) + &score)
    })
}

/// What stands left and right of a piece.
pub fn marks(cell: &Cell) -> [&'static str; 2] {
    match cell.mark {
        Some(Mark::Winning | Mark::LastWinning) => ["*", "*"],
        Some(Mark::Last) => ["(", ")"],
        None => [" ", " "],
    }
}

pub fn symbol(piece: &Piece, ascii: bool) -> &str {
    match (piece, ascii) {
        (Piece::Sign(sign), _) => sign,
        (Piece::Stone(Seat(1)), true) => "X",
        (Piece::Stone(Seat(1)), false) => "●",
        (_, true) => "O",
        (_, false) => "○",
    }
}
