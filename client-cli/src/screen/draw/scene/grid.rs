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
    let (ascii, is_large) = (text::is_ascii(), area.h() > 2 * grid.rows.len() + 2);
    let (columns, rows) = (grid.column_names.len(), grid.rows.len());
    let widest = if grid.upright { 4 } else { 3 };
    let (width, height) = if is_large {
        (LARGE_WIDTH, 2)
    } else {
        ((area.w().saturating_sub(3) / columns.max(1)).clamp(3, widest), 1)
    };
    let (top, board) = area.cut_bottom(rows * height + 1);
    let board = board.middle(columns * width + 1 + usize::from(!grid.upright), board.h());
    let (wall, floor, foot) =
        (if ascii { "|" } else { "│" }, if ascii { "-" } else { "─" }, board.row(rows * height));
    if grid.upright || top.h() < 2 {
        canvas.put(foot, &floor.repeat(foot.w()), DIM);
    } else {
        canvas.frame(Rect { y: board.y - 1, height: board.height + 1, ..board }, DIM);
    }
    for (seat, symbol, name) in owners(grid, round, ascii) {
        let share = top.w() / grid.scores.len();
        canvas.centre(top.part(seat.index() * share, 0, share, 1), &format!("{symbol} {name}"), colour(seat));
    }
    let allowed = round.allowed();
    let from = allowed.iter().find(|choice| round.has_picked(choice)).and_then(|choice| choice.from);
    for (x, name) in grid.column_names.iter().enumerate() {
        let column = board.part(x * width, 0, width + 1, board.h());
        for y in (0..rows * height).filter(|_| width > 3) {
            canvas.put(column.row(y), wall, DIM);
            canvas.right(column.row(y), wall, DIM);
        }
        let inside = column.part(1, 0, (width - 1).max(3), column.h());
        let mut has_picked = false;
        for (y, cell) in grid.rows.iter().enumerate().filter_map(|(y, row)| Some((y, row.get(x)?))) {
            let (place, here) = (inside.part(0, y * height, inside.w(), height), Some((y as u8, x as u8)));
            let mut open = cell.choices.iter().filter(|choice| choice.from == from);
            let picked = open.clone().find(|choice| round.has_picked(choice));
            has_picked |= picked.is_some();
            draw_cell(
                canvas,
                place,
                grid,
                cell,
                picked.is_some() || from == here,
                is_target(grid, cell, from),
            );
            let moves = picked.or(open.next()).map(|choice| Command::Move(choice.action.clone()));
            let begins = allowed
                .iter()
                .find(|choice| choice.from == here)
                .map(|choice| Command::Pick(choice.action.clone()));
            moves
                .or(begins)
                .into_iter()
                .for_each(|command| canvas.on_click(if grid.upright { inside } else { place }, command));
        }
        let style = if has_picked { PICKED } else { PLAIN }.remove_modifier(DIM.add_modifier);
        let (place, gap) = if grid.upright { (column, " ") } else { (inside, "") };
        canvas.centre(place.row(rows * height), &format!("{gap}{name}{gap}"), style);
    }
    for (y, name) in grid.row_names.iter().enumerate() {
        let left = usize::from(board.x - area.x).saturating_sub(2);
        canvas.put(area.part(left, top.h() + y * height, 2, 1), name, PLAIN);
    }
}

fn draw_cell(canvas: &mut Canvas, area: Rect, grid: &Grid, cell: &Cell, is_picked: bool, is_target: bool) {
    let (ascii, last) = (text::is_ascii(), area.row(area.h().saturating_sub(1)));
    let Some(piece) = &cell.piece else {
        let (text, style) = match (is_picked, grid.upright) {
            (true, true) => (if ascii { "v" } else { "▼" }, ACCENT),
            (true, false) => ("[+]", PICKED),
            _ if is_target => ("+", ACCENT),
            _ => (".", DIM),
        };
        canvas.centre(last, text, style);
        return;
    };
    let [left, right] = if is_picked {
        ["[", "]"]
    } else if is_target {
        ["+", "+"]
    } else {
        marks(cell)
    };
    for y in 0..area.h() {
        let (shown, style) = match *piece {
            Piece::Stone(seat) => {
                (if area.h() > 1 { picture(seat, ascii)[y % 2] } else { symbol(piece, ascii) }, colour(seat))
            }
            Piece::Sign(ref sign) => (if y + 1 == area.h() { sign.as_str() } else { "" }, PLAIN),
        };
        let rest = canvas.put(area.row(y), left, BOLD);
        let rest = canvas.put(rest, shown, if cell.mark == Some(Mark::Winning) { GREEN } else { style });
        canvas.put(rest.part(0, 0, rest.w().min(1), 1), right, BOLD);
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
