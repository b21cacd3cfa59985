//! All that the full screen knows beside its session, and what it wants done in the world.

use std::sync::Arc;

use parlor_protocol::{Info, Kind, Request, group};

use super::command::{Attempt, Question};
use super::dialog::Dialog;
use super::form::{Form, Purpose, Row};
use super::home::Home;
use super::records::{Records, Replay};
use super::room::RoomView;
use super::tasks::Task;
use crate::failure::Failure;
use crate::games;
use crate::net::{Place, SavedSeat, StateFolder, Target, Venue};
use crate::plan::Plan;
use crate::profile::Profile;
use crate::session::{Hosted, Room, Session};
use crate::text::{self, names, t};

const NOTICE_MS: i64 = 12_000;
/// Whoever has typed nothing for so long has seen that their field has gone.
const TYPING_ON_MS: i64 = 1500;
const REFRESH_MS: i64 = 2_000;

/// The first screen.
pub enum Start {
    Home,
    /// The room or group that the session has entered.
    Room(Box<Session>),
    /// The form for this plan, on a server like the one described.
    Local(Box<Plan>, Box<Info>),
    Replay(Box<Session>, parlor_protocol::Replay),
}

#[derive(Default)]
pub enum Screen {
    #[default]
    Home,
    Form(Box<Form>),
    /// Between being seated and the first snapshot.
    Entering,
    Room,
    /// The group, scrolled down by so many lines.
    Group(usize),
    Records(Records),
    Replay(Box<Replay>),
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Bell,
    Redraw,
    Quit,
    /// Begins to search the network.
    Browse,
    GiveUp(SavedSeat),
    Task(Box<Task>),
}

#[derive(Default)]
pub struct App {
    pub profile: Profile,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub home: Home,
    pub server: Option<Session>,
    /// A game at this keyboard, which has the screen to itself while it lasts.
    pub local: Option<Session>,
    /// It runs on while the player visits another server.
    pub hosted: Option<Arc<Hosted>>,
    pub view: RoomView,
    /// When the group's snapshot came.
    pub group_since: i64,
    /// Whether the group's table comes to the front as soon as the dialog is closed.
    pub called: bool,
    pub connecting: bool,
    /// When the player last typed for a field that has gone from under their fingers.
    pub interrupted: Option<i64>,
    /// A sentence above the keys, and when it appeared.
    pub notice: Option<(String, i64)>,
    /// Milliseconds since 1970.
    pub now: i64,
    pub effects: Vec<Effect>,
}

impl App {
    pub fn begin(&mut self, start: Start) {
        let remembered = self.profile.folder.as_ref().and_then(StateFolder::name);
        match start {
            Start::Home if self.profile.name.is_none() && remembered.is_none() => {
                self.dialog = Some(Dialog::ask(Question::Name, None))
            }
            Start::Home => {}
            Start::Room(session) => {
                // A name in a group may be a child's full name, which is not for public rooms.
                self.profile.name.take_if(|_| session.state.named_in_group);
                self.adopt(*session);
                self.screen = Screen::Entering;
            }
            Start::Local(plan, server) => {
                let mut form = Form::new(Purpose::Local, *plan, self.profile.name.clone(), Some(*server));
                form.focus = if form.rows().contains(&Row::Seats) { Row::Seats } else { Row::Name(0) };
                self.screen = Screen::Form(Box::new(form));
            }
            Start::Replay(session, round) => {
                self.adopt(*session);
                self.screen = Screen::Replay(Replay::new(round, None));
            }
        }
        self.profile.name = self.profile.name.take().or(remembered.filter(|name| !name.is_empty()));
    }

    pub fn adopt(&mut self, session: Session) {
        if session.place.venue.is_local() {
            return (self.local, self.screen) = (Some(session), Screen::Entering);
        }
        self.hosted = session.hosted.clone().or(self.hosted.take());
        (self.home.rooms, self.home.refreshed, self.home.locked_out) = (Vec::new(), None, false);
        self.server = Some(session);
    }

    pub fn task(&mut self, task: Task) {
        self.connecting = true;
        self.effects.push(Effect::Task(Box::new(task)));
    }

    pub fn session(&self) -> Option<&Session> {
        self.local.as_ref().or(self.server.as_ref())
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.local.as_mut().or(self.server.as_mut())
    }

    /// The server that the client is connected to.
    pub fn place(&self) -> Option<&Place> {
        self.server.as_ref().map(|session| &session.place)
    }

    pub fn group(&self) -> Option<&group::Snapshot> {
        self.session()?.group()
    }

