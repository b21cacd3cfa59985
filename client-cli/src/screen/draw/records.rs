//! Draws the leaderboard, the list of past rounds and a replay.

use jiff::Timestamp;
use parlor_protocol::Kind;
use ratatui::layout::Rect;

use super::board;
use crate::canvas::{self, ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts, picked};
use crate::games;
use crate::scene::{Game, Round};
use crate::screen::command::Command;
use crate::screen::records::{Leaderboard, PastRounds, Replay};
use crate::text::names::Names;
use crate::text::{Texts, news, ranks, t};

pub fn leaderboard(canvas: &mut Canvas<Command>, area: Rect, board: &Leaderboard, kinds: &[Kind]) {
    let texts = canvas.texts;
    let inside = canvas.panel(area, &t!(texts, "menu.leaderboard"), true);
    let tabs = kinds.iter().map(|kind| (texts.game(*kind), *kind == board.kind, Command::Leaderboard(*kind)));
    canvas.tabs(inside.row(0), tabs.collect());
    let counted = t!(texts, "leaderboard.counted");
    let (list, note) =
        inside.cut_top(2).1.cut_bottom(canvas.wrap(&counted, inside.w()).len().min(inside.h() / 4));
    canvas.paragraph(note, &counted, DIM, true);
    let list = list.middle(62, list.h());
    let Some(rows) = board.rows.as_ref().filter(|rows| !rows.is_empty()) else {
        canvas.paragraph(
            list,
            &t!(texts, if board.rows.is_some() { "empty.leaderboard" } else { "screen.loading" }),
            DIM,
            true,
        );
        return;
    };
    let cells = ranks::leaderboard(texts, rows);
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

pub fn past_rounds(
    canvas: &mut Canvas<Command>,
    area: Rect,
    list: &PastRounds,
    filters: &[Option<Kind>],
    now: i64,
) {
    let texts = canvas.texts;
    let inside = canvas.panel(area, &t!(texts, "menu.results"), true);
    let label = |kind: Option<Kind>| kind.map_or_else(|| t!(texts, "records.all"), |kind| texts.game(kind));
    canvas.tabs(
        inside.row(0),
        filters.iter().map(|kind| (label(*kind), *kind == list.kind, Command::Results(*kind))).collect(),
    );
    let rows = inside.cut_top(2).1;
    if list.rows.is_empty() {
        canvas.paragraph(
            rows,
            &t!(texts, if list.complete { "empty.results" } else { "screen.loading" }),
            DIM,
            true,
        );
    }
    for (index, row) in canvas::visible(rows, list.rows.len(), list.cursor) {
        let round = &list.rows[index];
        let (game, rest) =
            row.cut_left(canvas.widest(list.rows.iter().map(|round| texts.game(round.kind))).max(11) + 2);
        canvas.put(game, &texts.game(round.kind), BOLD);
        let rest = if row.w() > 50 {
            canvas.right(rest, &format!(" {}", age(texts, &round.ended_at, now)), DIM)
        } else {
            rest
        };
        let names = Names::recorded(texts, &round.names, &round.bots);
        let rest = match round.uncounted[..] {
            [] => rest,
            _ => canvas.right(rest, &format!(" {}", t!(texts, "records.uncounted")), GOLD),
        };
        let whole = Some(news::outcome(texts, &names, &round.winners, &[]))
            .filter(|text| canvas.width(text) <= rest.w());
        canvas.put(rest, &whole.unwrap_or_else(|| news::winners(texts, &names, &round.winners)), PLAIN);
        canvas.on_click(row, Command::Replay(round.result));
        if index == list.cursor {
            canvas.tint(row, PICKED.remove_modifier(DIM.add_modifier));
        }
    }
}

/// "5 minutes ago", which needs no time zone.
fn age(texts: Texts, ended_at: &str, now: i64) -> String {
    let Ok(ended) = ended_at.parse::<Timestamp>() else { return String::new() };
    match (now - ended.as_millisecond()) / 60_000 {
        ..1 => t!(texts, "age.now"),
        minutes @ 1..60 => t!(texts, "age.minutes", count = minutes),
        minutes @ 60..1440 => t!(texts, "age.hours", count = minutes / 60),
        minutes => t!(texts, "age.days", count = minutes / 1440),
    }
}

pub fn replay(canvas: &mut Canvas<Command>, area: Rect, replay: &Replay) {
    let (texts, round) = (canvas.texts, &replay.round);
    let names = Names::recorded(texts, &round.names, &round.bots);
    let inside =
        canvas.panel(area, &format!("{}: {}", texts.game(round.kind), names.list(names.seats())), true);
    let Some(game) = round.views.get(replay.step).and_then(Game::of) else {
        canvas.paragraph(inside, &t!(texts, "fail.unknown_game"), PLAIN, true);
        return;
    };
    let (last, watched) = (round.views.len() - 1, Round::watched(texts, names));
    let mut story = games::tell_step(&watched, round, replay.step);
    story.extend(game.ending(&watched));
    if replay.step == last {
        story.extend(news::result(texts, &watched.names, &round.winners, &round.places, &round.forfeits));
        story.extend(news::uncounted(texts, &watched.names, &round.uncounted));
    }
    let banner = t!(texts, "records.step", step = replay.step, steps = last);
    board::draw(canvas, inside, (game, &watched), (&banner, BOLD), &story);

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
