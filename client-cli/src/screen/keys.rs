//! Turns keys and clicks into commands. A key that the bottom line shows does what its hint says.

use std::time::Instant;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Rect;

use super::app::{App, Screen};
use super::command::Command;
use super::dialog::{Dialog, Field};
use super::hints::hints;
use super::home::Panel;
use super::list::Item;
use crate::address::Invitation;
use crate::group::is_idle;
use crate::keyboard::{self, DOUBLE_TAP, Key};
use crate::session::Room;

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