    /// The room, while it is on show.
    pub fn room(&self) -> Option<&Room> {
        self.session()?.room().filter(|_| matches!(self.screen, Screen::Room))
    }

    pub fn send(&mut self, request: Request) {
        self.session_mut().map(|session| session.send(request));
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, self.now));
    }

    /// The sentences that name command-line options have a shorter form for the screen.
    pub fn fail(&mut self, failure: &Failure) {
        self.tell(match failure {
            Failure::Unreachable(server) | Failure::NotListening(server) | Failure::Lost(server) => {
                t!("home.unreachable", server = server)
            }
            _ => failure.to_string(),
        });
    }

    /// A choice that cannot be stored is merely made again.
    pub fn remember(&self, file: &str, text: &str) {
        self.profile.folder.iter().for_each(|folder| _ = folder.write(file, text));
    }

    pub fn go_home(&mut self) {
        (self.screen, self.dialog, self.local, self.view, self.home.refreshed) = Default::default();
    }

    /// The games that the server has and this client can show.
    pub fn kinds(&self) -> Vec<Kind> {
        games::offered(self.place().map(|place| &place.info)).iter().map(|game| game.kind).collect()
    }

    pub fn tick(&mut self, now: i64) {
        self.now = now;
        self.interrupted.take_if(|since| now - *since > TYPING_ON_MS);
        self.notice.take_if(|(_, since)| now - *since > NOTICE_MS);
        self.tick_room();
        if self.home.refreshed.is_some_and(|at| (now - at).abs() < REFRESH_MS) {
            return;
        }
        match &self.screen {
            // Guests may open rooms of their own, and quitting would end those too.
            Screen::Room if self.room().is_some_and(|room| room.venue == Venue::Hosted) => {
                self.send(Request::List)
            }
            Screen::Records(list) if self.is_connected() => self.send(list.page(None)),
            Screen::Home => self.look_around(),
            _ => return,
        }
        self.home.refreshed = Some(now);
    }

    /// Reads the saved seats and the open rooms, and searches the network unless a server was named.
    fn look_around(&mut self) {
        if let Some(mut seats) = self.profile.folder.as_ref().map(StateFolder::idle_seats) {
            // A server that is known to have been replaced will not take its tokens.
            let here = self.place().filter(|place| !place.address.may_move());
            seats.retain(|seat| {
                here.is_none_or(|here| here.address != seat.address || here.info.server == seat.server)
            });
            self.home.seats = seats;
        }
        if self.profile.server.is_none()
            && !self.profile.hosting.is_quiet()
            && self.home.searching_since.is_none()
        {
            self.home.searching_since = Some(self.now);
            self.effects.push(Effect::Browse);
        }
        if self.is_connected() {
            self.send(Request::List);
        } else if !self.home.locked_out {
            self.connect_automatically(Target::new(self.profile.own_server()));
        }
    }

    pub fn connect_automatically(&mut self, target: Target) {
        if self.server.is_none() && !self.connecting {
            self.task(Task::Connect(Attempt {
                target: self.profile.with_password(target),
                then: None,
                automatic: true,
            }));
        }
    }

    /// The window's title, which never has a stranger's text in it.
    pub fn title(&self) -> String {
        text::printable(&match self.room() {
            Some(room) if room.is_my_turn() && !room.snapshot.paused && !room.venue.is_shared() => {
                format!("● {} – Parlor", t!("turn.you"))
            }
            Some(room) => format!("{} – Parlor", text::game(room.snapshot.kind)),
            None => "Parlor".to_owned(),
        })
    }

    /// Whether anyone else may be playing on the server inside this client.
    pub fn has_guests(&self) -> bool {
        if self.place().is_none_or(|place| place.venue != Venue::Hosted) {
            return self.hosted.is_some();
        }
        let own = self.room().map(|room| &room.snapshot);
        let elsewhere = self.home.rooms.iter().any(|row| own.is_none_or(|room| room.code != row.code));
        // A group's list and results are worth a question even while nobody is online.
        let here =
            self.group().is_some() || own.is_some_and(|room| names::other_people(room).next().is_some());
        self.home.left_guests || elsewhere || here
    }

    /// Whether keys go to the chat or to a question.
    pub fn is_writing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Ask { .. }))
            || (self.view.chatting && matches!(self.screen, Screen::Room))
    }

    pub fn is_connected(&self) -> bool {
        self.server.as_ref().is_some_and(|session| !session.state.reconnecting)
    }
}
