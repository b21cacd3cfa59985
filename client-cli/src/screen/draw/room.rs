//! Draws a room: the board, with the players and the chat beside it.

use parlor_protocol::{Request, Seat, Status};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{board, question, script, waiting};
use crate::clock::face;
use crate::scene::Round;
use crate::screen::app::App;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED, picked};
use crate::screen::command::Command;
use crate::screen::dialog::Dialog;
use crate::screen::room::RoomView;
use crate::session::{Room, Session};
use crate::text::names::{self, Names};
use crate::text::{self, news, t};

/// With less time than this, a clock is red.
const HURRY_MS: u64 = 10_000;

/// If `area` is too small for the chat, what was last said or happened is shown in the row `below`.
pub fn draw(canvas: &mut Canvas, area: Rect, below: Rect, app: &App) -> Option<()> {
    let (session, room, view) = (app.session()?, app.room()?, &app.view);
    if let Some(round) = app.round().filter(Round::is_question) {
        question::at_table(canvas, area, session, room, &round);
        clock(canvas, area.row(0).cut_right(2).0, view.deadline.filter(|_| room.is_playing()), app.now);
        return Some(());
    }
    let (seats, (main, side)) = (room.snapshot.seats.len(), board::with_side(area));
    // A script has the whole width if it is played alone, or if its board needs that.
    let is_wide =
        |round: Round| seats == 1 || round.grid().is_some_and(|it| script::board_size(it).0 + 4 > main.w());
    let is_alone =
        room.is_script() && !view.chatting && app.round().is_some_and(|it| side.is_empty() || is_wide(it));
    let has_chat = !is_alone && (!side.is_empty() || area.h() >= 17 || view.chatting);
    let (main, (players_area, chat_area)) = if is_alone {
        (area, Default::default())
    } else if room.is_script() && room.venue.is_local() && !side.is_empty() {
        (main, side.cut_bottom(0))
    } else if !side.is_empty() {
        let one_row_each = (seats + 2).min(side.h().saturating_sub(4));
        (main, side.cut_top((2 * seats + 2).min(side.h() / 2).max(one_row_each)))
    } else {
        let (main, strip) = area.cut_bottom(if has_chat { seats.clamp(2, 4) + 2 } else { 0 });
        (main, strip.cut_left(strip.w() / 2))
    };
    players(canvas, players_area, room);
    match app.round() {
        None => waiting::draw(canvas, main, room, &session.place, !view.chatting),
        Some(round) => {
            game(canvas, main, room, view, &round);
            clock(canvas, main.row(0).cut_right(2).0, view.deadline.filter(|_| room.is_playing()), app.now);
            clocks(canvas, main.row(0).cut_right(2).0.cut_left(2).1, room, &round, app.now - view.since);
            let edge = main.cut_bottom(1).1;
            next_step(canvas, edge.middle(edge.w() - 2, 1), session, room);
        }
    }
    chat(canvas, chat_area, session, view);
    let (speaker, text) = view.log.last().filter(|_| !has_chat && !room.venue.is_local())?;
    let speaker = speaker.as_ref().map(|name| format!(" {name}:")).unwrap_or_default();
    canvas.put_all(below, &[(speaker, ACCENT), (format!(" {text}"), PLAIN)]);
    canvas.on_click(below, Command::ToggleChat);
    Some(())
}

fn game(canvas: &mut Canvas, area: Rect, room: &Room, view: &RoomView, round: &Round) {
    let inside = canvas.panel(area, &room.title(), room.is_my_turn() && !view.chatting);
    let ((banner, style), mut story) = (banner(room, view, round), view.moves.clone());
    if room.snapshot.status == Status::Finished {
        // A chessboard has its list of moves.
        story.retain(|_| !round.is_chess());
        story.extend(round.ending(&news::record(&room.snapshot)));
    }
    if room.is_script() && !room.handing_over {
        // The banner has the last of it already, unless that is the player's own fate.
        story.retain(|sentence| {
            *sentence != banner && (!banner.is_empty() || *sentence != news::room_outcome(&room.snapshot))
        });
        return script::draw(canvas, inside, round, &view.script, (&banner, style), &story);
    }
    let board = if room.is_script() {
        inside.cut_top(inside.h() / 2).0
    } else {
        board::draw(canvas, inside, round, (&banner, style), &story)
    };
    if let Some(seat) = round.you.filter(|_| room.handing_over) {
        let hand = board.cut_bottom(board.h() / 2).1;
        canvas.paragraph(hand.middle(36, 3), &t!("handover", name = round.names.of(seat)), ACCENT, true);
        canvas.on_click(hand, Command::Confirm);
    }
}

/// On the lower edge of the board: a rematch, or an offer.
fn next_step(canvas: &mut Canvas, row: Rect, session: &Session, room: &Room) -> Option<()> {
    let offers = || Dialog::offers(room).map(Command::Open);
    let (label, style, command) = match (room.open_offer(), room.snapshot.offer) {
        _ if session.may_ask_for_rematch() => {
            let label = t!(if session.group().is_some() { "key.go_on" } else { "table.rematch" });
            (format!(" r  {label} "), PICKED, Some(Command::Send(Request::Rematch)))
        }
        _ if names::asked_for_rematch(&room.snapshot) && !room.is_playing() => {
            (t!("waiting.rematch"), GOLD, None)
        }
        (Some(offer), _) => (format!("^O  {}", room.tell_offer(offer)), picked(GOLD), offers()),
        (_, Some(offer)) => (room.tell_offer(offer), GOLD, offers()),
        _ => (format!("^O {}", t!("key.offers")), DIM, Some(offers()?)),
    };
    let button = canvas.centre(row, &format!(" {label} "), style);
    canvas.on_click(button, command?);
    Some(())
}

