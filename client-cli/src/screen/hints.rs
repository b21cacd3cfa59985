//! Which keys each screen has, as the bottom line shows them.

use parlor_protocol::group::Format;
use parlor_protocol::{Level, Request, Setup, request};

use super::app::{App, Screen};
use super::command::Command;
use super::dialog::{Dialog, Field};
use super::home::Panel;
use crate::group::{is_stopped, is_under_way, question};
use crate::plan::{Entry, add_bot};
use crate::scene::question::PASS;
use crate::scene::{Round, review};
use crate::session::{Room, Session};
use crate::text::{self, names, t};

/// An entry in the bottom line: what is written on the key, the catalogue key of its label, and what a click does.
pub type Hint = (String, &'static str, Option<Command>);

fn bound(cap: &str, label: &'static str, command: Command) -> Hint {
    (cap.into(), label, Some(command))
}

/// For several keys.
fn told(cap: &str, label: &'static str) -> Hint {
    (cap.into(), label, None)
}

fn enter(label: &'static str) -> Hint {
    bound("Enter", label, Command::Confirm)
}

pub fn hints(app: &App) -> Vec<Hint> {
    let (choose, scroll, game) = (told("↑↓", "key.choose"), told("↑↓", "key.scroll"), told("←→", "key.game"));
    let rules = |kind| bound("?", "key.rules", Command::Open(Dialog::Rules(kind)));
    let rules_of = |cap, setup: &Setup| bound(cap, "key.rules", Command::Open(Dialog::rules(setup)));
    let is_at_the_door = app.session().is_some_and(|session| session.state.at_the_door.is_some());
    let first = crate::games::kinds()[0];
    let (hints, escape) = match (&app.dialog, &app.screen) {
        (Some(Dialog::Rules(_)), _) => (vec![game], "key.close"),
        (Some(Dialog::Text(..)), _) => (vec![scroll], "key.close"),
        (Some(Dialog::Ask(..)), _) => (vec![enter("key.ok")], "key.cancel"),
        (Some(Dialog::Choose(..)), _) => (vec![choose, enter("key.ok")], "key.cancel"),
        (None, Screen::Home) => {
            let mut hints = vec![choose, enter("key.open"), bound("Tab", "key.panel", Command::Right(1))];
            hints.extend(home_hint(app));
            return [hints, vec![rules(first), bound("q", "key.quit", Command::Quit)]].concat();
        }
        (None, Screen::Form(form)) => {
            let next = enter(if form.next_to_fill().is_some() { "key.next" } else { "key.start" });
            (vec![choose, told("←→", "key.change"), next, rules_of("?", &form.plan.described())], "key.back")
        }
        (None, Screen::Entering) if is_at_the_door => (Vec::new(), "key.cancel"),
        (None, Screen::Entering) => return Vec::new(),
        (None, Screen::Group(_)) => (group_hints(app).unwrap_or_default(), "key.leave"),
        (None, Screen::Room) if app.view.chatting => (vec![enter("key.send"), scroll], "key.to_game"),
        (None, Screen::Room) if let Some(round) = app.round().filter(Round::is_question) => {
            let is_at_table = app.group().is_some() && !app.session().is_some_and(Session::is_practising);
            (
                question_hints(app, &round).unwrap_or_default(),
                if is_at_table { "key.to_group" } else { "key.leave" },
            )
        }
        (None, Screen::Room) => {
            let mut hints = room_hints(app).unwrap_or_default();
            // A script's answer may have a question mark.
            let cap = |room: &Room| if room.is_script() && app.view.field.is_some() { "F1" } else { "?" };
            hints.extend(app.room().map(|room| {
                if room.is_script() {
                    rules_of(cap(room), &room.snapshot.setup)
                } else {
                    rules(room.snapshot.kind)
                }
            }));
            (hints, if app.group().is_some() { "key.to_group" } else { "key.leave" })
        }
        (None, Screen::Records(list)) => match (list.is_leaderboard, rules(list.kind.unwrap_or(first))) {
            (true, rules) => (vec![game, scroll, rules], "key.back"),
            (false, rules) => (vec![choose, game, enter("key.replay"), rules], "key.back"),
        },
        (None, Screen::Replay(replay)) => {
            let (round, is_next) = (&replay.round, replay.mistake().is_some() && !replay.shows_better);
            let label = if is_next { "key.better_move" } else { "key.losing_move" };
            let has_review = review::is_possible(round.kind, round.names.len());
            let mut hints = vec![told("←→", "key.step")];
            hints.extend(has_review.then(|| bound("l", label, Command::ShowMistake)));
            hints.push(told(&t!("cap.ends"), "key.ends"));
            hints.extend(round.pgn.as_ref().map(|_| bound("s", "key.save_pgn", Command::SaveRound)));
            hints.push(round.setup.as_ref().map_or(rules(round.kind), |setup| rules_of("?", setup)));
            (hints, "key.back")
        }
    };
    [hints, vec![bound("Esc", escape, Command::Back)]].concat()
}

fn home_hint(app: &App) -> Option<Hint> {
    Some(match app.home.cursor() {
        (Panel::Rooms, at) => {
            bound("w", "key.watch", Command::enter(Entry::Watch(app.home.rooms.get(at)?.code.clone())))
        }
        (Panel::Seats, at) => {
            let seat = app.home.seats.get(at)?.clone();
            let sure = Dialog::sure(
                t!("dialog.forget", code = seat.room),
                "dialog.forget_it",
                Command::Forget(seat),
            );
            bound("^X", "key.forget", Command::Open(sure))
        }
        _ => return None,
    })
}

fn group_hints(app: &App) -> Option<Vec<Hint>> {
    let (session, group) = (app.session()?, app.group()?);
    let ask = |key, label, verb| {
        let question =
            text::find(&format!("command.ask.{verb}"), &[]).unwrap_or_else(|| t!("group.ask_command"));
        bound(key, label, Command::Open(Dialog::Ask(question, Field::Command(verb), String::new())))
    };
    let order = |key, label, line: &str| bound(key, label, Command::Typed(line.into()));
    let mut hints =
        Vec::from_iter(session.room().filter(|_| !session.table_is_over()).map(|_| enter("key.to_table")));
    if let Some(question) = question::current(group).filter(|_| group.leader) {
        hints.insert(0, order("n", if question.open { "key.solution" } else { "key.next" }, "next"));
    }
    if !group.waiting.is_empty() {
        let plain = group.waiting.iter().any(|entry| entry.doubt.is_none());
        hints.extend(plain.then(|| order("l", "key.admit_all", "admit")));
        hints.extend([ask("i", "key.admit", "admit"), ask("t", "key.reject", "reject")]);
    }
    let (label, verb) = if is_stopped(group) { ("key.go_on", "continue") } else { ("key.pause", "pause") };
    let end =
        Dialog::commands(t!("group.ask_end"), [("group.end_later", "end"), ("group.end_now", "end now")]);
    let (watch, end) = (ask("w", "key.watch", "watch"), Command::Open(end));
    match (group.leader, is_under_way(group)) {
        (true, false) => {
            hints.push(bound("s", "key.start", Command::Open(Dialog::contest(session))));
            hints.extend(group.contest.as_ref().map(|_| order("r", "key.report", "report")));
            hints.extend([ask("a", "key.add", "add"), ask("f", "key.words", "words")]);
            hints.extend(group.contest.as_ref().map(|_| order("g", "key.progress", "progress")));
        }
        (true, true) => hints.extend([order("p", label, verb), watch, bound("e", "key.end", end)]),
        (false, true) => hints.push(watch),
        (false, false) if group.you.is_some() => {
            hints.extend([order("p", "key.practise", "practise"), order("g", "key.progress", "progress")]);
            hints.push(told("↑↓", "key.scroll"));
        }
        (false, false) => hints.push(told("↑↓", "key.scroll")),
    }
    let has_met = group.contest.as_ref().is_some_and(|contest| contest.format != Format::Race);
    hints.extend(has_met.then(|| order("x", "key.cross_table", "cross")));
    Some([hints, vec![ask("/", "key.command", ""), order("?", "key.help", "help")]].concat())
}

/// No character is a command here, since any may be part of an answer that comes early or late.
fn question_hints(app: &App, round: &Round) -> Option<Vec<Hint>> {
    let (session, room, pass) = (app.session()?, app.room()?, told(PASS, "key.pass"));
    let mut hints = match round.scene.verb {
        verb if round.field().is_some() => vec![enter(verb), told("? Enter", "key.pass")],
        verb if round.is_your_turn() => {
            vec![told(&round.keys(), verb), told("↑↓", "key.choose"), enter("key.ok"), pass]
        }
        _ if session.may_ask_for_rematch() || session.table_is_over() => vec![enter("key.go_on")],
        _ => Vec::new(),
    };
    hints.push(bound("F1", "key.rules", Command::Open(Dialog::Rules(room.snapshot.kind))));
    Some(hints)
}

fn room_hints(app: &App) -> Option<Vec<Hint>> {
    let (session, room) = (app.session()?, app.room()?);
    let send = |key, label, request| bound(key, label, Command::Send(request));
    let next_round = if session.group().is_some() { "key.go_on" } else { "key.rematch" };
    let mut hints = match app.round() {
        None if room.is_host() => vec![
            send("b", "key.hard_bot", add_bot(Level::Hard)),
            send("m", "key.medium_bot", add_bot(Level::Medium)),
            send("e", "key.easy_bot", add_bot(Level::Easy)),
            send("s", "key.start", Request::Start),
        ],
        _ if session.may_ask_for_rematch() => vec![send("r", next_round, Request::Rematch)],
        _ if room.handing_over => vec![enter(if room.is_script() { "key.go_on" } else { "key.show_hand" })],
        Some(round) if room.is_script() && room.is_my_turn() => {
            let arrows = round.field().is_none().then(|| told("←↑↓→", "key.choose"));
            [enter(round.scene.verb)].into_iter().chain(arrows).collect()
        }
        Some(round) if round.is_chess() && round.you.is_some() => {
            vec![told("e4", round.scene.verb), told("←↑↓→", "key.choose"), enter("key.ok")]
        }
        Some(round) if round.field().is_some() => vec![told("a-z", round.scene.verb), enter("key.ok")],
        Some(round) if round.picked.is_some() && round.you.is_some() => {
            let arrows = if round.is_flat() { "←↑↓→" } else { "←→" };
            vec![told(&round.keys(), round.scene.verb), told(arrows, "key.choose"), enter("key.ok")]
        }
        _ => Vec::new(),
    };
    hints.extend(
        (room.is_script() && room.snapshot.game.is_some() && !room.handing_over)
            .then(|| told(&t!("cap.page_up"), "key.scroll")),
    );
    let table = &room.snapshot;
    let result =
        table.result.filter(|_| table.group.is_none() && review::is_possible(table.kind, table.seats.len()));
    hints.extend(result.map(|result| send("v", "key.replay", Request::Replay(request::Replay { result }))));
    let has_secret = app.view.field == Some(true) || (room.secret.is_some() && room.is_playing());
    hints.extend(has_secret.then(|| bound("^R", "key.peek", Command::Peek)));
    let may_kick = room.is_host() && names::taken(&room.snapshot).count() > 1;
    hints.extend(may_kick.then(|| bound("^X", "key.kick", Command::Open(Dialog::kick(room)))));
    hints.extend(session.may_chat().then(|| bound("Tab", "key.chat", Command::ToggleChat)));
    Some(hints)
}
