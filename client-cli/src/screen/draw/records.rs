//! Draws the leaderboard, the list of past rounds and a replay.

use jiff::Timestamp;

use ratatui::layout::Rect;

use super::board;
use super::room::WIDE;
use crate::screen::canvas::{self, ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts, picked};

use crate::scene::Round;
use crate::screen::command::Command;
use crate::screen::records::{Records, Replay};
use crate::text::names::Names;
use crate::text::{self, news, ranks, t};

pub fn list(canvas: &mut Canvas, area: Rect, list: &Records, now: i64) {
    let (title, empty) = if list.is_leaderboard {
        ("menu.leaderboard", "empty.leaderboard")
    } else {
        ("menu.results", "empty.results")
    };
    let inside = canvas.panel(area, &t!(title), true);
    let tab = |&kind: &Option<_>| {
        (
            kind.map_or_else(|| t!("records.all"), text::game),
            kind == list.kind,
            Command::Records(list.tab(kind)),
        )
    };
    canvas.tabs(inside.row(0), list.tabs.iter().map(tab).collect());
    let counted = if list.is_leaderboard { t!("leaderboard.counted") } else { String::new() };
    let note_rows = canvas.wrap(&counted, inside.w()).len().min(inside.h() / 4).min(counted.len());
    let (rows, note) = inside.cut_top(2).1.cut_bottom(note_rows);
    canvas.paragraph(note, &counted, DIM, true);
    match (&list.standings[..], &list.rounds[..]) {
        ([], []) => {
            _ = canvas.paragraph(rows, &t!(if list.complete { empty } else { "screen.loading" }), DIM, true)
        }
        ([], _) => past_rounds(canvas, rows, list, now),
        _ => leaderboard(canvas, rows.middle(62, rows.h()), list),
    }
}

fn leaderboard(canvas: &mut Canvas, list: Rect, board: &Records) {
    let rows = &board.standings;
    let cells = ranks::leaderboard(rows);
    let figures = if list.w() >= 50 { cells[0].len() - 2 } else { 1 };
    let mut line = |row: Rect, cells: &[String], style| {
        let (rank, rest) = row.cut_left(5);
        let (name, rest) = rest.cut_right(10 * figures);
        canvas.tint(row, style);
        canvas.put(rank, &cells[0], style);
        canvas.put(name, &cells[1], style);
        for (index, cell) in cells[2..].iter().enumerate() {
            canvas.right(rest.part(10 * index, 0, 10, 1), cell, style);
        }
    };
    line(list.row(0), &cells[0], DIM);
    for (index, row) in canvas::visible(list.cut_top(1).1, rows.len(), board.cursor) {
        let style = if rows[index].wins > 0 && ranks::rank(rows, &rows[index]) <= 3 { GOLD } else { PLAIN };
        line(row, &cells[index + 1], if index == board.cursor { picked(style) } else { style });
    }
}

fn past_rounds(canvas: &mut Canvas, rows: Rect, list: &Records, now: i64) {
    for (index, row) in canvas::visible(rows, list.rounds.len(), list.cursor) {
        let round = &list.rounds[index];
        let (game, rest) =
            row.cut_left(canvas.widest(list.rounds.iter().map(|round| text::game(round.kind))).max(11) + 2);
        canvas.put(game, &text::game(round.kind), BOLD);
        let rest = if row.w() > 50 {
            canvas.right(rest, &format!(" {}", age(&round.ended_at, now)), DIM)
        } else {
            rest
        };
        let names = Names::recorded(&round.names, &round.bots);
        let rest = match round.uncounted[..] {
            [] => rest,
            _ => canvas.right(rest, &format!(" {}", t!("records.uncounted")), GOLD),
        };
        let whole =
            Some(news::outcome(&names, &round.winners, &[])).filter(|text| canvas.width(text) <= rest.w());
        canvas.put(rest, &whole.unwrap_or_else(|| news::winners(&names, &round.winners)), PLAIN);
        canvas.on_click(row, Command::replay(round));
        if index == list.cursor {
            canvas.tint(row, PICKED.remove_modifier(DIM.add_modifier));
        }
    }
}

/// "5 minutes ago", which needs no time zone.
fn age(ended_at: &str, now: i64) -> String {
    let Ok(ended) = ended_at.parse::<Timestamp>() else { return String::new() };
    match (now - ended.as_millisecond()) / 60_000 {
        ..1 => t!("age.now"),
        minutes @ 1..60 => t!("age.minutes", count = minutes),
        minutes @ 60..1440 => t!("age.hours", count = minutes / 60),
        minutes => t!("age.days", count = minutes / 1440),
    }
}

pub fn replay(canvas: &mut Canvas, area: Rect, replay: &Replay) {
    let (whole, last) = (&replay.round, replay.told.len().saturating_sub(1));
    let names = Names::recorded(&whole.names, &whole.bots);
    let (area, side) = area.cut_right(if area.w() >= WIDE { (area.w() / 3).clamp(26, 44) } else { 0 });
    moves(canvas, side, replay);
    let inside =
        canvas.panel(area, &format!("{}: {}", text::game(whole.kind), names.list(names.seats())), true);
    let Some((round, _)) = Round::replayed(whole, replay.step) else {
        canvas.paragraph(inside, &t!("fail.unknown_game"), PLAIN, true);
        return;
    };
    let ending =
        if replay.step == last { round.ending(whole.into()) } else { round.say_all(&round.scene.ending) };
    let banner = t!("records.step", step = replay.step, steps = last);
    board::draw(
        canvas,
        inside,
        &round,
        (&banner, BOLD),
        &[replay.told[replay.step].clone(), ending].concat(),
    );

    let bar = area.cut_bottom(1).1.middle(32, 1);
    let (back, rest) = bar.cut_left(4);
    let (track, forward) = rest.cut_right(4);
    let done = track.w() * replay.step / last.max(1);
    canvas.put(track, &format!("{}{}", "█".repeat(done), "░".repeat(track.w() - done)), ACCENT);
    for (button, arrow, by) in [(back, " ←  ", -1), (forward, "  → ", 1)] {
        canvas.put(button, arrow, ACCENT);
        canvas.on_click(button, Command::Right(by));
    }
}

/// A click on a move goes to it.
fn moves(canvas: &mut Canvas, area: Rect, replay: &Replay) {
    let (numbers, list) =
        canvas.panel(area, &t!("replay.moves"), false).cut_left(replay.told.len().to_string().len() + 1);
    let wrapped = |(step, told): (usize, &Vec<String>)| {
        canvas
            .wrap(told.first().map_or("", String::as_str), list.w())
            .into_iter()
            .enumerate()
            .map(move |(y, line)| (step, y, line))
    };
    let lines: Vec<_> = replay.told.iter().enumerate().skip(1).flat_map(wrapped).collect();
    for (index, row) in
        canvas::visible(list, lines.len(), lines.iter().position(|line| line.0 == replay.step).unwrap_or(0))
    {
        let (step, y, ref line) = lines[index];
        canvas.right(
            numbers.row(usize::from(row.y - list.y)),
            &if y == 0 { format!("{step} ") } else { String::new() },
            DIM,
        );
        canvas.put(
            row,
            line,
            if step == replay.step {
                PICKED
            } else if step < replay.step {
                PLAIN
            } else {
                DIM
            },
        );
        canvas.on_click(row, Command::Down(step as i32 - replay.step as i32));
    }
}
