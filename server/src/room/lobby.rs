//! The way into rooms: it opens them, finds their doors and pairs quick matches.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::ops::Bound;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use parlor_protocol::request::{Create, Secret};
use parlor_protocol::{ErrorCode, Kind, Seat, Setup};
use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::clocks::{Clocks, Now};
use super::code::RoomCode;
use super::crowd::Crowd;
use super::door::Door;
use super::driver::{Opening, Order};
use super::due::Timing;
use super::failure::Failure;
use super::membership::{Membership, Seating};
use super::table::Plan;
use super::text::Name;
use super::token::{self, TokenHash};
use crate::games::Words;
use crate::metrics::Metrics;
use crate::store::{self, Store, StoreError};

const QUICK_TURN_SECONDS: i32 = 60;
/// How many random codes are tried for a new room.
const ATTEMPTS: usize = 8;

pub struct Settings {
    pub timing: Timing,
    pub max_spectators: usize,
}

/// A waiting room's place in line: its game, since when it waits, and its code.
pub type Ticket = (Kind, u64, RoomCode);

enum Entry {
    Live(Weak<Door>),
    /// Out of memory but for its clocks, which must stand still and not start over.
    Paused(Box<Clocks>),
}

pub struct Lobby {
    pub store: Store,
    pub metrics: Arc<Metrics>,
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    pub(super) settings: Settings,
    pub(super) words: Words,
    pub(super) crowd: Crowd,
    started: Instant,
    rooms: Mutex<HashMap<RoomCode, Entry>>,
    line: Mutex<BTreeSet<Ticket>>,
    /// Two players who ask for a quick match at once must not open a room each.
    matching: HashMap<Kind, tokio::sync::Mutex<()>>,
    thinkers: Semaphore,
}

impl Lobby {
    pub fn new(store: Store, words: Words, metrics: Arc<Metrics>, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            store,
            metrics,
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            settings,
            words,
            crowd: Crowd::spawn(),
            started: Instant::now(),
            rooms: Mutex::default(),
            line: Mutex::default(),
            matching: Kind::ALL.iter().map(|&kind| (kind, tokio::sync::Mutex::default())).collect(),
            thinkers: Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)),
        })
    }

    pub async fn create(
        self: &Arc<Self>,
        plan: Plan,
        name: Name,
        address: IpAddr,
    ) -> Result<Seating, Failure> {
        let token = token::fresh();
        let opening = Opening { plan, host: TokenHash::of(&token), name, address };
        for _ in 0..ATTEMPTS {
            let code = RoomCode::random(&mut rand::rng());
            let membership = self.approach(code);
            match membership.door.open(&opening, &membership.outbox).await {
                Ok(()) => return Ok(Seating { membership, code, seat: Seat(1), token }),
                Err(StoreError::CodeTaken) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(StoreError::CodeTaken.into())
    }

    pub async fn join(self: &Arc<Self>, code: RoomCode, name: &Name) -> Result<Seating, Failure> {
        self.sit(code, token::fresh(), |human| Order::Join(human, name.clone())).await
    }

    pub async fn resume(
        self: &Arc<Self>,
        code: RoomCode,
        token: Secret,
        only_if_offline: bool,
    ) -> Result<Seating, Failure> {
        self.sit(code, token, |human| Order::Resume { human, only_if_offline }).await
    }

    pub async fn watch(self: &Arc<Self>, code: RoomCode) -> Result<Membership, Failure> {
        let membership = self.approach(code);
        membership.door.enter(&membership.outbox, Order::Watch).await?;
        Ok(membership)
    }

    pub async fn quick(
        self: &Arc<Self>,
        kind: Kind,
        name: Name,
        address: IpAddr,
    ) -> Result<Seating, Failure> {
        let _one_at_a_time = match self.matching.get(&kind) {
            Some(matching) => Some(matching.lock().await),
            None => None,
        };
        let mut tried = None;
        while let Some(ticket @ (_, _, code)) = self.next_in_line(kind, tried) {
            match self.join(code, &name).await {
                Err(Failure::Refused(no))
                    if matches!(no.code, ErrorCode::RoomFull | ErrorCode::NoSuchRoom) =>
                {
                    tried = Some(ticket);
                }
                outcome => return outcome,
            }
        }
        let mut create = Create::new(Setup::of(kind));
        create.turn_seconds = Some(QUICK_TURN_SECONDS);
        self.create(Plan::check(&create)?, name, address).await
    }

    fn next_in_line(&self, kind: Kind, after: Option<Ticket>) -> Option<Ticket> {
        let from = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.line.lock().range((from, Bound::Unbounded)).copied().find(|ticket| ticket.0 == kind)
    }

    pub(super) fn exchange_ticket(&self, old: Option<Ticket>, new: Option<Ticket>) {
        let mut line = self.line.lock();
        if let Some(old) = old {
            line.remove(&old);
        }
        line.extend(new);
    }

    async fn sit(
        self: &Arc<Self>,
        code: RoomCode,
        token: Secret,
        order: impl FnOnce(TokenHash) -> Order,
    ) -> Result<Seating, Failure> {
        let membership = self.approach(code);
        let seat = membership.door.enter(&membership.outbox, order(TokenHash::of(&token))).await?;
        Ok(Seating { membership, code, seat: seat.unwrap_or_default(), token })
    }

    fn approach(self: &Arc<Self>, code: RoomCode) -> Membership {
        Membership { door: self.door(code), outbox: Arc::default() }
    }

    /// The one door that this code has, whether or not there is a room behind it.
    pub(super) fn door(self: &Arc<Self>, code: RoomCode) -> Arc<Door> {
        let mut rooms = self.rooms.lock();
        let door = match rooms.remove(&code) {
            Some(Entry::Live(door)) if let Some(door) = door.upgrade() => door,
            Some(Entry::Paused(clocks)) => Door::new(self.clone(), code, Some(clocks)),
            _ => Door::new(self.clone(), code, None),
        };
        rooms.insert(code, Entry::Live(Arc::downgrade(&door)));
        door
    }

    /// Called by a door that nobody holds any more. On another thread, the code may have a new one already.
    pub(super) fn unload(&self, code: RoomCode, paused: Option<Box<Clocks>>) {
        let mut rooms = self.rooms.lock();
        if matches!(rooms.get(&code), Some(Entry::Live(door)) if door.strong_count() == 0) {
            rooms.remove(&code);
            rooms.extend(paused.map(|clocks| (code, Entry::Paused(clocks))));
        }
    }

    pub(super) fn now(&self) -> Now {
        Now { steady: self.started.elapsed(), wall: store::wall_time() }
    }

    pub(super) async fn on_thinking_thread<T: Send + 'static>(
        &self,
        thought: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let _thread = self.thinkers.acquire().await.ok()?;
        tokio::task::spawn_blocking(thought).await.ok()
    }
}
