//! Draws a dialog in the middle of the screen.

use parlor_protocol::Setup;
use ratatui::layout::Rect;

use crate::screen::canvas::{ACCENT, BOLD, Canvas, PLAIN, Parts};
use crate::screen::command::Command;
use crate::screen::dialog::{Dialog, Field};
use crate::text::{self, t};
use crate::{games, options};

/// The rules are those of `setup`, if it is the same game's.
pub fn draw(canvas: &mut Canvas, area: Rect, dialog: &Dialog, setup: Option<Setup>) {
    match dialog {
        Dialog::Rules(kind) => {
            let usual = Setup::of(&serde_json::json!({ "kind": kind }));
            let rules = options::explain("rules", &setup.filter(|it| it.kind() == *kind).unwrap_or(usual));
            let text = rules.replace('\n', if area.h() > 20 { "\n\n" } else { "\n" });
            let inside = open(canvas, area, 80, &t!("dialog.rules"), &text, 2);
            let tab = |game| (text::game(game), game == *kind, Command::Open(Dialog::Rules(game)));
            canvas.tabs(inside.row(0), games::kinds().into_iter().map(tab).collect());
            canvas.paragraph(inside.cut_top(2).1, &text, PLAIN, false);
        }
        Dialog::Text(text, scrolled) => {
            let inside = open(canvas, area, 80, "", text, 0);
            canvas.scrolled(inside, &text::wrap(text, inside.w()), *scrolled);
        }
        Dialog::Ask(text, field, typed) => {
            let (top, bottom) = open(canvas, area, 60, "", text, 2).cut_bottom(1);
            canvas.paragraph(top, text, BOLD, false);
            let rest = canvas.put(bottom, "› ", ACCENT);
            canvas.field(rest, typed, *field == Field::Secret);
        }
        Dialog::Choose(text, items, cursor) => {
            let (top, list) = open(canvas, area, 60, "", text, items.len() + 1).cut_bottom(items.len());
            canvas.paragraph(top, text, BOLD, false);
            canvas.list(list.cut_left(1).1, items, *cursor, true);
        }
    }
}

/// A box that holds `text` and `more_rows`.
fn open(canvas: &mut Canvas, area: Rect, width: usize, title: &str, text: &str, more_rows: usize) -> Rect {
    let width = width.min(area.w());
    let rows = text::wrap(text, width.saturating_sub(4)).len() + more_rows;
    let outside = area.middle(width, rows + 4);
    // A click beside the box closes it; one on it does not.
    canvas.on_click(outside, Command::Down(0));
    let inside = canvas.panel(outside, title, true);
    inside.middle(inside.w(), rows)
}
