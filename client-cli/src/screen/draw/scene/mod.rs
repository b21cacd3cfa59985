//! Lays a scene's parts out from top to bottom, and draws the simple ones.

mod cards;
mod grid;
mod letters;
pub mod question;

use parlor_games::scene::{Button, Part, Text, Tone};
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::scene::Round;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED};
use crate::screen::command::Command;
use crate::text;

/// The rows that a game gets in a window of 80×24. It must make do with fewer too.
pub const FULL_HEIGHT: usize = 15;
const STACK: usize = 5;

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Strong => BOLD,
        Tone::Faint => DIM,
        Tone::Good => GREEN,
        Tone::Bad => RED,
        Tone::Gold => GOLD,
    }
}

/// All parts are drawn in the largest of three sizes in which they fit.
pub fn draw(canvas: &mut Canvas, area: Rect, round: &Round) {
    if round.is_question() {
        return question::draw(canvas, area, round);
    }
    let parts = &round.scene.parts;
    let sizes: Vec<_> = parts.iter().map(|part| sizes(area.w(), part, round)).collect();
    let total = |size: usize| sizes.iter().map(|rows| rows[size]).sum::<usize>();
    let size = (usize::from(area.h() < FULL_HEIGHT)..2).find(|&size| total(size) <= area.h()).unwrap_or(2);
    let mut spare = area.h().saturating_sub(total(size));
    // A line belongs to what is above it, and is the last to be set apart.
    let is_roomy = spare + 1 >= parts.len();
    let mut gaps = vec![0; parts.len()];
    for (gap, part) in gaps.iter_mut().zip(parts).skip(1) {
        *gap = usize::from(spare > 0 && (is_roomy || !matches!(part, Part::Line { .. })));
        spare -= *gap;
    }
    let buttons =
        parts.iter().flat_map(|part| if let Part::Buttons { buttons } = part { &buttons[..] } else { &[] });
    let taken = buttons.filter(|button| round.has_picked(&button.choice)).map(|button| button.takes).sum();
    // From the bottom, so that a window that is too low for any size keeps the controls.
    let mut free = area.cut_bottom(spare / 2).0;
    for (index, part) in parts.iter().enumerate().rev() {
        let (above, own) = free.cut_bottom(sizes[index][size]);
        draw_part(canvas, own, part, round, taken);
        free = above.cut_bottom(gaps[index]).0;
    }
    if let Some(secret) =
        round.revealed.as_ref().filter(|_| !matches!(parts.last(), Some(Part::TextBox { .. })))
    {
        canvas.centre(area.cut_bottom(1).1, secret, ACCENT);
    }
}

fn sizes(width: usize, part: &Part, round: &Round) -> [usize; 3] {
    match part {
        Part::Line { spans } => {
            [text::wrap(&spans.iter().map(|span| round.say(&span.0)).collect::<String>(), width).len(); 3]
        }
        Part::Console { .. } => [0; 3],
        Part::Aside { .. } => [1, 1, 0],
        Part::Letters { letters } => [letters::rows(letters, width).len(); 3],
        Part::Grid(grid) => grid::sizes(grid, width),
        Part::Tokens { .. } => [STACK + 1, STACK + 1, STACK],
        Part::Counter { picture, .. } => [picture.len().max(1), 1, 1],
        Part::Places { .. } => [7, 3, 3],
        Part::Hand { .. } => [7, 2, 2],
        Part::Buttons { .. } => [3, 1, 1],
        Part::Keys { .. } => [letters::KEY_ROWS, letters::KEY_ROWS, 1],
        Part::TextBox { hint: usual, .. } => hint(usual, round)
            .map_or([1; 3], |hint| [2, 1, 1].map(|rest| text::wrap(&hint, width).len() + rest)),
    }
}

fn hint(hint: &Option<Text>, round: &Round) -> Option<String> {
    hint.as_ref().map(|hint| round.say(round.echo().as_ref().unwrap_or(hint)))
}

