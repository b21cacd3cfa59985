//! All that the full screen knows, and what it wants done in the world.

use parlor_protocol::{Request, Status};

use super::dialog::Dialog;
use super::form::Form;
use super::home::Home;
use super::records::{Leaderboard, PastRounds, Replay};
use super::table::Table;
use crate::failure::Failure;
use crate::net::discovery::Found;
use crate::net::{Place, SavedSeat, Target, Venue};
use crate::plan::{Entry, Plan};
use crate::reach::Profile;
use crate::text::{Words, names, t};

const NOTICE_MS: i64 = 12_000;
const REFRESH_MS: i64 = 2_000;

pub enum Screen {
    Home,
    Form(Form),
    /// Between being seated and the first snapshot.
    Entering,
    Table(Box<Table>),
    Leaderboard(Leaderboard),
    PastRounds(PastRounds),
    Replay(Replay),
}

#[derive(Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "only a handful exist at a time")]
pub enum Effect {
    Bell,
    Redraw,
    Quit,
    Errand(Errand),
}

/// Work on the network or the disk.
#[derive(Debug, PartialEq)]
pub enum Errand {
    Send(Request),
    Connect(Attempt),
    Host(Plan),
    OpenLocal(Plan, Vec<Option<String>>),
    CloseLocal,
    /// Finds out which of these servers may have the room.
    Search(String, Vec<Found>),
    /// Reads the saved seats, and searches the network unless a server was named.
    LookAround,
    Forget(SavedSeat),
    RememberName(String),
}

/// A try at connecting.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub target: Target,
    pub then: Option<Entry>,
    /// Made by the home screen itself, so that a failure is no news.
    pub automatic: bool,
}

pub struct App {
    pub words: Words,
    pub profile: Profile,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub home: Home,
    /// The server that the client is connected to.
    pub place: Option<Place>,
    pub connecting: bool,
    pub reconnecting: bool,
    /// Whether a server runs inside this client.
    pub hosting: bool,
    /// The way into a room that the server has yet to answer.
    pub entering: Option<Entry>,
    /// A sentence above the keys, and when it appeared.
    pub notice: Option<(String, i64)>,
    /// Milliseconds since 1970.
    pub now: i64,
    pub effects: Vec<Effect>,
}

impl App {
    pub fn new(words: Words, profile: Profile) -> Self {
        Self {
            words,
            profile,
            screen: Screen::Home,
            dialog: None,
            home: Home::default(),
            place: None,
            connecting: false,
            reconnecting: false,
            hosting: false,
            entering: None,
            notice: None,
            now: jiff::Timestamp::now().as_millisecond(),
            effects: Vec::new(),
        }
    }

    pub fn errand(&mut self, errand: Errand) {
        self.connecting |= matches!(
            errand,
            Errand::Connect(_) | Errand::Host(_) | Errand::OpenLocal(..) | Errand::Search(..)
        );
        self.effects.push(Effect::Errand(errand));
    }

    pub fn send(&mut self, request: Request) {
        self.errand(Errand::Send(request));
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, self.now));
    }

    /// The sentences that name command-line options have a shorter form for the screen.
    pub fn fail(&mut self, failure: &Failure) {
        self.tell(match failure {
            Failure::Unreachable(server) | Failure::NotListening(server) | Failure::Lost(server) => {
                t!(self.words, "home.unreachable", server = server)
            }
            _ => failure.sentence(self.words),
        });
    }

    pub fn go_home(&mut self) {
        if self.table().is_some_and(|table| table.place.is_local()) {
            self.errand(Errand::CloseLocal);
        }
        (self.screen, self.dialog, self.entering) = (Screen::Home, None, None);
        self.home.refreshed = None;
    }

    pub fn table(&self) -> Option<&Table> {
        match &self.screen {
            Screen::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn tick(&mut self, now: i64) {
        self.now = now;
        self.notice.take_if(|(_, since)| now - *since > NOTICE_MS);
        if self.home.refreshed.is_some_and(|at| (now - at).abs() < REFRESH_MS) {
            return;
        }
        if self.table().is_some_and(|table| table.place.venue == Venue::Hosted) {
            // Guests may open rooms of their own, and quitting would end those too.
            self.home.refreshed = Some(now);
            self.send(Request::List);
        } else if matches!(self.screen, Screen::Home) {
            self.home.refreshed = Some(now);
            self.errand(Errand::LookAround);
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
            self.errand(Errand::Connect(Attempt {
                target: self.profile.vouch(target),
                then: None,
                automatic: true,
            }));
        }
    }

    /// The window's title, which never has a stranger's text in it.
    pub fn title(&self) -> String {
        let title = match self.table() {
            Some(table) if table.is_my_turn() && !table.place.is_shared() => {
                format!("● {} – Parlor", t!(self.words, "turn.you"))
            }
            Some(table) => format!("{} – Parlor", self.words.game(table.room.kind)),
            None => "Parlor".to_owned(),
        };
        self.words.printable(&title)
    }

    /// How to come back, for a player who quits in a seat.
    pub fn farewell(&self) -> Option<String> {
        let table =
            self.table().filter(|table| table.place.venue == Venue::Server && table.room.you.is_some())?;
        Some(t!(self.words, "exit.kept", code = table.room.code))
    }

    /// Whether anyone else may be playing on the server inside this client.
    pub fn has_guests(&self) -> bool {
        let Some(place) = self.place.as_ref().filter(|_| self.hosting) else { return false };
        let own = self.table().map(|table| &table.room);
        let elsewhere = self.home.rooms.iter().any(|row| own.is_none_or(|room| room.code != row.code));
        let here = own.is_some_and(|room| !names::other_people(room).is_empty());
        place.venue != Venue::Hosted || self.home.left_guests || elsewhere || here
    }

    pub fn is_connected(&self) -> bool {
        self.place.is_some() && !self.reconnecting
    }

    pub fn is_playing(&self) -> bool {
        self.table().is_some_and(|table| table.room.status == Status::Playing)
    }
}
