//! Draws a room: the board, with the players and the chat beside it.

use parlor_protocol::{Request, Seat, Status};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board;
use super::waiting;
use crate::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED, picked};
use crate::games;
use crate::scene::{Game, Round};
use crate::screen::command::Command;
use crate::screen::room::Room;
use crate::text::names::{self, Names};
use crate::text::{news, t};

/// From this width on, the players and the chat are beside the board and not below it.
const WIDE: usize = 72;

fn has_chat(area: Rect, room: &Room) -> bool {
    area.w() >= WIDE || area.h() >= 17 || room.chatting
}

/// Shows in `row` what was last said or happened, if the room's `area` is too small for the chat.
pub fn latest_remark(canvas: &mut Canvas<Command>, area: Rect, row: Rect, room: &Room) {
    if let Some(remark) = room.log.last().filter(|_| !has_chat(area, room) && !room.place.is_local()) {
        let speaker = remark.speaker.as_ref().map(|name| format!(" {name}:")).unwrap_or_default();
        let rest = canvas.put(row, &speaker, ACCENT);
        canvas.put(rest, &format!(" {}", remark.text), PLAIN);
        canvas.on_click(row, Command::ToggleChat);
    }
}

pub fn draw(canvas: &mut Canvas<Command>, area: Rect, room: &Room, now: i64) {
    let seats = room.snapshot.seats.len();
    let (main, players_area, chat_area) = if area.w() >= WIDE {
        let (main, side) = area.cut_right((area.w() / 3).clamp(26, 44));
        let (players, chat) = side.cut_top((2 * seats + 2).min(side.h() / 2));
        (main, players, chat)
    } else {
        let (main, strip) = area.cut_bottom(if has_chat(area, room) { seats.clamp(2, 4) + 2 } else { 0 });
        let (players, chat) = strip.cut_left(strip.w() / 2);
        (main, players, chat)
    };
    players(canvas, players_area, room);
    match room.round() {
        None => waiting::draw(canvas, main, room),
        Some((game, round)) => {
            let inside = canvas.panel(
                main,
                &canvas.texts.game(room.snapshot.kind),
                room.is_my_turn() && !room.chatting,
            );
            clock(canvas, main.row(0).cut_right(2).0, room, now);
            let (banner, style) = banner(room, game, &round);
            let mut story = room.moves.clone();
            if room.snapshot.status == Status::Finished {
                story.extend(games::ending(game, &round, &room.snapshot));
                if names::asked_for_rematch(&room.snapshot) {
                    let text = format!(" {} ", t!(canvas.texts, "waiting.rematch"));
                    canvas.centre(main.cut_bottom(1).1, &text, GOLD.remove_modifier(DIM.add_modifier));
                }
            }
            let board = board::draw(canvas, inside, (game, &round), (&banner, style), &story);
            if let Some(seat) = round.you.filter(|_| room.handing_over) {
                let hand = board.cut_bottom(board.h() / 2).1;
                canvas.paragraph(
                    hand.middle(36, 3),
                    &t!(canvas.texts, "handover", name = round.names.of(seat)),
                    ACCENT,
                    true,
                );
                canvas.on_click(hand, Command::Confirm);
            }
            if room.may_ask_for_rematch() {
                let label = format!(
                    "  r  {}  ",
                    t!(
                        canvas.texts,
                        if room.snapshot.group.is_some() { "key.go_on" } else { "table.rematch" }
                    )
                );
                let button =
                    canvas.centre(main.cut_bottom(1).1, &label, PICKED.remove_modifier(DIM.add_modifier));
                canvas.on_click(button, Command::Send(Request::Rematch));
            }
        }
    }
    chat(canvas, chat_area, room);
}

fn banner(room: &Room, game: Game, round: &Round) -> (String, Style) {
    let (texts, names, snapshot) = (round.texts, &round.names, &room.snapshot);
    if snapshot.status == Status::Unknown {
        return (t!(texts, "game.unknown"), picked(RED));
    }
    if snapshot.paused {
        return (t!(texts, "group.paused"), picked(GOLD));
    }
    if let Some(turn) = games::turn(game, round, room.place.is_shared()) {
        return (turn, if room.is_my_turn() { PICKED } else { PLAIN });
    }
    // Whoever sat down after the round has neither won nor lost it.
    match snapshot.you.filter(|_| !room.place.is_shared() && !room.came_after_round) {
        _ if snapshot.winners.is_empty() && names.seats().count() > 1 => {
            (news::room_outcome(texts, snapshot), picked(GOLD))
        }
        Some(you) if snapshot.winners.contains(&you) => (t!(texts, "outcome.you_win"), picked(GREEN)),
        Some(_) => (t!(texts, "outcome.you_lose"), picked(RED)),
        None => (news::winners(texts, names, &snapshot.winners), picked(GOLD)),
    }
}

