//! Applies the player's commands to the state.

use parlor_protocol::request::{self, Chat, Secret};
use parlor_protocol::{Request, Status};

use super::app::{App, Effect, Screen, Task};
use super::command::{Attempt, Command, Question};
use super::cursor::{cycle, step};
use super::dialog::Dialog;
use super::form::{Form, Purpose, Row};
use super::records::{Leaderboard, PastRounds};
use crate::address::{Address, Invitation};
use crate::failure::Failure;
use crate::group::{commands, describe};
use crate::keyboard::Key;
use crate::net::{Target, Venue};
use crate::plan::{Entry, LONGEST_NAME, Plan, make_move};
use crate::text::{names, t};

const LONGEST_CHAT: usize = 500;

impl App {
    pub fn act(&mut self, command: Command) {
        let texts = self.texts;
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
            (Command::Quit, dialog)
                if self.has_guests() && !dialog.as_ref().is_some_and(Dialog::is_about_quitting) =>
            {
                self.dialog = Some(Dialog::stop_hosting(texts, self.profile.hosting.data.is_some()));
            }
            // Nothing is stored of a game inside this client, so quitting would lose the round.
            (Command::Quit, dialog)
                if self.is_playing()
                    && self.room().is_some_and(|room| !room.place.keeps_seats())
                    && !dialog.as_ref().is_some_and(Dialog::is_about_quitting) =>
            {
                self.dialog = Some(Dialog::end_game(texts));
            }
            (Command::Quit | Command::QuitNow, _) => self.effects.push(Effect::Quit),
            (Command::Down(by), _) => self.go_down(by),
            (Command::Right(by), _) => self.go_right(by),
            (Command::Confirm, _) => self.confirm(),
            (Command::Back, _) => self.go_back(),
            (Command::Edit(key), _) => self.edit(key),
            (Command::Fail(failure), _) => self.fail(&failure),
            (Command::Help(kind), _) => self.dialog = Some(Dialog::Rules(kind)),
            (Command::Ask(question), _) => {
                let typed = self
                    .profile
                    .name
                    .clone()
                    .filter(|_| matches!(question, Question::Name | Question::Member(_)))
                    .unwrap_or_default();
                self.dialog = Some(Dialog::Ask { question, typed });
            }
            (Command::OpenForm(purpose), _) => {
                let purpose =
                    if purpose == Purpose::Create && !self.is_connected() { Purpose::Host } else { purpose };
                let plan = Plan { language: Some(texts.language), ..Plan::default() };
                let remote = matches!(purpose, Purpose::Create | Purpose::Bots) && self.is_connected();
                let server = self.place.as_ref().filter(|_| remote).map(|place| place.info.clone());
                self.screen = Screen::Form(Form::new(purpose, plan, self.profile.name.clone(), server));
            }
            (Command::Adjust(row, by), _) => {
                if let Screen::Form(form) = &mut self.screen {
                    form.adjust(row, by);
                }
            }
            (Command::Submit, _) => self.submit(),
            (Command::AskQuick | Command::Leaderboard(_) | Command::Results(_), _)
                if !self.is_connected() =>
            {
                self.tell(t!(texts, "home.needs_server"));
            }
            (Command::AskQuick, _) => self.dialog = Some(Dialog::quick(texts, &self.kinds())),
            (Command::Connect(target, then), _) => self.connect(target, then),
            (Command::Enter(entry), _) => self.enter(entry),
            (Command::SwapPicture, _) => {
                self.texts.flower = !texts.flower;
                self.task(Task::Remember("picture", if texts.flower { "gallows" } else { "flower" }.into()));
            }
            (Command::PastRounds, _) => self.act(Command::Results(self.home.filter)),
            (Command::AskForget(seat), _) => self.dialog = Some(Dialog::forget(texts, seat)),
            (Command::Forget(seat), _) => self.task(Task::Forget(seat)),
            (Command::Leaderboards, _) => {
                self.act(Command::Leaderboard(self.kinds().first().copied().unwrap_or_default()))
            }
            (Command::Leaderboard(kind), _) => {
                self.screen = Screen::Leaderboard(Leaderboard { kind, rows: None, cursor: 0 });
                self.send(Request::Leaderboard(request::Leaderboard { kind }));
            }
            (Command::Results(kind), _) => {
                self.home.filter = kind;
                let list = PastRounds { kind, ..PastRounds::default() };
                self.send(list.next_page());
                self.screen = Screen::PastRounds(list);
            }
            (Command::Replay(id), _) => self.send(Request::Replay(request::Replay { result: id })),
            (Command::Send(request), _) => self.send(request),
            (Command::Move(action), _) => match &mut self.screen {
                Screen::Room(room) if room.moving => {}
                Screen::Room(room) if room.snapshot.paused => {
                    self.group()
                        .and_then(|group| describe::stop(texts, group))
                        .into_iter()
                        .for_each(|why| self.tell(why));
                }
                Screen::Room(room) if room.is_my_turn() => {
                    room.moving = true;
                    let request = make_move(&room.snapshot, action);
                    self.send(request);
                }
                _ => self.tell(t!(texts, "error.not_your_turn")),
            },
            (Command::Pick(index), _) => {
                if let Screen::Room(room) = &mut self.screen {
                    room.cursor = index;
                }
            }
            (Command::Peek, _) => {
                if let Screen::Room(room) = &mut self.screen {
                    room.peeking = room.peeking.xor(Some(self.now));
                }
            }
            (Command::ToggleChat, _) => {
                if let Screen::Room(room) = &mut self.screen {
                    (room.chatting, room.scrolled) = (!room.chatting && room.may_chat(), 0);
                }
            }
            (Command::AskKick, _) => self.dialog = self.room().map(|room| Dialog::kick(texts, room)),
            (Command::Leave, _) => self.leave(),
            (Command::NewGroup, _) => match self.place.as_ref().filter(|_| self.is_connected()) {
                Some(_) => self.enter(Entry::CreateGroup(None)),
                None => self.task(Task::Host(Entry::CreateGroup(None))),
            },
            (Command::Group(line), _) => self.command_group(&line).unwrap_or_else(|reason| self.tell(reason)),
            (Command::AskContest(format), _) => {
                self.dialog = Some(Dialog::contest(
                    texts,
                    format,
                    &self.kinds(),
                    self.group().and_then(|group| describe::field(texts, group)),
                ))
            }
            (Command::AskEnd, _) => self.dialog = Some(Dialog::end_contest(texts)),
            (Command::GroupHelp, _) => {
                self.dialog = self.group().map(|group| Dialog::Text(commands::help(texts, group.leader), 0));
            }
            (Command::ToTable, _) => self.unpark_table(),
        }
        if self.called && self.dialog.is_none() {
            self.unpark_table();
        }
    }

    fn act_in_dialog(&mut self, command: Command, mut dialog: Dialog) {
        match (command, &mut dialog) {
            (Command::Confirm, Dialog::Rules(_) | Dialog::Text(..)) => return,
            (Command::Down(by), Dialog::Text(text, scrolled)) => {
                *scrolled = step(*scrolled, by, text.lines().count())
            }
            (Command::Confirm, Dialog::Choose { choices, cursor, .. }) => {
                let chosen = choices.get(*cursor).map_or(Command::Back, |choice| choice.command.clone());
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
                self.profile.name = Some(typed.trim().to_owned()).filter(|name| !name.is_empty());
                self.task(Task::Remember("name", typed.trim().to_owned()));
            }
            Question::Member(_) if typed.trim().is_empty() => return Err(Failure::NeedsName),
            Question::Member(code) => self.enter(Entry::member(&code, typed, None)),
            Question::Group(verb) => {
                self.command_group(&format!("{verb} {typed}")).map_err(Failure::Group)?
            }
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
                Invitation { code, .. } if self.is_connected() => self.enter(Entry::Join(code)),
                Invitation { code, .. } => self.task(Task::Search(code, self.home.servers.clone())),
            },
        }
        Ok(())
    }

    pub fn connect(&mut self, target: Target, then: Option<Entry>) {
        let is_there = self.place.as_ref().is_some_and(|place| {
            place.address == target.address && target.expected.is_none_or(|id| id == place.info.server)
        });
        // A seat's server may be the one that the client has reached at a new address, which has yet to prove it.
        let reached = self
            .place
            .as_ref()
            .filter(|place| target.visit.is_some() && Some(place.info.server) == target.expected);
        let target = Target {
            address: reached.map_or(target.address.clone(), |place| place.address.clone()),
            ..target
        };
        match then {
            Some(entry) if is_there => self.enter(entry),
            None if is_there
                || self.place.as_ref().is_some_and(|place| Some(place.info.server) == target.expected) => {}
            then => self.task(Task::Connect(Box::new(Attempt {
                target: self.profile.with_password(target),
                then,
                automatic: false,
            }))),
        }
    }

    pub fn enter(&mut self, entry: Entry) {
        if self.entering.is_none() {
            self.send(entry.request(self.profile.name.clone()));
            self.entering = Some(entry);
        }
    }

    pub fn leave(&mut self) {
        let Some(room) = self.room() else { return };
        let (venue, guests) = (room.place.venue, !names::other_people(&room.snapshot).is_empty());
        self.home.left_guests |= venue == Venue::Hosted && guests;
        self.send(Request::Leave);
        self.go_home();
    }

    fn go_back(&mut self) {
        match &mut self.screen {
            Screen::Entering if self.at_the_door.is_some() => {
                self.send(crate::group::leave(false));
                self.go_home();
            }
            Screen::Home | Screen::Entering if matches!(self.entering, Some(Entry::Quick(..))) => {
                self.send(Request::Leave);
                self.go_home();
            }
            Screen::Room(room) if room.chatting => room.chatting = false,
            Screen::Room(_) if self.group.is_some() => _ = self.park_table(),
            Screen::Group(_) => {
                self.dialog = self.group().map(|group| Dialog::leave_group(self.texts, group))
            }
            Screen::Room(room) if room.snapshot.you.is_none() => self.leave(),
            Screen::Room(_) => {
                self.dialog = self.room().map(|room| Dialog::leave(self.texts, room, self.has_guests()))
            }
            Screen::Replay(replay) => match replay.from.take() {
                Some(list) => self.screen = Screen::PastRounds(list),
                None => self.go_home(),
            },
            Screen::Home | Screen::Entering => {}
            _ => self.screen = Screen::Home,
        }
    }

    fn go_down(&mut self, by: i32) {
        match &mut self.screen {
            Screen::Home => self.home.move_cursor(by, 0),
            Screen::Form(form) => form.focus = cycle(&form.rows(), form.focus, by.signum()),
            Screen::Room(room) => room.scrolled = step(room.scrolled, -by, room.log.len()),
            Screen::Leaderboard(board) => {
                board.cursor = step(board.cursor, by, board.rows.as_ref().map_or(0, Vec::len))
            }
            Screen::PastRounds(list) => {
                list.cursor = step(list.cursor, by, list.rows.len());
                if !list.complete && list.cursor + 1 == list.rows.len() {
                    let page = list.next_page();
                    self.send(page);
                }
            }
            Screen::Replay(replay) => replay.step = step(replay.step, by, replay.round.views.len()),
            Screen::Group(scrolled) => {
                let lines =
                    self.group.as_ref().map_or(0, |(group, _)| describe::lists(self.texts, group).len());
                *scrolled = step(*scrolled, by, lines);
            }
            Screen::Entering => {}
        }
    }

    fn go_right(&mut self, by: i32) {
        let (kinds, filters) = (self.kinds(), self.filters());
        match &mut self.screen {
            Screen::Home => self.home.move_cursor(0, by),
            Screen::Form(form) => form.adjust(form.focus, by),
            Screen::Room(room) if !room.chatting => {
                room.cursor = step(room.cursor, by, room.round().map_or(0, |(_, round)| round.legal.len()))
            }
            Screen::Leaderboard(Leaderboard { kind, .. }) => {
                let kind = cycle(&kinds, *kind, by);
                self.act(Command::Leaderboard(kind));
            }
            Screen::PastRounds(PastRounds { kind, .. }) => {
                let kind = cycle(&filters, *kind, by);
                self.act(Command::Results(kind));
            }
            Screen::Replay(_) => self.go_down(by),
            _ => {}
        }
    }

    fn edit(&mut self, key: Key) {
        match &mut self.screen {
            Screen::Form(Form { focus: Row::Name(index), names, .. }) => {
                names.get_mut(*index).into_iter().for_each(|name| key.edit(name, LONGEST_NAME));
            }
            Screen::Room(room) if room.chatting => key.edit(&mut room.chat, LONGEST_CHAT),
            Screen::Room(room) => key.edit(&mut room.typed, 200),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        let command = match &mut self.screen {
            Screen::Home => {
                let (panel, cursor) = self.home.cursor();
                self.home.choices(panel).into_iter().nth(cursor)
            }
            Screen::Form(form) => {
                Some(form.next_to_fill().map_or(Command::Submit, |row| Command::Adjust(row, 0)))
            }
            // The chat keeps the keys, since whoever types on is still writing.
            Screen::Room(room) if room.chatting => {
                let text = std::mem::take(&mut room.chat);
                (!text.trim().is_empty()).then(|| Command::Send(Request::Chat(Chat { text })))
            }
            Screen::Room(room) if room.handing_over => return room.handing_over = false,
            Screen::Room(room) if room.snapshot.group.is_some() && room.may_ask_for_rematch() => {
                Some(Command::Send(Request::Rematch))
            }
            Screen::Room(room) if room.snapshot.status != Status::Playing => None,
            Screen::Room(room) if room.takes_text() => {
                let typed = room.round().filter(|_| !room.typed.trim().is_empty());
                match typed.map(|(game, round)| game.read(&round, round.typed)) {
                    Some(Err(reason)) => return self.tell(reason),
                    Some(Ok(action)) => {
                        if room.is_my_turn() && !room.moving && !room.snapshot.paused {
                            let typed = std::mem::take(&mut room.typed);
                            (room.secret, room.peeking) = (room.takes_secret().then_some(typed), None);
                        }
                        Some(Command::Move(action))
                    }
                    None => None,
                }
            }
            Screen::Room(room) => room.round().and_then(|(_, round)| round.picked).map(Command::Move),
            Screen::PastRounds(list) => list.rows.get(list.cursor).map(|row| Command::Replay(row.result)),
            Screen::Replay(_) => Some(Command::Down(1)),
            Screen::Group(_) => Some(Command::ToTable),
            Screen::Leaderboard(_) | Screen::Entering => None,
        };
        command.into_iter().for_each(|command| self.act(command));
    }

    fn submit(&mut self) {
        let Screen::Form(form) = &self.screen else { return };
        let (plan, names) = (form.plan.clone(), form.player_names());
        match form.purpose {
            Purpose::Create | Purpose::Bots if self.is_connected() => self.enter(Entry::Create(plan)),
            Purpose::Create | Purpose::Host => self.task(Task::Host(Entry::Create(plan))),
            Purpose::Bots | Purpose::Local => self.task(Task::OpenLocal(plan, names)),
        }
    }
}
