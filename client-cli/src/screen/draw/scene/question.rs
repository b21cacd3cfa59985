//! Lays out a question's parts, whose texts may be long: the prompt, and below it a column of labelled rows.

use parlor_games::scene::{Button, Choice, Part};
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::style;
use crate::scene::Round;
use crate::scene::question::Labelled;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, PICKED, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::text;

const FIELD_WIDTH: usize = 40;

type Spans = Vec<(String, Style)>;

#[derive(Default)]
struct Row<'a> {
    /// A row without one stands in the middle.
    label: String,
    spans: Spans,
    choice: Option<&'a Choice>,
    is_field: bool,
}

fn rows(round: &Round) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for part in &round.scene.parts {
        match part {
            Part::Line { spans } => {
                let Labelled { label, pieces } = round.labelled(spans);
                // Reversed, a difference shows without colour, and also where it is a space.
                let look = |tone, differs| if differs { picked(style(tone)) } else { style(tone) };
                let spans = pieces.into_iter().map(|(text, tone, differs)| (text, look(tone, differs)));
                rows.push(Row { label, spans: spans.collect(), ..Row::default() });
            }
            Part::TextBox { label, .. } => {
                let is_field = round.is_your_turn();
                let spans = vec![(if is_field { String::new() } else { round.typed.clone() }, BOLD)];
                rows.push(Row { label: format!("{} › ", round.say(label)), spans, choice: None, is_field });
            }
            Part::Buttons { buttons } => {
                rows.extend(buttons.iter().map(|Button { label, choice, .. }| {
                    let label = round.say(label);
                    let text = label.strip_prefix(&format!("{}. ", choice.name)).unwrap_or(&label);
                    let look = if choice.allowed || round.you.is_none() { PLAIN } else { DIM };
                    let spans = vec![(text.to_owned(), if round.has_picked(choice) { PICKED } else { look })];
                    Row { label: format!("{}  ", choice.name), spans, choice: Some(choice), is_field: false }
                }))
            }
            _ => {}
        }
    }
    rows
}

fn width(spans: &Spans) -> usize {
    spans.iter().map(|span| text::width(&span.0)).sum()
}

/// Each letter keeps its style.
fn wrap(spans: &Spans, width: usize) -> Vec<Spans> {
    let spans: Spans = spans.iter().map(|(text, style)| (text::printable(text), *style)).collect();
    let mut signs = spans.iter().flat_map(|(text, style)| text.chars().map(move |sign| (sign, *style)));
    // The spaces at which lines break are in none of them.
    let mut styled = |letter: &str| {
        let styles = letter.chars().filter_map(|wanted| signs.find(|(sign, _)| *sign == wanted));
        (letter.to_owned(), styles.fold(PLAIN, |_, (_, style)| style))
    };
    let lines = text::wrap(&spans.iter().map(|span| span.0.as_str()).collect::<String>(), width.max(1));
    lines.iter().map(|line| line.graphemes(true).map(&mut styled).collect()).collect()
}

/// The width of the labels, and the lines of each row.
fn lay_out(rows: &[Row], width: usize) -> (usize, Vec<Vec<Spans>>) {
    let labels = rows.iter().map(|row| text::width(&row.label)).max().unwrap_or(0).min(width * 2 / 3);
    let lines = |row: &Row| wrap(&row.spans, if row.label.is_empty() { width } else { width - labels });
    (labels, rows.iter().map(lines).collect())
}

/// With a gap below the prompt.
pub fn height(width: usize, round: &Round) -> usize {
    lay_out(&rows(round), width).1.iter().map(Vec::len).sum::<usize>() + 1
}

pub fn draw(canvas: &mut Canvas, area: Rect, round: &Round) {
    let rows = rows(round);
    let (labels, lines) = lay_out(&rows, area.w());
    // In a low window the longest texts are cut, so that every choice keeps a line.
    let total = |most: usize| lines.iter().map(|lines| lines.len().min(most)).sum::<usize>();
    let most = (1..=area.h()).rev().find(|most| total(*most) <= area.h()).unwrap_or(1);
    let spare = area.h().saturating_sub(total(most));
    let is_roomy =
        spare > rows.len() + 1 && (rows.iter().any(|row| row.is_field) || total(most) > rows.len());
    let gap = |at: usize| if at == 0 { (spare / 4).clamp(spare.min(1), 2) } else { is_roomy.into() };
    let labelled = rows.iter().zip(&lines).filter(|(row, _)| !row.label.is_empty());
    let needs = labelled.map(|(row, lines)| match row.is_field {
        true => FIELD_WIDTH.max(text::width(&round.typed) + 1),
        false => lines.iter().map(width).max().unwrap_or(0),
    });
    let column = labels + needs.max().unwrap_or(0);
    let mut free =
        area.middle(area.w(), total(most) + (0..rows.len().saturating_sub(1)).map(gap).sum::<usize>());
    for (at, (row, lines)) in rows.iter().zip(&lines).enumerate() {
        let (own, rest) = free.cut_top(lines.len().min(most));
        free = rest.cut_top(gap(at)).1;
        let whole = own.middle(column, own.h());
        let (label, body) = whole.cut_left(labels);
        let is_active = row.is_field || row.choice.is_some_and(|choice| choice.allowed);
        canvas.right(label.row(0), &row.label, if is_active { ACCENT } else { DIM });
        for (y, line) in lines.iter().enumerate() {
            canvas.put_all(
                if row.label.is_empty() { own.row(y).middle(width(line), 1) } else { body.row(y) },
                line,
            );
        }
        if lines.len() > most {
            canvas.right(own.cut_bottom(1).1, " …", DIM);
        }
        if row.is_field {
            canvas.field(body, &round.typed, false);
        }
        let choice = row.choice.filter(|choice| choice.allowed);
        choice.into_iter().for_each(|choice| canvas.on_click(whole, Command::Move(choice.action.clone())));
    }
}
