//! Turns keys and clicks into commands, and says which keys to show at the bottom.

use std::time::Instant;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use parlor_protocol::group::Format;
use parlor_protocol::{Level, Request, Setup, request};
use ratatui::layout::Rect;

use super::app::{App, Screen};
use super::command::Command;
use super::dialog::{Dialog, Field};
use super::home::Panel;
use super::list::Item;
use crate::address::Invitation;
use crate::group::{is_idle, is_stopped, is_under_way, question};
use crate::keyboard::{self, DOUBLE_TAP, Key};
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
        (None, Screen::Replay(replay)) => (
            [
                Some(told("←→", "key.step")),
                review::is_possible(replay.round.kind, replay.round.names.len()).then(|| {
                    let is_next = replay.mistake().is_some() && !replay.shows_better;
                    bound(
                        "l",
                        if is_next { "key.better_move" } else { "key.losing_move" },
                        Command::ShowMistake,
                    )
                }),
                Some(told(&t!("cap.ends"), "key.ends")),
                replay.round.pgn.as_ref().map(|_| bound("s", "key.save_pgn", Command::SaveRound)),
                Some(
                    replay
                        .round
                        .setup
                        .as_ref()
                        .map_or(rules(replay.round.kind), |setup| rules_of("?", setup)),
                ),
            ]
            .into_iter()
            .flatten()
            .collect(),
            "key.back",
        ),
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

fn is_typing(app: &App) -> bool {
    match (&app.dialog, &app.screen) {
        (Some(dialog), _) => matches!(dialog, Dialog::Ask(..)),
        (None, Screen::Form(form)) => form.naming().is_some(),
        (None, Screen::Room) => app.view.chatting || app.view.field.is_some(),
        _ => false,
    }
}

/// The last key or click.
#[derive(Default)]
pub struct Taps(Option<(Event, Instant)>);

impl Taps {
    /// Like [`commands`], but in a room the second half of a double tap neither moves nor sends.
    pub fn commands(
        &mut self,
        app: &App,
        targets: &[(Rect, Command)],
        event: Event,
        now: Instant,
    ) -> Vec<Command> {
        let mut commands = commands(app, targets, event.clone());
        let last = if commands.is_empty() { None } else { self.0.replace((event.clone(), now)) };
        let is_double = last.is_some_and(|(last, at)| last == event && now - at < DOUBLE_TAP);
        // The leader's second tap would close the question that the first has opened.
        commands.retain(|it| !(is_double && *it == Command::Typed("next".into())));
        if app.room().is_some() && is_double {
            commands.retain(|it| {
                !matches!(it, Command::Move(_) | Command::Name(_) | Command::Send(_) | Command::Confirm)
            });
        }
        commands
    }
}

/// `targets` are the places on the screen that can be clicked, the topmost last.
pub fn commands(app: &App, targets: &[(Rect, Command)], event: Event) -> Vec<Command> {
    let is_press = match &event {
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        event => event.is_key_press(),
    };
    let ready = (is_press && app.group().is_some_and(is_idle)).then_some(Command::Ready);
    ready.into_iter().chain(for_event(app, targets, event)).collect()
}

fn for_event(app: &App, targets: &[(Rect, Command)], event: Event) -> Vec<Command> {
    match event {
        Event::Key(event) => Key::pressed(event).and_then(|key| for_key(app, key)).into_iter().collect(),
        Event::Paste(text) => {
            let names = matches!(app.dialog, Some(Dialog::Ask(_, Field::Command("add"), _)));
            let text = keyboard::one_line(&text, if names { "; " } else { " " });
            if app.interrupted.is_some() && !app.is_writing() {
                return vec![Command::TypeOn];
            }
            let typed = text.chars().map(|c| Command::Edit(Key::Char(c)));
            match (&app.dialog, &app.screen) {
                _ if is_typing(app) => typed.collect(),
                (None, Screen::Home) if Invitation::parse(&text).is_ok() => {
                    vec![Command::Open(Dialog::ask(
                        "dialog.invitation",
                        Field::Invitation,
                        Some(text.clone()),
                    ))]
                }
                _ => Vec::new(),
            }
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let hit = targets.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
                Vec::from_iter(hit.map(|(_, command)| command.clone()))
            }
            MouseEventKind::ScrollDown => vec![Command::Down(1)],
            MouseEventKind::ScrollUp => vec![Command::Down(-1)],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn for_key(app: &App, key: Key) -> Option<Command> {
    let typing = is_typing(app);
    let cap = match key {
        Key::Char(_) | Key::Backspace | Key::Enter if app.interrupted.is_some() && !app.is_writing() => {
            return Some(Command::TypeOn);
        }
        Key::Char(c) => c.to_ascii_lowercase().into(),
        Key::Control(c) => format!("^{}", c.to_ascii_uppercase()),
        Key::Backspace if !typing && app.dialog.is_none() && !app.view.typed.is_empty() => {
            return Some(Command::Edit(key));
        }
        // A MacBook has no Del.
        Key::Other(KeyCode::Delete) => "^X".into(),
        Key::Backspace if !typing => "^X".into(),
        Key::Other(KeyCode::Esc) => "Esc".into(),
        Key::Other(KeyCode::Tab) => "Tab".into(),
        Key::Other(KeyCode::F(1)) => "F1".into(),
        _ => String::new(),
    };
    if let Some(command) = hints(app).into_iter().filter(|hint| hint.0 == cap).find_map(|hint| hint.2) {
        return Some(command);
    }
    let chatting = app.dialog.is_none() && app.is_writing();
    Some(match key {
        Key::Control('c') => Command::Quit,
        Key::Control('l') => Command::Redraw,
        // A letter would be a guess or a move in some game.
        Key::Control('o') if app.dialog.is_none() => Command::Open(Dialog::offers(app.room()?)?),
        Key::Char(_) | Key::Backspace | Key::Control(_) if typing => Command::Edit(key),
        Key::Char(c) if app.dialog.is_none() && app.room().is_some_and(Room::is_question) => Command::Name(c),
        Key::Enter | Key::Char(' ') => Command::Confirm,
        Key::Char(c) => return for_character(app, c.to_ascii_lowercase()),
        Key::Other(KeyCode::Tab) if chatting => Command::ToggleChat,
        Key::Other(KeyCode::BackTab) if matches!(app.screen, Screen::Home) => Command::Right(-1),
        Key::Other(KeyCode::Up | KeyCode::BackTab) => Command::Down(-1),
        Key::Other(KeyCode::Down | KeyCode::Tab) => Command::Down(1),
        Key::Other(KeyCode::PageUp) => Command::Down(-10),
        Key::Other(KeyCode::PageDown) => Command::Down(10),
        Key::Other(KeyCode::Home) => Command::Down(-1_000_000),
        Key::Other(KeyCode::End) => Command::Down(1_000_000),
        Key::Other(KeyCode::Left) => Command::Right(-1),
        Key::Other(KeyCode::Right) => Command::Right(1),
        _ => return None,
    })
}

fn for_character(app: &App, c: char) -> Option<Command> {
    let chosen =
        |items: &[Item]| items.iter().find(|item| item.key == Some(c)).map(|item| item.command.clone());
    match (&app.dialog, &app.screen) {
        (Some(Dialog::Choose(_, items, _)), _) => chosen(items),
        (Some(Dialog::Rules(_)), _) if c == '?' => Some(Command::Back),
        (None, Screen::Home) => chosen(&app.items(Panel::Menu)),
        (None, Screen::Room) if c != 'q' => Some(Command::Name(c)),
        _ if c == 'q' => Some(Command::Back),
        _ => None,
    }
}
