//! Applies the player's commands to the state.

use parlor_protocol::Request;
use parlor_protocol::request::Secret;

use super::app::{App, Effect, Screen};
use super::command::{Attempt, Command, Question};
use super::cursor::{cycle, step};
use super::dialog::Dialog;
use super::form::{Form, Purpose, Row};

use super::tasks::Task;
use crate::address::{Address, Invitation};
use crate::failure::Failure;
use crate::group::describe;
use crate::keyboard::Key;
use crate::net::{Target, Venue};
use crate::plan::{Entry, LONGEST_NAME, Plan};
use crate::session::Session;
use crate::session::commands::Done;
use crate::text::{self, Texts, names, t};
use crate::typed;

const LONGEST_CHAT: usize = 500;

impl App {
    pub fn act(&mut self, command: Command) {
        self.interrupted = (command == Command::TypeOn).then_some(self.now);
        self.notice.take_if(|_| command != Command::TypeOn);
        // Whatever is chosen in a dialog closes it. What moves about in it puts it back.
        let dialog = self.dialog.take();
        match (command, dialog) {
            (Command::TypeOn, dialog) => self.dialog = dialog,
            (Command::Redraw, dialog) => {
                self.dialog = dialog;
                self.effects.push(Effect::Redraw);
            }
            (
                command @ (Command::Down(_) | Command::Right(_) | Command::Edit(_) | Command::Confirm),
                Some(dialog),
            ) => {
                self.act_in_dialog(command, dialog);
            }
            (Command::Back, Some(_)) => {}
            (Command::Quit, dialog) => match self.cost_of_quitting() {
                Some(cost) if !dialog.is_some_and(|dialog| dialog.is_about_quitting()) => {
                    self.dialog = Some(Dialog::before_quitting(t!(cost)))
                }
                _ => self.effects.push(Effect::Quit),
            },
            (Command::QuitNow, _) => self.effects.push(Effect::Quit),
            (Command::Down(by), _) => self.go_down(by),
            (Command::Right(by), _) => self.go_right(by),
            (Command::Confirm, _) => self.confirm(),
            (Command::Back, _) => self.go_back(),
            (Command::Edit(key), _) => self.edit(key),
            (Command::Fail(failure), _) => self.fail(&failure),
            (Command::Open(dialog), _) => self.dialog = Some(dialog),
            (Command::OpenForm(purpose), _) => {
                let remote = matches!(purpose, Purpose::Create | Purpose::Bots) && self.is_connected();
                let server = self.place().filter(|_| remote).map(|place| place.info.clone());
                self.screen = Screen::Form(Box::new(Form::new(
                    purpose,
                    Plan::default(),
                    self.profile.name.clone(),
                    server,
                )));
            }
            (Command::Adjust(row, by), _) => {
                if let Screen::Form(form) = &mut self.screen {
                    form.adjust(row, by);
                }
            }
            (Command::Submit, _) => self.submit(),
            (Command::Connect(target, then), _) => self.connect(target, then),
            (Command::Enter(entry), _) => self.enter(&entry),
            (Command::SwapPicture, _) => {
                text::set(Texts { gentle: !text::current().gentle, ..text::current() });
                self.remember("picture", text::picture());
            }

            (Command::Forget(seat), _) => {
                self.profile.folder.iter().for_each(|folder| folder.forget(&seat.token));
                self.home.seats.retain(|kept| *kept != seat);
                self.effects.extend(seat.group.is_none().then_some(Effect::GiveUp(seat)));
            }
            (Command::Records(list), _) => {
                self.send(list.page(None));
                self.home.filter = if list.is_leaderboard { self.home.filter } else { list.kind };
                self.screen = Screen::Records(list);
            }
            (Command::Send(request), _) => self.send(request),
            (Command::Move(action), _) => _ = self.play(action, None),
            (Command::Pick(action), _) => (self.view.picked, self.view.typed) = (Some(action), String::new()),
            (Command::Name(key), _) => self.type_name(key).into_iter().for_each(|command| self.act(command)),
            (Command::Peek, _) => self.view.peeking = self.view.peeking.xor(Some(self.now)),
            (Command::ToggleChat, _) => {
                (self.view.chatting, self.view.scrolled) =
                    (!self.view.chatting && self.session().is_some_and(Session::may_chat), 0);
            }
            (Command::Leave, _) => self.leave(),

            (Command::HostGroup, _) => self.task(Task::Host(Entry::new_group(""))),
            (Command::Typed(line), _) => self.command(&line).unwrap_or_else(|why| self.tell(why)),
        }
        if self.called && self.dialog.is_none() {
            self.call_to_table();
        }
    }

