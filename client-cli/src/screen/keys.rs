//! Turns keys and clicks into commands, and says which keys to show at the bottom.

use std::time::Instant;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use parlor_protocol::{Level, Request, Status};
use ratatui::layout::{Position, Rect};

use super::app::{App, Screen};
use super::command::{Command, Question};
use super::dialog::Dialog;
use super::form::Row;
use super::home::{MENU, Panel};
use super::room::Room;
use crate::address::Invitation;
use crate::group::{is_stopped, is_under_way};
use crate::keyboard::{self, DOUBLE_TAP, Key};
use crate::plan::{Entry, add_bot};
use crate::scene::Controls;
use crate::text::names;

const ESCAPE: Key = Key::Other(KeyCode::Esc);
const TAB: Key = Key::Other(KeyCode::Tab);
/// Del does the same, and so does Backspace outside a field, but a MacBook has no Del.
const REMOVE: Key = Key::Control('x');

/// An entry in the bottom line.
pub struct Hint {
    /// What is written on the key, or a catalogue key for that.
    pub cap: String,
    /// A catalogue key.
    pub label: &'static str,
    /// The key and its command, if it is just one.
    pub binding: Option<(Key, Command)>,
}

fn bound(key: Key, cap: &'static str, label: &'static str, command: Command) -> Hint {
    Hint { cap: cap.into(), label, binding: Some((key, command)) }
}

fn letter(cap: &'static str, label: &'static str, command: Command) -> Hint {
    bound(Key::Char(cap.chars().next().unwrap_or(' ')), cap, label, command)
}

fn enter(label: &'static str) -> Hint {
    bound(Key::Enter, "Enter", label, Command::Confirm)
}

fn escape(label: &'static str) -> Hint {
    bound(ESCAPE, "Esc", label, Command::Back)
}

fn told(cap: &str, label: &'static str) -> Hint {
    Hint { cap: cap.into(), label, binding: None }
}

pub fn hints(app: &App) -> Vec<Hint> {
    let rules = |kind| letter("?", "key.rules", Command::Help(kind));
    match (&app.dialog, &app.screen) {
        (Some(Dialog::Rules(_)), _) => vec![told("←→", "key.game"), escape("key.close")],
        (Some(Dialog::Text(..)), _) => vec![told("↑↓", "key.scroll"), escape("key.close")],
        (Some(Dialog::Ask { .. }), _) => vec![enter("key.ok"), escape("key.cancel")],
        (Some(Dialog::Choose { .. }), _) => {
            vec![told("↑↓", "key.choose"), enter("key.ok"), escape("key.cancel")]
        }
        (None, Screen::Home) => home_hints(app),
        (None, Screen::Form(form)) => {
            vec![
                told("↑↓", "key.choose"),
                told("←→", "key.change"),
                enter(if form.next_to_fill().is_some() { "key.next" } else { "key.start" }),
                rules(form.plan.game.kind),
                escape("key.back"),
            ]
        }
        (None, Screen::Entering) => app.at_the_door.iter().map(|_| escape("key.cancel")).collect(),
        (None, Screen::Group(_)) => group_hints(app),
        (None, Screen::Room(room)) if room.chatting => {
            vec![enter("key.send"), told("↑↓", "key.scroll"), escape("key.to_game")]
        }
        (None, Screen::Room(room)) => {
            let mut hints = room_hints(room);
            hints
                .extend(room.has_secret().then(|| bound(Key::Control('r'), "^R", "key.peek", Command::Peek)));
            let others = names::taken(&room.snapshot).count() > 1;
            hints.extend(
                (room.is_host() && others).then(|| bound(REMOVE, "^X", "key.kick", Command::AskKick)),
            );
            hints.extend(room.may_chat().then(|| bound(TAB, "Tab", "key.chat", Command::ToggleChat)));
            hints.extend([
                rules(room.snapshot.kind),
                escape(if app.group.is_some() { "key.to_group" } else { "key.leave" }),
            ]);
            hints
        }
        (None, Screen::Leaderboard(board)) => {
            vec![told("←→", "key.game"), told("↑↓", "key.scroll"), rules(board.kind), escape("key.back")]
        }
        (None, Screen::PastRounds(list)) => {
            vec![
                told("↑↓", "key.choose"),
                told("←→", "key.game"),
                enter("key.replay"),
                rules(list.kind.unwrap_or_default()),
                escape("key.back"),
            ]
        }
        (None, Screen::Replay(replay)) => vec![
            told("←→", "key.step"),
            told("cap.ends", "key.ends"),
            rules(replay.round.kind),
            escape("key.back"),
        ],
    }
}

