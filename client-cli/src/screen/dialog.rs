//! The boxes that open over a screen: the rules, a question to type an answer to, or a choice.

use parlor_protocol::request::{Kick, Secret};
use parlor_protocol::{Kind, Request, Status, group};

use super::command::{Attempt, Command, Question};
use super::room::Room;
use crate::net::discovery::Found;
use crate::net::{SavedSeat, Target};
use crate::plan::Entry;
use crate::text::names::{self, Names};
use crate::text::{Language, Texts, t};

pub struct Choice {
    pub key: char,
    pub label: String,
    pub command: Command,
}

pub enum Dialog {
    Rules(Kind),
    /// Lines to read, scrolled down by so many.
    Text(String, usize),
    Ask {
        question: Question,
        typed: String,
    },
    Choose {
        text: String,
        choices: Vec<Choice>,
        cursor: usize,
    },
}

impl Question {
    pub fn text(&self, texts: Texts) -> String {
        match self {
            Self::Name => t!(texts, "dialog.name"),
            Self::Invitation => t!(texts, "dialog.invitation"),
            Self::Server => t!(texts, "dialog.server"),
            Self::Member(_) => t!(texts, "group.ask_name"),
            Self::Group("") => t!(texts, "group.ask_command"),
            Self::Group(verb) => t!(texts, &format!("command.ask.{verb}")),
            Self::Password(attempt) => t!(texts, "ask.password", server = attempt.target.address),
        }
    }
}

fn yes_key(texts: Texts) -> char {
    if texts.language == Language::De { 'j' } else { 'y' }
}

fn numbered(entries: impl Iterator<Item = (String, Command)>) -> Vec<Choice> {
    entries.zip('1'..='9').map(|((label, command), key)| Choice { key, label, command }).collect()
}

impl Dialog {
    /// The cursor starts on doing nothing, so that Enter pressed twice does no harm.
    fn cautious(texts: Texts, text: String, mut choices: Vec<Choice>) -> Self {
        choices.insert(0, Choice { key: 'n', label: t!(texts, "dialog.cancel"), command: Command::Back });
        Self::Choose { text, choices, cursor: 0 }
    }

    pub fn quick(texts: Texts, kinds: &[Kind]) -> Self {
        let games =
            kinds.iter().map(|kind| (texts.game(*kind), Command::Enter(Entry::Quick(*kind, texts.language))));
        Self::Choose { text: t!(texts, "dialog.quick"), choices: numbered(games), cursor: 0 }
    }

    pub fn which_server(texts: Texts, servers: &[Found], code: &str) -> Self {
        let choice = |server: &Found| {
            (
                format!("{} ({})", server.name, server.address),
                Command::Connect(server.target(), Some(Entry::Join(code.to_owned()))),
            )
        };
        Self::Choose {
            text: t!(texts, "found.several"),
            choices: numbered(servers.iter().map(choice)),
            cursor: 0,
        }
    }

    /// Before the password from the command line goes to a server that the player did not name.
    pub fn send_password(texts: Texts, password: Option<Secret>, attempt: Attempt) -> Self {
        let text = t!(texts, "dialog.send_password", server = attempt.target.address);
        let target = Target { password, ..attempt.target.clone() };
        let choices = vec![
            Choice {
                key: yes_key(texts),
                label: t!(texts, "dialog.send"),
                command: Command::Connect(target, attempt.then.clone()),
            },
            Choice {
                key: 'a',
                label: t!(texts, "dialog.other_password"),
                command: Command::Ask(Question::Password(Box::new(attempt))),
            },
        ];
        Self::cautious(texts, text, choices)
    }

    pub fn contest(
        texts: Texts,
        format: Option<&'static str>,
        kinds: &[Kind],
        field: Option<String>,
    ) -> Self {
        let Some(format) = format else {
            let next = |format| {
                if format == "race" {
                    Command::Group("start race".into())
                } else {
                    Command::AskContest(Some(format))
                }
            };
            let formats = ["league", "swiss", "race"]
                .map(|format| (t!(texts, &format!("command.format.{format}")), next(format)));
            return Self::Choose {
                text: field.map(|field| field + "\n").unwrap_or_default() + &t!(texts, "group.which_format"),
                choices: numbered(formats.into_iter()),
                cursor: 0,
            };
        };
        let games = kinds
            .iter()
            .filter(|kind| parlor_games::find(**kind).is_some_and(|game| game.info().min_seats > 1));
        let games = games
            .map(|kind| (texts.game(*kind), Command::Group(format!("start {format} {}", kind.as_str()))));
        Self::Choose { text: t!(texts, "group.which_game"), choices: numbered(games), cursor: 0 }
    }

