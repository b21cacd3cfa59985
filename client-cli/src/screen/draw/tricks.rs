//! Draws the trick, each player's penalties and the hand.

use parlor_protocol::Action;
use parlor_protocol::tricks::{self, Card, Suit};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board::{Board, FULL_HEIGHT};
use super::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED, picked};
use crate::screen::command::Command;
use crate::text::t;

const CARD_WIDTH: usize = 7;

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board, view: &tricks::View) {
    let card_height = if area.h() >= FULL_HEIGHT { 5 } else { 1 };
    let (top, rest) = area.cut_top(card_height + 2);
    trick(canvas, top, board, view);
    let (between, bottom) = rest.cut_bottom(card_height + if card_height > 1 { 2 } else { 1 });
    if let Some(last) = view.tricks.last().filter(|_| !view.trick.is_empty()) {
        last_trick(canvas, between.row(0), board, last);
    }
    match board.table {
        Some(table) if table.curtain => {
            let name = board.to_move.map(|seat| board.names.of(seat)).unwrap_or_default();
            let text = t!(canvas.words, "curtain", name = name);
            canvas.paragraph(bottom.middle(36, 3), &text, ACCENT, true);
            canvas.on_click(bottom, Command::Confirm);
        }
        Some(table) if !table.shows_hand() => {}
        _ => hand(canvas, bottom, board, view, card_height),
    }
}

fn look(card: Card) -> (String, Style) {
    let (symbol, style) = match card.suit {
        Suit::Clubs => ('♣', GREEN),
        Suit::Hearts => ('♥', RED),
        Suit::Diamonds => ('♦', GOLD),
    };
    (symbol.to_string(), style)
}

/// A card shows as many symbols as its rank. One that cannot be played is dim and has no corners.
fn card(canvas: &mut Canvas, area: Rect, card: Card, dimmed: bool) {
    let (symbol, style) = look(card);
    let style = if dimmed { DIM } else { style };
    if area.h() < 5 {
        canvas.centre(
            area,
            &if dimmed { format!("{symbol}{}", card.rank) } else { format!("[{symbol}{}]", card.rank) },
            style,
        );
        return;
    }
    let face = canvas.frame(area, style);
    if dimmed {
        for (x, y) in [(0, 0), (CARD_WIDTH - 1, 0), (0, 4), (CARD_WIDTH - 1, 4)] {
            canvas.put(area.part(x, y, 1, 1), " ", DIM);
        }
    }
    canvas.put(face.row(0), &card.rank.to_string(), style);
    canvas.centre(face.row(1), &symbol.repeat(card.rank.clamp(1, 4) as usize), style);
    canvas.right(face.row(2), &card.rank.to_string(), style);
}

fn empty_place(canvas: &mut Canvas, area: Rect, awaited: bool) {
    let style = if awaited { ACCENT } else { DIM };
    if area.h() >= 5 {
        let (top, bottom) =
            if canvas.words.ascii { (".     .", "'     '") } else { ("╭     ╮", "╰     ╯") };
        canvas.put(area.row(0), top, style);
        canvas.put(area.row(4), bottom, style);
    }
    canvas.centre(area, if awaited { "?" } else { " " }, style);
}

/// A finished trick stays until the next one is led.
fn trick(canvas: &mut Canvas, area: Rect, board: &Board, view: &tricks::View) {
    let finished = view.tricks.last().filter(|_| view.trick.is_empty());
    let plays = finished.map_or(&view.trick, |trick| &trick.cards);
    let seats = view.penalties.len().clamp(1, 4);
    let width = (area.w() / seats).min(17);
    let area = area.middle(width * seats, area.h());
    for (seat, penalties) in (1..=4).map(parlor_protocol::Seat).zip(&view.penalties) {
        let column = area.part(seat.index() * width, 0, width, area.h());
        let (name, rest) = column.cut_top(1);
        let (place, score) = rest.cut_bottom(1);
        let (name, place) = (name.middle(width.saturating_sub(1), 1), place.middle(CARD_WIDTH, place.h()));
        match finished.filter(|trick| trick.taker == seat) {
            Some(_) => canvas.centre(name, &format!(" ★ {} ", board.names.of(seat)), picked(GOLD)),
            None => canvas.centre(
                name,
                &board.names.of(seat),
                if board.to_move == Some(seat) { ACCENT } else { BOLD },
            ),
        };
        match plays.iter().find(|play| play.seat == seat) {
            Some(play) => card(canvas, place, play.card, false),
            None => empty_place(canvas, place, board.to_move == Some(seat)),
        }
        let text = t!(canvas.words, "tricks.penalty", count = penalties);
        canvas.centre(score, &text, if *penalties > 0 { RED } else { DIM });
    }
}

fn last_trick(canvas: &mut Canvas, row: Rect, board: &Board, trick: &tricks::Trick) {
    let mut parts = vec![(t!(canvas.words, "tricks.last"), DIM)];
    for play in trick.cards.iter().take(4) {
        let (symbol, style) = look(play.card);
        parts.push((format!(" {symbol}{}", play.card.rank), style));
    }
    parts.push((format!(" → {}", board.names.of(trick.taker)), DIM));
    let mut rest = row.middle(parts.iter().map(|(text, _)| canvas.width(text)).sum(), 1);
    for (text, style) in parts {
        rest = canvas.put(rest, &text, style);
    }
}

/// The picked card stands a row higher, and each playable one has its key below it.
fn hand(canvas: &mut Canvas, area: Rect, board: &Board, view: &tricks::View, card_height: usize) {
    let pitch = (area.w() / 4).min(CARD_WIDTH + 2);
    let area = area.middle(pitch * view.hand.len().min(4), area.h());
    for (index, held) in view.hand.iter().take(4).enumerate() {
        let action = Action::Play { card: *held };
        let is_picked = board.picked().as_ref() == Some(&action);
        let playable = view.playable.contains(held);
        let column = area.part(index * pitch, 0, pitch, area.h()).middle(CARD_WIDTH, area.h());
        let (place, key) = column.cut_bottom(1);
        let lowered = usize::from(card_height > 1 && !is_picked);
        card(
            canvas,
            place.part(0, lowered, CARD_WIDTH, card_height),
            *held,
            !playable && !view.playable.is_empty(),
        );
        if playable {
            canvas.centre(key, &format!(" {} ", index + 1), if is_picked { PICKED } else { PLAIN });
        }
        canvas.on_click(column, Command::Move(action));
    }
}
