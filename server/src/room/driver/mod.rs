//! Runs one room in memory: it takes one order or deadline at a time, and stores before it shows.

mod commit;
mod orders;
mod start;

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Level, Removal, Seat, Status};
use rand::rngs::ThreadRng;
use tokio::time::Instant;

pub use orders::Order;
pub use start::Opening;

use super::audience::Audience;
use super::clocks::Clocks;
use super::code::RoomCode;
use super::due::Due;
use super::failure::Failure;
use super::lobby::{Lobby, Ticket};
use super::outbox::End;
use super::state::{Change, Room, World};
use crate::games;
use crate::store::Summary;

/// How long the room waits before it tries a failing store again.
const RETRY: Duration = Duration::from_secs(1);

pub struct Driver {
    lobby: Arc<Lobby>,
    code: RoomCode,
    room: Room,
    audience: Audience,
    /// What the store has for this room.
    records: u32,
    summary: Summary,
    idle_since: Option<Duration>,
    /// The room's place in the line for quick matches.
    ticket: Option<Ticket>,
    /// When to show a changed count of spectators, so that a crowd's arrival is not a snapshot each.
    recount_at: Option<Instant>,
    retry_at: Option<Instant>,
    /// Set once the room is closed, or must be loaded afresh.
    over: Option<End>,
}

impl Driver {
    pub fn over(&self) -> Option<End> {
        self.over
    }

    pub fn clocks(&self) -> &Clocks {
        &self.room.clocks
    }

    /// When the room next has something to do by itself. It is asked after every change, so this is also where
    /// the room takes or gives up its place in the line for quick matches.
    pub fn wake_at(&mut self) -> Option<Instant> {
        self.queue_for_quick_match();
        let wait = match self.over {
            // The store still has the room as occupied. Unless it is loaded again to correct that, it never expires.
            Some(End::Unsure) if self.idle_since.is_none() => Some(Duration::ZERO),
            Some(_) => return None,
            None if !self.is_idle_time_stored() => Some(Duration::ZERO),
            // It leaves memory, and the sweeper sees to its expiry.
            None if self.audience.is_empty() => return None,
            None => self.next_deadline().map(|(wait, _)| wait),
        };
        let due_at = wait.and_then(|wait| Instant::now().checked_add(wait));
        due_at.map(|at| at.max(self.retry_at.unwrap_or(at))).into_iter().chain(self.recount_at).min()
    }

    pub async fn do_what_is_due(&mut self) {
        let instant = Instant::now();
        if self.recount_at.is_some_and(|at| at <= instant) {
            self.show();
        }
        if self.retry_at.is_some_and(|at| at > instant) {
            return;
        }
        let done = match self.next_deadline() {
            _ if !self.is_idle_time_stored() => self.store_idle_time().await,
            Some((Duration::ZERO, due)) => self.act(due).await,
            _ => Ok(()),
        };
        self.retry_at = done.is_err().then(|| Instant::now() + RETRY);
    }

    fn next_deadline(&self) -> Option<(Duration, Due)> {
        self.room.next_deadline(&self.lobby.settings.timing, self.lobby.now())
    }

    async fn act(&mut self, due: Due) -> Result<(), Failure> {
        let change = match due {
            Due::BotMove { seat, level, stood_in } => self.think(seat, level, stood_in).await?,
            Due::Settle => self.room.settle(self.room.table.clone(), &mut self.lobby.world()),
            Due::Expiry => Change::Close,
        };
        self.commit(change).await?;
        self.show();
        Ok(())
    }

    /// The bot gets its seat's view and nothing else, on a thread where it holds up no other room.
    async fn think(&self, seat: Seat, level: Level, stood_in: bool) -> Result<Change, Failure> {
        let view = self.room.table.round.as_ref().map(|round| round.game().view(Some(seat)));
        let lobby = self.lobby.clone();
        let thought = move || games::bot_action(level, seat, &view?, &lobby.words, &mut rand::rng());
        let action = self.lobby.on_thinking_thread(thought).await.flatten();
        let change =
            action.and_then(|action| self.room.play(&action, stood_in, &mut self.lobby.world()).ok());
        change.ok_or_else(|| {
            tracing::error!(game = self.room.table.options.kind().as_str(), "a bot found no legal move");
            Failure::Unsure
        })
    }

    fn show(&mut self) {
        self.recount_at = None;
        self.audience.remove_kicked(&self.room.table);
        let snapshot = self.room.snapshot(self.code, self.audience.spectators(), self.lobby.now());
        self.audience.show(&self.room, snapshot, &self.lobby.crowd);
    }

    fn end(&mut self, end: End) {
        self.over = Some(end);
        self.audience.dismiss(end, &self.lobby.crowd);
    }

    fn close(&mut self) {
        self.log("room closed");
        self.end(End::Removed(Removal::Expired));
    }

    /// A private room's code is its key, so it stays out of the log.
    fn log(&self, event: &str) {
        let room = if self.room.table.private { "private" } else { self.code.as_str() };
        tracing::debug!(room, game = self.room.table.options.kind().as_str(), "{event}");
    }

    fn queue_for_quick_match(&mut self) {
        let table = &self.room.table;
        let waits = self.over.is_none()
            && table.status() == Status::Waiting
            && !table.private
            && self.room.clocks.idle_since().is_none();
        let ticket = waits.then(|| (table.options.kind(), table.waiting_since, self.code));
        if ticket != self.ticket {
            self.lobby.exchange_ticket(self.ticket, ticket);
            self.ticket = ticket;
        }
    }
}

impl Lobby {
    fn world(&self) -> World<'_, ThreadRng> {
        World { now: self.now(), grace: self.settings.timing.grace, words: &self.words, rng: rand::rng() }
    }
}
