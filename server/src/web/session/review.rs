//! Answers `review`, unless that could help in a round that is still to be played.

use parlor_protocol::{ErrorCode, Message, Refusal};
use uuid::Uuid;

use super::records::no_such_result;
use super::state::{Reply, Session};
use crate::live::Failure;
use crate::store::{StoredTableRound, groups, rounds};

impl Session {
    pub(super) async fn review(&self, result: Uuid) -> Reply {
        let services = &self.site.services;
        let (kind, log) = match services.store.query(move |db| rounds::round(db, result)).await? {
            Some(round) => (round.replay.kind, round.log),
            None => self.round_of_finished_table(result).await.map(|round| (round.kind, round.log))?,
        };
        if parlor_games::find(kind).is_none_or(|rules| rules.facts().has_secrets) {
            return Err(Refusal::new(ErrorCode::WrongAction, "A game with secrets has no review.").into());
        }
        let mut review = services.review(result, log).await.ok_or_else(no_such_result)?;
        if let Some(mistake) = review.mistake.as_mut().filter(|_| !self.wants_scenes) {
            mistake.scene = None;
        }
        Ok(Message::Review(review))
    }

    async fn round_of_finished_table(&self, result: Uuid) -> Result<StoredTableRound, Failure> {
        let found = self.site.services.store.query(move |db| groups::round(db, result)).await?;
        let stored = found.ok_or_else(no_such_result)?;
        let place = self.site.groups.approach(stored.group);
        let is_playing = place.lock().await?.group()?.is_table_playing(stored.round.room);
        let message = "A round can be reviewed once its table has played all its rounds.";
        if is_playing {
            return Err(Refusal::new(ErrorCode::WrongStatus, message).cause("table_playing").into());
        }
        Ok(stored)
    }
}