fn home_hints(app: &App) -> Vec<Hint> {
    let mut hints =
        vec![told("↑↓", "key.choose"), enter("key.open"), bound(TAB, "Tab", "key.panel", Command::Right(1))];
    hints.extend(match app.home.cursor() {
        (Panel::Rooms, at) => app
            .home
            .rooms
            .get(at)
            .map(|room| letter("w", "key.watch", Command::Enter(Entry::Watch(room.code.clone())))),
        (Panel::Seats, at) => app
            .home
            .seats
            .get(at)
            .map(|seat| bound(REMOVE, "^X", "key.forget", Command::AskForget(seat.clone()))),
        _ => None,
    });
    hints.extend([
        letter("?", "key.rules", Command::Help(crate::games::kinds()[0])),
        letter("q", "key.quit", Command::Quit),
    ]);
    hints
}

fn group_hints(app: &App) -> Vec<Hint> {
    let Some(group) = app.group() else { return Vec::new() };
    let ask = |key, label, verb| letter(key, label, Command::Ask(Question::Group(verb)));
    let order = |key, label, line: &str| letter(key, label, Command::Group(line.into()));
    let mut hints: Vec<Hint> = app.table.iter().map(|_| enter("key.to_table")).collect();
    if !group.waiting.is_empty() {
        let plain = group.waiting.iter().any(|entry| entry.doubt.is_none());
        hints.extend(plain.then(|| order("l", "key.admit_all", "admit")));
        hints.extend([ask("i", "key.admit", "admit"), ask("t", "key.reject", "reject")]);
    }
    match (group.leader, is_under_way(group)) {
        (true, false) => {
            hints.push(letter("s", "key.start", Command::AskContest(None)));
            hints.extend(group.contest.as_ref().map(|_| order("r", "key.report", "report")));
            hints.extend([ask("a", "key.add", "add"), ask("f", "key.words", "words")]);
        }
        (true, true) => hints.extend([
            if is_stopped(group) {
                order("p", "key.go_on", "continue")
            } else {
                order("p", "key.pause", "pause")
            },
            ask("w", "key.watch", "watch"),
            letter("e", "key.end", Command::AskEnd),
        ]),
        (false, true) => hints.push(ask("w", "key.watch", "watch")),
        (false, false) => hints.push(told("↑↓", "key.scroll")),
    }
    hints.extend([
        ask("/", "key.command", ""),
        letter("?", "key.help", Command::GroupHelp),
        escape("key.leave"),
    ]);
    hints
}

fn room_hints(room: &Room) -> Vec<Hint> {
    if room.snapshot.status == Status::Waiting && room.is_host() {
        let bot = |key, label, level| letter(key, label, Command::Send(add_bot(level)));
        let start = letter("s", "key.start", Command::Send(Request::Start));
        return vec![
            bot("b", "key.hard_bot", Level::Hard),
            bot("m", "key.medium_bot", Level::Medium),
            bot("e", "key.easy_bot", Level::Easy),
            start,
        ];
    }
    match room.controls() {
        _ if room.may_ask_for_rematch() && room.snapshot.group.is_some() => {
            vec![letter("r", "key.go_on", Command::Send(Request::Rematch))]
        }
        _ if room.may_ask_for_rematch() => vec![letter("r", "key.rematch", Command::Send(Request::Rematch))],
        _ if room.handing_over => vec![enter("key.show_hand")],
        Controls::Type { label, .. } => vec![told("a-z", label), enter("key.ok")],
        Controls::Pick { keys, label } if room.is_my_turn() => {
            vec![told(&keys, label), told("←→", "key.choose"), enter("key.ok")]
        }
        Controls::Pick { .. } | Controls::Nothing => Vec::new(),
    }
}

