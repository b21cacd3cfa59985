//! The requests that only read the store: lists, results, replays and the leaderboard.

use parlor_games::Viewer;
use parlor_protocol::{
    ErrorCode, Kind, Leaderboard, Message, Refusal, Replay, Results, Rooms, Seat, request,
};
use uuid::Uuid;

use super::state::{Reply, Session};
use crate::live::Failure;
use crate::range::within;
use crate::room;
use crate::store::{StoredRound, StoredTableRound, groups, rooms, rounds};

const DEFAULT_RESULTS: i32 = 20;

impl Session {
    pub(super) async fn list(&self) -> Reply {
        Ok(Message::Rooms(Rooms { rooms: self.site.services.store.query(rooms::list).await? }))
    }

    pub(super) async fn leaderboard(&self, kind: Kind) -> Reply {
        let rows = self.site.services.store.query(move |db| rounds::leaderboard(db, kind)).await?;
        Ok(Message::Leaderboard(Leaderboard { rows }))
    }

    pub(super) async fn results(&self, request::Results { kind, limit, before }: request::Results) -> Reply {
        let limit = within("limit", limit.unwrap_or(DEFAULT_RESULTS), 1..=100)?;
        let found =
            self.site.services.store.query(move |db| rounds::results(db, kind, limit, before)).await?;
        Ok(Message::Results(Results { results: found.ok_or_else(no_such_result)? }))
    }

    pub(super) async fn replay(&self, result: Uuid) -> Reply {
        let found = self.site.services.store.query(move |db| rounds::round(db, result)).await?;
        let (StoredRound { replay, log }, chat) = match found {
            Some(round) => (round, true),
            None => self.table_round(result).await?,
        };
        let viewer = Viewer { seat: None, sees_typing: chat && self.site.services.settings.chat };
        let with_scenes = self.wants_scenes;
        let replay =
            tokio::task::spawn_blocking(move || room::replay(replay, result, &log, viewer, with_scenes))
                .await;
        let replay = replay.ok().flatten().ok_or_else(|| {
            crate::notice::rarely!(%result, "a stored round is damaged and cannot be replayed");
            no_such_result()
        })?;
        Ok(Message::Replay(replay))
    }

    /// With the names that its members have now, and whether their group allows chat.
    async fn table_round(&self, result: Uuid) -> Result<(StoredRound, bool), Failure> {
        let found = self.site.services.store.query(move |db| groups::round(db, result)).await?;
        let StoredTableRound { group, kind, round, log } = found.ok_or_else(no_such_result)?;
        let place = self.site.groups.approach(group);
        let mut locked = place.lock().await?;
        let roster = locked.group()?.roster();
        let mut replay = Replay { kind, ..Replay::default() };
        for (index, seat) in round.seats.iter().enumerate() {
            replay.names.push(roster.name(seat.member));
            replay.bots.extend(roster.is_bot(seat.member).then_some(Seat::at(index)));
        }
        Ok((StoredRound { replay, log }, roster.chat))
    }
}

pub fn no_such_result() -> Refusal {
    Refusal::new(ErrorCode::NoSuchResult, "There is no stored round with this id.")
}
