//! Applies the player's commands to the state.

use parlor_protocol::request::{self, Chat, Move, Secret};
use parlor_protocol::{Kind, Request, Status};

use super::app::{App, Attempt, Effect, Errand, Screen};
use super::command::Command;
use super::dialog::{Dialog, Question};
use super::form::{Form, Purpose, Row, cycle};
use super::records::{FILTERS, Leaderboard, PastRounds, step};
use crate::failure::Failure;
use crate::keyboard::Key;
use crate::net::{Address, Invitation, Target, Venue};
use crate::plan::{Entry, LONGEST_NAME, Plan};
use crate::text::{names, t};
use crate::typed;

const LONGEST_CHAT: usize = 500;

impl App {
    pub fn act(&mut self, command: Command) {
        let words = self.words;
        self.notice = None;
        // Whatever is chosen in a dialog closes it. What moves about in it puts it back.
        let dialog = self.dialog.take();
        match (command, dialog) {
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
                self.dialog = Some(Dialog::stop_hosting(words));
            }
            // Nothing is stored of a game inside this client, so quitting would lose the round.
            (Command::Quit, dialog)
                if self.is_playing()
                    && self.table().is_some_and(|table| table.place.venue != Venue::Server)
                    && !dialog.as_ref().is_some_and(Dialog::is_about_quitting) =>
            {
                self.dialog = Some(Dialog::end_game(words));
            }
            (Command::Quit | Command::QuitNow, _) => self.effects.push(Effect::Quit),
            (Command::Down(by), _) => self.go_down(by),
            (Command::Right(by), _) => self.go_right(by),
            (Command::Confirm, _) => self.confirm(),
            (Command::Back, _) => self.go_back(),
            (Command::Edit(key), _) => self.edit(key),
            (Command::Help(kind), _) => self.dialog = Some(Dialog::Rules(kind)),
            (Command::Ask(question), _) => {
                let typed =
                    self.profile.name.clone().filter(|_| question == Question::Name).unwrap_or_default();
                self.dialog = Some(Dialog::Ask { question, typed });
            }
            (Command::OpenForm(purpose), _) => {
                let purpose =
                    if purpose == Purpose::Create && !self.is_connected() { Purpose::Host } else { purpose };
                let plan = Plan { language: Some(words.language), ..Plan::default() };
                self.screen = Screen::Form(Form::new(purpose, plan, self.profile.name.clone()));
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
                self.tell(t!(words, "home.needs_server"));
            }
            (Command::AskQuick, _) => self.dialog = Some(Dialog::quick(words)),
            (Command::Connect(target, then), _) => self.connect(target, then),
            (Command::Enter(entry), _) => self.enter(entry),
            (Command::Forget(seat), _) => self.errand(Errand::Forget(seat)),
            (Command::Leaderboard(kind), _) => {
                self.screen = Screen::Leaderboard(Leaderboard { kind, rows: None, cursor: 0 });
                self.send(Request::Leaderboard(request::Leaderboard::new(kind)));
            }
            (Command::Results(kind), _) => {
                let list = PastRounds { kind, ..PastRounds::default() };
                self.send(list.next_page());
                self.screen = Screen::PastRounds(list);
            }
            (Command::Replay(id), _) => self.send(Request::Replay(request::Replay::new(id))),
            (Command::Send(request), _) => self.send(request),
            (Command::Move(action), _) => match self.table().filter(|table| table.is_my_turn()) {
                Some(table) => self.send(Request::Move(Move::new(table.room.turn, action))),
                None => self.tell(t!(words, "error.not_your_turn")),
            },
            (Command::ToggleChat, _) => {
                if let Screen::Table(table) = &mut self.screen {
                    (table.chatting, table.scrolled) = (!table.chatting && table.may_chat(), 0);
                }
            }
            (Command::AskKick, _) => self.dialog = self.table().map(|table| Dialog::kick(words, table)),
            (Command::Leave, _) => self.leave(),
        }
    }

    fn act_in_dialog(&mut self, command: Command, mut dialog: Dialog) {
        match (command, &mut dialog) {
            (Command::Confirm, Dialog::Rules(_)) => return,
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
            (Command::Right(by), Dialog::Rules(kind)) => *kind = cycle(Kind::ALL, *kind, by),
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
                self.errand(Errand::RememberName(typed.trim().to_owned()));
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
                Invitation { code, .. } => self.errand(Errand::Search(code, self.home.servers.clone())),
            },
        }
        Ok(())
    }

    pub fn connect(&mut self, target: Target, then: Option<Entry>) {
        let is_there = self.place.as_ref().is_some_and(|place| {
            place.address == target.address && target.expected.is_none_or(|id| id == place.info.server)
        });
        match then {
            Some(entry) if is_there => self.enter(entry),
            None if is_there
                || self.place.as_ref().is_some_and(|place| Some(place.info.server) == target.expected) => {}
            then => self.errand(Errand::Connect(Attempt {
                target: self.profile.vouch(target),
                then,
                automatic: false,
            })),
        }
    }

    pub fn enter(&mut self, entry: Entry) {
        if self.entering.is_none() {
            self.send(entry.request(self.profile.name.clone()));
            self.entering = Some(entry);
        }
    }

    fn leave(&mut self) {
        let Some(table) = self.table() else { return };
        let (venue, guests) = (table.place.venue, !names::other_people(&table.room).is_empty());
        self.home.left_guests |= venue == Venue::Hosted && guests;
        self.send(Request::Leave);
        self.go_home();
    }

    fn go_back(&mut self) {
        match &mut self.screen {
            Screen::Table(table) if table.chatting => table.chatting = false,
            Screen::Table(table) if table.room.you.is_none() => self.leave(),
            Screen::Table(_) => self.dialog = self.table().map(|table| Dialog::leave(self, table)),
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
            Screen::Home => self.move_home_cursor(by, 0),
            Screen::Form(form) => form.focus = cycle(&form.rows(), form.focus, by.signum()),
            Screen::Table(table) => table.scrolled = step(table.scrolled, -by, table.log.len()),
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
            Screen::Entering => {}
        }
    }

    fn go_right(&mut self, by: i32) {
        match &mut self.screen {
            Screen::Home => self.move_home_cursor(0, by),
            Screen::Form(form) => form.adjust(form.focus, by),
            Screen::Table(table) if !table.chatting => {
                table.cursor = step(table.cursor, by, table.offers().len())
            }
            Screen::Leaderboard(Leaderboard { kind, .. }) => {
                let kind = cycle(Kind::ALL, *kind, by);
                self.act(Command::Leaderboard(kind));
            }
            Screen::PastRounds(PastRounds { kind, .. }) => {
                let kind = cycle(&FILTERS, *kind, by);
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
            Screen::Table(table) if table.chatting => key.edit(&mut table.chat, LONGEST_CHAT),
            Screen::Table(table) => key.edit(&mut table.typed, 200),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        let words = self.words;
        let command = match &mut self.screen {
            Screen::Home => {
                let (panel, cursor) = self.home_cursor();
                self.choices(panel).into_iter().nth(cursor)
            }
            Screen::Form(form) => {
                Some(form.next_to_fill().map_or(Command::Submit, |row| Command::Adjust(row, 0)))
            }
            Screen::Table(table) if table.chatting => {
                table.chatting = false;
                let text = std::mem::take(&mut table.chat);
                (!text.trim().is_empty()).then(|| Command::Send(Request::Chat(Chat::new(text))))
            }
            Screen::Table(table) if table.curtain => return table.curtain = false,
            Screen::Table(table) if table.room.status != Status::Playing => None,
            Screen::Table(table) if table.takes_letters() && !table.typed.trim().is_empty() => {
                let text =
                    if table.is_my_turn() { std::mem::take(&mut table.typed) } else { table.typed.clone() };
                table
                    .room
                    .game
                    .as_ref()
                    .and_then(|view| typed::action(words, view, &text).ok())
                    .map(Command::Move)
            }
            Screen::Table(table) => table.offers().into_iter().nth(table.cursor).map(Command::Move),
            Screen::PastRounds(list) => list.rows.get(list.cursor).map(|row| Command::Replay(row.result)),
            Screen::Replay(_) => Some(Command::Down(1)),
            Screen::Leaderboard(_) | Screen::Entering => None,
        };
        command.into_iter().for_each(|command| self.act(command));
    }

    fn submit(&mut self) {
        let Screen::Form(form) = &self.screen else { return };
        let (plan, names) = (form.plan.clone(), form.player_names());
        match form.purpose {
            Purpose::Create | Purpose::Bots if self.is_connected() => self.enter(Entry::Create(plan)),
            Purpose::Create | Purpose::Host => self.errand(Errand::Host(plan)),
            Purpose::Bots | Purpose::Local => self.errand(Errand::OpenLocal(plan, names)),
        }
    }
}
