//! Draws the leaderboard, the list of past rounds and a replay.

use jiff::Timestamp;
use parlor_protocol::Kind;
use ratatui::layout::Rect;

use super::board::{self, Board};
use super::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::screen::records::{FILTERS, Leaderboard, PastRounds, Replay};
use crate::text::names::Names;
use crate::text::{Words, story, t};

pub fn leaderboard(canvas: &mut Canvas, area: Rect, board: &Leaderboard) {
    let words = canvas.words;
    let inside = canvas.panel(area, &t!(words, "menu.leaderboard"), true);
    let tabs =
        Kind::ALL.iter().map(|kind| (words.game(*kind), *kind == board.kind, Command::Leaderboard(*kind)));
    canvas.tabs(inside.row(0), tabs.collect());
    let list = inside.cut_top(2).1;
    let list = list.middle(62, list.h());
    let Some(rows) = board.rows.as_ref().filter(|rows| !rows.is_empty()) else {
        canvas.paragraph(
            list,
            &t!(words, if board.rows.is_some() { "empty.leaderboard" } else { "screen.loading" }),
            DIM,
            true,
        );
        return;
    };
    let figures = if list.w() >= 50 { 3 } else { 1 };
    let mut line = |row: Rect, cells: [String; 5], style| {
        let (rank, rest) = row.cut_left(5);
        let (name, rest) = rest.cut_right(10 * figures);
        canvas.tint(row, style);
        canvas.put(rank, &cells[0], style);
        canvas.put(name, &cells[1], style);
        for (index, cell) in cells[2..].iter().enumerate() {
            canvas.right(rest.part(10 * index, 0, 10, 1), cell, style);
        }
    };
    line(
        list.row(0),
        ["column.rank", "column.name", "column.wins", "column.played", "column.points"]
            .map(|key| t!(words, key)),
        DIM,
    );
    for (index, row) in Canvas::visible(list.cut_top(1).1, rows.len(), board.cursor) {
        let player = &rows[index];
        let cells = [
            format!("{}.", index + 1),
            player.name.clone(),
            player.wins.to_string(),
            player.played.to_string(),
            player.points.to_string(),
        ];
        let style = if index < 3 { GOLD } else { PLAIN };
        line(row, cells, if index == board.cursor { picked(style) } else { style });
    }
}

pub fn past_rounds(canvas: &mut Canvas, area: Rect, list: &PastRounds, now: i64) {
    let words = canvas.words;
    let inside = canvas.panel(area, &t!(words, "menu.results"), true);
    let label = |kind: Option<Kind>| kind.map_or_else(|| t!(words, "records.all"), |kind| words.game(kind));
    canvas.tabs(
        inside.row(0),
        FILTERS.map(|kind| (label(kind), kind == list.kind, Command::Results(kind))).into(),
    );
    let rows = inside.cut_top(2).1;
    if list.rows.is_empty() {
        canvas.paragraph(
            rows,
            &t!(words, if list.complete { "empty.results" } else { "screen.loading" }),
            DIM,
            true,
        );
    }
    for (index, row) in Canvas::visible(rows, list.rows.len(), list.cursor) {
        let round = &list.rows[index];
        let (game, rest) = row.cut_left(13);
        canvas.put(game, &words.game(round.kind), BOLD);
        let rest = if row.w() > 50 {
            canvas.right(rest, &format!(" {}", age(words, &round.ended_at, now)), DIM)
        } else {
            rest
        };
        canvas.put(
            rest,
            &story::outcome(words, &Names::recorded(words, &round.names, &round.bots), &round.winners),
            PLAIN,
        );
        canvas.on_click(row, Command::Replay(round.result));
        if index == list.cursor {
            canvas.tint(row, PICKED.remove_modifier(DIM.add_modifier));
        }
    }
}

/// "5 minutes ago", which needs no time zone.
fn age(words: Words, ended_at: &str, now: i64) -> String {
    let Ok(ended) = ended_at.parse::<Timestamp>() else { return String::new() };
    match (now - ended.as_millisecond()) / 60_000 {
        ..1 => t!(words, "age.now"),
        minutes @ 1..60 => t!(words, "age.minutes", count = minutes),
        minutes @ 60..1440 => t!(words, "age.hours", count = minutes / 60),
        minutes => t!(words, "age.days", count = minutes / 1440),
    }
}

pub fn replay(canvas: &mut Canvas, area: Rect, replay: &Replay) {
    let (words, round) = (canvas.words, &replay.round);
    let names = Names::recorded(words, &round.names, &round.bots);
    let inside =
        canvas.panel(area, &format!("{}: {}", words.game(round.kind), names.list(names.seats())), true);
    let Some(view) = round.views.get(replay.step) else { return };
    let last = round.views.len() - 1;
    let before = replay.step.checked_sub(1).and_then(|step| round.views.get(step));
    let mut story = story::moves(words, &names, before, view);
    story.extend((replay.step == last).then(|| story::outcome(words, &names, &round.winners)));
    let banner = t!(words, "records.step", step = replay.step, steps = last);
    board::draw(
        canvas,
        inside,
        &Board { view, names: &names, to_move: None, table: None },
        (&banner, BOLD),
        &story,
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
