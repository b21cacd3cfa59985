//! The connections in a room, and what each of them is shown.

use std::sync::Arc;

use parlor_protocol::{Message, Removal, Seat, Snapshot};

use super::crowd::Crowd;
use super::outbox::{End, Frame, Mail, Outbox, frame};
use super::state::Room;
use super::table::Table;
use super::token::TokenHash;

/// Most snapshots fit, so that they are written without growing.
const SNAPSHOT_BYTES: usize = 640;

/// Presence belongs to the connection: one that was replaced is not in here, so its late close is ignored.
#[derive(Default)]
pub struct Audience {
    players: Vec<(TokenHash, Arc<Outbox>)>,
    spectators: Vec<Arc<Outbox>>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Player(TokenHash),
    Spectator,
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.spectators.is_empty()
    }

    pub fn spectators(&self) -> usize {
        self.spectators.len()
    }

    /// A player's older connection is told that it was replaced.
    pub fn add(&mut self, role: Role, outbox: Arc<Outbox>) {
        let Role::Player(human) = role else { return self.spectators.push(outbox) };
        self.remove_players(Removal::Replaced, |other| other == human);
        self.players.push((human, outbox));
    }

    pub fn role(&self, outbox: &Arc<Outbox>) -> Option<Role> {
        let player = self.players.iter().find(|(_, other)| Arc::ptr_eq(outbox, other));
        let watches = || self.spectators.iter().any(|other| Arc::ptr_eq(outbox, other));
        player.map(|&(human, _)| Role::Player(human)).or_else(|| watches().then_some(Role::Spectator))
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.players.retain(|(_, other)| !Arc::ptr_eq(outbox, other));
        self.spectators.retain(|other| !Arc::ptr_eq(outbox, other));
    }

    /// Sends away the players who have lost their seat.
    pub fn remove_kicked(&mut self, table: &Table) {
        self.remove_players(Removal::Kicked, |human| table.seat_of(human).is_none());
    }

    fn remove_players(&mut self, reason: Removal, whom: impl Fn(TokenHash) -> bool) {
        for (_, outbox) in self.players.extract_if(.., |&mut (human, _)| whom(human)) {
            outbox.put(|mail| mail.end = Some(End::Removed(reason)));
        }
    }

    pub fn dismiss(&mut self, end: End, crowd: &Crowd) {
        self.tell_all(crowd, |mail| mail.end = Some(end));
        *self = Self::default();
    }

    pub fn chat(&self, line: &Frame, crowd: &Crowd) {
        self.tell_all(crowd, |mail| mail.add_chat(line.clone()));
    }

    /// Gives each player their own view, and all spectators one that they share.
    pub fn show(&self, room: &Room, snapshot: Snapshot, crowd: &Crowd) {
        let mut message = Message::Room(Box::new(snapshot));
        for (human, outbox) in &self.players {
            let own = addressed(room, &mut message, room.table.seat_of(*human));
            outbox.put(|mail| mail.snapshot = Some(own));
        }
        if !self.spectators.is_empty() {
            let shared = addressed(room, &mut message, None);
            self.tell_spectators(crowd, |mail| mail.snapshot = Some(shared.clone()));
        }
    }

    pub fn show_spectator(room: &Room, snapshot: Snapshot, outbox: &Outbox) {
        let frame = addressed(room, &mut Message::Room(Box::new(snapshot)), None);
        outbox.put(|mail| mail.snapshot = Some(frame));
    }

    fn tell_all(&self, crowd: &Crowd, fill: impl Fn(&mut Mail)) {
        self.players.iter().for_each(|(_, outbox)| outbox.put(&fill));
        self.tell_spectators(crowd, fill);
    }

    fn tell_spectators(&self, crowd: &Crowd, fill: impl Fn(&mut Mail)) {
        let sleepers = self.spectators.iter().filter_map(|outbox| outbox.put_quietly(&fill));
        sleepers.for_each(|waker| crowd.wake_soon(waker));
    }
}

fn addressed(room: &Room, message: &mut Message, viewer: Option<Seat>) -> Frame {
    if let Message::Room(snapshot) = message {
        room.address(snapshot, viewer);
    }
    frame(message, SNAPSHOT_BYTES)
}
