//! Applies the session's updates and finished tasks to the state.

use parlor_protocol::{ErrorCode, Message, Request, group};

use super::app::{App, Effect, Screen};
use super::command::{Attempt, Question};
use super::dialog::Dialog;
use super::records::Replay;
use super::tasks::{Finished, Task};
use crate::failure::Failure;
use crate::group::{describe, waiting};
use crate::net::Target;
use crate::net::discovery::Found;
use crate::net::entering::namesake;
use crate::plan::Entry;
use crate::session::{Change, Update};
use crate::text::{self, names, t};

impl App {
    pub fn finish(&mut self, finished: Result<Finished, Failure>) {
        self.connecting = false;
        self.mind_typing(|app| match finished {
            Ok(Finished::Connected(session, then)) => {
                app.adopt(*session);
                then.iter().for_each(|entry| app.enter(entry));
            }
            Ok(Finished::NotConnected(attempt, failure)) => app.not_connected(attempt, &failure),
            Ok(Finished::Candidates(code, servers)) => match servers.as_slice() {
                [] => app.tell(t!("home.no_server_for_code")),
                [only] => app.connect(only.target(), Some(Entry::Join(code))),
                several => app.dialog = Some(Dialog::which_server(several, &code)),
            },
            Err(failure) => app.fail(&failure),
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

    fn not_connected(&mut self, attempt: Attempt, failure: &Failure) {
        let wrong_password = failure.is_refusal(ErrorCode::Unauthorized);
        if wrong_password || matches!(failure, Failure::NeedsPassword(_)) {
            // A question in progress, such as the name, is not pushed aside: the next refresh comes back to this.
            if attempt.automatic
                && (self.dialog.is_some() || !matches!(self.screen, Screen::Home))
                && !wrong_password
            {
                return;
            }
            self.home.locked_out = true;
            self.dialog = Some(match self.profile.password.clone().filter(|_| !wrong_password) {
                Some(password) => Dialog::send_password(password, attempt),
                None => Dialog::ask(Question::Password(Box::new(attempt)), None),
            });
            if wrong_password {
                self.fail(failure);
            }
        } else if !attempt.automatic || (self.profile.server.is_some() && !failure.is_unreachable()) {
            self.fail(failure);
        } else if attempt.target.expected.is_none() {
            // This machine has no server, so one from the network will do.
            let open = self.home.servers.iter().find(|server| !server.password).map(Found::target);
            open.into_iter().for_each(|target| self.connect_automatically(target));
        }
    }

    fn apply(&mut self, Update { change, request, .. }: Update) {
        let is_inside = matches!(self.screen, Screen::Room | Screen::Group(_) | Screen::Entering);
        match change {
            Change::Entered if !is_inside => self.screen = Screen::Entering,
            Change::NotEntered(failure) => self.not_entered(failure, request),
            Change::Room(news) => _ = self.show_room(*news),
            Change::Group(None) => {
                (self.screen, self.dialog, self.group_since) = (Screen::Group(0), None, self.now)
            }
            Change::Group(Some(before)) => _ = self.show_group(&before),
            Change::TableClosed => self.screen = Screen::Group(0),
            Change::Chat(lines) => {
                lines.into_iter().for_each(|chat| self.view.note(Some(names::speaker(&chat)), chat.text))
            }
            Change::Answered(lines) if matches!(request, Some(Request::Report(_))) => {
                self.tell(lines.join(" "))
            }
            Change::Answered(lines) => self.dialog = Some(Dialog::Text(lines.join("\n"), 0)),
            // The group is on the screen, so only what it does not show needs saying.
            Change::Confirmed(lines) => {
                if let Some(Request::SetWords(_) | Request::SignOutOthers(_) | Request::DeleteContest(_)) =
                    request
                {
                    self.tell(lines.join(" "));
                }
            }
            Change::Reply(message) => self.take_reply(*message, request),
            Change::Refused(refusal) if refusal.code == ErrorCode::NeedsApproval => {
                if self.group().is_none() {
                    (self.screen, self.dialog) = (Screen::Entering, None);
                }
            }
            Change::Refused(_)
                if !is_inside && matches!(request, Some(Request::Leave | Request::LeaveGroup(_))) => {}
            Change::Refused(refusal) => self.take_back(request, text::refusal(&refusal)),
            Change::Unanswered
                if matches!(request, Some(Request::List | Request::Results(_) | Request::Leaderboard(_))) => {
            }
            Change::Unanswered => self.take_back(request, t!("link.unsent")),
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
                    self.connect_automatically(Target::new(address.clone()));
                }
                if is_inside || !matches!(failure, Failure::OtherServer(_)) {
                    self.fail(&failure);
                }
            }
            Change::Nothing | Change::Entered | Change::Removed(_) => {}
        }
    }

    fn show_group(&mut self, before: &group::Snapshot) -> Option<()> {
        let now = self.group()?;
        let mut news = waiting::news(before, now);
        news.extend(describe::stop(now).filter(|_| before.outage.is_none() && now.outage.is_some()));
        self.group_since = self.now;
        self.effects.extend((!news.is_empty()).then_some(Effect::Bell));
        // At a table the group is not on show.
        (!news.is_empty() && self.room().is_some()).then(|| self.tell(news.join(" ")))
    }

    fn take_reply(&mut self, message: Message, request: Option<Request>) {
        match (message, &mut self.screen) {
            (Message::Ok, Screen::Group(_)) if matches!(request, Some(Request::Watch(_))) => {
                self.call_to_table()
            }
            (Message::Rooms(list), _) => self.home.set_rooms(list.rooms),
            (Message::Replay(round), Screen::Records(list)) => {
                self.screen = Screen::Replay(Replay::new(round, Some(list.clone())))
            }
            (reply, Screen::Records(list)) => list.take(reply, request),
            _ => {}
        }
    }

    fn not_entered(&mut self, failure: Failure, request: Option<Request>) {
        let mut others = self.home.servers.clone();
        others.retain(|server| self.place().is_none_or(|place| place.info.server != server.id));
        let searched = self.home.searched.take();
        match request {
            Some(Request::Join(join)) if failure.is_refusal(ErrorCode::IsAGroup) => {
                return self.dialog =
                    Some(Dialog::ask(Question::Member(join.room), self.profile.name.clone()));
            }
            // Each code is looked for elsewhere once, or two servers would pass it back and forth.
            Some(Request::Join(join))
                if failure.is_refusal(ErrorCode::NoSuchRoom)
                    && !others.is_empty()
                    && searched.as_ref() != Some(&join.room) =>
            {
                self.home.searched = Some(join.room.clone());
                return self.task(Task::Search(join.room, others));
            }
            Some(Request::JoinGroup(join)) if namesake(&failure).is_some() => {
                return self.dialog = Some(Dialog::namesake(&join.group, &join.name));
            }
            Some(Request::JoinGroup(join)) => {
                self.dialog = Some(Dialog::ask(Question::Member(join.group), Some(join.name)));
            }
            _ => {}
        }
        self.fail(&failure);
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
