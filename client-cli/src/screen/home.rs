//! The home screen's state: its four lists, and the cursor in them.

use parlor_protocol::{Kind, RoomRow, Status};

use super::app::App;
use super::canvas::{BOLD, DIM, GREEN, PLAIN};
use super::command::Command;
use super::dialog::{Dialog, Field};
use super::form::Purpose;
use super::list::{Item, cycle, step};
use super::records::Records;
use super::tasks::Task;
use crate::games;
use crate::net::SavedSeat;
use crate::net::discovery::Found;
use crate::plan::Entry;
use crate::text::{self, names, t};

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
    /// The player has declined to give a password, so trying again by ourselves is no use.
    pub locked_out: bool,
    /// The player left other people behind in a room on the server inside this client.
    pub left_guests: bool,
    /// The game that past rounds were last narrowed to.
    pub filter: Option<Kind>,
}

impl App {
    pub fn items(&self, panel: Panel) -> Vec<Item> {
        match panel {
            Panel::Menu => self.menu().into(),
            Panel::Seats => self.home.seats.iter().map(seat).collect(),
            Panel::Rooms => self.home.rooms.iter().map(room).collect(),
            Panel::Servers => self.home.servers.iter().map(|server| self.server(server)).collect(),
        }
    }

    fn menu(&self) -> [Item; MENU_ROWS] {
        let games = games::offered(self.place().map(|place| &place.info));
        let (kinds, is_online): (Vec<_>, _) =
            (games.iter().map(|game| game.kind).collect(), self.is_connected());
        let online = |command| if is_online { command } else { Command::Tell(t!("home.needs_server")) };
        let ask = |question, field, typed| Command::Open(Dialog::ask(question, field, typed));
        let (group, picture) = (Entry::new_group(""), text::named("picture", text::picture()));
        [
            ('n', "menu.new", Command::OpenForm(if is_online { Purpose::Create } else { Purpose::Host })),
            ('m', "menu.quick", online(Command::Open(Dialog::quick(&kinds)))),
            ('j', "menu.join", ask("dialog.invitation", Field::Invitation, None)),
            ('b', "menu.bots", Command::OpenForm(Purpose::Bots)),
            ('k', "menu.local", Command::OpenForm(Purpose::Local)),
            ('h', "menu.host", Command::OpenForm(Purpose::Host)),
            (
                'r',
                "menu.group",
                if is_online { Command::enter(group) } else { Command::start(Task::Host(group)) },
            ),
            ('l', "menu.leaderboard", online(Command::Records(Records::new(true, &kinds, None)))),
            ('p', "menu.results", online(Command::Records(Records::new(false, &kinds, self.home.filter)))),
            ('e', "menu.name", ask("dialog.name", Field::Name, self.profile.name.clone())),
            ('s', "menu.server", ask("dialog.server", Field::Server, None)),
            ('g', "menu.picture", Command::SwapPicture),
        ]
        .map(|(key, label, command)| Item::keyed(key, t!(label, picture = picture), command))
    }

    fn server(&self, server: &Found) -> Item {
        let is_current = self.place().is_some_and(|place| place.info.server == server.id);
        let cells = [(if is_current { "● " } else { "  " }.into(), GREEN), (server.name.clone(), PLAIN)];
        let notes = Vec::from_iter(server.password.then(|| (t!("column.password"), DIM)));
        Item { notes, ..Item::new(cells, Command::start(Task::Connect(server.target()))) }
    }
}

fn seat(seat: &SavedSeat) -> Item {
    let what = if seat.group.is_some() { t!("group.group") } else { text::game(seat.kind) };
    let (name, address) = (seat.name.clone().unwrap_or_default(), seat.address.to_string());
    let cells = [(seat.room.clone(), BOLD), (what + " ", PLAIN), (name, PLAIN), (address, DIM)];
    Item::new(cells, Command::start(Task::Enter(Some(seat.target()), seat.entry())))
}

fn room(room: &RoomRow) -> Item {
    let is_open = matches!(room.status, Status::Waiting | Status::Finished) && room.taken < room.seats;
    let (state, style, way_in): (_, _, fn(_) -> _) = match is_open {
        true => (t!("home.free", count = room.seats - room.taken), GREEN, Entry::Join),
        false => (text::named("status", room.status), DIM, Entry::Watch),
    };
    let command = match parlor_games::find(room.kind) {
        Some(_) => Command::enter(way_in(room.code.clone())),
        None => Command::Tell(t!("fail.unknown_game")),
    };
    let (game, names) = (text::game(room.kind) + " ", names::listed(room));
    Item::new([(room.code.clone(), BOLD), (game, PLAIN), (state + " ", style), (names, PLAIN)], command)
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
