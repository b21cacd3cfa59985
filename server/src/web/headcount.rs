//! How many connections each address has, and which of them gives way when it has too many.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// A connection that is in no room gives way after this long, or at once if its address has more such than this.
const TIME_TO_ENTER: Duration = Duration::from_secs(5);
const FEW_OUTSIDERS: usize = 8;

#[derive(Clone)]
pub struct Headcount {
    /// 0 lifts it.
    limit: u32,
    addresses: Arc<Mutex<HashMap<IpAddr, Connections>>>,
}

/// What a connection does. Of two that are inside, the later role gives way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has a seat, or is a member or a leader. It never gives way.
    Playing,
    /// It waits for a group's leader.
    Asking,
    Watching,
    /// It is in no room or group.
    Outside,
}

#[derive(Default)]
struct Connections {
    open: u32,
    /// Those that are in no room or group, longest first: since when, and what ends each.
    outside: BTreeMap<u64, (Instant, CancellationToken)>,
    /// Those that watch or wait. The last gives way first, so a projector outlasts a crowd that came after it.
    onlookers: BTreeMap<(Role, u64), CancellationToken>,
    next_place: u64,
}

impl Connections {
    fn forget(&mut self, place: (Role, u64)) {
        self.outside.remove(&place.1);
        self.onlookers.remove(&place);
    }
}

/// Counts for one connection until it is dropped.
pub struct Counted {
    headcount: Headcount,
    address: IpAddr,
    place: (Role, u64),
}

impl Headcount {
    pub fn new(limit: u32) -> Self {
        Self { limit, addresses: Arc::default() }
    }

    /// Onlookers keep nobody out, since a newcomer may be a player. One that gives way counts until it has closed.
    pub fn admit(&self, address: IpAddr) -> Option<Counted> {
        let mut addresses = self.addresses.lock();
        let own = addresses.entry(address).or_default();
        if self.limit > 0 && own.open - own.onlookers.len() as u32 >= self.limit {
            let is_crowded = own.outside.len() > FEW_OUTSIDERS;
            let oldest = own.outside.first_entry().filter(|_| own.open < self.limit.saturating_mul(3))?;
            if !is_crowded && oldest.get().0.elapsed() < TIME_TO_ENTER {
                return None;
            }
            oldest.remove().1.cancel();
        }
        own.open += 1;
        Some(Counted { headcount: self.clone(), address, place: (Role::Playing, 0) })
    }
}

impl Counted {
    /// Unless the connection is playing, `end` may be cancelled. Past the limit, each entry costs an onlooker.
    pub fn set_role(&mut self, role: Role, end: &CancellationToken) {
        if role == self.place.0 {
            return;
        }
        let mut addresses = self.headcount.addresses.lock();
        let (own, limit) = (addresses.entry(self.address).or_default(), self.headcount.limit);
        own.next_place += 1;
        let before = std::mem::replace(&mut self.place, (role, own.next_place));
        own.forget(before);
        match role {
            Role::Outside => drop(own.outside.insert(own.next_place, (Instant::now(), end.clone()))),
            Role::Asking | Role::Watching => drop(own.onlookers.insert(self.place, end.clone())),
            Role::Playing => {}
        }
        if before.0 == Role::Outside && limit > 0 && own.open - own.outside.len() as u32 > limit {
            own.onlookers.pop_last().into_iter().for_each(|(_, end)| end.cancel());
        }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut addresses = self.headcount.addresses.lock();
        match addresses.get_mut(&self.address) {
            Some(own) if own.open > 1 => {
                own.open -= 1;
                own.forget(self.place);
            }
            _ => drop(addresses.remove(&self.address)),
        }
    }
}
