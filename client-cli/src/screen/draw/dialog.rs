//! Draws a dialog in the middle of the screen.

use parlor_protocol::Setup;
use ratatui::layout::Rect;

use crate::canvas::{self, ACCENT, BOLD, Canvas, PICKED, PLAIN, Parts};
use crate::options;
use crate::screen::command::{Command, Question};
use crate::screen::dialog::Dialog;
use crate::text::t;

/// The rules are those of `setup`, if it is the same game's.
pub fn draw(canvas: &mut Canvas<Command>, area: Rect, dialog: &Dialog, setup: Option<Setup>) {
    let texts = canvas.texts;
    match dialog {
        Dialog::Rules(kind) => {
            let setup = setup
                .filter(|setup| setup.kind() == *kind)
                .unwrap_or_else(|| crate::games::default_setup(*kind));
            let text = options::explain(texts, "rules", &setup)
                .replace('\n', if area.h() > 20 { "\n\n" } else { "\n" });
            let inside = open(canvas, area, 80, &t!(texts, "dialog.rules"), &text, 2);
            let tabs = crate::games::kinds()
                .into_iter()
                .map(|game| (texts.game(game), game == *kind, Command::Help(game)));
            canvas.tabs(inside.row(0), tabs.collect());
            canvas.paragraph(inside.cut_top(2).1, &text, PLAIN, false);
        }
        Dialog::Text(text, scrolled) => {
            let inside = open(canvas, area, 80, "", text, 0);
            let lines = canvas.wrap(text, inside.w());
            let first = (*scrolled).min(lines.len().saturating_sub(inside.h()));
            lines
                .iter()
                .skip(first)
                .enumerate()
                .for_each(|(y, line)| _ = canvas.put(inside.row(y), line, PLAIN));
        }
        Dialog::Ask { question, typed } => {
            let text = question.text(texts);
            let (top, bottom) = open(canvas, area, 60, "", &text, 2).cut_bottom(1);
            canvas.paragraph(top, &text, BOLD, false);
            let field = canvas.put(bottom, "› ", ACCENT);
            canvas.field(field, typed, matches!(question, Question::Password(_)));
        }
        Dialog::Choose { text, choices, cursor } => {
            let (top, list) = open(canvas, area, 60, "", text, choices.len() + 1).cut_bottom(choices.len());
            canvas.paragraph(top, text, BOLD, false);
            for (index, row) in canvas::visible(list, choices.len(), *cursor) {
                let choice = &choices[index];
                let rest = canvas.put(row, &format!(" {}  ", choice.key), ACCENT);
                canvas.put(rest, &choice.label, PLAIN);
                canvas.on_click(row, choice.command.clone());
                if index == *cursor {
                    canvas.tint(row, PICKED);
                }
            }
        }
    }
}

/// A box that holds `text` and `more_rows`.
fn open(
    canvas: &mut Canvas<Command>,
    area: Rect,
    width: usize,
    title: &str,
    text: &str,
    more_rows: usize,
) -> Rect {
    let width = width.min(area.w());
    let rows = canvas.wrap(text, width.saturating_sub(4)).len() + more_rows;
    let outside = area.middle(width, rows + 4);
    // A click beside the box closes it; one on it does not.
    canvas.on_click(outside, Command::Down(0));
    let inside = canvas.panel(outside, title, true);
    inside.middle(inside.w(), rows)
}
