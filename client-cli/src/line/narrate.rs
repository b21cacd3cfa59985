//! Decides what to print when a snapshot arrives.

use parlor_protocol::{Request, Status};

use crate::options;
use crate::scene::Round;
use crate::session::{Room, RoomNews, Session};
use crate::text::names::{self, Names};
use crate::text::{self, news, t};

pub fn room(session: &Session, news: &RoomNews) -> Option<Vec<String>> {
    let (room, before, mut lines) = (session.room()?, news.before.as_ref(), Vec::new());
    let (now, is_public) = (&room.snapshot, !room.venue.is_local() && room.snapshot.group.is_none());
    if before.is_none() && is_public {
        lines.push(t!("line.room", code = now.code, game = room.title()));
    }
    lines.extend(news.remarks.clone());
    if news.calls && room.open_offer().is_some() && !room.venue.is_shared() {
        lines.push(t!("line.hint_offer"));
    }
    // Nobody need be invited to a seat that a bot is about to take.
    let bots = session.asked().filter(|asked| matches!(asked, Request::AddBot(_))).count();
    let free = room.free_seats().saturating_sub(bots);
    let has_opened = now.status == Status::Waiting && before.is_none_or(|old| old.status != Status::Waiting);
    if has_opened && is_public && free > 0 {
        let [link, command] = session.place.invitation(&now.code, false).map(|way| format!("  {way}"));
        lines.extend([t!("invite.terminal"), command, t!("invite.browser"), link]);
        lines.extend(session.place.info.password.then(|| t!("invite.password")));
        lines.extend(now.clock.map(crate::clock::terms));
        lines.extend(names::players(now, false));
        lines.push(t!("waiting.for", count = free));
        lines.push(t!(if room.is_host() { "line.hint_host" } else { "line.hint" }));
    }
    lines.extend((now.status == Status::Unknown && news.moved_on).then(|| t!("fail.unreadable")));
    let Some(round) = room.round().filter(|_| !room.is_script()) else { return Some(lines) };
    if round.is_question() {
        return Some([lines, question(session, room, &round, news)].concat());
    }
    lines.extend(news.moves.iter().flat_map(|made| [round.tell(made), round.recap(made)].concat()));
    let has_asked = before.is_some_and(|old| !names::asked_for_rematch(old)) && names::asked_for_rematch(now);
    lines.extend((has_asked && now.status == Status::Finished && is_public).then(|| t!("waiting.rematch")));
    lines.extend(if news.moved_on { state(room, &round, news.is_new_round) } else { Vec::new() });
    Some(lines)
}

fn question(session: &Session, room: &Room, round: &Round, news: &RoomNews) -> Vec<String> {
    let (now, before, mut lines) = (&room.snapshot, news.before.as_ref(), Vec::new());
    if before.is_none() {
        lines.push(format!("{}. {}", text::game(now.kind), options::explain("tagline", &now.setup)));
        lines.extend((now.practice || now.group.is_none()).then(|| t!("question.hint_leave")));
    }
    // A contest's standings come a moment after the table's snapshot, so its score goes with the next question.
    let is_in_contest = now.group.is_some() && !now.practice;
    if news.is_new_round {
        let time = room.time_left().map(|left| t!("line.time_left", count = left.div_ceil(1000)));
        let notes = session.score().filter(|_| is_in_contest).into_iter().chain(time).collect();
        lines.extend([String::new(), text::with_notes(room.count(), notes)]);
    }
    if news.is_new_round || before.is_some_and(|old| old.status != now.status) {
        lines.extend(round.headline());
        // The first line is the question, which need not be said twice.
        lines.extend(round.state().into_iter().skip((!news.is_new_round).into()));
        lines.extend(session.score().filter(|_| !room.is_playing() && !is_in_contest));
    }
    let is_newly_held = now.held.is_some() && before.is_none_or(|old| old.held.is_none());
    lines.extend(is_newly_held.then(|| t!("question.held")));
    lines
}

/// How things stand after a move or at the start of a round.
fn state(room: &Room, round: &Round, is_new_round: bool) -> Vec<String> {
    let (now, shared, mut lines) = (&room.snapshot, room.venue.is_shared(), vec![String::new()]);
    if is_new_round {
        lines.extend(heading(room));
    }
    lines.extend(round.state());
    if now.status == Status::Finished {
        return [lines, ending(room, round)].concat();
    }
    // At a shared keyboard the hand waits for the handover, unless its owner has kept the keyboard.
    let shows_hand = if room.is_my_turn() { !room.handing_over } else { is_new_round && !shared };
    lines.extend(round.hand().filter(|_| shows_hand));
    lines.extend(turn(room, round));
    lines
}

pub fn heading(room: &Room) -> Vec<String> {
    let (now, tagline) = (&room.snapshot, options::explain("tagline", &room.snapshot.setup));
    let title = format!("{}, {}. {tagline}", room.title(), t!("round", round = now.round));
    [vec![title.trim_end().into()], names::players(now, room.venue.is_local())].concat()
}

pub fn ending(room: &Room, round: &Round) -> Vec<String> {
    let (now, names) = (&room.snapshot, Names::present(&room.snapshot));
    let scores: Vec<_> =
        names::taken(now).map(|(seat, holder)| format!("{} ({})", names.of(seat), holder.wins)).collect();
    [round.ending(&news::record(now)), vec![t!("line.score", scores = scores.join(", "))]].concat()
}

/// Who is waited for, and for how long.
pub fn turn(room: &Room, round: &Round) -> Option<String> {
    let now = &room.snapshot;
    if now.paused {
        return Some(format!("{}.", t!("group.paused")));
    }
    let offline = names::taken(now).any(|(seat, holder)| now.waiting_for.contains(&seat) && !holder.online);
    let time = room.time_left().map(|left| t!("line.time_left", count = left.div_ceil(1000)));
    let clock = |(seat, left, _)| format!("{} {}", round.names.of(seat), crate::clock::face(left));
    let clocks = room.clocks(0).into_iter().map(clock);
    let notes = offline.then(|| t!("seat.offline")).into_iter().chain(time).chain(clocks).collect();
    round.turn(room.venue.is_shared()).map(|turn| text::with_notes(turn, notes) + ".")
}
