//! The connections in a room, and what each of them is shown.

use std::sync::Arc;

use parlor_games::Viewer;
use parlor_protocol::{Message, Removal, Snapshot};

use crate::live::outbox::{End, Frame, Mail, Outbox, frame};
use crate::room::{Holder, Room, State, Viewpoint};

/// Most snapshots fit, so that they are written without growing.
const SNAPSHOT_BYTES: usize = 768;

/// Presence belongs to the connection: one that was replaced is not in here, so its late close is ignored.
#[derive(Default)]
pub struct Audience(Vec<Listener>);

pub struct Listener {
    pub outbox: Arc<Outbox>,
    /// `None` for a spectator.
    pub human: Option<Holder>,
    pub wants_scenes: bool,
    /// The turn of the last snapshot that left a player's outbox, and of the last that was put into it.
    sent_turn: i64,
    shown_turn: i64,
}

impl Listener {
    pub fn new(outbox: &Arc<Outbox>, human: Option<Holder>, wants_scenes: bool) -> Self {
        Self { outbox: outbox.clone(), human, wants_scenes, sent_turn: 0, shown_turn: 0 }
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a person looks on. A program asks for no scenes.
    pub fn has_display(&self) -> bool {
        self.0.iter().any(|listener| listener.wants_scenes)
    }

    pub fn spectators(&self) -> usize {
        self.0.iter().filter(|listener| listener.human.is_none()).count()
    }

    pub fn add(&mut self, listener: Listener) {
        // Players come first, so that they are found at once and woken before a crowd.
        let at = if listener.human.is_some() { 0 } else { self.0.len() };
        self.0.insert(at, listener);
    }

    pub fn find(&mut self, outbox: &Arc<Outbox>) -> Option<&mut Listener> {
        self.0.iter_mut().find(|listener| Arc::ptr_eq(outbox, &listener.outbox))
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) -> Option<Listener> {
        self.0.extract_if(.., |listener| Arc::ptr_eq(outbox, &listener.outbox)).next()
    }

    /// Sends away the players who have lost their seat.
    pub fn remove_kicked(&mut self, state: &State) {
        self.remove_players(Removal::Kicked, |human| state.seat_of(human).is_none());
    }

    pub fn remove_players(&mut self, reason: Removal, whom: impl Fn(Holder) -> bool) {
        for listener in self.0.extract_if(.., |listener| listener.human.is_some_and(&whom)) {
            listener.outbox.put(|mail| mail.end = Some(End::Removed(reason)));
        }
    }

    pub fn tell_all(&self, fill: impl Fn(&mut Mail)) {
        self.0.iter().for_each(|listener| listener.outbox.put(&fill));
    }

    /// Gives each player their own view, and the spectators one that they share. With `only`, just that one
    /// connection is shown the room.
    pub fn show(&mut self, room: &Room, snapshot: Snapshot, spectator: Viewer, only: Option<&Arc<Outbox>>) {
        let mut message = Message::Room(Box::new(snapshot));
        let mut addressed = |viewer, wants_scenes, since| {
            if let Message::Room(snapshot) = &mut message {
                room.address(snapshot, Viewpoint { viewer, wants_scenes, since });
            }
            frame(&message, SNAPSHOT_BYTES)
        };
        let mut shared: [Option<Frame>; 2] = [None, None];
        for Listener { outbox, human, wants_scenes, sent_turn, shown_turn } in &mut self.0 {
            let frame = match human.and_then(|human| room.state.seat_of(human)) {
                _ if only.is_some_and(|only| !Arc::ptr_eq(only, outbox)) => continue,
                Some(seat) => {
                    let before = std::mem::replace(shown_turn, room.state.turn);
                    *sent_turn = if outbox.has_snapshot() { *sent_turn } else { before };
                    addressed(Viewer::at(seat), *wants_scenes, *sent_turn)
                }
                None => shared[usize::from(*wants_scenes)]
                    .get_or_insert_with(|| addressed(spectator, *wants_scenes, 0))
                    .clone(),
            };
            outbox.put(|mail| mail.snapshot = Some(frame));
        }
    }
}
