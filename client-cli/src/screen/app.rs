//! All that the full screen knows, and what it wants done in the world.

use parlor_protocol::{Kind, Request, Setup, Status, group};
use serde_json::Value;

use super::command::Attempt;
use super::dialog::Dialog;
use super::form::Form;
use super::home::Home;
use super::records::{Leaderboard, PastRounds, Replay};
use super::room::Room;
use crate::failure::Failure;

use crate::net::discovery::Found;
use crate::net::{Place, SavedSeat, Target, Venue};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::text::{Texts, names, t};
use crate::{games, group as groups};

const NOTICE_MS: i64 = 12_000;
/// How long a table's last round stays on show before its group's standings.
const ENDING_MS: i64 = 4000;
/// Whoever has typed nothing for so long has seen that their field has gone.
const TYPING_ON_MS: i64 = 1500;
const REFRESH_MS: i64 = 2_000;

pub enum Screen {
    Home,
    Form(Form),
    /// Between being seated and the first snapshot.
    Entering,
    Room(Box<Room>),
    /// The group, scrolled down by so many lines.
    Group(usize),
    Leaderboard(Leaderboard),
    PastRounds(PastRounds),
    Replay(Replay),
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Bell,
    Redraw,
    Quit,
    Task(Task),
}

/// Work on the network or the disk.
#[derive(Debug, PartialEq)]
pub enum Task {
    Send(Request),
    Connect(Box<Attempt>),
    Host(Entry),
    /// Saves a group's report, as it was sent.
    SaveReport(Value),
    OpenLocal(Plan, Vec<Option<String>>),
    CloseLocal,
    /// Finds out which of these servers may have the room.
    Search(String, Vec<Found>),
    /// Reads the saved seats, and searches the network unless a server was named.
    LookAround,
    Forget(SavedSeat),
    /// Writes a text to a file in the state folder.
    Remember(&'static str, String),
}

pub struct App {
    pub texts: Texts,
    pub profile: Profile,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub home: Home,
    /// The group that the player is in, and when its snapshot came.
    pub group: Option<(group::Snapshot, i64)>,
    /// The group's table, while the group itself is on show.
    pub table: Option<Box<Room>>,
    /// Whether that table comes to the front as soon as the dialog is closed.
    pub called: bool,
    /// The server that the client is connected to.
    pub place: Option<Place>,
    pub connecting: bool,
    pub reconnecting: bool,
    /// Whether a server runs inside this client.
    pub hosting: bool,
    /// The way into a room that the server has yet to answer.
    pub entering: Option<Entry>,
    /// What to show while the leader has yet to let the player in.
    pub at_the_door: Option<String>,
    /// When the player last typed for a field that has gone from under their fingers.
    pub interrupted: Option<i64>,
    /// A sentence above the keys, and when it appeared.
    pub notice: Option<(String, i64)>,
    /// Milliseconds since 1970.
    pub now: i64,
    pub effects: Vec<Effect>,
}

impl App {
    pub fn new(texts: Texts, profile: Profile) -> Self {
        Self {
            texts,
            profile,
            screen: Screen::Home,
            dialog: None,
            home: Home::default(),
            group: None,
            table: None,
            called: false,
            place: None,
            connecting: false,
            reconnecting: false,
            hosting: false,
            entering: None,
            at_the_door: None,
            interrupted: None,
            notice: None,
            now: jiff::Timestamp::now().as_millisecond(),
            effects: Vec::new(),
        }
    }

    pub fn task(&mut self, task: Task) {
        self.connecting |=
            matches!(task, Task::Connect(_) | Task::Host(_) | Task::OpenLocal(..) | Task::Search(..));
        self.effects.push(Effect::Task(task));
    }

