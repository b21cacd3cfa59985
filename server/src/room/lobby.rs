//! The way into rooms: it opens them, finds their tasks, loads them on first use and pairs quick matches.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::ops::Bound;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::request::{Create, Secret};
use parlor_protocol::{ErrorCode, Kind, Seat, Setup};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::clocks::{Clocks, Now};
use super::code::RoomCode;
use super::crowd::Crowd;
use super::driver::{self, Opening};
use super::due::Timing;
use super::handle::{Door, Failure, Membership, Order, Seating};
use super::table::Plan;
use super::text::Name;
use super::token::{self, TokenHash};
use crate::games::Words;
use crate::metrics::Metrics;
use crate::store::{self, Store, StoreError};

const QUICK_TURN_SECONDS: i32 = 60;
/// How often a room's task may end, or a code be taken, under one request's hands.
const ATTEMPTS: usize = 8;

pub struct Settings {
    pub timing: Timing,
    pub max_spectators: usize,
}

/// A waiting room's place in line: its game, since when it waits, and its code.
pub type Ticket = (Kind, u64, RoomCode);

enum Entry {
    Live(Door),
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
        for _ in 0..ATTEMPTS {
            let code = RoomCode::random(&mut rand::rng());
            let (door, inbox) = Door::new();
            match self.rooms.lock().entry(code) {
                std::collections::hash_map::Entry::Occupied(_) => continue,
                vacant => vacant.or_insert(Entry::Live(door.clone())),
            };
            let membership = door.membership();
            let (opened, outcome) = oneshot::channel();
            let (plan, name, outbox) = (plan.clone(), name.clone(), membership.outbox.clone());
            let opening = Opening { plan, host: TokenHash::of(&token), name, address, outbox, opened };
            self.tasks.spawn(driver::open(self.clone(), code, inbox, Box::new(opening)));
            match outcome.await.unwrap_or(Err(StoreError::Unsure)) {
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
        Ok(self.enter(code, || Order::Watch).await?.0)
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
        order: impl Fn(TokenHash) -> Order,
    ) -> Result<Seating, Failure> {
        let human = TokenHash::of(&token);
        let (membership, seat) = self.enter(code, || order(human)).await?;
        Ok(Seating { membership, code, seat: seat.unwrap_or_default(), token })
    }

    pub(super) async fn enter(
        self: &Arc<Self>,
        code: RoomCode,
        order: impl Fn() -> Order,
    ) -> Result<(Membership, Option<Seat>), Failure> {
        for _ in 0..ATTEMPTS {
            let membership = self.door(code).membership();
            if let Some(answer) = membership.order(order()).await {
                return Ok((membership, answer?));
            }
        }
        Err(StoreError::Unavailable.into())
    }

    /// The door of the room's one task, which is started if there is none.
    pub(super) fn door(self: &Arc<Self>, code: RoomCode) -> Door {
        let mut rooms = self.rooms.lock();
        if let Some(Entry::Live(door)) = rooms.get(&code)
            && !door.is_closed()
        {
            return door.clone();
        }
        let (door, inbox) = Door::new();
        let paused = match rooms.insert(code, Entry::Live(door.clone())) {
            Some(Entry::Paused(clocks)) => Some(clocks),
            _ => None,
        };
        self.tasks.spawn(driver::load(self.clone(), code, inbox, paused));
        door
    }

    /// A room's task calls this when it has written its last, and before it closes its inbox.
    pub(super) fn unload(&self, code: RoomCode, paused: Option<Box<Clocks>>) {
        let mut rooms = self.rooms.lock();
        match paused {
            Some(clocks) => rooms.insert(code, Entry::Paused(clocks)),
            None => rooms.remove(&code),
        };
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
