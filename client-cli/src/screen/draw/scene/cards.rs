//! Draws cards: those that lie before the seats, and a hand.

use parlor_games::scene::{Card, Choice, Place};
use ratatui::layout::Rect;

use super::style;
use crate::scene::Round;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::text;

const CARD_WIDTH: usize = 7;
/// The narrowest card that still shows a rank of two digits.
const NARROW_CARD: usize = 4;

/// A low card shows as many symbols as its rank. One that cannot be played is dim and has no corners.
fn card(canvas: &mut Canvas, area: Rect, card: &Card, dimmed: bool) {
    let (symbol, style) = (card.suit.to_string(), if dimmed { DIM } else { style(card.tone) });
    if area.h() < 5 {
        let (left, right) = if dimmed { ("", "") } else { ("[", "]") };
        canvas.centre(area, &format!("{left}{symbol}{}{right}", card.rank), style);
        return;
    }
    let face = canvas.frame(area, style);
    if dimmed {
        for (x, y) in [0, area.w().saturating_sub(1)].into_iter().flat_map(|x| [(x, 0), (x, 4)]) {
            canvas.put(area.part(x, y, 1, 1), " ", DIM);
        }
    }
    canvas.put(face.row(0), &card.rank.to_string(), style);
    let symbols = if (1..=4).contains(&card.rank) && face.w() >= 4 { card.rank as usize } else { 1 };
    canvas.centre(face.row(1), &symbol.repeat(symbols), style);
    canvas.right(face.row(2), &card.rank.to_string(), style);
}

fn empty_place(canvas: &mut Canvas, area: Rect, awaited: bool) {
    let style = if awaited { ACCENT } else { DIM };
    if area.h() >= 5 {
        canvas.put(area.row(0), "╭     ╮", style);
        canvas.put(area.row(4), "╰     ╯", style);
    }
    canvas.centre(area, if awaited { "?" } else { " " }, style);
}

pub fn places(canvas: &mut Canvas, area: Rect, places: &[Place], round: &Round) {
    let width = (area.w() / places.len().max(1)).min(17);
    // Without a gap between them, the players' figures would read as one.
    let worded = places.iter().all(|place| text::width(&round.say(&place.score.1)) < width);
    for (slot, place) in area.slots(places.len(), width).zip(places) {
        let &Place { seat, card: ref played, wins, score: (figure, ref words, tone), .. } = place;
        let (name, rest) = slot.cut_top(1);
        let (place, score) = rest.cut_bottom(1);
        let (name, place) = (name.middle(width.saturating_sub(1), 1), place.middle(CARD_WIDTH, place.h()));
        let is_awaited = round.waiting_for.contains(&seat);
        match wins {
            true => canvas.centre(name, &format!(" ★ {} ", round.names.of(seat)), picked(GOLD)),
            false => canvas.centre(name, &round.names.of(seat), if is_awaited { ACCENT } else { BOLD }),
        };
        match played {
            Some(played) => card(canvas, place, played, false),
            None => empty_place(canvas, place, is_awaited),
        }
        canvas.centre(score, &if worded { round.say(words) } else { figure.to_string() }, style(tone));
    }
}

/// The picked card stands a row higher, and each playable one has its key below it.
pub fn hand(canvas: &mut Canvas, area: Rect, cards: &[(Card, Choice)], round: &Round) {
    let (pitch, is_tall) = ((area.w() / cards.len().max(4)).min(CARD_WIDTH + 2), area.h() > 5);
    if pitch < NARROW_CARD + usize::from(!is_tall) {
        return small_hand(canvas, area.cut_bottom(2).1, cards, round);
    }
    let width = pitch.min(CARD_WIDTH);
    for (slot, (held, choice)) in area.slots(cards.len(), pitch).zip(cards) {
        let (column, is_picked) = (slot.middle(width, area.h()), round.has_picked(choice));
        let (place, key) = column.cut_bottom(1);
        let place = place.part(0, usize::from(is_tall && !is_picked), width, 5);
        card(canvas, place, held, !choice.allowed && round.picked.is_some());
        if choice.allowed {
            canvas.centre(key, &format!(" {} ", choice.name), if is_picked { PICKED } else { PLAIN });
        }
        canvas.on_click(column, Command::Move(choice.action.clone()));
    }
}

/// Two rows of bare cards, for a hand that is too long for its window.
fn small_hand(canvas: &mut Canvas, area: Rect, cards: &[(Card, Choice)], round: &Round) {
    let columns = cards.len().div_ceil(2);
    let places = (0..2).flat_map(|y| area.row(y).slots(columns, NARROW_CARD));
    for (place, (held, choice)) in places.zip(cards) {
        let style = if round.picked.is_none() || choice.allowed { style(held.tone) } else { DIM };
        let style = if round.has_picked(choice) { picked(style) } else { style };
        canvas.put(place, &format!("{}{}", held.suit, held.rank), style);
        canvas.on_click(place, Command::Move(choice.action.clone()));
    }
}
