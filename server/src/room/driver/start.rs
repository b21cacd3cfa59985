//! The two ways in which a room comes into memory, and how it leaves.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;

use super::Driver;
use crate::room::audience::Audience;
use crate::room::clocks::Clocks;
use crate::room::code::RoomCode;
use crate::room::handle::{Failure, Inbox, no_such_room};
use crate::room::lobby::Lobby;
use crate::room::outbox::{End, Outbox};
use crate::room::record::{self, Record};
use crate::room::state::Room;
use crate::room::table::Plan;
use crate::room::text::Name;
use crate::room::token::TokenHash;
use crate::store::{NewRoom, StoreError, Write};

/// A room that is to be created.
pub struct Opening {
    pub plan: Plan,
    pub host: TokenHash,
    pub name: Name,
    pub address: IpAddr,
    pub outbox: Arc<Outbox>,
    pub opened: oneshot::Sender<Result<(), StoreError>>,
}

/// Creates the room and drives it.
pub async fn open(lobby: Arc<Lobby>, code: RoomCode, inbox: Inbox, opening: Box<Opening>) {
    match Box::pin(store_new(&lobby, code, &opening)).await {
        Ok(room) => {
            let mut driver = Driver::new(lobby, code, room, 1, None);
            driver.log("room opened");
            driver.admit(&opening.outbox, opening.host);
            driver.queue_for_quick_match();
            let _ = opening.opened.send(Ok(()));
            driver.run_and_leave(inbox).await;
        }
        Err(error) => {
            lobby.unload(code, None);
            let _ = opening.opened.send(Err(error));
        }
    }
}

async fn store_new(lobby: &Lobby, code: RoomCode, opening: &Opening) -> Result<Room, StoreError> {
    let room = Room::open(opening.plan.clone(), opening.host, &opening.name, &mut lobby.world());
    let room = room.map_err(|_| StoreError::Unavailable)?;
    let record = serde_json::to_string(&Record::Table(Box::new(room.table.clone())));
    let new = NewRoom {
        record: record.map_err(|_| StoreError::Unavailable)?,
        summary: record::summary(&room.table),
        public: !room.table.private,
        address: opening.address,
        opened_at: lobby.now().wall,
    };
    lobby.store.write(code.as_str(), Write::Open(Box::new(new))).await?;
    Ok(room)
}

/// Loads the room and drives it. `paused` are its clocks, if it has been in memory since the server started.
pub async fn load(lobby: Arc<Lobby>, code: RoomCode, mut inbox: Inbox, paused: Option<Box<Clocks>>) {
    match Box::pin(read(&lobby, code, paused.as_deref())).await {
        Ok(Some(mut driver)) => driver.run_and_leave(inbox).await,
        missing => {
            let error = missing.err();
            lobby.unload(code, paused.filter(|_| error.is_some()));
            inbox.close();
            while let Some(command) = inbox.recv().await {
                let _ = command.answer.send(Err(error.map_or_else(|| no_such_room().into(), Failure::from)));
            }
        }
    }
}

async fn read(
    lobby: &Arc<Lobby>,
    code: RoomCode,
    paused: Option<&Clocks>,
) -> Result<Option<Driver>, StoreError> {
    let Some(stored) = lobby.store.load(code.as_str()).await? else { return Ok(None) };
    match record::replay(&stored.records) {
        Ok(table) => {
            let idle_since = stored.idle_since.unwrap_or(lobby.now().wall);
            let clocks = paused.cloned().unwrap_or_else(|| Clocks::restarted(&table, idle_since));
            let records = stored.records.len().try_into().unwrap_or(u32::MAX);
            let stored_idle = stored.idle_since.and(clocks.idle_since());
            Ok(Some(Driver::new(lobby.clone(), code, Room { table, clocks }, records, stored_idle)))
        }
        Err(why) => {
            tracing::error!(room = %code, "a damaged room is set aside, with its records kept: {why}");
            lobby.store.write(code.as_str(), Write::SetAside).await?;
            Ok(None)
        }
    }
}

impl Driver {
    fn new(
        lobby: Arc<Lobby>,
        code: RoomCode,
        room: Room,
        records: u32,
        idle_since: Option<Duration>,
    ) -> Self {
        let (audience, summary) = (Audience::default(), record::summary(&room.table));
        let (ticket, recount_at, retry_at) = (None, None, None);
        Self {
            lobby,
            code,
            room,
            audience,
            records,
            summary,
            idle_since,
            ticket,
            recount_at,
            retry_at,
            over: None,
        }
    }

    /// Orders still in the inbox are dropped unanswered, which sends a newcomer back to the lobby.
    async fn run_and_leave(&mut self, mut inbox: Inbox) {
        self.lobby.metrics.rooms_in_memory.inc();
        self.run(&mut inbox).await;
        self.lobby.metrics.rooms_in_memory.dec();
        self.lobby.exchange_ticket(self.ticket, None);
        self.lobby.unload(self.code, self.over.is_none().then(|| Box::new(self.room.clocks.clone())));
        if self.over == Some(End::Unsure) && self.idle_since.is_none() {
            // The store still has the room as occupied. Unless a fresh task corrects that, it never expires.
            self.lobby.door(self.code);
        }
    }
}
