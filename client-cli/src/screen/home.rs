//! The home screen's state: its four lists, and the cursor in them.

use parlor_protocol::{Kind, RoomRow, Status};

use super::command::{Command, Question};
use super::cursor::{cycle, step};
use super::form::Purpose;
use crate::failure::Failure;
use crate::net::SavedSeat;
use crate::net::discovery::Found;
use crate::plan::Entry;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Panel {
    #[default]
    Menu,
    Seats,
    Rooms,
    Servers,
}

#[derive(Default)]
pub struct Home {
    pub rooms: Vec<RoomRow>,
    pub seats: Vec<SavedSeat>,
    pub servers: Vec<Found>,
    pub panel: Panel,
    pub cursor: usize,
    pub refreshed: Option<i64>,
    /// Since when the network has been searched.
    pub searching_since: Option<i64>,
    /// The player's own server wants a password, so trying again by ourselves is no use.
    pub locked_out: bool,
    /// The code that has been looked for on the other servers.
    pub searched: Option<String>,
    /// The player left other people behind in a room on the server inside this client.
    pub left_guests: bool,
    /// The game that past rounds were last narrowed to.
    pub filter: Option<Kind>,
}

/// Each entry's key, the catalogue key of its label, and what it does.
pub const MENU: [(char, &str, Command); 12] = [
    ('n', "menu.new", Command::OpenForm(Purpose::Create)),
    ('m', "menu.quick", Command::AskQuick),
    ('j', "menu.join", Command::Ask(Question::Invitation)),
    ('b', "menu.bots", Command::OpenForm(Purpose::Bots)),
    ('k', "menu.local", Command::OpenForm(Purpose::Local)),
    ('h', "menu.host", Command::OpenForm(Purpose::Host)),
    ('r', "menu.group", Command::NewGroup),
    ('l', "menu.leaderboard", Command::Leaderboards),
    ('p', "menu.results", Command::PastRounds),
    ('e', "menu.name", Command::Ask(Question::Name)),
    ('s', "menu.server", Command::Ask(Question::Server)),
    ('g', "menu.picture", Command::SwapPicture),
];

impl Home {
    /// What each row of a panel does.
    pub fn choices(&self, panel: Panel) -> Vec<Command> {
        match panel {
            Panel::Menu => MENU.into_iter().map(|(.., command)| command).collect(),
            Panel::Seats => {
                let resume = |seat: &SavedSeat| Command::Connect(seat.target(), Some(seat.entry()));
                self.seats.iter().map(resume).collect()
            }
            Panel::Rooms => {
                let enter = |room: &RoomRow| {
                    let entry = if is_open(room) { Entry::Join } else { Entry::Watch };
                    if parlor_games::find(room.kind).is_none() {
                        Command::Fail(Failure::UnknownGame)
                    } else {
                        Command::Enter(entry(room.code.clone()))
                    }
                };
                self.rooms.iter().map(enter).collect()
            }
            Panel::Servers => {
                self.servers.iter().map(|server| Command::Connect(server.target(), None)).collect()
            }
        }
    }

    /// The cursor, or the nearest row to it in a list that has shrunk.
    pub fn cursor(&self) -> (Panel, usize) {
        match self.choices(self.panel).len() {
            0 => (Panel::Menu, 0),
            rows => (self.panel, self.cursor.min(rows - 1)),
        }
    }

    /// Goes `rows` down, or on by `panels` to a panel that has rows.
    pub fn move_cursor(&mut self, rows: i32, panels: i32) {
        let (panel, cursor) = self.cursor();
        let mut filled = vec![Panel::Menu, Panel::Seats, Panel::Rooms, Panel::Servers];
        filled.retain(|panel| !self.choices(*panel).is_empty());
        self.panel = cycle(&filled, panel, panels);
        self.cursor = if self.panel == panel { step(cursor, rows, self.choices(panel).len()) } else { 0 };
    }

    /// Keeps the cursor on its room, so that Enter does not open whichever one has slid under it.
    pub fn set_rooms(&mut self, rooms: Vec<RoomRow>) {
        if let (Panel::Rooms, Some(chosen)) = (self.panel, self.rooms.get(self.cursor)) {
            self.cursor = rooms.iter().position(|room| room.code == chosen.code).unwrap_or(self.cursor);
        }
        self.rooms = rooms;
    }
}

pub fn is_open(room: &RoomRow) -> bool {
    matches!(room.status, Status::Waiting | Status::Finished) && room.taken < room.seats
}
