//! Drives the full screen without a terminal or a server: keys and messages in, text and effects out.

mod behaviour;
mod boards;
mod chess;
mod club;
mod clumsy;
mod entering;
mod games;
mod looks;
mod offers;
mod quiz;
mod scenes;
mod script;

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use parlor_protocol::Info;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;
use uuid::Uuid;

use super::app::{App, Effect, Screen};
use super::command::Command;
use super::tasks::Task;
use super::{draw, keys};
use crate::address::Address;
use crate::connect::Question;
use crate::net::{Backend, Event, Incoming, Line, Place, Target, Venue};
use crate::plan::{Entry, add_bot};
use crate::profile::Profile;
use crate::session::Session;
use crate::text::{self, Texts};

/// 2026-01-01, 12:00 UTC.
const NOON: i64 = 1_767_268_800_000;

struct Player {
    app: App,
    place: Place,
    texts: Texts,
    /// The server's end of the session.
    server: Backend,
    last_id: Value,
}

impl Player {
    fn offline(texts: Texts) -> Self {
        text::set(texts);
        let app = App {
            profile: Profile { name: Some("Ada".into()), ..Profile::default() },
            now: NOON,
            ..App::default()
        };
        let mut info = Info::default();
        (info.chat, info.server) = (true, Uuid::from_u128(1));
        info.games = crate::games::offered(None);
        let place =
            Place { target: Target::new(Address::parse("192.0.2.7").unwrap()), info, venue: Venue::Server };
        Self { app, place, texts, server: Line::new().1, last_id: Value::Null }
    }

    fn connects(mut self) -> Self {
        let line;
        (line, self.server) = Line::new();
        self.app.finish(Ok(Session::new(self.place.clone(), line)));
        self
    }

    fn online(texts: Texts) -> Self {
        Self::offline(texts).connects()
    }

    fn seated(texts: Texts, venue: Venue, room: Value) -> Self {
        let mut player = Self::offline(texts);
        (player.place.venue, player.app.screen) = (venue, Screen::Entering);
        player.connects().hears(room)
    }

    fn event(mut self, event: Event) -> Self {
        let update = self.app.session_mut().unwrap().digest(event);
        self.app.receive(update);
        self
    }

    fn hears(self, message: Value) -> Self {
        let message = scenes::completed(message);
        self.event(Event::Message(Box::new(Incoming::from_json(message))))
    }

    /// Answers the request that was sent last.
    fn gets_reply(mut self, mut message: Value) -> Self {
        self.sent();
        message["id"] = self.last_id.clone();
        self.hears(message)
    }

    fn input(mut self, targets: &[(Rect, Command)], input: Input) -> Self {
        keys::commands(&self.app, targets, input).into_iter().for_each(|command| self.app.act(command));
        self.texts = text::current();
        self
    }

    fn presses(self, code: KeyCode) -> Self {
        self.input(&[], Input::Key(code.into()))
    }

    /// A line feed is Enter, `\x03` is Ctrl-C, `\x0f` Ctrl-O, `\x12` Ctrl-R and `\x18` Ctrl-X.
    fn types(self, text: &str) -> Self {
        text.chars().fold(self, |player, c| match c {
            '\n' => player.presses(KeyCode::Enter),
            '\t' => player.presses(KeyCode::Tab),
            '\x08' => player.presses(KeyCode::Backspace),
            '\x1b' => player.presses(KeyCode::Esc),
            '\x03' | '\x0f' | '\x12' | '\x18' => {
                let letter = KeyCode::Char((c as u8 + b'a' - 1).into());
                player.input(&[], Input::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)))
            }
            c => player.presses(KeyCode::Char(c)),
        })
    }

    #[track_caller]
    fn clicks(self, text: &str) -> Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].width() as u16, row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        let click = MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        };
        let (_, targets) = self.render(80, 24, true);
        self.input(&targets, Input::Mouse(click))
    }

    fn render(&self, width: u16, height: u16, colour: bool) -> (Buffer, Vec<(Rect, Command)>) {
        text::set(self.texts);
        let mut targets = Vec::new();
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let buffer =
            terminal.draw(|frame| targets = draw::frame(frame, &self.app, colour)).unwrap().buffer.clone();
        (buffer, targets)
    }

    fn screen(&self) -> String {
        self.screen_at(80, 24)
    }

    fn screen_at(&self, width: u16, height: u16) -> String {
        let (buffer, _) = self.render(width, height, true);
        let line = |cells: &[ratatui::buffer::Cell]| {
            let mut line = String::new();
            for (x, cell) in cells.iter().enumerate() {
                // The cell after a wide character is covered by it.
                if line.width() <= x {
                    line += cell.symbol();
                }
            }
            line.trim_end().to_owned()
        };
        buffer.content.chunks(width.into()).map(line).collect::<Vec<_>>().join("\n")
    }

    fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.app.effects)
    }

    fn task(&mut self) -> Option<Task> {
        self.effects()
            .into_iter()
            .rev()
            .find_map(|effect| if let Effect::Task(task) = effect { Some(*task) } else { None })
    }

    /// The requests with which the latest task would go in.
    fn way_in(&mut self) -> Vec<Value> {
        let Some(Task::Enter(_, entry)) = self.task() else { panic!("no way in was chosen") };
        let bots = if let Entry::Create(plan) = &entry {
            vec![add_bot(plan.level); plan.bots.into()]
        } else {
            vec![]
        };
        let first = entry.request(&self.place.info, self.app.profile.name.clone());
        [first].into_iter().chain(bots).map(|request| without_nulls(serde_json::json!(request))).collect()
    }

    fn gets_asked(mut self, question: Question) -> Self {
        self.app.ask(question);
        self
    }

    fn sent(&mut self) -> Vec<Value> {
        let mut sent = Vec::new();
        while let Ok(mut request) = self.server.requests.try_recv() {
            self.last_id = request["id"].take();
            sent.push(without_nulls(request));
        }
        sent
    }
}

/// To the server, null and no field mean the same.
fn without_nulls(value: Value) -> Value {
    let Value::Object(fields) = value else { return value };
    fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name, without_nulls(value)))
        .collect()
}
