//! Draws a room: the board, with the players and the chat beside it.

use parlor_protocol::{Request, Seat, Status, View};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board::{self, Board};
use super::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED, picked};
use super::waiting;
use crate::screen::command::Command;
use crate::screen::table::Table;
use crate::text::names::{self, Names};
use crate::text::{Words, story, t};

pub fn draw(canvas: &mut Canvas, area: Rect, table: &Table, now: i64) {
    let seats = table.room.seats.len();
    let (main, players_area, chat_area) = if area.w() >= 72 {
        let (main, side) = area.cut_right((area.w() / 3).clamp(26, 44));
        let (players, chat) = side.cut_top((2 * seats + 2).min(side.h() / 2));
        (main, players, chat)
    } else {
        let (main, strip) =
            area.cut_bottom(if area.h() >= 17 || table.chatting { seats.clamp(2, 4) + 2 } else { 0 });
        let (players, chat) = strip.cut_left(strip.w() / 2);
        (main, players, chat)
    };
    players(canvas, players_area, table);
    match &table.room.game {
        None => waiting::draw(canvas, main, table),
        Some(view) => {
            let inside = canvas.panel(
                main,
                &canvas.words.game(table.room.kind),
                table.is_my_turn() && !table.chatting,
            );
            clock(canvas, main.row(0).cut_right(2).0, table, now);
            let names = Names::of_round(canvas.words, &table.room);
            let (banner, style) = banner(canvas.words, table, &names);
            let story = if table.room.status == Status::Finished {
                ending(canvas.words, table, &names)
            } else {
                table.moves.clone()
            };
            let board = Board { view, names: &names, to_move: table.room.to_move, table: Some(table) };
            board::draw(canvas, inside, &board, (&banner, style), &story);
            if table.may_ask_for_rematch() {
                let label = format!("  r  {}  ", t!(canvas.words, "table.rematch"));
                let button =
                    canvas.centre(main.cut_bottom(1).1, &label, PICKED.remove_modifier(DIM.add_modifier));
                canvas.on_click(button, Command::Send(Request::Rematch));
            }
        }
    }
    chat(canvas, chat_area, table);
}

fn banner(words: Words, table: &Table, names: &Names) -> (String, Style) {
    let room = &table.room;
    if let Some(turn) = story::turn(words, room, table.place.is_shared()) {
        return (turn, if table.is_my_turn() { PICKED } else { PLAIN });
    }
    // Whoever sat down after the round has neither won nor lost it.
    let played =
        |you: &Seat| !table.place.is_shared() && names.of(*you) == Names::present(words, room).of(*you);
    match room.you.filter(played) {
        Some(you) if room.winners.contains(&you) => (t!(words, "outcome.you_win"), picked(GREEN)),
        Some(_) => (t!(words, "outcome.you_lose"), picked(RED)),
        None if room.winners.is_empty() => (t!(words, "outcome.nobody"), picked(GOLD)),
        None => {
            let winners = names.list(room.winners.iter().copied());
            (t!(words, "outcome.winners", names = winners, count = room.winners.len()), picked(GOLD))
        }
    }
}

fn ending(words: Words, table: &Table, names: &Names) -> Vec<String> {
    let mut lines = table.moves.clone();
    if let Some(View::Hangman(view)) = &table.room.game {
        lines.extend(story::hangman_score(words, view).into_iter().next());
    }
    lines.push(story::outcome(words, names, &table.room.winners));
    lines.extend(names::asked_for_rematch(&table.room).then(|| t!(words, "waiting.rematch")));
    lines
}

fn clock(canvas: &mut Canvas, row: Rect, table: &Table, now: i64) {
    let Some(deadline) = table.deadline.filter(|_| table.room.status == Status::Playing) else { return };
    let seconds = (deadline.saturating_sub(now).max(0) as u64).div_ceil(1000);
    let style = if seconds <= 10 { picked(RED) } else { BOLD }.remove_modifier(DIM.add_modifier);
    canvas.right(row, &format!(" {}:{:02} ", seconds / 60, seconds % 60), style);
}

fn players(canvas: &mut Canvas, area: Rect, table: &Table) {
    let words = canvas.words;
    let room = &table.room;
    let inside = canvas.panel(area, &t!(words, "column.players"), false);
    canvas.right(area.row(0).cut_right(1).0.cut_left(11).1, &format!(" {} ", t!(words, "column.wins")), DIM);
    let rows_each = (inside.h() / room.seats.len().max(1)).clamp(1, 2);
    let names = Names::present(words, room);
    for (index, holder) in room.seats.iter().enumerate().take(inside.h()) {
        let (seat, rows) = (Seat::at(index), inside.part(0, index * rows_each, inside.w(), rows_each));
        let moving = room.to_move == Some(seat);
        let rest = canvas.put(rows.row(0), if moving { "▶ " } else { "  " }, ACCENT);
        let Some(holder) = holder else {
            canvas.put(rows.row(0), &format!("○ {}", t!(words, "seat.free")), DIM);
            continue;
        };
        let away = !holder.online || holder.left;
        let marks = names::marks(words, room, seat, holder, table.place.is_local());
        let mut rest =
            canvas.right(rest, &format!(" {}", holder.wins), if holder.wins > 0 { GOLD } else { DIM });
        if let Some(mark) = marks.first().filter(|_| away && rows_each == 1) {
            rest = canvas.right(rest, &format!(" {mark}"), RED);
        }
        canvas.put(rest, &names.of(seat), if moving { ACCENT } else { BOLD });
        canvas.put(rows.row(1).cut_left(2).1, &marks.join(", "), if away { RED } else { DIM });
        if table.is_host() && room.you != Some(seat) {
            canvas.on_click(rows, Command::AskKick);
        }
    }
}

fn chat(canvas: &mut Canvas, area: Rect, table: &Table) {
    let words = canvas.words;
    let title = match (table.place.is_local(), table.place.info.chat) {
        (true, _) => "table.moves",
        (_, true) => "table.chat",
        _ => "table.news",
    };
    let inside = canvas.panel(area, &t!(words, title), table.chatting);
    let (log, input) = inside.cut_bottom(table.may_chat().into());
    let mut y = log.h();
    for remark in table.log.iter().rev().skip(table.scrolled).take(log.h()) {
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
    let field = canvas.put(input, "› ", if table.chatting { ACCENT } else { DIM });
    if table.chatting {
        canvas.field(field, &table.chat, false);
    } else {
        canvas.put(
            field,
            &if table.chat.is_empty() { t!(words, "table.chat_hint") } else { table.chat.clone() },
            DIM,
        );
    }
    canvas.on_click(area, Command::ToggleChat);
}