fn draw_part(canvas: &mut Canvas, area: Rect, part: &Part, round: &Round, taken: u8) {
    match part {
        Part::Line { spans } if spans.len() == 1 => {
            _ = canvas.paragraph(area, &round.say(&spans[0].0), style(spans[0].1), true)
        }
        Part::Line { spans } | Part::Aside { spans } => line(canvas, area, spans, round),
        // A scene with a console has a layout of its own.
        Part::Console { .. } => {}
        Part::Letters { letters } => letters::word(canvas, area, letters),
        Part::Grid(grid) => grid::draw(canvas, area, grid, round),
        &Part::Tokens { count, .. } => stacks(canvas, area, count.into(), taken.into()),
        Part::Counter { label, count, of, picture, tone, note } => {
            let (label, label_style) =
                (round.say(label), if count.saturating_add(2) >= *of { RED } else { BOLD });
            if area.h() < picture.len().max(2) {
                canvas.centre(area.row(0), &label, label_style);
                return;
            }
            let (left, side) = area.middle(40, area.h()).cut_left(16);
            canvas.lines(left, picture, style(*tone), false);
            canvas.put(side.row(1), &label, label_style);
            let rest = canvas.put(side.row(2), &"● ".repeat((*count).into()), RED);
            canvas.put(rest, &"· ".repeat(of.saturating_sub(*count).into()), DIM);
            note.iter()
                .for_each(|note| _ = canvas.paragraph(side.cut_top(3).1, &round.say(note), DIM, false));
        }
        Part::Places { places } => cards::places(canvas, area, places, round),
        Part::Hand { cards } => cards::hand(canvas, area, cards, round),
        Part::Buttons { buttons } => row_of_buttons(canvas, area, buttons, round),
        Part::Keys { buttons } => letters::keyboard(canvas, area, buttons, round),
        Part::TextBox { label, secret, hint: usual, .. } => {
            let (above, input) = area.cut_bottom(1);
            hint(usual, round).iter().for_each(|hint| _ = canvas.paragraph(above, hint, DIM, true));
            let label = format!("{} › ", round.say(label));
            let field =
                canvas.put(input.middle(39, 1), &label, if round.is_your_turn() { ACCENT } else { DIM });
            canvas.field(field, &round.typed, *secret && round.revealed.is_none());
        }
    }
}

fn line(canvas: &mut Canvas, row: Rect, spans: &[(Text, Tone)], round: &Round) {
    let spans: Vec<_> = spans.iter().map(|(text, tone)| (round.say(text), style(*tone))).collect();
    canvas.put_all(row.middle(spans.iter().map(|span| text::width(&span.0)).sum(), 1), &spans);
}

fn row_of_buttons(canvas: &mut Canvas, area: Rect, buttons: &[Button], round: &Round) {
    let width = (area.w() / buttons.len().max(1)).clamp(1, 14);
    for (slot, Button { label, tone, choice, .. }) in area.slots(buttons.len(), width).zip(buttons) {
        let (button, is_picked) = (slot.part(0, 0, width - 1, 3), round.has_picked(choice));
        let face =
            if area.h() > 1 { canvas.frame(button, if is_picked { ACCENT } else { DIM }) } else { button };
        let label = Some(round.say(label)).filter(|text| text::width(text) <= face.w());
        let style = if choice.allowed { style(*tone) } else { DIM };
        canvas.centre(face, label.as_ref().unwrap_or(&choice.name), style);
        if is_picked {
            canvas.tint(face, PICKED);
        }
        canvas.on_click(button, Command::Move(choice.action.clone()));
    }
}

/// The last `picked` tokens are those that the player is about to take.
fn stacks(canvas: &mut Canvas, area: Rect, tokens: usize, picked: usize) {
    let (token, lifted) =
        if area.w() < 48 { ("(≡)", "(▒)") } else { ("(≡≡≡≡)", "(▒▒▒▒)") };
    let pitch = text::width(token) + 2;
    let (area, ground) = area.cut_bottom(usize::from(area.h() > STACK));
    let area = area.middle(tokens.div_ceil(STACK) * pitch, area.h());
    canvas.centre(ground, &"─".repeat((6 * pitch).min(ground.w())), DIM);
    for index in 0..tokens {
        let Some(y) = area.h().checked_sub(index % STACK + 1) else { continue };
        let taken = index + picked >= tokens;
        let place = area.part(index / STACK * pitch + 1, y, pitch, 1);
        canvas.put(place, if taken { lifted } else { token }, if taken { ACCENT } else { GOLD });
    }
}