fn banner(room: &Room, view: &RoomView, round: &Round) -> (String, Style) {
    let (names, snapshot) = (&round.names, &room.snapshot);
    // Whoever sat down after the round has neither won nor lost it.
    let you = snapshot.you.filter(|_| !room.venue.is_shared() && !view.came_after_round);
    match (round.turn(room.venue.is_shared()), you) {
        _ if snapshot.status == Status::Unknown => (t!("game.unknown"), picked(RED)),
        _ if snapshot.paused => (t!("group.paused"), picked(GOLD)),
        _ if let Some(failure) = round.headline() => (failure, picked(RED)),
        // A program for one asks nobody else, and need not be won.
        _ if room.is_script() && names.seats().count() == 1 && snapshot.winners.is_empty() => {
            (String::new(), PLAIN)
        }
        (None, _) if room.is_playing() => ("…".into(), DIM),
        (Some(turn), _) => (turn, if room.is_my_turn() { PICKED } else { PLAIN }),
        _ if snapshot.winners.is_empty() && names.seats().count() > 1 => {
            (news::room_outcome(snapshot), picked(GOLD))
        }
        (_, Some(you)) if snapshot.winners.contains(&you) => (t!("outcome.you_win"), picked(GREEN)),
        (_, Some(_)) => (t!("outcome.you_lose"), picked(RED)),
        (_, None) => (news::winners(names, &snapshot.winners), picked(GOLD)),
    }
}

pub fn clock(canvas: &mut Canvas, row: Rect, deadline: Option<i64>, now: i64) {
    let Some(deadline) = deadline else { return };
    let left = deadline.saturating_sub(now).max(0) as u64;
    canvas.right(row, &format!(" {} ", face(left)), if left <= HURRY_MS { picked(RED) } else { BOLD });
}

/// Both seats' times for the round. The names give way in a narrow window.
fn clocks(canvas: &mut Canvas, row: Rect, room: &Room, round: &Round, waited: i64) {
    let (mut rest, longest) =
        (row, (row.w().saturating_sub(text::width(&room.title()) + 2) / 2).saturating_sub(8));
    for (seat, left, runs) in room.clocks(waited.max(0) as u64).into_iter().rev() {
        let style = if left <= HURRY_MS {
            RED
        } else if runs {
            ACCENT
        } else {
            BOLD
        };
        let name = round.names.of(seat);
        let label;
        rest = canvas.right(rest, &format!(" {} ", face(left)), if runs { picked(style) } else { style });
        (rest, label) = rest.cut_right(text::width(&name).min(longest.max(2)) + 1);
        canvas.put(label, &format!(" {name}"), PLAIN);
    }
}

fn players(canvas: &mut Canvas, area: Rect, room: &Room) {
    let snapshot = &room.snapshot;
    let inside = canvas.panel(area, &t!("column.players"), false);
    canvas.right(area.row(0).cut_right(1).0.cut_left(11).1, &format!(" {} ", t!("column.wins")), DIM);
    let rows_each = (inside.h() / snapshot.seats.len().max(1)).clamp(1, 2);
    let names = Names::present(snapshot);
    for (index, holder) in snapshot.seats.iter().enumerate().take(inside.h()) {
        let (seat, rows) = (Seat::at(index), inside.part(0, index * rows_each, inside.w(), rows_each));
        let moving = snapshot.waiting_for.contains(&seat);
        let rest = canvas.put(rows.row(0), if moving { "▶ " } else { "  " }, ACCENT);
        let Some(holder) = holder else {
            canvas.put(rows.row(0), &format!("○ {}", t!("seat.free")), DIM);
            continue;
        };
        let away = !holder.online || holder.left;
        let marks = names::marks(snapshot, seat, holder, room.venue.is_local());
        let mut rest =
            canvas.right(rest, &format!(" {}", holder.wins), if holder.wins > 0 { GOLD } else { DIM });
        if let Some(mark) = marks.first().filter(|_| away && rows_each == 1) {
            rest = canvas.right(rest, &format!(" {mark}"), RED);
        }
        canvas.put(rest, &names.of(seat), if moving { ACCENT } else { BOLD });
        canvas.put(rows.row(1).cut_left(2).1, &marks.join(", "), if away { RED } else { DIM });
        if room.is_host() && snapshot.you != Some(seat) {
            canvas.on_click(rows, Command::Open(Dialog::kick(room)));
        }
    }
}

fn chat(canvas: &mut Canvas, area: Rect, session: &Session, view: &RoomView) {
    let title = match (session.place.venue.is_local(), session.has_chat()) {
        (true, _) => "replay.moves",
        (_, true) => "table.chat",
        _ => "table.news",
    };
    let inside = canvas.panel(area, &t!(title), view.chatting);
    let (log, input) = inside.cut_bottom(session.may_chat().into());
    let mut y = log.h();
    for (speaker, text) in view.log.iter().rev().skip(view.scrolled).take(log.h()) {
        let prefix = speaker.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        for (index, line) in text::wrap(&format!("{prefix}{text}"), log.w()).iter().enumerate().rev().take(y)
        {
            y -= 1;
            canvas.put(log.row(y), line, if prefix.is_empty() { DIM } else { PLAIN });
            if index == 0 {
                canvas.tint(log.row(y).cut_left(text::width(&prefix)).0, ACCENT);
            }
        }
    }
    let field = canvas.put(input, "› ", if view.chatting { ACCENT } else { DIM });
    if view.chatting {
        canvas.field(field, &view.chat, false);
    } else {
        canvas.put(field, &if view.chat.is_empty() { t!("table.chat_hint") } else { view.chat.clone() }, DIM);
        canvas.on_click(area, Command::ToggleChat);
    }
}
