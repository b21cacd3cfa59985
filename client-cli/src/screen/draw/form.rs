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
    canvas.centre(top.row(1), &options::explain("tagline", &form.plan.setup()), DIM);
    let (list, bottom) = rest.cut_bottom(1 + roomy);
    let rows = form.rows();
    let focus = rows.iter().position(|row| *row == form.focus).unwrap_or(0);
    for (index, area) in canvas::visible(list.middle(56, list.h()), rows.len(), focus) {
        row(canvas, area, form, rows[index]);
    }
    if form.purpose == Purpose::Host && !keeps_games && list.h() >= rows.len() + 3 {
        canvas.paragraph(list.cut_bottom(3).1, &t!("host.started"), DIM, true);
    }
    let button = canvas.centre(bottom.row(0), &format!("  {}  ", t!("form.start")), picked(GREEN));
    canvas.on_click(button, Command::Submit);
}

fn row(canvas: &mut Canvas, area: Rect, form: &Form, row: Row) {
    let focused = form.focus == row;
    let (label, value) = form.describe(row);
    let (left, right) = area.cut_left(area.w() * 5 / 9);
    canvas.on_click(area, Command::Adjust(row, 0));
    let rest = canvas.put(left, if focused { "▶ " } else { "  " }, ACCENT);
    canvas.put(rest, &label, if focused { BOLD } else { PLAIN });
    if let Row::Name(index) = row {
        let field = right.cut_left(2).1;
        if value.is_empty() {
            canvas.put(field, &t!("player.unnamed", seat = index + 1), DIM);
        }
        if focused {
            canvas.field(field, &value, false);
        } else {
            canvas.put(field, &value, PLAIN);
        }
        return;
    }
    let (less, rest) = right.cut_left(2);
    let (middle, more) = rest.cut_right(2);
    canvas.put(less, "‹", if focused { ACCENT } else { DIM });
    canvas.right(more, "›", if focused { ACCENT } else { DIM });
    canvas.centre(middle, &value, PLAIN);
    if focused {
        canvas.tint(middle, PICKED);
    }
    canvas.on_click(less, Command::Adjust(row, -1));
    canvas.on_click(if focused { rest } else { more }, Command::Adjust(row, 1));
}
