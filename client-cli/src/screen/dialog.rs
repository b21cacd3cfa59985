//! The boxes that open over a screen: the rules, a question to type an answer to, or a choice.

use parlor_protocol::request::Kick;
use parlor_protocol::{Kind, Request};

use super::app::{App, Attempt};
use super::command::Command;
use super::table::Table;
use crate::net::discovery::Found;
use crate::net::{Target, Venue};
use crate::plan::Entry;
use crate::text::names::{self, Names};
use crate::text::{Language, Words, t};

#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Name,
    Invitation,
    Server,
    Password(Box<Attempt>),
}

pub struct Choice {
    pub key: char,
    pub label: String,
    pub command: Command,
}

pub enum Dialog {
    Rules(Kind),
    Ask { question: Question, typed: String },
    Choose { text: String, choices: Vec<Choice>, cursor: usize },
}

impl Question {
    pub fn text(&self, words: Words) -> String {
        match self {
            Self::Name => t!(words, "dialog.name"),
            Self::Invitation => t!(words, "dialog.invitation"),
            Self::Server => t!(words, "dialog.server"),
            Self::Password(attempt) => t!(words, "ask.password", server = attempt.target.address),
        }
    }
}

fn yes_key(words: Words) -> char {
    if words.language == Language::De { 'j' } else { 'y' }
}

fn numbered(entries: impl Iterator<Item = (String, Command)>) -> Vec<Choice> {
    entries.zip('1'..='9').map(|((label, command), key)| Choice { key, label, command }).collect()
}

impl Dialog {
    /// The cursor starts on doing nothing, so that Enter pressed twice does no harm.
    fn cautious(words: Words, text: String, mut choices: Vec<Choice>) -> Self {
        choices.insert(0, Choice { key: 'n', label: t!(words, "dialog.cancel"), command: Command::Back });
        Self::Choose { text, choices, cursor: 0 }
    }

    pub fn quick(words: Words) -> Self {
        let games = Kind::ALL.iter().map(|kind| (words.game(*kind), Command::Enter(Entry::Quick(*kind))));
        Self::Choose { text: t!(words, "dialog.quick"), choices: numbered(games), cursor: 0 }
    }

    pub fn which_server(words: Words, servers: &[Found], code: &str) -> Self {
        let choice = |server: &Found| {
            (
                format!("{} ({})", server.name, server.address),
                Command::Connect(server.target(), Some(Entry::Join(code.to_owned()))),
            )
        };
        Self::Choose {
            text: t!(words, "found.several"),
            choices: numbered(servers.iter().map(choice)),
            cursor: 0,
        }
    }

    /// Before the password from the command line goes to a server that the player did not name.
    pub fn send_password(app: &App, attempt: Attempt) -> Self {
        let words = app.words;
        let text = t!(words, "dialog.send_password", server = attempt.target.address);
        let target = Target { password: app.profile.password.clone(), ..attempt.target.clone() };
        let choices = vec![
            Choice {
                key: yes_key(words),
                label: t!(words, "dialog.send"),
                command: Command::Connect(target, attempt.then.clone()),
            },
            Choice {
                key: 'a',
                label: t!(words, "dialog.other_password"),
                command: Command::Ask(Question::Password(Box::new(attempt))),
            },
        ];
        Self::cautious(words, text, choices)
    }

    pub fn kick(words: Words, table: &Table) -> Self {
        let names = Names::present(words, &table.room);
        let others =
            names::taken(&table.room).filter(|(seat, holder)| Some(*seat) != table.room.you && !holder.left);
        let choices = others.filter_map(|(seat, _)| {
            let command = Command::Send(Request::Kick(Kick::new(seat.0.into())));
            Some(Choice { key: char::from_digit(seat.0.into(), 10)?, label: names.of(seat), command })
        });
        Self::cautious(words, t!(words, "dialog.kick"), choices.collect())
    }

    pub fn leave(app: &App, table: &Table) -> Self {
        let words = app.words;
        let text = match (table.place.is_local(), app.is_playing()) {
            (true, _) => t!(words, "dialog.leave_local"),
            (false, true) => t!(words, "dialog.leave_round"),
            (false, false) => t!(words, "dialog.leave_room"),
        };
        let quit = if table.place.venue == Venue::Server { "dialog.keep_seat" } else { "dialog.quit" };
        // This dialog is question enough, unless quitting would end other people's games too.
        let command = if app.has_guests() { Command::Quit } else { Command::QuitNow };
        let choices = vec![
            Choice { key: yes_key(words), label: t!(words, "dialog.leave"), command: Command::Leave },
            Choice { key: 'x', label: t!(words, quit), command },
        ];
        Self::cautious(words, text, choices)
    }

    pub fn stop_hosting(words: Words) -> Self {
        Self::before_quitting(words, t!(words, "dialog.stop_hosting"))
    }

    pub fn end_game(words: Words) -> Self {
        Self::before_quitting(words, t!(words, "dialog.end_game"))
    }

    fn before_quitting(words: Words, text: String) -> Self {
        let quit = Choice { key: yes_key(words), label: t!(words, "dialog.quit"), command: Command::QuitNow };
        Self::cautious(words, text, vec![quit])
    }

    pub fn is_about_quitting(&self) -> bool {
        matches!(self, Self::Choose { choices, .. } if choices.iter().any(|choice| choice.command == Command::QuitNow))
    }
}
