//! Draws a script's board of texts, or the part of it that fits around the cell that is picked.

use parlor_games::scene::{Cell, Grid};
use ratatui::layout::Rect;

use crate::scene::Round;
use crate::scene::grid::{sign, sign_width};
use crate::screen::canvas::{ACCENT, Canvas, DIM, PICKED, PLAIN, Parts};
use crate::screen::command::Command;
use crate::screen::script::ScriptView;

/// For the rows' numbers.
const MARGIN: usize = 3;

/// With brackets or a gap between the cells, and one more after the last.
pub fn width(grid: &Grid) -> usize {
    MARGIN + grid.column_names.len() * (sign_width(grid) + 1) + 1
}

pub fn draw(canvas: &mut Canvas, area: Rect, grid: &Grid, round: &Round, view: &ScriptView) {
    let (head, body) = area.cut_top(1);
    let pitch = (sign_width(grid) + 1).min(area.w().saturating_sub(MARGIN + 1).max(2));
    let (rows, columns) = (body.h(), area.w().saturating_sub(MARGIN + 1) / pitch);
    let is_picked = |cell: &Cell| cell.choices.iter().any(|choice| round.has_picked(choice));
    let picked = grid.rows.iter().enumerate().find_map(|(y, row)| Some((y, row.iter().position(is_picked)?)));
    let first = |old: usize, wanted: Option<usize>, shown: usize, all: usize| {
        let near = wanted.map_or(old, |at| old.min(at).max((at + 1).saturating_sub(shown)));
        near.min(all.saturating_sub(shown))
    };
    let (top, left) = view.corner.get();
    let top = first(top, picked.map(|at| at.0), rows, grid.rows.len());
    let left = first(left, picked.map(|at| at.1), columns, grid.column_names.len());
    view.corner.set((top, left));
    view.is_cut.set(rows < grid.rows.len() || columns < grid.column_names.len());

    let place = |row: Rect, x: usize| row.part(MARGIN + 1 + (x - left) * pitch, 0, pitch - 1, 1);
    let label = |is_picked| if is_picked { ACCENT } else { DIM };
    for (x, name) in grid.column_names.iter().enumerate().skip(left).take(columns) {
        canvas.centre(place(head, x), name, label(picked.is_some_and(|at| at.1 == x)));
    }
    for ((y, cells), row) in grid.rows.iter().enumerate().skip(top).zip(body.rows()) {
        let name = grid.row_names.get(y).map_or("", String::as_str);
        canvas.right(row.cut_left(MARGIN - 1).0, name, label(picked.is_some_and(|at| at.0 == y)));
        for (x, cell) in cells.iter().enumerate().skip(left).take(columns) {
            let (own, choice) = (place(row, x), cell.choices.iter().find(|choice| choice.allowed));
            let (text, style) = match (sign(cell), choice) {
                (Some(text), _) => (text, if choice.is_some() { ACCENT } else { PLAIN }),
                (None, Some(_)) => ("+".into(), ACCENT),
                (None, None) => ("·".into(), DIM),
            };
            canvas.centre(own, &text, style);
            choice.into_iter().for_each(|choice| canvas.on_click(own, Command::Move(choice.action.clone())));
            if picked == Some((y, x)) {
                let whole = row.part(MARGIN + (x - left) * pitch, 0, pitch + 1, 1);
                canvas.put(whole, "[", PICKED);
                canvas.right(whole, "]", PICKED);
                canvas.tint(own, PICKED);
            }
        }
    }
    let more = [(left > 0, "←"), (top > 0, "↑")].map(|(is_so, arrow)| if is_so { arrow } else { " " });
    canvas.put(head, &more.concat(), ACCENT);
    if left + columns < grid.column_names.len() {
        canvas.right(head, "→", ACCENT);
    }
    if top + rows < grid.rows.len() {
        canvas.put(body.cut_bottom(1).1.cut_left(MARGIN - 1).1, "↓", ACCENT);
    }
}
