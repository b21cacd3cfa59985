//! All that the full screen knows beside its session, and what it wants done in the world.

use std::sync::Arc;

use parlor_protocol::{Info, Request, group};
use tokio::sync::oneshot;

use super::dialog::{Dialog, Field};
use super::form::{Form, Purpose};
use super::home::Home;
use super::records::{Records, Replay};
use super::room::RoomView;
use super::tasks::Task;
use crate::connect::{Connector, Dialogs};
use crate::failure::Failure;
use crate::net::{Place, SavedSeat, StateFolder, Venue};
use crate::plan::Plan;
use crate::profile::Profile;
use crate::session::{Hosted, Room, Session};
use crate::text::{self, t};

const NOTICE_MS: i64 = 12_000;
/// Whoever has typed nothing for so long has seen that their field has gone.
const TYPING_ON_MS: i64 = 1500;
const REFRESH_MS: i64 = 2_000;

/// The first screen.
pub enum Start {
    Home,
    /// The room, group or replay that the session has been sent.
    Session(Box<Session>),
    /// The form for this plan, on a server like the one described.
    Local(Box<Plan>, Box<Info>),
}

#[derive(Default)]
pub enum Screen {
    #[default]
    Home,
    Form(Box<Form>),
    /// Between a new session and the first thing that it has to show.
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
    pub task: Option<Task>,
    /// Where the answer goes, while a question of the task is on show.
    pub answer: Option<oneshot::Sender<String>>,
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
                self.dialog = Some(Dialog::ask("dialog.name", Field::Name, None))
            }
            Start::Home => {}
            Start::Session(session) => self.adopt(*session),
            Start::Local(plan, server) => {
                let form = Form::new(Purpose::Local, *plan, self.profile.name.clone(), Some(*server));
                // The game has been named, so the next row is the first to fill in.
                self.screen = Screen::Form(Box::new(Form { focus: 1, ..form }));
            }
        }
        self.profile.name = self.profile.name.take().or(remembered.filter(|name| !name.is_empty()));
    }

    pub fn adopt(&mut self, session: Session) {
        if session.is_busy() || session.has_backlog() {
            (self.screen, self.dialog) = (Screen::Entering, None);
        }
        if session.place.venue.is_local() {
            return self.local = Some(session);
        }
        self.hosted = session.hosted.clone().or(self.hosted.take());
        (self.home.rooms, self.home.refreshed, self.home.locked_out) = (Vec::new(), None, false);
        self.server = Some(session);
    }

    /// A key that is pressed twice does not open two rooms.
    pub fn start(&mut self, task: Task) {
        if self.task.replace(task.clone()).as_ref() != Some(&task) {
            self.effects.push(Effect::Task(Box::new(task)));
        }
    }

    pub fn connector(&self, dialogs: Dialogs) -> Connector {
        Connector {
            profile: self.profile.clone(),
            dialogs: Some(dialogs),
            here: self.place().filter(|_| self.is_connected()).map(|place| place.target.clone()),
            hosted: self.hosted.clone(),
            nearby: Some(self.home.servers.clone()),
            ..Connector::default()
        }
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
        let mut seats = self.profile.seats(false);
        // A server that is known to have been replaced will not take its tokens.
        if let Some(here) = self.place().filter(|place| !place.target.address.may_move()) {
            seats.retain(|seat| here.target.address != seat.address || here.info.server == seat.server);
        }
        self.home.seats = seats;
        let may_search = self.profile.server.is_none() && !self.profile.hosting.is_quiet();
        if may_search && self.home.searching_since.is_none() {
            self.home.searching_since = Some(self.now);
            self.effects.push(Effect::Browse);
        }
        if self.is_connected() {
            self.send(Request::List);
        } else if !self.home.locked_out && self.server.is_none() && self.task.is_none() {
            self.start(Task::Find(self.profile.own_server()));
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
        let hosting = self.server.as_ref().filter(|session| session.place.venue == Venue::Hosted);
        let Some(session) = hosting else { return self.hosted.is_some() };
        // A group's list and results are worth a question even while nobody is online.
        self.home.left_guests || session.group().is_some() || !session.others(&self.home.rooms).is_empty()
    }

    /// Whether keys go to the chat or to a question.
    pub fn is_writing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Ask(..)))
            || (self.view.chatting && matches!(self.screen, Screen::Room))
    }

    pub fn is_connected(&self) -> bool {
        self.server.as_ref().is_some_and(|session| !session.state.reconnecting)
    }
}
