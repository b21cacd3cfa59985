//! The task that owns one room: it takes one order or deadline at a time, and stores before it shows.

mod commit;
mod orders;
mod start;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Level, Removal, Seat, Status};
use rand::rngs::ThreadRng;
use tokio::time::{Instant, sleep_until};

pub use start::{Opening, load, open};

use super::audience::Audience;
use super::code::RoomCode;
use super::due::Due;
use super::handle::{Failure, Inbox};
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
    async fn run(&mut self, inbox: &mut Inbox) {
        let stopping = self.lobby.stopping.clone();
        let mut stopping = pin!(stopping.cancelled());
        let mut alarm = pin!(sleep_until(Instant::now()));
        while self.over.is_none() {
            let wake_at = self.catch_up().await;
            if self.over.is_some()
                || (self.audience.is_empty() && inbox.is_empty() && self.is_idle_time_stored())
            {
                break;
            }
            if let Some(at) = wake_at {
                alarm.as_mut().reset(at);
            }
            tokio::select! {
                biased;
                () = &mut stopping => break,
                Some(command) = inbox.recv() => {
                    let answer = self.obey(&command.from, command.order).await;
                    self.queue_for_quick_match();
                    let _ = command.answer.send(answer);
                }
                () = &mut alarm, if wake_at.is_some() => {}
            }
        }
    }

    /// Does all that is due, and says when something will be next.
    async fn catch_up(&mut self) -> Option<Instant> {
        loop {
            let instant = Instant::now();
            if self.recount_at.is_some_and(|at| at <= instant) {
                self.show();
            }
            self.retry_at.take_if(|at| *at <= instant);
            if self.over.is_some() || self.retry_at.is_some() {
                return self.retry_at.into_iter().chain(self.recount_at).min();
            }
            // Boxed, because this is rare and would otherwise enlarge every room's task.
            let done = match self.room.next_deadline(&self.lobby.settings.timing, self.lobby.now()) {
                _ if !self.is_idle_time_stored() => Box::pin(self.store_idle_time()).await,
                Some((Duration::ZERO, due)) => Box::pin(self.act(due)).await,
                next => {
                    let deadline = next.and_then(|(wait, _)| instant.checked_add(wait));
                    return deadline.into_iter().chain(self.recount_at).min();
                }
            };
            if done.is_err() {
                self.retry_at = Some(Instant::now() + RETRY);
            }
        }
    }

    async fn act(&mut self, due: Due) -> Result<(), Failure> {
        let change = match due {
            Due::BotMove { seat, level, stood_in } => self.think(seat, level, stood_in).await?,
            Due::Settle => self.room.settle(self.room.table.clone(), &mut self.lobby.world()),
            Due::Expiry => Change::Close,
        };
        self.commit(change).await?;
        self.show();
        self.queue_for_quick_match();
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
