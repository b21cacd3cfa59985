//! The rooms that wait for a quick match, longest first.

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::{Kind, Setup};

use crate::code::Code;

/// A waiting room's place: its game, since when it waits, and its code.
pub type Place = (Kind, u64, Code);

pub struct Waiting {
    pub setup: Setup,
    /// If nobody in it is online: the steady time until which it is offered all the same.
    pub away_until: Option<Duration>,
}

#[derive(Default)]
pub struct Queue(Mutex<BTreeMap<Place, Waiting>>);

impl Queue {
    pub fn exchange(&self, old: Option<Place>, new: Option<(Place, Waiting)>) {
        let mut queue = self.0.lock();
        old.and_then(|old| queue.remove(&old));
        queue.extend(new);
    }

    /// The first room of this game that `suits`. One with someone online comes before any without.
    pub fn first(&self, kind: Kind, suits: impl Fn(Code, &Waiting) -> bool) -> Option<Code> {
        let queue = self.0.lock();
        let rooms = queue.iter().filter(|&(place, room)| place.0 == kind && suits(place.2, room));
        let first =
            rooms.clone().find(|(_, room)| room.away_until.is_none()).or_else(|| rooms.clone().next());
        first.map(|(place, _)| place.2)
    }

    /// Drops the rooms whose players have not come back. Those are out of memory, and cannot do it themselves.
    pub fn drop_deserted(&self, steady: Duration) {
        self.0.lock().retain(|_, room| room.away_until.is_none_or(|until| until > steady));
    }
}