    pub fn send(&mut self, request: Request) {
        self.task(Task::Send(request));
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, self.now));
    }

    /// The sentences that name command-line options have a shorter form for the screen.
    pub fn fail(&mut self, failure: &Failure) {
        self.tell(match failure {
            Failure::Unreachable(server) | Failure::NotListening(server) | Failure::Lost(server) => {
                t!(self.texts, "home.unreachable", server = server)
            }
            _ => failure.sentence(self.texts),
        });
    }

    pub fn go_home(&mut self) {
        if self.room().is_some_and(|room| room.place.is_local()) {
            self.task(Task::CloseLocal);
        }
        (self.screen, self.dialog, self.entering) = (Screen::Home, None, None);
        (self.home.refreshed, self.group, self.table, self.at_the_door) = (None, None, None, None);
    }

    pub fn group(&self) -> Option<&group::Snapshot> {
        self.group.as_ref().map(|(group, _)| group)
    }

    pub fn room(&self) -> Option<&Room> {
        match &self.screen {
            Screen::Room(room) => Some(room),
            _ => None,
        }
    }

    /// The options of the room or the form that is on show.
    pub fn setup(&self) -> Option<Setup> {
        match &self.screen {
            Screen::Form(form) => Some(form.plan.setup()),
            _ => self.room().map(|room| room.snapshot.setup.clone()),
        }
    }

    /// The games that the server has and this client can show.
    pub fn kinds(&self) -> Vec<Kind> {
        games::offered(self.place.as_ref().map(|place| &place.info)).iter().map(|game| game.kind).collect()
    }

    /// What past rounds can be narrowed to.
    pub fn filters(&self) -> Vec<Option<Kind>> {
        [None].into_iter().chain(self.kinds().into_iter().map(Some)).collect()
    }

    pub fn tick(&mut self, now: i64) {
        self.now = now;
        self.interrupted.take_if(|since| now - *since > TYPING_ON_MS);
        self.notice.take_if(|(_, since)| now - *since > NOTICE_MS);
        if let Screen::Room(room) = &mut self.screen {
            room.tick(now);
            let over = self.group.as_ref().is_some_and(|(group, _)| groups::is_over(group, &room.snapshot));
            room.over_since = over.then(|| room.over_since.unwrap_or(now));
            if room.over_since.is_some_and(|since| now - since > ENDING_MS) && !room.chatting {
                self.screen = Screen::Group(0);
            }
        }
        if self.home.refreshed.is_some_and(|at| (now - at).abs() < REFRESH_MS) {
            return;
        }
        if self.room().is_some_and(|room| room.place.venue == Venue::Hosted) {
            // Guests may open rooms of their own, and quitting would end those too.
            self.home.refreshed = Some(now);
            self.send(Request::List);
        } else if let (Screen::PastRounds(list), true) = (&self.screen, self.is_connected()) {
            self.home.refreshed = Some(now);
            self.send(list.first_page());
        } else if matches!(self.screen, Screen::Home) {
            self.home.refreshed = Some(now);
            self.task(Task::LookAround);
            match &self.place {
                Some(_) if !self.reconnecting => self.send(Request::List),
                None if !self.home.locked_out => {
                    self.connect_automatically(Target::new(self.profile.own_server()))
                }
                _ => {}
            }
        }
    }

    pub fn connect_automatically(&mut self, target: Target) {
        if self.place.is_none() && !self.connecting {
            self.task(Task::Connect(Box::new(Attempt {
                target: self.profile.with_password(target),
                then: None,
                automatic: true,
            })));
        }
    }

    /// The window's title, which never has a stranger's text in it.
    pub fn title(&self) -> String {
        let title = match self.room() {
            Some(room) if room.is_my_turn() && !room.snapshot.paused && !room.place.is_shared() => {
                format!("● {} – Parlor", t!(self.texts, "turn.you"))
            }
            Some(room) => format!("{} – Parlor", self.texts.game(room.snapshot.kind)),
            None => "Parlor".to_owned(),
        };
        self.texts.printable(&title)
    }

    /// How to come back, for a player who quits in a seat.
    pub fn farewell(&self) -> Option<String> {
        if let Some((group, place)) = self.group().zip(self.place.as_ref()) {
            return groups::describe::way_back(self.texts, place, group).filter(|_| place.keeps_seats());
        }
        let room = self.room().filter(|room| room.place.keeps_seats() && room.snapshot.you.is_some())?;
        Some(t!(self.texts, room.place.way_back(), code = room.snapshot.code))
    }

    /// Whether anyone else may be playing on the server inside this client.
    pub fn has_guests(&self) -> bool {
        let Some(place) = self.place.as_ref().filter(|_| self.hosting) else { return false };
        let own = self.room().map(|room| &room.snapshot);
        let elsewhere = self.home.rooms.iter().any(|row| own.is_none_or(|room| room.code != row.code));
        // A group's list and results are worth a question even while nobody is online.
        let here = self.group.is_some() || own.is_some_and(|room| !names::other_people(room).is_empty());
        place.venue != Venue::Hosted || self.home.left_guests || elsewhere || here
    }

    /// Whether keys go to the chat or to a question.
    pub fn is_writing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Ask { .. })) || self.room().is_some_and(|room| room.chatting)
    }

    pub fn is_connected(&self) -> bool {
        self.place.is_some() && !self.reconnecting
    }

    pub fn is_playing(&self) -> bool {
        self.room().is_some_and(|room| room.snapshot.status == Status::Playing)
    }
}