    pub fn namesake(texts: Texts, code: &str, name: &str) -> Self {
        let answers = [("group.namesake_me", true), ("group.namesake_other", false)];
        let answers = answers
            .map(|(label, again)| (t!(texts, label), Command::Enter(Entry::member(code, name, Some(again)))));
        Self::cautious(texts, t!(texts, "group.namesake", name = name), numbered(answers.into_iter()))
    }

    pub fn end_contest(texts: Texts) -> Self {
        let ways = [("group.end_later", "end"), ("group.end_now", "end now")];
        let ways = ways.map(|(label, command)| (t!(texts, label), Command::Group(command.into())));
        Self::cautious(texts, t!(texts, "group.ask_end"), numbered(ways.into_iter()))
    }

    pub fn leave_group(texts: Texts, group: &group::Snapshot) -> Self {
        let choice = |key, label, command| Choice { key, label: t!(texts, label), command };
        let leave = |undo| Command::Send(crate::group::leave(undo));
        let mut choices = vec![choice('x', "group.quit", Command::Quit)];
        choices.extend(group.you.map(|_| choice('u', "group.undo", leave(true))));
        choices.extend(
            (group.you.is_some() || !group.leader)
                .then(|| choice(yes_key(texts), "group.leave", leave(false))),
        );
        Self::cautious(texts, t!(texts, "group.ask_leave"), choices)
    }

    pub fn forget(texts: Texts, seat: SavedSeat) -> Self {
        let text = t!(texts, "dialog.forget", code = seat.room);
        let forget = Choice {
            key: yes_key(texts),
            label: t!(texts, "dialog.forget_it"),
            command: Command::Forget(seat),
        };
        Self::cautious(texts, text, vec![forget])
    }

    pub fn kick(texts: Texts, room: &Room) -> Self {
        let names = Names::present(texts, &room.snapshot);
        let others = names::taken(&room.snapshot)
            .filter(|(seat, holder)| Some(*seat) != room.snapshot.you && !holder.left);
        let choices = others.filter_map(|(seat, _)| {
            let command = Command::Send(Request::Kick(Kick { seat: seat.0.into() }));
            Some(Choice { key: char::from_digit(seat.0.into(), 10)?, label: names.of(seat), command })
        });
        Self::cautious(texts, t!(texts, "dialog.kick"), choices.collect())
    }

    pub fn leave(texts: Texts, room: &Room, has_guests: bool) -> Self {
        let text = match (room.place.is_local(), room.snapshot.status == Status::Playing) {
            (true, _) => t!(texts, "dialog.leave_local"),
            (false, true) => t!(texts, "dialog.leave_round"),
            (false, false) => t!(texts, "dialog.leave_room"),
        };
        let queued = room.place.queued && room.snapshot.status == Status::Waiting;
        let quit = if room.place.keeps_seats() && !queued { "dialog.keep_seat" } else { "dialog.quit" };
        // This dialog is question enough, unless quitting would end other people's games too.
        let command = if has_guests { Command::Quit } else { Command::QuitNow };
        let choices = vec![
            Choice { key: yes_key(texts), label: t!(texts, "dialog.leave"), command: Command::Leave },
            Choice { key: 'x', label: t!(texts, quit), command },
        ];
        Self::cautious(texts, text, choices)
    }

    pub fn stop_hosting(texts: Texts, kept: bool) -> Self {
        Self::before_quitting(
            texts,
            t!(texts, if kept { "dialog.pause_hosting" } else { "dialog.stop_hosting" }),
        )
    }

    pub fn end_game(texts: Texts) -> Self {
        Self::before_quitting(texts, t!(texts, "dialog.end_game"))
    }

    fn before_quitting(texts: Texts, text: String) -> Self {
        let quit = Choice { key: yes_key(texts), label: t!(texts, "dialog.quit"), command: Command::QuitNow };
        Self::cautious(texts, text, vec![quit])
    }

    pub fn is_about_quitting(&self) -> bool {
        matches!(self, Self::Choose { choices, .. } if choices.iter().any(|choice| choice.command == Command::QuitNow))
    }
}
