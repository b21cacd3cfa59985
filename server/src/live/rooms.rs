//! The ways into a room, and a connection's place in one.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parlor_protocol::Seat;

use super::failure::{Failure, no_such_room, not_in_room};
use super::handle::{Handle, Handles};
use super::opening::under_new_code;
use super::outbox::Outbox;
use super::room::{Answer, Entry, LiveRoom, Opening, Parting};
use super::services::Services;
use crate::code::Code;
use crate::room::{Ask, Plan};
use crate::store::{Expiry, Scope, StoreError, rooms};
use crate::text::{ChatLine, Name};
use crate::token::TokenHash;

/// Who asks.
#[derive(Clone, Copy)]
pub struct Client {
    pub address: IpAddr,
    pub wants_scenes: bool,
}

#[derive(Clone)]
pub struct Rooms {
    services: Arc<Services>,
    handles: Arc<Handles<LiveRoom>>,
}

/// A connection's place in a room. Its futures write to the store, so they must be awaited to their end.
pub struct InRoom {
    handle: Arc<Handle<LiveRoom>>,
    pub outbox: Arc<Outbox>,
    /// The one that it entered in; `None` for a spectator.
    pub seat: Option<Seat>,
}

impl Rooms {
    pub fn new(services: Arc<Services>) -> Self {
        Self { services, handles: Handles::<LiveRoom>::new() }
    }

    pub async fn create(
        &self,
        plan: Plan,
        name: Name,
        host: TokenHash,
        client: Client,
    ) -> Result<InRoom, Failure> {
        self.services.capacity.require_some()?;
        let opening = Opening { plan, host, name, address: client.address };
        let open = |code| self.open(code, &opening, client.wants_scenes);
        Ok(under_new_code(open, |scope| self.make_space(client.address, scope)).await?)
    }

    pub async fn enter(&self, code: Code, entry: Entry, client: Client) -> Result<InRoom, Failure> {
        InRoom::enter(self.handle(code), entry, client.wants_scenes).await
    }

    /// A room that is loaded sees that its time is up and closes itself, so that no sweep can race with a return.
    pub(super) async fn close_expired(&self) -> Result<(), StoreError> {
        let now = self.services.clock.now();
        let cutoff = |begun| now.wall.saturating_sub(self.services.settings.timing.idle_time(begun));
        let [begun, unbegun] =
            [true, false].map(cutoff).map(|at| if at < now.jumped_to { Duration::ZERO } else { at });
        let expiry = Expiry { begun, unbegun };
        for some in self.services.store.query(move |db| rooms::expired(db, expiry)).await?.chunks(64) {
            join_all(some.iter().map(async |&code| drop(self.handle(code).load().await))).await;
        }
        Ok(())
    }

    async fn open(&self, code: Code, opening: &Opening, wants_scenes: bool) -> Result<InRoom, StoreError> {
        let (handle, outbox) = (self.handle(code), Arc::default());
        let mut guard = handle.lock().await;
        if guard.get().is_some() {
            return Err(StoreError::CodeTaken);
        }
        guard.put(LiveRoom::open(handle.env(), opening, &outbox, wants_scenes).await?);
        drop(guard);
        Ok(InRoom { handle, outbox, seat: Some(Seat(1)) })
    }

    /// Closes a deserted room, and says whether there was one.
    async fn make_space(&self, address: IpAddr, scope: Scope) -> Result<bool, StoreError> {
        let before = self.services.clock.now().wall.saturating_sub(self.services.settings.timing.grace);
        for code in self.services.store.query(move |db| rooms::deserted(db, address, scope, before)).await? {
            if let Some(room) = self.handle(code).load().await?.get()
                && room.close_if_deserted().await?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn handle(&self, code: Code) -> Arc<Handle<LiveRoom>> {
        Handle::of(&self.handles, &self.services, code)
    }
}

impl InRoom {
    pub(super) async fn enter(
        handle: Arc<Handle<LiveRoom>>,
        entry: Entry,
        wants_scenes: bool,
    ) -> Result<Self, Failure> {
        let outbox = Arc::default();
        let mut guard = handle.load().await?;
        let seat = guard.get().ok_or_else(no_such_room)?.enter(&outbox, entry, wants_scenes).await?;
        drop(guard);
        Ok(Self { handle, outbox, seat })
    }

    pub fn code(&self) -> Code {
        self.handle.code
    }

    pub async fn ask(&self, ask: Ask) -> Answer {
        match self.handle.lock().await.get() {
            Some(room) => room.ask(&self.outbox, &ask).await,
            None => Answer::refused(not_in_room()),
        }
    }

    pub async fn chat(&self, line: ChatLine) -> Result<(), Failure> {
        Ok(self.handle.lock().await.get().ok_or_else(not_in_room)?.chat(&self.outbox, line)?)
    }

    pub async fn send_scenes(&self) {
        self.handle.lock().await.get().into_iter().for_each(|room| room.send_scenes(&self.outbox));
    }

    /// Goes offline, keeping the seat.
    pub async fn hang_up(&self, parting: Parting) {
        if let Some(room) = self.handle.lock().await.get() {
            room.hang_up(&self.outbox, parting);
        }
    }
}
