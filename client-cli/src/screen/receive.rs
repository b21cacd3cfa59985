//! Applies the session's updates, and the questions and results of tasks, to the state.

use parlor_protocol::{Message, Request, group};
use serde_json::Value;
use uuid::Uuid;

use super::app::{App, Effect, Screen};
use super::command::Command;
use super::dialog::{Dialog, Field, numbered};
use super::records::Replay;
use super::tasks::Task;
use crate::connect::Question;
use crate::failure::Failure;
use crate::group::{describe, is_idle, waiting};
use crate::session::{Change, Session, Update};
use crate::text::{names, t};

impl App {
    pub fn finish(&mut self, finished: Result<Session, Failure>) {
        let is_own_try = matches!(self.task.take(), Some(Task::Find(_)));
        self.mind_typing(|app| match finished {
            Ok(session) => app.adopt(session),
            Err(Failure::Cancelled) => app.home.locked_out = app.server.is_none(),
            Err(why) if is_own_try && (app.profile.server.is_none() || why.is_unreachable()) => {}
            Err(why) => app.fail(&why),
        });
    }

    pub fn ask(&mut self, question: Question) {
        let answers =
            |labels: &[String]| numbered(labels.iter().map(|it| (it.clone(), Command::Answer(it.clone()))));
        self.dialog = Some(match question {
            Question::Secret(text) => Dialog::Ask(text, Field::Secret, String::new()),
            Question::Line(text, typed) => Dialog::Ask(text, Field::Answer, typed),
            Question::YesOrNo(text, labels) => Dialog::cautious(text, answers(&labels)),
            Question::OneOf(text, labels) => Dialog::Choose(text, answers(&labels), 0),
        });
    }

    pub fn receive(&mut self, update: Update) {
        self.mind_typing(|app| app.apply(update));
    }

    /// If a change takes a field from under the player's fingers, their next keys are no commands.
    fn mind_typing(&mut self, change: impl FnOnce(&mut Self)) {
        let was_writing = self.is_writing();
        change(self);
        if was_writing && !self.is_writing() {
            self.interrupted = Some(self.now);
        }
    }

    fn apply(&mut self, Update { change, request, json, .. }: Update) {
        use Request::*;
        let is_inside = matches!(self.screen, Screen::Room | Screen::Group(_) | Screen::Entering)
            || matches!(&self.screen, Screen::Replay(replay) if matches!(replay.from, Screen::Room));
        // The group is on the screen, so only what it does not show needs saying.
        let is_unseen = request.as_ref().is_some_and(crate::group::is_for_file)
            || matches!(
                request,
                Some(SetWords(_) | OpenList(_) | AcceptAnswer(_) | SignOutOthers(_) | DeleteContest(_))
            );
        let is_leaving = matches!(request, Some(Leave | LeaveGroup(_)));
        let is_refresh = matches!(request, Some(List | Results(_) | Leaderboard(_)));
        match change {
            Change::Room(news) => _ = self.show_room(*news),
            Change::Group(None) => {
                (self.screen, self.dialog, self.group_since) = (Screen::Group(0), None, self.now)
            }
            Change::Group(Some(before)) => _ = self.show_group(&before),
            Change::TableClosed => self.screen = Screen::Group(0),
            Change::Chat(lines) => {
                lines.into_iter().for_each(|chat| self.view.note(Some(names::speaker(&chat)), chat.text))
            }
            Change::Answered(lines) if !is_unseen => self.dialog = Some(Dialog::Text(lines.join("\n"), 0)),
            Change::Answered(lines) | Change::Confirmed(lines) if is_unseen => self.tell(lines.join(" ")),
            Change::Traceback(text) => self.dialog = Some(Dialog::Text(text, 0)),
            Change::Reply(message) => self.take_reply(*message, request, json.unwrap_or_default()),
            Change::Refused(why) if is_inside || !is_leaving => self.take_back(request, why.to_string()),
            Change::Unanswered if !is_refresh => self.take_back(request, t!("link.unsent")),
            Change::Connection(_) => self.home.rooms.clear(),
            Change::Warning(failure) => self.fail(&failure),
            Change::Unshowable(failure) => {
                self.leave();
                self.fail(&failure);
            }
            Change::Left => self.go_home(),
            Change::Removed(failure) if is_inside => {
                self.go_home();
                self.fail(&failure);
            }
            Change::Ended(failure) => {
                if self.local.is_none() {
                    (self.server, self.home.rooms) = (None, Vec::new());
                }
                self.go_home();
                if let Failure::OtherServer(address) = &failure {
                    self.start(Task::Find(address.clone()));
                }
                if is_inside || !matches!(failure, Failure::OtherServer(_)) {
                    self.fail(&failure);
                }
            }
            _ => {}
        }
    }

    fn show_group(&mut self, before: &group::Snapshot) -> Option<()> {
        let now = self.group()?;
        let mut news = waiting::news(before, now);
        news.extend(describe::stop(now).filter(|_| before.outage.is_none() && now.outage.is_some()));
        news.extend((is_idle(now) && !is_idle(before)).then(|| t!("group.idle")));
        self.group_since = self.now;
        self.effects.extend((!news.is_empty()).then_some(Effect::Bell));
        // At a table the group is not on show.
        (!news.is_empty() && self.room().is_some()).then(|| self.tell(news.join(" ")))
    }

    fn take_reply(&mut self, message: Message, request: Option<Request>, json: Value) {
        match (message, &mut self.screen) {
            (Message::Ok, Screen::Group(_)) if matches!(request, Some(Request::Watch(_))) => {
                self.call_to_table()
            }
            (Message::Rooms(list), _) => self.home.set_rooms(list.rooms),
            (Message::Replay(round), Screen::Records(_) | Screen::Entering | Screen::Room) => {
                let result =
                    if let Some(Request::Replay(asked)) = request { asked.result } else { Uuid::nil() };
                self.screen =
                    Screen::Replay(Replay::new(round, json, result, std::mem::take(&mut self.screen)))
            }
            (Message::Review(review), Screen::Replay(replay)) if matches!(&request, Some(Request::Review(asked)) if asked.result == replay.result) =>
            {
                (replay.review, self.notice) = (Some(review), None);
                replay.show_mistake();
            }
            (reply, Screen::Records(list)) => list.take(reply, request),
            _ => {}
        }
    }

    /// Lets the player try again what came to nothing, without typing it anew.
    fn take_back(&mut self, request: Option<Request>, why: String) {
        let secret = self.session_mut().and_then(|session| session.take_secret_back(request.as_ref()));
        match (request, secret) {
            (Some(Request::Chat(chat)), _) if self.view.chat.is_empty() => self.view.chat = chat.text,
            (_, Some(secret)) if self.view.field == Some(true) => self.view.typed = secret,
            _ => {}
        }
        self.tell(why);
    }
}