    /// The catalogue key of what would be lost.
    fn cost_of_quitting(&self) -> Option<&'static str> {
        if self.has_guests() {
            return Some(if self.profile.hosting.data.is_some() {
                "dialog.pause_hosting"
            } else {
                "dialog.stop_hosting"
            });
        }
        (self.room()?.is_playing() && !self.session()?.place.keeps_seats()).then_some("dialog.end_game")
    }

    /// The error is a sentence.
    fn command(&mut self, line: &str) -> Result<(), String> {
        match self.session_mut().map_or(Ok(Done::Sent), |session| session.command(line))? {
            Done::Sent => {}
            Done::Show(lines) => self.dialog = Some(Dialog::Text(lines.join("\n"), 0)),
            Done::Resign => self.dialog = Some(Dialog::resign()),
            Done::Leave => self.go_back(),
            Done::Quit => self.act(Command::Quit),
        }
        Ok(())
    }

    fn act_in_dialog(&mut self, command: Command, mut dialog: Dialog) {
        match (command, &mut dialog) {
            (Command::Confirm, Dialog::Rules(_) | Dialog::Text(..)) => return,
            (Command::Down(by), Dialog::Text(text, scrolled)) => {
                *scrolled = step(*scrolled, by, text.lines().count())
            }
            (Command::Confirm, Dialog::Choose { choices, cursor, .. }) => {
                let chosen = choices.get(*cursor).map_or(Command::Back, |choice| choice.2.clone());
                self.dialog = Some(dialog);
                return self.act(chosen);
            }
            (Command::Confirm, Dialog::Ask { question, typed }) => match self.answer(question.clone(), typed)
            {
                Ok(()) => return,
                Err(failure) => self.fail(&failure),
            },
            (Command::Right(by), Dialog::Rules(kind)) => *kind = cycle(&crate::games::kinds(), *kind, by),
            (Command::Down(by), Dialog::Choose { choices, cursor, .. }) => {
                *cursor = step(*cursor, by, choices.len())
            }
            (Command::Edit(key), Dialog::Ask { question, typed }) => {
                key.edit(typed, if *question == Question::Name { LONGEST_NAME } else { 1000 });
            }
            _ => {}
        }
        self.dialog = Some(dialog);
    }

    fn answer(&mut self, question: Question, typed: &str) -> Result<(), Failure> {
        match question {
            Question::Name => {
                self.profile.name = typed::given(typed);
                self.remember("name", typed.trim());
            }
            Question::Member(_) if typed.trim().is_empty() => return Err(t!("group.needs_name").into()),
            Question::Member(code) => self.enter(&Entry::member(&code, typed, None)),
            Question::Command(verb) => self.command(&format!("{verb} {typed}"))?,
            Question::Server => self.connect(Target::new(Address::parse(typed)?), None),
            Question::Password(attempt) => {
                self.connect(
                    Target { password: Some(Secret(typed.to_owned())), ..attempt.target },
                    attempt.then,
                );
            }
            Question::Invitation => match Invitation::parse(typed)? {
                Invitation { code, server: Some(address) } => {
                    self.connect(Target::new(address), Some(Entry::Join(code)))
                }
                Invitation { code, .. } if self.is_connected() => self.enter(&Entry::Join(code)),
                Invitation { code, .. } => self.task(Task::Search(code, self.home.servers.clone())),
            },
        }
        Ok(())
    }

    pub fn connect(&mut self, mut target: Target, then: Option<Entry>) {
        let here = self.place().filter(|place| target.expected.is_none_or(|id| id == place.info.server));
        let is_there = here.is_some_and(|place| place.address == target.address);
        let reached = here.filter(|_| target.expected.is_some()).map(|place| place.address.clone());
        match then {
            Some(entry) if is_there => self.enter(&entry),
            None if is_there || reached.is_some() => {}
            then => {
                // A seat's server may be the one that the client has reached at a new address, which has yet to prove it.
                target.address = reached.filter(|_| target.visit.is_some()).unwrap_or(target.address);
                self.task(Task::Connect(Attempt {
                    target: self.profile.with_password(target),
                    then,
                    automatic: false,
                }));
            }
        }
    }

    pub fn enter(&mut self, entry: &Entry) {
        self.server.iter_mut().for_each(|session| session.begin(entry, self.profile.name.clone()));
    }

    pub fn leave(&mut self) {
        let hosted = self.room().filter(|room| room.venue == Venue::Hosted);
        self.home.left_guests |=
            hosted.is_some_and(|room| names::other_people(&room.snapshot).next().is_some());
        self.send(Request::Leave);
        self.go_home();
    }

    fn go_back(&mut self) {
        let has_guests = self.has_guests();
        match (&mut self.screen, self.local.as_ref().or(self.server.as_ref())) {
            (Screen::Entering, Some(session)) if session.state.at_the_door.is_some() => {
                self.send(crate::group::leave(false));
                self.go_home();
            }
            (Screen::Home | Screen::Entering, Some(session)) if session.state.queued => self.leave(),
            (Screen::Room, _) if self.view.chatting => self.view.chatting = false,
            (Screen::Room, Some(session)) if session.group().is_some() => self.screen = Screen::Group(0),
            (Screen::Room, Some(session))
                if session.room().is_some_and(|room| room.snapshot.you.is_some()) =>
            {
                self.dialog = Some(Dialog::leave(session, has_guests))
            }
            (Screen::Room, _) => self.leave(),
            (Screen::Group(_), _) => self.dialog = self.group().map(Dialog::leave_group),
            (Screen::Replay(replay), _) => {
                self.screen = replay.from.take().map_or(Screen::Home, Screen::Records)
            }
            (Screen::Home | Screen::Entering, _) => {}
            _ => self.screen = Screen::Home,
        }
    }

    fn go_down(&mut self, by: i32) {
        if let Some(action) =
            self.round().filter(|_| !self.view.chatting && by.abs() == 1).and_then(|round| round.below(by))
        {
            return self.act(Command::Pick(action));
        }
        let lines = self.group().map_or(0, |group| describe::lists(group).len());
        match &mut self.screen {
            Screen::Home => self.home.move_cursor(by, 0),
            Screen::Form(form) => form.focus = cycle(&form.rows(), form.focus, by.signum()),
            Screen::Room => self.view.scrolled = step(self.view.scrolled, -by, self.view.log.len()),
            Screen::Records(list) => {
                list.cursor = step(list.cursor, by, list.rounds.len() + list.standings.len());
                let page = (!list.complete && list.cursor + 1 == list.rounds.len())
                    .then(|| list.page(list.rounds.last()));
                page.into_iter().for_each(|page| self.send(page));
            }
            Screen::Replay(replay) => replay.step = step(replay.step, by, replay.round.views.len()),
            Screen::Group(scrolled) => *scrolled = step(*scrolled, by, lines),
            Screen::Entering => {}
        }
    }

    fn go_right(&mut self, by: i32) {
        match &mut self.screen {
            Screen::Home => self.home.move_cursor(0, by),
            Screen::Form(form) => form.adjust(form.focus, by),
            Screen::Room if !self.view.chatting => self
                .round()
                .and_then(|round| round.beside(by))
                .into_iter()
                .for_each(|action| self.act(Command::Pick(action))),
            Screen::Records(list) => {
                let next = list.tab(cycle(&list.tabs, list.kind, by));
                self.act(Command::Records(next));
            }
            Screen::Replay(_) => self.go_down(by),
            _ => {}
        }
    }

    fn edit(&mut self, key: Key) {
        match &mut self.screen {
            Screen::Form(form) => {
                if let Row::Name(index) = form.focus {
                    form.names.get_mut(index).into_iter().for_each(|name| key.edit(name, LONGEST_NAME));
                }
            }
            Screen::Room if self.view.chatting => key.edit(&mut self.view.chat, LONGEST_CHAT),
            Screen::Room => key.edit(&mut self.view.typed, 200),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        let command = match &mut self.screen {
            Screen::Home => {
                let (panel, cursor) = self.home.cursor();
                self.choices(panel).into_iter().nth(cursor)
            }
            Screen::Form(form) => {
                Some(form.next_to_fill().map_or(Command::Submit, |row| Command::Adjust(row, 0)))
            }
            Screen::Room => self.confirm_in_room(),
            Screen::Records(list) => list.rounds.get(list.cursor).map(Command::replay),
            Screen::Replay(_) => Some(Command::Down(1)),
            Screen::Group(_) => return self.call_to_table(),
            Screen::Entering => None,
        };
        command.into_iter().for_each(|command| self.act(command));
    }

    fn submit(&mut self) {
        let Screen::Form(form) = &self.screen else { return };
        let (plan, names) = (form.plan.clone(), form.player_names());
        match form.purpose {
            Purpose::Create | Purpose::Bots if self.is_connected() => self.enter(&Entry::Create(plan)),
            Purpose::Create | Purpose::Host => self.task(Task::Host(Entry::Create(plan))),
            Purpose::Bots | Purpose::Local => self.task(Task::OpenLocal(plan, names)),
        }
    }
}
