//! Draws a dialog in the middle of the screen.

use parlor_protocol::Setup;
use ratatui::layout::Rect;

use crate::options;
use crate::screen::canvas::{self, ACCENT, BOLD, Canvas, PICKED, PLAIN, Parts};
use crate::screen::command::{Command, Question};
use crate::screen::dialog::Dialog;
use crate::text::{self, t};

/// The rules are those of `setup`, if it is the same game's.
pub fn draw(canvas: &mut Canvas, area: Rect, dialog: &Dialog, setup: Option<Setup>) {
    match dialog {
        Dialog::Rules(kind) => {
            let setup = setup
                .filter(|setup| setup.kind() == *kind)
                .unwrap_or_else(|| Setup::of(&serde_json::json!({ "kind": kind })));
            let text =
                options::explain("rules", &setup).replace('\n', if area.h() > 20 { "\n\n" } else { "\n" });
            let inside = open(canvas, area, 80, &t!("dialog.rules"), &text, 2);
            let tabs = crate::games::kinds()
                .into_iter()
                .map(|game| (text::game(game), game == *kind, Command::Open(Dialog::Rules(game))));
            canvas.tabs(inside.row(0), tabs.collect());
            canvas.paragraph(inside.cut_top(2).1, &text, PLAIN, false);
        }
        Dialog::Text(text, scrolled) => {
            let inside = open(canvas, area, 80, "", text, 0);
            canvas.scrolled(inside, &canvas.wrap(text, inside.w()), *scrolled);
        }
        Dialog::Ask { question, typed } => {
            let text = question.text();
            let (top, bottom) = open(canvas, area, 60, "", &text, 2).cut_bottom(1);
            canvas.paragraph(top, &text, BOLD, false);
            let field = canvas.put(bottom, "› ", ACCENT);
            canvas.field(field, typed, matches!(question, Question::Password(_)));
        }
        Dialog::Choose { text, choices, cursor } => {
            let (top, list) = open(canvas, area, 60, "", text, choices.len() + 1).cut_bottom(choices.len());
            canvas.paragraph(top, text, BOLD, false);
            for (index, row) in canvas::visible(list, choices.len(), *cursor) {
                let (key, label, command) = &choices[index];
                let rest = canvas.put(row, &format!(" {key}  "), ACCENT);
                canvas.put(rest, label, PLAIN);
                canvas.on_click(row, command.clone());
                if index == *cursor {
                    canvas.tint(row, PICKED);
                }
            }
        }
    }
}

/// A box that holds `text` and `more_rows`.
fn open(canvas: &mut Canvas, area: Rect, width: usize, title: &str, text: &str, more_rows: usize) -> Rect {
    let width = width.min(area.w());
    let rows = canvas.wrap(text, width.saturating_sub(4)).len() + more_rows;
    let outside = area.middle(width, rows + 4);
    // A click beside the box closes it; one on it does not.
    canvas.on_click(outside, Command::Down(0));
    let inside = canvas.panel(outside, title, true);
    inside.middle(inside.w(), rows)
}
