//! The ways in which a room comes into memory.

use std::net::IpAddr;
use std::sync::Arc;

use super::audience::Listener;
use super::state::{LiveRoom, ToGroup};
use crate::live::handle::Env;
use crate::live::outbox::Outbox;
use crate::room::{Clocks, Holder, Plan, Record, Room, State, Summary};
use crate::store::{NewRoom, StoreError, Write};
use crate::text::Name;
use crate::token::TokenHash;

/// A room that is to be created.
pub struct Opening {
    pub plan: Plan,
    pub host: TokenHash,
    pub name: Name,
    pub address: IpAddr,
}

impl LiveRoom {
    pub async fn open(
        env: Env,
        opening: &Opening,
        outbox: &Arc<Outbox>,
        wants_scenes: bool,
    ) -> Result<Self, StoreError> {
        let room = Room::open(
            env.code,
            opening.plan.clone(),
            opening.host,
            &opening.name,
            &mut env.services.world(),
        );
        let room = room.map_err(|_| StoreError::Unavailable)?;
        let record = serde_json::to_string(&Record::State(Box::new(room.state.clone())));
        let new = NewRoom {
            record: record.map_err(|_| StoreError::Unavailable)?,
            summary: Summary::of(&room.state),
            public: !room.state.private,
            address: opening.address,
            opened_at: env.services.clock.now().wall,
        };
        env.services.store.write(env.code, Write::Open(Box::new(new))).await?;
        let mut live = Self::new(env, room, 1, None);
        live.log("room opened");
        live.audience.add(Listener::new(outbox, Some(Holder::Human(opening.host)), wants_scenes));
        live.show();
        Ok(live)
    }

    /// A table that is stored already, as so many records, or one for practice, which has no group to tell.
    pub fn table(env: Env, state: State, records: u32, group: Option<ToGroup>) -> Self {
        let room = Room::table(env.code, state);
        let mut live = Self::new(env, room, records, None);
        live.group = group;
        live
    }

    /// `kept` are the room's clocks, if it has been in memory since the server started.
    pub(super) async fn load_room(env: Env, kept: Option<&Clocks>) -> Result<Option<Self>, StoreError> {
        let (code, store) = (env.code, &env.services.store);
        let Some(stored) = store.load(code).await? else { return Ok(None) };
        let state = match Record::replay(&stored.records) {
            Ok(state) => state,
            Err(why) => {
                tracing::error!(room = %code, "a damaged room is set aside, with its records kept: {why}");
                return store.write(code, Write::SetAside).await.map(|()| None);
            }
        };
        let idle_since = stored.idle_since.unwrap_or(env.services.clock.now().wall);
        let clocks = kept.cloned().unwrap_or_else(|| Clocks::restarted(&state, idle_since));
        let records = stored.records.len().try_into().unwrap_or(u32::MAX);
        let stored_idle = stored.idle_since.and(clocks.idle_since());
        Ok(Some(Self::new(env, Room { code, state, clocks, conditions: None }, records, stored_idle)))
    }
}
