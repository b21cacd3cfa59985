//! Applies the player's commands to the state.

use parlor_protocol::Request;

use super::app::{App, Effect, Screen};
use super::command::Command;
use super::dialog::{Dialog, Field};
use super::form::{Form, Purpose};
use super::list::{cycle, step};
use super::records;
use super::tasks::Task;
use crate::address::{Address, Invitation};
use crate::failure::Failure;
use crate::group::describe;
use crate::keyboard::Key;
use crate::net::{Target, Venue};
use crate::plan::{LONGEST_NAME, Plan};
use crate::session::Session;
use crate::session::commands::Done;
use crate::text::{self, Texts, t};
use crate::typed;

const LONGEST_CHAT: usize = 500;
/// To a script's question.
const LONGEST_ANSWER: usize = 500;

impl App {
    pub fn act(&mut self, command: Command) {
        if command == Command::Ready {
            self.notice = None;
            self.session_mut().map(Session::say_ready);
            return;
        }
        self.interrupted = (command == Command::TypeOn).then_some(self.now);
        self.notice.take_if(|_| command != Command::TypeOn);
        match self.dialog.take() {
            Some(dialog) => self.act_in_dialog(dialog, command),
            None => self.act_on_screen(command),
        }
        if self.called && self.dialog.is_none() {
            self.call_to_table();
        }
    }

    fn act_on_screen(&mut self, command: Command) {
        match command {
            Command::TypeOn | Command::Ready => {}
            Command::Redraw => self.effects.push(Effect::Redraw),
            Command::Quit if let Some(cost) = self.cost_of_quitting() => {
                self.dialog = Some(Dialog::sure(t!(cost), "dialog.quit", Command::QuitNow))
            }
            Command::Quit | Command::QuitNow => self.effects.push(Effect::Quit),
            Command::Down(by) => self.go(by, 0),
            Command::Right(by) => self.go(0, by),
            Command::Confirm => self.confirm(),
            Command::Back => self.go_back(),
            Command::Edit(key) => self.edit(key),
            Command::Tell(sentence) => self.tell(sentence),
            Command::Open(dialog) => self.dialog = Some(dialog),
            Command::OpenForm(purpose) => {
                let remote = matches!(purpose, Purpose::Create | Purpose::Bots) && self.is_connected();
                let server = self.place().filter(|_| remote).map(|place| place.info.clone());
                let form = Form::new(purpose, Plan::default(), self.profile.name.clone(), server);
                self.screen = Screen::Form(Box::new(form));
            }
            Command::Adjust(row, by) => {
                if let Screen::Form(form) = &mut self.screen {
                    form.adjust(row, by);
                }
            }
            Command::Start(task) => self.start(*task),
            Command::Answer(answer) => _ = self.answer.take().map(|task| task.send(answer)),
            Command::SwapPicture => {
                text::set(Texts { gentle: !text::current().gentle, ..text::current() });
                self.remember("picture", text::picture());
            }
            Command::Forget(seat) => {
                self.profile.folder.iter().for_each(|folder| folder.forget(seat.token.clone()));
                self.home.seats.retain(|kept| *kept != seat);
                self.effects.extend(seat.group.is_none().then_some(Effect::GiveUp(seat)));
            }
            Command::Records(list) => {
                self.send(list.page(None));
                self.home.filter = if list.is_leaderboard { self.home.filter } else { list.kind };
                self.screen = Screen::Records(list);
            }
            Command::Send(request) => self.send(request),
            Command::Move(action) => {
                if self.play(action, None) && self.room().is_some_and(|room| room.is_script()) {
                    self.view.typed.clear();
                    self.view.script.back.set(0);
                }
            }
            Command::Pick(action) => (self.view.picked, self.view.typed) = (Some(action), String::new()),
            Command::Touch(square) => self.touch(square).into_iter().for_each(|command| self.act(command)),
            Command::Name(key) => self.type_name(key).into_iter().for_each(|command| self.act(command)),
            Command::Peek => self.view.peeking = self.view.peeking.xor(Some(self.now)),
            Command::ToggleChat => {
                self.view.chatting = !self.view.chatting && self.session().is_some_and(Session::may_chat);
                self.view.scrolled = 0;
            }
            Command::ShowMistake => {
                if let Screen::Replay(replay) = &mut self.screen
                    && let Some(request) = replay.show_mistake()
                    && self.session().is_some_and(|session| session.asked().all(|asked| *asked != request))
                {
                    self.send(request);
                    self.tell(t!("screen.loading"));
                }
            }
            Command::SaveRound => {
                if let Screen::Replay(replay) = &self.screen {
                    let said = crate::group::report::save_round(&replay.as_sent);
                    self.tell(said.unwrap_or_else(|why| why));
                }
            }
            Command::Leave => self.leave(),
            Command::Typed(line) => self.command(&line).unwrap_or_else(|why| self.tell(why)),
        }
    }

