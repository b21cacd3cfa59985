//! Draws a board. The two kinds of stone differ in shape as well as in colour.

use parlor_games::scene::{Cell, Grid, Mark, Piece};
use parlor_protocol::Seat;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::draw::FULL_HEIGHT;
use super::game::{Press, Round};
use crate::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED};

const LARGE_WIDTH: usize = 7;

/// A cell has two rows where they fit. In a low window the owners go first.
pub fn sizes(grid: &Grid, width: usize) -> [usize; 3] {
    let (small, large) = (grid.rows.len() + 1, 2 * grid.rows.len() + 1);
    let fits = large + 2 <= FULL_HEIGHT && grid.column_names.len() * LARGE_WIDTH < width;
    [if fits { large } else { small } + 2, small + 1, small]
}

/// For line mode.
pub fn lines(grid: &Grid, round: &Round) -> Vec<String> {
    let cell = |cell: &Cell| {
        let empty = if is_target(grid, cell) { "+" } else { "." };
        let [left, right] = marks(cell);
        format!("{left}{}{right}", cell.piece.as_ref().map_or(empty, |piece| symbol(piece, true)))
    };
    let row = |(y, row): (usize, &Vec<Cell>)| {
        format!(
            "|{}|{}",
            row.iter().map(cell).collect::<String>(),
            grid.row_names.get(y).map_or("", String::as_str)
        )
    };
    let foot: String = grid.column_names.iter().map(|name| format!("-{name}-")).collect();
    let owners =
        owners(grid, round, true).map(|(_, symbol, name)| format!("{symbol}: {name}")).collect::<Vec<_>>();
    grid.rows.iter().enumerate().map(row).chain([format!("+{foot}+"), owners.join(", ")]).collect()
}

pub fn draw(canvas: &mut Canvas<Press>, area: Rect, grid: &Grid, round: &Round) {
    let (ascii, is_large) = (canvas.texts.ascii, area.h() > 2 * grid.rows.len() + 2);
    let (columns, rows) = (grid.column_names.len(), grid.rows.len());
    let (width, height) = if is_large {
        (LARGE_WIDTH, 2)
    } else {
        ((area.w().saturating_sub(3) / columns.max(1)).clamp(3, 4), 1)
    };
    let (top, board) = area.cut_bottom(rows * height + 1);
    for (seat, symbol, name) in owners(grid, round, ascii) {
        let share = top.w() / grid.scores.len();
        canvas.centre(top.part(seat.index() * share, 0, share, 1), &format!("{symbol} {name}"), colour(seat));
    }
    let board = board.middle(columns * width + 1, board.h());
    let (wall, floor) = if ascii { ("|", "-") } else { ("│", "─") };
    let foot = board.row(rows * height);
    canvas.put(foot, &floor.repeat(foot.w()), DIM);
    let all = || grid.rows.iter().flatten().flat_map(|cell| &cell.choices);
    let from = all().find(|choice| round.has_picked(choice)).and_then(|choice| choice.from);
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
            draw_cell(canvas, place, grid, cell, picked.is_some() || from == here);
            let moves = picked.or(open.next()).map(|choice| Press::Move(choice.action.clone()));
            let begins = || all().filter(|choice| choice.from == here).find_map(|choice| round.pick(choice));
            moves
                .or_else(begins)
                .into_iter()
                .for_each(|press| canvas.on_click(if grid.upright { inside } else { place }, press));
        }
        let style = if has_picked { PICKED } else { PLAIN }.remove_modifier(DIM.add_modifier);
        canvas.centre(column.row(rows * height), &format!(" {name} "), style);
    }
    for (y, name) in grid.row_names.iter().enumerate() {
        let left = usize::from(board.x - area.x).saturating_sub(2);
        canvas.put(area.part(left, top.h() + y * height, 2, 1), name, PLAIN);
    }
}

fn draw_cell(canvas: &mut Canvas<Press>, area: Rect, grid: &Grid, cell: &Cell, is_picked: bool) {
    let (ascii, last) = (canvas.texts.ascii, area.row(area.h().saturating_sub(1)));
    let Some(piece) = &cell.piece else {
        let (text, style) = match (is_picked, grid.upright) {
            (true, true) => (if ascii { "v" } else { "▼" }, ACCENT),
            (true, false) => ("[+]", PICKED),
            _ if is_target(grid, cell) => ("+", ACCENT),
            _ => (".", DIM),
        };
        canvas.centre(last, text, style);
        return;
    };
    let [left, right] = if is_picked { ["[", "]"] } else { marks(cell) };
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

/// On an upright board the columns are the targets.
fn is_target(grid: &Grid, cell: &Cell) -> bool {
    !grid.upright && cell.choices.iter().any(|choice| choice.allowed && choice.from.is_none())
}

/// Each seat with its stone, and its name with its score.
fn owners(grid: &Grid, round: &Round, ascii: bool) -> impl Iterator<Item = (Seat, String, String)> {
    grid.scores.iter().enumerate().map(move |(index, score)| {
        let (seat, score) = (Seat::at(index), round.say(score));
        let score = if score.is_empty() { score } else { format!(" ({score})") };
        (seat, symbol(&Piece::Stone(seat), ascii).to_owned(), round.names.of(seat) + &score)
    })
}

/// What stands left and right of a piece.
fn marks(cell: &Cell) -> [&'static str; 2] {
    match cell.mark {
        Some(Mark::Winning) => ["*", "*"],
        Some(Mark::Last) => ["(", ")"],
        None => [" ", " "],
    }
}

fn symbol(piece: &Piece, ascii: bool) -> &str {
    match (piece, ascii) {
        (Piece::Sign(sign), _) => sign,
        (Piece::Stone(Seat(1)), true) => "X",
        (Piece::Stone(Seat(1)), false) => "●",
        (_, true) => "O",
        (_, false) => "○",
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
