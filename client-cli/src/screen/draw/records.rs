//! Draws the leaderboard, the list of past rounds and a replay.

use jiff::Timestamp;
use parlor_protocol::ResultRow;
use ratatui::layout::Rect;

use super::board;
use crate::line::listings;
use crate::scene::{Round, review};
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, RED, picked};
use crate::screen::command::Command;
use crate::screen::list::Item;
use crate::screen::records::{self, Records, Replay};
use crate::text::names::Names;
use crate::text::{self, news, t};

pub fn list(canvas: &mut Canvas, area: Rect, list: &Records, now: i64) {
    let (title, empty, counted) = match list.is_leaderboard {
        true => ("menu.leaderboard", "empty.leaderboard", t!("leaderboard.counted")),
        false => ("menu.results", "empty.results", String::new()),
    };
    let inside = canvas.panel(area, &t!(title), true);
    let label = |kind: Option<_>| kind.map_or_else(|| t!("records.all"), text::game);
    let tab = |&kind| (label(kind), kind == list.kind, Command::Records(list.tab(kind)));
    canvas.tabs(inside.row(0), list.tabs.iter().map(tab).collect());
    let note_rows = text::wrap(&counted, inside.w()).len().min(inside.h() / 4).min(counted.len());
    let (rows, note) = inside.cut_top(2).1.cut_bottom(note_rows);
    canvas.paragraph(note, &counted, DIM, true);
    if !list.standings.is_empty() {
        return leaderboard(canvas, rows.middle(62, rows.h()), list);
    } else if list.rounds.is_empty() {
        canvas.paragraph(rows, &t!(if list.complete { empty } else { "screen.loading" }), DIM, true);
    }
    let games = list.rounds.iter().map(|round| text::width(&text::game(round.kind))).fold(0, usize::max);
    let items: Vec<_> = list.rounds.iter().map(|round| past_round(round, rows.w(), games, now)).collect();
    canvas.list(rows, &items, list.cursor, true);
}

fn leaderboard(canvas: &mut Canvas, area: Rect, board: &Records) {
    let rows = &board.standings;
    let is_best = |row| listings::rank(rows, row) <= 3 && row.wins > 0;
    let styles = [DIM].into_iter().chain(rows.iter().map(|row| if is_best(row) { GOLD } else { PLAIN }));
    let items = listings::leaderboard(rows).zip(styles).map(|([rank, name, figures @ ..], style)| {
        let figures =
            figures.iter().filter(|figure| !figure.is_empty()).take(if area.w() >= 50 { 3 } else { 1 });
        let notes = vec![(figures.map(|figure| format!("{figure:>10}")).collect::<String>(), style)];
        Item { notes, ..Item::new([(format!("{rank:<5}{name}"), style)], Command::Down(0)) }
    });
    let (items, (head, body)) = (items.collect::<Vec<_>>(), area.cut_top(1));
    canvas.list(head, &items[..1], 0, false);
    canvas.list(body, &items[1..], board.cursor, true);
}

/// In a row of this `width`, of which the `games`' names take so much.
fn past_round(round: &ResultRow, width: usize, games: usize, now: i64) -> Item {
    let mut notes = Vec::from_iter((width > 50).then(|| (age(&round.ended_at, now), DIM)));
    notes.extend((!round.uncounted.is_empty()).then(|| (t!("records.uncounted"), GOLD)));
    let taken = games + 2 + notes.iter().map(|note| text::width(&note.0) + 1).sum::<usize>();
    let names = Names::recorded(&round.names, &round.bots);
    let whole =
        Some(news::outcome(&names, &round.winners, &[])).filter(|it| taken + text::width(it) <= width);
    let outcome = whole.unwrap_or_else(|| news::winners(&names, &round.winners));
    Item {
        notes,
        ..Item::new([(text::game(round.kind) + " ", BOLD), (outcome, PLAIN)], records::replay(round))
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
    // A script's answers are secret, so it has no moves to list.
    let is_script = crate::script::is_script(whole.kind);
    let (area, side) = if is_script { area.cut_right(0) } else { board::with_side(area) };
    let found = replay.review.as_ref().map(|review| review::findings(whole, review)).unwrap_or_default();
    let lines = text::wrap(&found.join("\n"), side.w().saturating_sub(4).max(1));
    let (list, note) = side.cut_bottom(if found.is_empty() { 0 } else { lines.len() + 2 });
    moves(canvas, list, replay);
    let note = canvas.panel(note, &t!("hindsight.title"), false);
    canvas.lines(note, &lines, PLAIN, false);
    let inside =
        canvas.panel(area, &format!("{}: {}", listings::title(whole), names.list(names.seats())), true);
    let Some((round, _)) = Round::replayed(whole, replay.step) else {
        canvas.paragraph(inside, &t!("fail.unknown_game"), PLAIN, true);
        return;
    };
    let ending = if replay.step == last { round.ending(whole) } else { round.say_all(&round.scene.ending) };
    let banner = t!("records.step", step = replay.step, steps = last);
    let story = [replay.told[replay.step].clone(), ending].concat();
    let better = replay.mistake().filter(|_| replay.shows_better).and_then(|it| review::instead(whole, it));
    // Without a column beside the board, what was found takes the place of the move's own sentence.
    let (played, instead) = found.split_at(found.len().min(1));
    let has_findings = side.is_empty()
        && replay.review.as_ref().is_some_and(|it| it.mistake.is_none() && replay.step == last);
    let story = if has_findings || (side.is_empty() && replay.mistake().is_some()) { played } else { &story };
    if let Some(round) = better {
        let story = if side.is_empty() { &instead[..1] } else { &[] };
        board::draw(canvas, inside, &round, (&t!("hindsight.instead"), picked(GREEN)), story);
    } else if is_script {
        super::script::draw(canvas, inside, &round, &Default::default(), (&banner, BOLD), story);
    } else {
        board::draw(
            canvas,
            inside,
            &round,
            (&banner, if replay.mistake().is_some() { picked(RED) } else { BOLD }),
            story,
        );
    }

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
    let inside = canvas.panel(area, &t!("replay.moves"), false);
    let (digits, mut items, mut cursor) = (replay.told.len().to_string().len(), Vec::new(), 0);
    for (step, told) in replay.told.iter().enumerate().skip(1) {
        let by = step as i32 - replay.step as i32;
        let style = [PLAIN, PICKED, DIM][(by.signum() + 1) as usize];
        let mut number = format!("{step:>digits$}");
        cursor = if by == 0 { items.len() } else { cursor };
        for line in text::wrap(told.first().map_or("", String::as_str), inside.w().saturating_sub(digits + 1))
        {
            items.push(Item::new([(std::mem::take(&mut number), DIM), (line, style)], Command::Down(by)));
        }
    }
    canvas.list(inside, &items, cursor, false);
}