    /// The catalogue key of what would be lost.
    fn cost_of_quitting(&self) -> Option<&'static str> {
        if self.has_guests() {
            let keeps_games = self.profile.hosting.data.is_some();
            return Some(if keeps_games { "dialog.pause_hosting" } else { "dialog.stop_hosting" });
        }
        (self.room()?.is_playing() && !self.session()?.place.keeps_seats()).then_some("dialog.end_game")
    }

    /// The error is a sentence.
    fn command(&mut self, line: &str) -> Result<(), String> {
        match self.session_mut().map_or(Ok(Done::Sent), |session| session.command(line))? {
            Done::Sent => {}
            Done::Show(lines) => self.dialog = Some(Dialog::Text(lines.join("\n"), 0)),
            Done::Resign => {
                let resign = Command::Send(Request::Resign);
                self.dialog = Some(Dialog::sure(t!("offer.resign_sure"), "offer.resign", resign));
            }
            Done::Leave => self.go_back(),
            Done::Quit => self.act(Command::Quit),
        }
        Ok(())
    }

    /// Whatever is chosen in a dialog closes it. What moves about in it puts it back.
    fn act_in_dialog(&mut self, mut dialog: Dialog, command: Command) {
        match (command, &mut dialog) {
            (Command::Confirm, Dialog::Choose(_, items, cursor)) => {
                let chosen = items.get(*cursor).map_or(Command::Back, |item| item.command.clone());
                return self.act_in_dialog(dialog, chosen);
            }
            (Command::Confirm, Dialog::Ask(_, field, typed)) => match self.fill(*field, typed.clone()) {
                Ok(()) => return,
                Err(failure) => self.fail(&failure),
            },
            (Command::Confirm | Command::Back, _) => return,
            (Command::Quit, open) if open.leads_to(&Command::QuitNow) => self.effects.push(Effect::Quit),
            (Command::Down(by), Dialog::Text(text, top)) => *top = step(*top, by, text.lines().count()),
            (Command::Down(by), Dialog::Choose(_, items, cursor)) => *cursor = step(*cursor, by, items.len()),
            (Command::Right(by), Dialog::Rules(kind)) => *kind = cycle(&crate::games::kinds(), *kind, by),
            (Command::Edit(key), Dialog::Ask(_, Field::Name, typed)) => key.edit(typed, LONGEST_NAME),
            (Command::Edit(key), Dialog::Ask(.., typed)) => key.edit(typed, 1000),
            (Command::Redraw, _) => self.effects.push(Effect::Redraw),
            (Command::Down(_) | Command::Right(_) | Command::Edit(_) | Command::TypeOn, _) => {}
            (command, _) => return self.act_on_screen(command),
        }
        self.dialog = Some(dialog);
    }

    fn fill(&mut self, field: Field, typed: String) -> Result<(), Failure> {
        match field {
            Field::Name => {
                self.profile.name = typed::given(&typed);
                self.remember("name", typed.trim());
            }
            Field::Command(verb) => self.command(&format!("{verb} {typed}"))?,
            Field::Server => self.start(Task::Connect(Target::new(Address::parse(&typed)?))),
            Field::Invitation => self.start(Task::Follow(Invitation::parse(&typed)?)),
            Field::Answer | Field::Secret => self.act(Command::Answer(typed)),
        }
        Ok(())
    }

    pub fn leave(&mut self) {
        let hosting = self.session().filter(|session| session.place.venue == Venue::Hosted);
        self.home.left_guests |= hosting.is_some_and(|session| !session.others(&[]).is_empty());
        self.send(Request::Leave);
        self.go_home();
    }

    fn go_back(&mut self) {
        let has_guests = self.has_guests();
        let is_choosing =
            self.round().is_some_and(|it| it.is_chess() && (it.lifted.is_some() || !it.typed.is_empty()));
        let is_seated = self.room().is_some_and(|room| room.snapshot.you.is_some());
        match (&mut self.screen, self.local.as_ref().or(self.server.as_ref())) {
            (Screen::Entering, Some(session)) if session.state.at_the_door.is_some() => {
                self.send(crate::group::leave(false));
                self.go_home();
            }
            (Screen::Home | Screen::Entering, Some(session)) if session.state.queued => self.leave(),
            (Screen::Room, _) if self.view.chatting => self.view.chatting = false,
            (Screen::Room, _) if is_choosing => (self.view.lifted, self.view.typed) = Default::default(),
            (Screen::Room, Some(session)) if session.is_practising() => {
                self.send(Request::Leave);
                self.screen = Screen::Group(0);
            }
            (Screen::Room, Some(session)) if session.group().is_some() => self.screen = Screen::Group(0),
            (Screen::Room, Some(session)) if is_seated => {
                self.dialog = Some(Dialog::leave(session, has_guests))
            }
            (Screen::Room, _) => self.leave(),
            (Screen::Group(_), _) => self.dialog = self.group().map(Dialog::leave_group),
            (Screen::Replay(replay), _) => self.screen = std::mem::take(&mut replay.from),
            (Screen::Home | Screen::Entering, _) => {}
            _ => self.screen = Screen::Home,
        }
    }

    /// Moves the cursor. One of the two is 0.
    fn go(&mut self, down: i32, right: i32) {
        let is_sideways = right != 0;
        if let Some(round) = self.round().filter(|round| round.console().is_some() && !self.view.chatting) {
            return self.go_in_script(&round, down, right);
        }
        if self.round().is_some_and(|it| it.is_chess() && it.you.is_some())
            && !self.view.chatting
            && down.abs() < 2
        {
            return self.go_on_board(down, right);
        }
        let board = self
            .round()
            .filter(|round| is_sideways || round.is_question() || (round.is_flat() && down.abs() == 1));
        if let Some(round) = board.filter(|_| !self.view.chatting) {
            let next = round.towards(down.into(), right.into());
            return next.into_iter().for_each(|action| self.act(Command::Pick(action)));
        }
        let lines = self.group().map_or(0, |group| describe::lists(group).len());
        match &mut self.screen {
            Screen::Home => self.home.move_cursor(down, right),
            Screen::Form(form) => {
                let row = (form.focus as i32 + down.signum()).rem_euclid(form.rows().len() as i32);
                form.adjust(row as usize, right);
            }
            Screen::Room => self.view.scrolled = step(self.view.scrolled, -down, self.view.log.len()),
            Screen::Records(list) if is_sideways => {
                let next = list.tab(cycle(&list.tabs, list.kind, right));
                self.act(Command::Records(next));
            }
            Screen::Records(list) => {
                list.cursor = step(list.cursor, down, list.rounds.len() + list.standings.len());
                list.next_page().into_iter().for_each(|page| self.send(page));
            }
            Screen::Replay(replay) => {
                (replay.step, replay.shows_better) =
                    (step(replay.step, down + right, replay.told.len()), false)
            }
            Screen::Group(scrolled) => *scrolled = step(*scrolled, down, lines),
            Screen::Entering => {}
        }
    }

    fn edit(&mut self, key: Key) {
        let longest = if self.room().is_some_and(|room| room.is_script()) { LONGEST_ANSWER } else { 200 };
        match &mut self.screen {
            Screen::Form(form) if let Some(seat) = form.naming() => {
                key.edit(&mut form.names[seat], LONGEST_NAME)
            }
            Screen::Room if self.view.chatting => key.edit(&mut self.view.chat, LONGEST_CHAT),
            Screen::Room => key.edit(&mut self.view.typed, longest),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        let command = match &mut self.screen {
            Screen::Home => {
                let (panel, cursor) = self.home.cursor();
                self.items(panel).into_iter().nth(cursor).map(|item| item.command)
            }
            Screen::Form(form) => {
                Some(form.next_to_fill().map_or(form.submit(), |row| Command::Adjust(row, 0)))
            }
            Screen::Room => self.confirm_in_room(),
            Screen::Records(list) => list.rounds.get(list.cursor).map(records::replay),
            Screen::Replay(_) => Some(Command::Down(1)),
            Screen::Group(_) => return self.call_to_table(),
            Screen::Entering => None,
        };
        command.into_iter().for_each(|command| self.act(command));
    }
}