fn clock(canvas: &mut Canvas<Command>, row: Rect, room: &Room, now: i64) {
    let Some(deadline) = room.deadline.filter(|_| room.snapshot.status == Status::Playing) else { return };
    let seconds = (deadline.saturating_sub(now).max(0) as u64).div_ceil(1000);
    let style = if seconds <= 10 { picked(RED) } else { BOLD }.remove_modifier(DIM.add_modifier);
    canvas.right(row, &format!(" {}:{:02} ", seconds / 60, seconds % 60), style);
}

fn players(canvas: &mut Canvas<Command>, area: Rect, room: &Room) {
    let texts = canvas.texts;
    let snapshot = &room.snapshot;
    let inside = canvas.panel(area, &t!(texts, "column.players"), false);
    canvas.right(area.row(0).cut_right(1).0.cut_left(11).1, &format!(" {} ", t!(texts, "column.wins")), DIM);
    let rows_each = (inside.h() / snapshot.seats.len().max(1)).clamp(1, 2);
    let names = Names::present(texts, snapshot);
    for (index, holder) in snapshot.seats.iter().enumerate().take(inside.h()) {
        let (seat, rows) = (Seat::at(index), inside.part(0, index * rows_each, inside.w(), rows_each));
        let moving = snapshot.to_move == Some(seat);
        let rest = canvas.put(rows.row(0), if moving { "▶ " } else { "  " }, ACCENT);
        let Some(holder) = holder else {
            canvas.put(rows.row(0), &format!("○ {}", t!(texts, "seat.free")), DIM);
            continue;
        };
        let away = !holder.online || holder.left;
        let marks = names::marks(texts, snapshot, seat, holder, room.place.is_local());
        let mut rest =
            canvas.right(rest, &format!(" {}", holder.wins), if holder.wins > 0 { GOLD } else { DIM });
        if let Some(mark) = marks.first().filter(|_| away && rows_each == 1) {
            rest = canvas.right(rest, &format!(" {mark}"), RED);
        }
        canvas.put(rest, &names.of(seat), if moving { ACCENT } else { BOLD });
        canvas.put(rows.row(1).cut_left(2).1, &marks.join(", "), if away { RED } else { DIM });
        if room.is_host() && snapshot.you != Some(seat) {
            canvas.on_click(rows, Command::AskKick);
        }
    }
}

fn chat(canvas: &mut Canvas<Command>, area: Rect, room: &Room) {
    let texts = canvas.texts;
    let title = match (room.place.is_local(), room.place.info.chat) {
        (true, _) => "table.moves",
        (_, true) => "table.chat",
        _ => "table.news",
    };
    let inside = canvas.panel(area, &t!(texts, title), room.chatting);
    let (log, input) = inside.cut_bottom(room.may_chat().into());
    let mut y = log.h();
    for remark in room.log.iter().rev().skip(room.scrolled).take(log.h()) {
        let prefix = remark.speaker.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        for (index, line) in
            canvas.wrap(&format!("{prefix}{}", remark.text), log.w()).iter().enumerate().rev().take(y)
        {
            y -= 1;
            canvas.put(log.row(y), line, if prefix.is_empty() { DIM } else { PLAIN });
            if index == 0 {
                canvas.tint(log.row(y).cut_left(canvas.width(&prefix)).0, ACCENT);
            }
        }
    }
    let field = canvas.put(input, "› ", if room.chatting { ACCENT } else { DIM });
    if room.chatting {
        canvas.field(field, &room.chat, false);
    } else {
        canvas.put(
            field,
            &if room.chat.is_empty() { t!(texts, "table.chat_hint") } else { room.chat.clone() },
            DIM,
        );
    }
    if !room.chatting {
        canvas.on_click(area, Command::ToggleChat);
    }
}
