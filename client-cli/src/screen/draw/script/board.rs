//! Draws a script's board of texts, or the part of it that fits around the cell that is picked.

use parlor_games::scene::{Cell, Grid};
use ratatui::layout::Rect;

use crate::scene::Round;
use crate::scene::signs::{Signs, sign};
use crate::screen::canvas::{ACCENT, Canvas, DIM, PICKED, PLAIN, Parts};
use crate::screen::command::Command;
use crate::screen::script::ScriptView;

/// For the rows' numbers, and an arrow that says that there are more.
fn margin(is_named: bool) -> usize {
    if is_named { 3 } else { 1 }
}

/// Its width and height, with room for a bracket on either side of each cell.
pub fn size(grid: &Grid) -> (usize, usize) {
    let Signs { widths, is_named } = Signs::of(grid);
    (
        margin(is_named) + widths.iter().map(|width| width + 1).sum::<usize>() + 1,
        grid.rows.len() + usize::from(is_named),
    )
}

pub fn draw(canvas: &mut Canvas, area: Rect, grid: &Grid, round: &Round, view: &ScriptView) {
    let Signs { widths, is_named } = Signs::of(grid);
    let (head, body) = area.cut_top(is_named.into());
    let (margin, room) = (margin(is_named), area.w().saturating_sub(margin(is_named) + 1));
    let span = |from: usize, to: usize| widths[from..to].iter().map(|width| width + 1).sum::<usize>();
    let is_picked = |cell: &Cell| cell.choices.iter().any(|choice| round.has_picked(choice));
    let picked = grid.rows.iter().enumerate().find_map(|(y, row)| Some((y, row.iter().position(is_picked)?)));
    // The first row and column from which this one is still in sight.
    let top_for = |y: usize| (y + 1).saturating_sub(body.h().max(1));
    let left_for = |x: usize| (0..x).find(|&from| span(from, x + 1) <= room).unwrap_or(x);
    let (top, left) = view.corner.get();
    let (top, left) =
        picked.map_or((top, left), |(y, x)| (top.clamp(top_for(y), y), left.clamp(left_for(x), x)));
    let last = (top_for(grid.rows.len().saturating_sub(1)), left_for(widths.len().saturating_sub(1)));
    let (top, left) = (top.min(last.0), left.min(last.1));
    view.corner.set((top, left));
    view.is_cut.set(last != (0, 0));

    let columns = (left..widths.len()).take_while(|&x| x == left || span(left, x + 1) <= room);
    let slot = |row: Rect, x: usize| row.part(margin + span(left, x), 0, widths[x] + 2, 1);
    let inside = |slot: Rect| slot.part(1, 0, slot.w().saturating_sub(2), 1);
    let label = |is_picked| if is_picked { ACCENT } else { DIM };
    for x in columns.clone() {
        canvas.put(inside(slot(head, x)), &grid.column_names[x], label(picked.is_some_and(|at| at.1 == x)));
    }
    for ((y, cells), row) in grid.rows.iter().enumerate().skip(top).zip(body.rows()) {
        let name = grid.row_names.get(y).map_or("", String::as_str);
        canvas.right(
            row.cut_left(margin - 1).0,
            if is_named { name } else { "" },
            label(picked.is_some_and(|at| at.0 == y)),
        );
        for (x, cell) in columns.clone().filter_map(|x| Some((x, cells.get(x)?))) {
            let (whole, choice) = (slot(row, x), cell.choices.iter().find(|choice| choice.allowed));
            let empty = if choice.is_some() { "+" } else { "·" };
            let style = if choice.is_some() {
                ACCENT
            } else if cell.piece.is_some() {
                PLAIN
            } else {
                DIM
            };
            canvas.put(
                inside(whole),
                &sign(cell).or(is_named.then(|| empty.into())).unwrap_or_default(),
                style,
            );
            choice
                .into_iter()
                .for_each(|it| canvas.on_click(whole.cut_left(1).1, Command::Move(it.action.clone())));
            if picked == Some((y, x)) {
                canvas.put(whole, "[", PICKED);
                canvas.right(whole, "]", PICKED);
                canvas.tint(whole, PICKED);
            }
        }
    }
    let edge = body.part(margin - 1, 0, 1, body.h());
    let arrows = [
        (left > 0, area.row(0), "←"),
        (left < last.1, area.row(0).cut_right(1).1, "→"),
        (top > 0, edge.row(0), "↑"),
        (top < last.0, edge.cut_bottom(1).1, "↓"),
    ];
    arrows.into_iter().filter(|it| it.0).for_each(|(_, place, arrow)| _ = canvas.put(place, arrow, ACCENT));
}
