//! The two ways in which a room comes into memory.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::Driver;
use crate::room::audience::Audience;
use crate::room::clocks::Clocks;
use crate::room::code::RoomCode;
use crate::room::lobby::Lobby;
use crate::room::outbox::Outbox;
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
}

impl Driver {
    pub async fn open(
        lobby: &Arc<Lobby>,
        code: RoomCode,
        opening: &Opening,
        host: &Arc<Outbox>,
    ) -> Result<Self, StoreError> {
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
        let mut driver = Self::new(lobby, code, room, 1, None);
        driver.log("room opened");
        driver.admit(host, opening.host);
        Ok(driver)
    }

    /// `paused` are the room's clocks, if it has been in memory since the server started.
    pub async fn load(
        lobby: &Arc<Lobby>,
        code: RoomCode,
        paused: Option<&Clocks>,
    ) -> Result<Option<Self>, StoreError> {
        let Some(stored) = lobby.store.load(code.as_str()).await? else { return Ok(None) };
        let table = match record::replay(&stored.records) {
            Ok(table) => table,
            Err(why) => {
                tracing::error!(room = %code, "a damaged room is set aside, with its records kept: {why}");
                return lobby.store.write(code.as_str(), Write::SetAside).await.map(|()| None);
            }
        };
        let idle_since = stored.idle_since.unwrap_or(lobby.now().wall);
        let clocks = paused.cloned().unwrap_or_else(|| Clocks::restarted(&table, idle_since));
        let records = stored.records.len().try_into().unwrap_or(u32::MAX);
        let stored_idle = stored.idle_since.and(clocks.idle_since());
        Ok(Some(Self::new(lobby, code, Room { table, clocks }, records, stored_idle)))
    }

    fn new(
        lobby: &Arc<Lobby>,
        code: RoomCode,
        room: Room,
        records: u32,
        idle_since: Option<Duration>,
    ) -> Self {
        lobby.metrics.rooms_in_memory.inc();
        Self {
            lobby: lobby.clone(),
            code,
            audience: Audience::default(),
            summary: record::summary(&room.table),
            room,
            records,
            idle_since,
            ticket: None,
            recount_at: None,
            retry_at: None,
            over: None,
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.lobby.metrics.rooms_in_memory.dec();
    }
}
