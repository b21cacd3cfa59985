//! The home screen's state: its four lists, and the cursor in them.

use parlor_protocol::{Kind, RoomRow, Status};

use super::app::App;
use super::command::{Command, Question};
use super::cursor::{cycle, step};
use super::dialog::Dialog;
use super::form::Purpose;
use super::records::Records;
use crate::net::SavedSeat;
use crate::net::discovery::Found;
use crate::plan::Entry;
use crate::text::t;

pub const MENU_ROWS: usize = 12;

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

impl App {
    /// Each entry's key, the catalogue key of its label, and what it does.
    pub fn menu(&self) -> [(char, &'static str, Command); MENU_ROWS] {
        let (kinds, is_connected) = (self.kinds(), self.is_connected());
        let online =
            |command| if is_connected { command } else { Command::Fail(t!("home.needs_server").into()) };
        let ask = |question, typed| Command::Open(Dialog::ask(question, typed));
        [
            ('n', "menu.new", Command::OpenForm(if is_connected { Purpose::Create } else { Purpose::Host })),
            ('m', "menu.quick", online(Command::Open(Dialog::quick(&kinds)))),
            ('j', "menu.join", ask(Question::Invitation, None)),
            ('b', "menu.bots", Command::OpenForm(Purpose::Bots)),
            ('k', "menu.local", Command::OpenForm(Purpose::Local)),
            ('h', "menu.host", Command::OpenForm(Purpose::Host)),
            (
                'r',
                "menu.group",
                if is_connected { Command::Enter(Entry::new_group("")) } else { Command::HostGroup },
            ),
            ('l', "menu.leaderboard", online(Command::Records(Records::new(true, &kinds, None)))),
            ('p', "menu.results", online(Command::Records(Records::new(false, &kinds, self.home.filter)))),
            ('e', "menu.name", ask(Question::Name, self.profile.name.clone())),
            ('s', "menu.server", ask(Question::Server, None)),
            ('g', "menu.picture", Command::SwapPicture),
        ]
    }

    /// What each row of a panel does.
    pub fn choices(&self, panel: Panel) -> Vec<Command> {
        let enter = |room: &RoomRow| match parlor_games::find(room.kind) {
            Some(_) if is_open(room) => Command::Enter(Entry::Join(room.code.clone())),
            Some(_) => Command::Enter(Entry::Watch(room.code.clone())),
            None => Command::Fail(t!("fail.unknown_game").into()),
        };
        let Home { seats, rooms, servers, .. } = &self.home;
        match panel {
            Panel::Menu => self.menu().map(|(.., command)| command).into(),
            Panel::Seats => {
                seats.iter().map(|seat| Command::Connect(seat.target(), Some(seat.entry()))).collect()
            }
            Panel::Rooms => rooms.iter().map(enter).collect(),
            Panel::Servers => servers.iter().map(|server| Command::Connect(server.target(), None)).collect(),
        }
    }
}

impl Home {
    fn rows(&self, panel: Panel) -> usize {
        [MENU_ROWS, self.seats.len(), self.rooms.len(), self.servers.len()][panel as usize]
    }

    /// The cursor, or the nearest row to it in a list that has shrunk.
    pub fn cursor(&self) -> (Panel, usize) {
        match self.rows(self.panel) {
            0 => (Panel::Menu, 0),
            rows => (self.panel, self.cursor.min(rows - 1)),
        }
    }

    /// Goes `rows` down, or on by `panels` to a panel that has rows.
    pub fn move_cursor(&mut self, rows: i32, panels: i32) {
        let (panel, cursor) = self.cursor();
        let mut filled = vec![Panel::Menu, Panel::Seats, Panel::Rooms, Panel::Servers];
        filled.retain(|panel| self.rows(*panel) > 0);
        self.panel = cycle(&filled, panel, panels);
        self.cursor = if self.panel == panel { step(cursor, rows, self.rows(panel)) } else { 0 };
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
