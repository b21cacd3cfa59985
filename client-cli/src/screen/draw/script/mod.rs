//! Lays out a script's round: its console and board, and below them the question and how things stand.

mod board;
mod choices;

use parlor_games::scene::{Part, Tone};
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::board::size as board_size;
use crate::scene::Round;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PLAIN, Parts};
use crate::screen::script::ScriptView;
use crate::text::{self, t};

/// A board stands beside the console if it leaves that so many columns.
const NARROWEST: usize = 24;

/// The `story` is what there is to say of the round's end.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    round: &Round,
    view: &ScriptView,
    (banner, style): (&str, Style),
    story: &[String],
) {
    let banner = if banner.is_empty() { Vec::new() } else { text::wrap(banner, area.w().saturating_sub(2)) };
    let (area, foot) = area.cut_bottom(banner.len().min(2));
    for (row, line) in foot.rows().zip(&banner) {
        canvas.centre(row, &format!(" {line} "), style);
    }
    let told = told(round, story, area.w());
    let (area, below) = area.cut_bottom(told.len().min(area.h() / 2));
    canvas.lines(below, &told[told.len() - below.h()..], if story.is_empty() { DIM } else { GOLD }, false);

    let (mut above, mut label) = prompt(round, area.w());
    above.drain(..above.len().saturating_sub(area.h() * 2 / 3));
    let has_field = round.you.is_some() && (round.is_your_turn() || !round.typed.is_empty());
    let spare = area.h().saturating_sub(above.len() + 1);
    let buttons = choices::height(round, area.w()).min(spare.div_ceil(2).max(spare.saturating_sub(6)));
    let (top, _) = area.cut_bottom(above.len() + buttons + usize::from(has_field));
    let used = output(canvas, top, round, view);
    let rest = canvas.lines(area.cut_top(used).1, &above, BOLD, false);
    let (list, rest) = rest.cut_top(buttons);
    choices::draw(canvas, list, round, view);
    if has_field {
        label = if label.is_empty() { "› ".into() } else { label };
        let field = canvas.put(rest.row(0), &label, if round.is_your_turn() { ACCENT } else { DIM });
        canvas.field(field, &round.typed, false);
    }
}

/// The player's own answer while others are waited for, or the story.
fn told(round: &Round, story: &[String], width: usize) -> Vec<String> {
    let answer = round.scene.parts.iter().filter_map(|part| match part {
        Part::Line { spans } => spans.first().filter(|span| span.1 == Tone::Faint).map(|it| round.say(&it.0)),
        _ => None,
    });
    // Twelve scores would not fit below each other.
    let rows = text::pack(answer.chain(story.iter().cloned()), width);
    rows.iter().flat_map(|row| text::wrap(row, width)).collect()
}

/// Its rows above the field, and what stands before the field as it would in a console.
fn prompt(round: &Round, width: usize) -> (Vec<String>, String) {
    let prompt = round.exact_prompt();
    let (above, last) =
        prompt.rsplit_once('\n').map_or((None, &*prompt), |(above, last)| (Some(above), last));
    let rows = |text: &str| text::wrap(text, width);
    match round.field() {
        _ if prompt.trim().is_empty() => Default::default(),
        Some(_) if text::width(last) + 12 <= width => {
            let gap = if last.is_empty() || last.ends_with(' ') { "" } else { " " };
            (above.map(rows).unwrap_or_default(), format!("{last}{gap}"))
        }
        _ => (rows(prompt.trim_end()), String::new()),
    }
}

/// Gives the number of rows that it has used. A console that is scrolled back has the board's place too.
fn output(canvas: &mut Canvas, area: Rect, round: &Round, view: &ScriptView) -> usize {
    view.is_cut.set(false);
    let Some(grid) = round.grid().filter(|_| view.back.get() == 0) else {
        return console(canvas, area, round, view);
    };
    let (width, height) = board::size(grid);
    if width + NARROWEST < area.w() {
        let (left, right) = area.cut_right(width);
        board::draw(canvas, right, grid, round, view);
        console(canvas, left.cut_right(1).0, round, view).max(height).min(area.h())
    } else {
        let lines = round.console().map_or(0, |(lines, _)| lines.len());
        let (top, rest) = area.cut_top(height.min(area.h() - lines.min(3).min(area.h() / 4)));
        board::draw(canvas, top.middle(width, top.h()), grid, round, view);
        top.h() + console(canvas, rest, round, view)
    }
}

fn console(canvas: &mut Canvas, area: Rect, round: &Round, view: &ScriptView) -> usize {
    let lines = round.console().map_or(&[][..], |(lines, _)| lines);
    let wrapped = lines.iter().rev().flat_map(|line| text::wrap(line, area.w().max(2)).into_iter().rev());
    let mut rows: Vec<_> = wrapped.take(view.back.get().saturating_add(area.h())).collect();
    // Beside a board there may be nothing to scroll to, and still the wish to see the console whole.
    let least = usize::from(round.grid().is_some() && view.back.get() > 0);
    let back = view.back.get().min(rows.len().saturating_sub(area.h()));
    view.back.set(back.max(least));
    view.page.set(area.h());
    rows.drain(..back);
    rows.reverse();
    canvas.lines(area, &rows, PLAIN, false);
    if view.back.get() > 0 {
        canvas.right(area.cut_bottom(1).1, &format!(" ↓ {}", t!("cap.page_down")), ACCENT);
    }
    rows.len()
}