fn is_typing(app: &App) -> bool {
    match (&app.dialog, &app.screen) {
        (Some(dialog), _) => matches!(dialog, Dialog::Ask { .. }),
        (None, Screen::Form(form)) => matches!(form.focus, Row::Name(_)),
        (None, Screen::Room(room)) => room.chatting || room.takes_text(),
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
        if !commands.is_empty() {
            let last = self.0.replace((event.clone(), now));
            if app.room().is_some() && last.is_some_and(|(last, at)| last == event && now - at < DOUBLE_TAP) {
                commands.retain(|command| {
                    !matches!(command, Command::Move(_) | Command::Send(_) | Command::Confirm)
                });
            }
        }
        commands
    }
}

/// `targets` are the places on the screen that can be clicked, the topmost last.
pub fn commands(app: &App, targets: &[(Rect, Command)], event: Event) -> Vec<Command> {
    match event {
        Event::Key(event) => Key::pressed(event).and_then(|key| for_key(app, key)).into_iter().collect(),
        Event::Paste(text) => {
            let names = matches!(app.dialog, Some(Dialog::Ask { question: Question::Group("add"), .. }));
            let text = keyboard::one_line(&text, if names { "; " } else { " " });
            if app.interrupted.is_some() && !app.is_writing() {
                return vec![Command::TypeOn];
            }
            let typed = text.chars().map(|c| Command::Edit(Key::Char(c)));
            match (&app.dialog, &app.screen) {
                _ if is_typing(app) => typed.collect(),
                (None, Screen::Home) if Invitation::parse(&text).is_ok() => {
                    [Command::Ask(Question::Invitation)].into_iter().chain(typed).collect()
                }
                _ => Vec::new(),
            }
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let hit = targets
                    .iter()
                    .rev()
                    .find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)));
                hit.map(|(_, command)| command.clone()).into_iter().collect()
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
    let key = match key {
        Key::Char(_) | Key::Backspace | Key::Enter if app.interrupted.is_some() && !app.is_writing() => {
            return Some(Command::TypeOn);
        }
        Key::Char(c) if !typing => Key::Char(c.to_ascii_lowercase()),
        Key::Other(KeyCode::Delete) => REMOVE,
        Key::Backspace if !typing => REMOVE,
        key => key,
    };
    let bindings = hints(app).into_iter().filter_map(|hint| hint.binding);
    if let Some((_, command)) = bindings.into_iter().find(|(bound, _)| *bound == key) {
        return Some(command);
    }
    let chatting = app.dialog.is_none() && app.room().is_some_and(|room| room.chatting);
    Some(match key {
        Key::Control('c') => Command::Quit,
        Key::Control('l') => Command::Redraw,
        Key::Char(_) | Key::Backspace | Key::Control(_) if typing => Command::Edit(key),
        Key::Enter | Key::Char(' ') => Command::Confirm,
        Key::Char(c) => return for_character(app, c),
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
    match (&app.dialog, &app.screen) {
        (Some(Dialog::Choose { choices, .. }), _) => {
            choices.iter().find(|choice| choice.key == c).map(|choice| choice.command.clone())
        }
        (Some(Dialog::Rules(_)), _) if c == '?' => Some(Command::Back),
        (None, Screen::Home) => MENU.into_iter().find(|(key, ..)| *key == c).map(|(.., command)| command),
        (None, Screen::Room(room)) if c != 'q' && matches!(room.controls(), Controls::Pick { .. }) => {
            room.round().and_then(|(game, round)| game.press(&round, c)).map(Command::from)
        }
        _ if c == 'q' => Some(Command::Back),
        _ => None,
    }
}
