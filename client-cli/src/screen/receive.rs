//! Applies news from the server and the network to the state.

use parlor_protocol::{ErrorCode, Message, Refusal, Request};

use super::app::{App, Effect, Screen, Task};
use super::command::{Attempt, Command, Question};
use super::dialog::Dialog;
use super::records::Replay;
use super::room::Room;
use crate::failure::Failure;
use crate::group::describe;
use crate::net::discovery::Found;
use crate::net::{Event, Place, Target, Venue, namesake};
use crate::plan::Entry;
use crate::text::t;

pub enum News {
    /// From the server at this place, with the request that it answers.
    Session(Box<Place>, Event, Option<Request>),
    Connected(Place, Option<Entry>),
    NotConnected(Attempt, Failure),
    LocalOpened,
    Failed(Failure),
    Servers(Vec<Found>),
    /// The servers that may have the room with this code.
    Candidates(String, Vec<Found>),
}

impl App {
    pub fn receive(&mut self, news: News) {
        let was_writing = self.is_writing();
        self.apply(news);
        let lost_guess = match &mut self.screen {
            Screen::Room(room) => std::mem::take(&mut room.interrupted),
            _ => false,
        };
        if lost_guess || (was_writing && !self.is_writing()) {
            self.interrupted = Some(self.now);
        }
    }

    fn apply(&mut self, news: News) {
        self.connecting &= matches!(news, News::Session(..) | News::Servers(_));
        match news {
            News::Session(place, event, request) => self.session_event(*place, event, request),
            News::Connected(place, then) => {
                self.hosting |= place.venue == Venue::Hosted;
                (self.place, self.reconnecting, self.entering) = (Some(place), false, None);
                (self.home.rooms, self.home.refreshed, self.home.locked_out) = (Vec::new(), None, false);
                then.into_iter().for_each(|entry| self.enter(entry));
            }
            News::NotConnected(attempt, failure) => self.not_connected(attempt, &failure),
            News::LocalOpened => self.screen = Screen::Entering,
            News::Failed(failure) => self.fail(&failure),
            News::Servers(servers) => {
                (self.home.servers, self.home.refreshed) = (servers, None);
            }
            News::Candidates(code, servers) => match servers.as_slice() {
                [] => self.tell(t!(self.texts, "home.no_server_for_code")),
                [only] => self.connect(only.target(), Some(Entry::Join(code))),
                several => self.dialog = Some(Dialog::which_server(self.texts, several, &code)),
            },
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
            if self.profile.password.is_some() && !wrong_password {
                self.dialog = Some(Dialog::send_password(self.texts, self.profile.password.clone(), attempt));
            } else {
                self.act(Command::Ask(Question::Password(Box::new(attempt))));
            }
            if wrong_password {
                self.fail(failure);
            }
        } else if !attempt.automatic
            || (self.profile.server.is_some()
                && !matches!(failure, Failure::Unreachable(_) | Failure::NotListening(_)))
        {
            self.fail(failure);
        } else if attempt.target.expected.is_none() {
            // This machine has no server, so one from the network will do.
            let open = self.home.servers.iter().find(|server| !server.password).map(Found::target);
            open.into_iter().for_each(|target| self.connect_automatically(target));
        }
    }

    fn session_event(&mut self, place: Place, event: Event, request: Option<Request>) {
        let in_room = matches!(self.screen, Screen::Room(_) | Screen::Group(_) | Screen::Entering);
        match event {
            Event::Message(incoming) => match incoming.trouble() {
                Some(failure) => {
                    if self.entering.is_some() || matches!(self.screen, Screen::Entering) {
                        self.send(Request::Leave);
                        self.go_home();
                    }
                    self.fail(&failure);
                }
                None => match incoming.message {
                    Message::Report(_) => self.task(Task::SaveReport(incoming.json)),
                    message => self.message(place, message, request),
                },
            },
            Event::Lost => (self.reconnecting, self.home.rooms) = (true, Vec::new()),
            Event::Back(_) if place.is_local() => self.reconnecting = false,
            Event::Back(_) => (self.reconnecting, self.place) = (false, Some(place)),
            Event::Unanswered(_) if matches!(request, Some(Request::List | Request::Results(_))) => {}
            Event::Unanswered(_) => {
                self.take_back(request);
                self.entering = None;
                self.tell(t!(self.texts, "link.unsent"));
            }
            Event::Warning(failure) => self.fail(&failure),
            Event::Unseated(failure) => {
                self.reconnecting = false;
                if in_room {
                    self.go_home();
                    self.fail(&failure);
                }
            }
            Event::Ended(failure) => {
                if !place.is_local() {
                    (self.place, self.reconnecting, self.home.rooms) = (None, false, Vec::new());
                }
                self.go_home();
                if let Failure::OtherServer(address) = &failure {
                    self.connect_automatically(Target::new(address.clone()));
                }
                if in_room || !matches!(failure, Failure::OtherServer(_)) {
                    self.fail(&failure);
                }
            }
        }
    }

