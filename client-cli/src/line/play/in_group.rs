//! The lines and the exit of a player who is in a group.

use parlor_protocol::{Request, Status};

use super::{Exit, Player};
use crate::group as groups;
use crate::line::commands::{self, Command};
use crate::line::questions;
use crate::text::t;

impl Player<'_> {
    /// `None` if the line is left to the room.
    pub(super) fn handle_group_line(&mut self, line: &str) -> Option<Option<Exit>> {
        let (texts, group) = (self.texts, self.group.as_ref()?);
        let order = groups::commands::parse(texts, group, line).filter(|_| line.trim().starts_with('/'));
        match (order, commands::parse(line)) {
            (Some(Err(reason)), _) => self.console.say(&reason),
            (Some(Ok(order)), _) if order.requests.is_empty() => self.console.say_all(order.lines),
            (Some(Ok(order)), _) => {
                order.requests.into_iter().for_each(|request| self.send(request));
                self.confirmation = order.lines;
            }
            (None, Some(Command::Help)) => {
                self.console
                    .say_all([groups::commands::help(texts, group.leader), t!(texts, "group.more_commands")]);
            }
            (None, Some(Command::Who)) => self.console.say_all(groups::describe::members(texts, group)),
            (None, Some(Command::Qr)) => self.show_qr_code(self.session.place.group_link(&group.code)),
            (None, Some(Command::Leave)) if group.leader && group.you.is_none() => {
                return Some(Some(Exit::KeepSeat));
            }
            (None, Some(Command::Leave)) => self.send(groups::leave(false)),
            (None, Some(Command::Quit)) => return Some(Some(Exit::KeepSeat)),
            (None, Some(_)) if self.room.is_none() => self.console.say(&t!(texts, "mistake.command")),
            (None, None) if group.paused => self.console.say_all(groups::describe::stop(texts, group)),
            (None, None) if self.room.is_none() => self.console.say(&t!(texts, "mistake.unasked")),
            (None, None) if self.prompt().is_some() && self.room.as_ref()?.status == Status::Finished => {
                self.send(Request::Rematch)
            }
            (None, _) => return None,
        }
        Some(None)
    }

    /// `false` if the player thinks better of it.
    pub(super) async fn exit_group(&mut self, exit: Exit) -> bool {
        let (texts, Some(group)) = (self.texts, &self.group) else { return true };
        let (guests, place) = (groups::others_online(group), &self.session.place);
        match exit {
            Exit::Out => self.console.say(&t!(texts, "group.left")),
            _ if place.keeps_seats() => self.console.say_all(groups::describe::way_back(texts, place, group)),
            _ if guests.is_empty() || !self.console.interactive => {}
            _ => {
                self.console.say(&t!(texts, "host.warning", names = texts.list(&guests)));
                return questions::consent(self.console, t!(texts, "ask.quit")).await.unwrap_or(true);
            }
        }
        true
    }
}
