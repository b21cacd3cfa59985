//! Draws a script's choices: short ones in columns, and long ones wrapped below each other.

use ratatui::layout::Rect;

use crate::scene::Round;
use crate::screen::canvas::{ACCENT, Canvas, PICKED, PLAIN, Parts};
use crate::screen::command::Command;
use crate::screen::script::ScriptView;
use crate::text;

/// The width of a column, and each row of text with the index of its choice.
fn lay_out(round: &Round, width: usize) -> (usize, Vec<(usize, String)>) {
    let captions: Vec<_> = round.buttons().iter().map(|button| round.caption(button)).collect();
    let pitch = (captions.iter().map(|it| text::width(it)).fold(0, usize::max) + 3).min(width).max(5);
    let rows =
        |(at, caption): (usize, &String)| text::wrap(caption, pitch - 3).into_iter().map(move |it| (at, it));
    (pitch, captions.iter().enumerate().flat_map(rows).collect())
}

pub fn height(round: &Round, width: usize) -> usize {
    let (pitch, rows) = lay_out(round, width);
    rows.len().div_ceil((width / pitch).max(1))
}

/// They are turned over by the page, so that the one that is picked is in sight.
pub fn draw(canvas: &mut Canvas, area: Rect, round: &Round, view: &ScriptView) {
    let ((pitch, rows), buttons) = (lay_out(round, area.w()), round.buttons());
    let (height, columns) = (area.h().max(1), (area.w() / pitch).max(1));
    view.rows.set(if columns > 1 { height } else { 1 });
    let picked = buttons.iter().position(|button| round.has_picked(&button.choice));
    let (page, at) = (height * columns, rows.iter().position(|row| Some(row.0) == picked).unwrap_or(0));
    let end = rows.iter().rposition(|row| Some(row.0) == picked).unwrap_or(0);
    let first = if columns > 1 { at / page * page } else { (end + 1).saturating_sub(page).min(at) };
    for (place, (index, line)) in rows.iter().skip(first).take(page).enumerate() {
        let own = area.part(place / height * pitch, place % height, pitch - 1, 1);
        let mark = if first + place == at && picked.is_some() { "▶ " } else { "  " };
        canvas.put_all(own, &[(mark, ACCENT), (line, if picked == Some(*index) { PICKED } else { PLAIN })]);
        canvas.on_click(own, Command::Move(buttons[*index].choice.action.clone()));
    }
    if first > 0 {
        canvas.right(area.row(0), "↑", ACCENT);
    }
    if first + page < rows.len() {
        canvas.right(area.cut_bottom(1).1, "↓", ACCENT);
    }
}