    fn message(&mut self, place: Place, message: Message, request: Option<Request>) {
        let (texts, now) = (self.texts, self.now);
        let watching = matches!(self.entering, Some(Entry::Watch(_)));
        let (in_group, leads) = (self.group.is_some(), self.group().is_some_and(|group| group.leader));
        match (message, &mut self.screen) {
            (Message::Error(refusal), _) if refusal.code == ErrorCode::NeedsApproval => {
                (self.at_the_door, self.entering) = (Some(texts.refusal(&refusal)), None);
                if !in_group {
                    (self.screen, self.dialog) = (Screen::Entering, None);
                }
            }
            (Message::Contests(list), _) => {
                self.dialog = Some(Dialog::Text(describe::contests(texts, &list).join("\n"), 0))
            }
            (Message::Error(refusal), _) => self.refused(refusal, request),
            (Message::Group(group), _) => self.show_group(*group),
            (Message::Room(table), _) if in_group => self.show_table(place, *table),
            (Message::LeadCode(lead), _) => {
                self.dialog = Some(Dialog::Text(t!(texts, "group.lead_code", code = lead.code), 0))
            }
            (Message::Ok, _) if matches!(request, Some(Request::LeaveGroup(_))) && !leads => self.go_home(),
            (Message::Ok, _) if request == Some(Request::DeleteGroup) => self.go_home(),
            (Message::Removed(removed), _) if in_group && removed.group.is_none() => {
                (self.screen, self.table) = (Screen::Group(0), None)
            }
            (Message::Removed(removed), _) if in_group => {
                self.go_home();
                self.tell(describe::removal(texts, removed.reason));
            }
            (Message::Seated(_), _) => {
                if let Some(entry) = self.entering.take() {
                    entry.follow_ups().into_iter().for_each(|request| self.send(request));
                    self.screen = Screen::Entering;
                }
            }
            (Message::Room(snapshot), Screen::Room(room)) => {
                let rings = room.update(*snapshot, now) && !room.place.is_local();
                self.effects.extend(rings.then_some(Effect::Bell));
                room.missed.take().into_iter().for_each(|text| self.tell(text));
            }
            (Message::Room(snapshot), screen) if watching || matches!(screen, Screen::Entering) => {
                let mut room = Box::new(Room::new(texts, place));
                room.update(*snapshot, now);
                (self.screen, self.dialog, self.entering) = (Screen::Room(room), None, None);
            }
            (Message::Chat(chat), Screen::Room(room)) => room.hear(chat),
            (Message::Chat(chat), _) => self.table.iter_mut().for_each(|table| table.hear(chat.clone())),
            (Message::RecentChat(recent), Screen::Room(room)) => room.catch_up(&recent.lines),
            (Message::Removed(removed), _) => {
                self.go_home();
                self.fail(&Failure::Removed(removed.reason));
            }
            (Message::Rooms(list), _) => self.home.set_rooms(list.rooms),
            (Message::Leaderboard(reply), Screen::Leaderboard(board)) => {
                if matches!(request, Some(Request::Leaderboard(asked)) if asked.kind == board.kind) {
                    board.rows = Some(reply.rows);
                }
            }
            (Message::Results(page), Screen::PastRounds(list)) if request == Some(list.next_page()) => {
                list.add_page(page.results)
            }
            (Message::Results(page), Screen::PastRounds(list)) if request == Some(list.first_page()) => {
                list.refresh(page.results)
            }
            (Message::Replay(round), Screen::PastRounds(list)) => {
                self.screen = Screen::Replay(Replay { round, step: 0, from: Some(std::mem::take(list)) });
            }
            _ => {}
        }
    }

    fn refused(&mut self, refusal: Refusal, request: Option<Request>) {
        let entry = self.entering.take_if(|_| request != Some(Request::List));
        let mut others = self.home.servers.clone();
        others.retain(|server| self.place.as_ref().is_none_or(|place| place.info.server != server.id));
        match (entry, request) {
            (Some(Entry::Watch(code)), _) if refusal.code == ErrorCode::IsAGroup => {
                return self.enter(Entry::WatchGroup(code));
            }
            (Some(Entry::Join(code)), _) if refusal.code == ErrorCode::IsAGroup => {
                return self.act(Command::Ask(Question::Member(code)));
            }
            (Some(Entry::JoinGroup(join)), _) if namesake(&refusal).is_some() => {
                return self.dialog = Some(Dialog::namesake(self.texts, &join.group, &join.name));
            }
            (Some(Entry::JoinGroup(join)), _) => {
                self.dialog = Some(Dialog::Ask { question: Question::Member(join.group), typed: join.name });
            }
            // Each code is looked for elsewhere once, or two servers would pass it back and forth.
            (Some(Entry::Join(code)), ..)
                if refusal.code == ErrorCode::NoSuchRoom
                    && !others.is_empty()
                    && self.home.searched.as_ref() != Some(&code) =>
            {
                self.home.searched = Some(code.clone());
                return self.task(Task::Search(code, others));
            }
            (_, Some(Request::Leave)) => return,
            (_, Some(Request::LeaveGroup(_))) if self.group.is_none() => return,
            (_, request) => self.take_back(request),
        }
        self.home.searched = None;
        self.tell(self.texts.refusal(&refusal));
    }

    /// Lets the player try again what came to nothing, without typing it anew.
    fn take_back(&mut self, request: Option<Request>) {
        match (request, &mut self.screen) {
            (Some(Request::Chat(chat)), Screen::Room(room)) if room.chat.is_empty() => room.chat = chat.text,
            (Some(Request::Move(_)), Screen::Room(room)) => {
                room.moving = false;
                if let Some(secret) = room.secret.take().filter(|_| room.takes_secret()) {
                    room.typed = secret;
                }
            }
            _ => {}
        }
    }
}
