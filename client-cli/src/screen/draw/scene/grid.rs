//! Draws a board.

use parlor_games::scene::{Cell, Grid, Mark, Piece};
use parlor_protocol::Seat;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::FULL_HEIGHT;
use crate::scene::Round;
use crate::scene::grid::{is_target, marks, owners, symbol};
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED};
use crate::screen::command::Command;
use crate::text;

const LARGE_WIDTH: usize = 7;

/// A cell has two rows where they fit. In a low window the owners go first.
pub fn sizes(grid: &Grid, width: usize) -> [usize; 3] {
    let (small, large) = (grid.rows.len() + 1, 2 * grid.rows.len() + 1);
    let fits = large + 2 <= FULL_HEIGHT && grid.column_names.len() * LARGE_WIDTH < width;
    [if fits { large } else { small } + 2, small + 1, small]
}

pub fn draw(canvas: &mut Canvas, area: Rect, grid: &Grid, round: &Round) {
    let (columns, rows) = (grid.column_names.len(), grid.rows.len());
    let narrow = (area.w().saturating_sub(3) / columns.max(1)).clamp(3, if grid.upright { 4 } else { 3 });
    let (width, height) = if area.h() > 2 * rows + 2 { (LARGE_WIDTH, 2) } else { (narrow, 1) };
    let (top, board) = area.cut_bottom(rows * height + 1);
    let board = board.middle(columns * width + 1 + usize::from(!grid.upright), board.h());
    if grid.upright || top.h() < 2 {
        canvas.put(board.row(rows * height), &"─".repeat(board.w()), DIM);
    } else {
        canvas.frame(Rect { y: board.y - 1, height: board.height + 1, ..board }, DIM);
    }
    let shares = top.row(0).slots(grid.scores.len(), top.w() / grid.scores.len().max(1));
    for (share, (seat, symbol, name)) in shares.zip(owners(grid, round, text::is_ascii())) {
        canvas.centre(share, &format!("{symbol} {name}"), colour(seat));
    }
    let (allowed, from) = (round.allowed(), round.picked_choice().and_then(|choice| choice.from));
    let is_picked = |cell: &Cell| cell.choices.iter().any(|choice| round.has_picked(choice));
    let label = |is_picked| if is_picked { PICKED } else { PLAIN };
    for (x, name) in grid.column_names.iter().enumerate() {
        let column = board.part(x * width, 0, width + 1, board.h());
        for y in (0..rows * height).filter(|_| width > 3) {
            canvas.put(column.row(y), "│", DIM);
            canvas.right(column.row(y), "│", DIM);
        }
        let inside = column.part(1, 0, (width - 1).max(3), column.h());
        let mut cells = grid.rows.iter().enumerate().filter_map(|(y, row)| Some((y, row.get(x)?)));
        for (y, cell) in cells.clone() {
            let (place, here) = (inside.part(0, y * height, inside.w(), height), Some((y as u8, x as u8)));
            draw_cell(canvas, place, grid, cell, is_picked(cell) || from == here, from);
            let ends =
                cell.choices.iter().filter(|it| it.from == from).min_by_key(|it| !round.has_picked(it));
            let begins = allowed.iter().find(|it| it.from == here).map(|it| Command::Pick(it.action.clone()));
            if let Some(command) = ends.map(|it| Command::Move(it.action.clone())).or(begins) {
                canvas.on_click(if grid.upright { inside } else { place }, command);
            }
        }
        let (place, name) = if grid.upright { (column, format!(" {name} ")) } else { (inside, name.clone()) };
        canvas.centre(place.row(rows * height), &name, label(cells.any(|(_, cell)| is_picked(cell))));
    }
    let left = usize::from(board.x - area.x).saturating_sub(2);
    for (y, (name, row)) in grid.row_names.iter().zip(&grid.rows).enumerate() {
        canvas.put(area.part(left, top.h() + y * height, 2, 1), name, label(row.iter().any(is_picked)));
    }
}

/// A move of two steps is under way `from` a row and column.
fn draw_cell(
    canvas: &mut Canvas,
    area: Rect,
    grid: &Grid,
    cell: &Cell,
    is_picked: bool,
    from: Option<(u8, u8)>,
) {
    let (ascii, last, is_target) = (text::is_ascii(), area.cut_bottom(1).1, is_target(grid, cell, from));
    let (rows, style) = match &cell.piece {
        None => {
            let (sign, style) = match (is_picked, grid.upright) {
                (true, true) => ("▼", ACCENT),
                (true, false) => ("[+]", PICKED),
                _ if is_target => ("+", ACCENT),
                _ => (".", DIM),
            };
            canvas.centre(last, sign, style);
            return;
        }
        Some(Piece::Stone(seat)) if area.h() > 1 => (picture(*seat, ascii), colour(*seat)),
        Some(stone @ Piece::Stone(seat)) => (["", symbol(stone, ascii)], colour(*seat)),
        Some(Piece::Sign(sign)) => (["", sign.as_str()], PLAIN),
    };
    let style = if matches!(cell.mark, Some(Mark::Winning | Mark::LastWinning)) { GREEN } else { style };
    let [left, right] = match (is_picked, is_target) {
        (true, _) => ["[", "]"],
        (_, true) => ["+", "+"],
        _ => marks(cell),
    };
    for (row, shown) in area.rows().rev().zip(rows.into_iter().rev()) {
        canvas.put_all(row, &[(left, BOLD), (shown, style), (right, BOLD)]);
    }
}

/// A stone of two rows.
fn picture(seat: Seat, ascii: bool) -> [&'static str; 2] {
    match (seat == Seat(1), ascii) {
        (true, true) => ["XXXX", "XXXX"],
        (false, true) => ["/OO\\", "\\OO/"],
        (true, false) => ["▄██▄", "▀██▀"],
        (false, false) => ["▄▀▀▄", "▀▄▄▀"],
    }
}

fn colour(seat: Seat) -> Style {
    if seat == Seat(1) { RED } else { GOLD }
}
