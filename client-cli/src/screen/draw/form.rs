//! Draws the form for a new game.

use ratatui::layout::Rect;

use crate::options;
use crate::screen::canvas::{self, ACCENT, BOLD, Canvas, DIM, GREEN, PICKED, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::screen::form::{Form, Purpose, Row};
use crate::text::t;

pub fn draw(canvas: &mut Canvas, area: Rect, form: &Form, keeps_games: bool) {
    let title = match form.purpose {
        Purpose::Create => "menu.new",
        Purpose::Host => "menu.host",
        Purpose::Bots => "menu.bots",
        Purpose::Local => "menu.local",
    };
    let inside =
        canvas.panel(area.middle(64, if form.purpose == Purpose::Host { 21 } else { 19 }), &t!(title), true);
    let roomy = usize::from(inside.h() > 14);
    let (top, rest) = inside.cut_top(3 * roomy);
    canvas.centre(top.row(1), &options::explain("tagline", &form.plan.described()), DIM);
    let (list, bottom) = rest.cut_bottom(1 + roomy);
    let rows = form.rows();
    for (at, area) in canvas::visible(list.middle(56, list.h()), rows.len(), form.focus) {
        row(canvas, area, &rows[at], at, at == form.focus);
    }
    if form.purpose == Purpose::Host && !keeps_games && list.h() >= rows.len() + 3 {
        canvas.paragraph(list.cut_bottom(3).1, &t!("host.started"), DIM, true);
    }
    let button = canvas.centre(bottom.row(0), &format!("  {}  ", t!("form.start")), picked(GREEN));
    canvas.on_click(button, form.submit());
}

fn row(canvas: &mut Canvas, area: Rect, Row { label, value, name, .. }: &Row, row: usize, focused: bool) {
    let (left, right) = area.cut_left(area.w() * 5 / 9);
    let (mark, style) = if focused { ("▶ ", BOLD) } else { ("  ", PLAIN) };
    canvas.on_click(area, Command::Adjust(row, 0));
    canvas.put_all(left, &[(mark, ACCENT), (label, style)]);
    if let Some(index) = name {
        let (field, unnamed) = (right.cut_left(2).1, t!("player.unnamed", seat = index + 1));
        let (shown, style) = if value.is_empty() { (&unnamed, DIM) } else { (value, PLAIN) };
        canvas.put(field, shown, style);
        if focused {
            canvas.field(field, value, false);
        }
        return;
    }
    let (less, rest) = right.cut_left(2);
    let (middle, more) = rest.cut_right(2);
    canvas.put(less, "‹", if focused { ACCENT } else { DIM });
    canvas.right(more, "›", if focused { ACCENT } else { DIM });
    canvas.centre(middle, value, PLAIN);
    if focused {
        canvas.tint(middle, PICKED);
    }
    canvas.on_click(less, Command::Adjust(row, -1));
    canvas.on_click(if focused { rest } else { more }, Command::Adjust(row, 1));
}
