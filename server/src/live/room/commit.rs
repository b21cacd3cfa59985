//! Stores a room's change and only then applies it.

use parlor_protocol::Removal;

use super::state::{LiveRoom, News};
use crate::live::outbox::End;
use crate::room::{Change, Record, Standings, Summary};
use crate::store::{StoreError, Write};

impl LiveRoom {
    /// On an error the room is as it was or, if the store cannot tell, has ended, to be loaded afresh.
    pub(super) async fn commit(&mut self, change: Change) -> Result<(), StoreError> {
        let (record, finished) = match change {
            Change::Nothing => return Ok(()),
            Change::Close => {
                self.write(Write::Close).await?;
                self.log("room closed");
                self.shut(End::Removed(Removal::Expired));
                return Ok(());
            }
            Change::Record(record, finished) => (record, finished),
        };
        let json = serde_json::to_string(&record).map_err(|_| StoreError::Unavailable)?;
        if let Record::State(state) = &record {
            let summary =
                Some(Summary::of(state)).filter(|new| state.table().is_none() && *new != self.summary);
            let news = finished.as_ref().and_then(|finished| match &finished.standings {
                Standings::Contest { round, .. } => Some(News::Round(round.clone())),
                Standings::Server { .. } => None,
            });
            self.write(Write::Replace { record: json, summary: summary.clone(), finished }).await?;
            self.records = 1;
            self.setup.take_if(|_| state.seats.len() != self.room.state.seats.len());
            if let Some(summary) = summary {
                self.summary = summary;
            }
            news.into_iter().for_each(|news| self.tell_group(news));
        } else {
            self.write(Write::Append { number: self.records, record: json }).await?;
            self.records += 1;
        }
        let before = (self.room.state.rounds, self.room.state.turn);
        self.room.apply(record, self.env.services.clock.now());
        if self.room.state.rounds == before.0 && self.room.state.turn != before.1 {
            self.env.services.metrics.moves.inc();
        }
        Ok(())
    }

    pub(super) async fn commit_and_show(&mut self, change: Change) -> Result<(), StoreError> {
        if !matches!(change, Change::Nothing) {
            self.commit(change).await?;
            self.show();
        }
        Ok(())
    }

    pub(super) fn is_idle_time_stored(&self) -> bool {
        self.idle_since == self.room.clocks.idle_since()
    }

    /// Takes the room off the list, and lets it expire on time when it is not in memory. Nobody is told of this.
    pub(super) async fn store_idle_time(&mut self) -> Result<(), StoreError> {
        let since = self.room.clocks.idle_since();
        self.env.services.store.write(self.env.code, Write::Idle { since }).await?;
        self.idle_since = since;
        Ok(())
    }

    async fn write(&mut self, write: Write) -> Result<(), StoreError> {
        // A table for practice ends with its connection, so only its answers are stored.
        let write = match write {
            _ if !self.room.is_practice() => write,
            Write::Replace { finished: Some(round), .. } => Write::Practice(round),
            _ => return Ok(()),
        };
        let outcome = self.env.services.store.write(self.env.code, write).await;
        if outcome == Err(StoreError::Unsure) {
            self.tell_group(News::Unsure);
            self.shut(End::Unsure);
        } else if outcome.is_err() {
            // Like a restart, a failing store costs no clock and no points: the move begins afresh.
            let now = self.env.services.clock.now();
            self.room.clocks.begin_move(now);
            if self.room.clock(now).is_some() {
                self.show();
            }
        }
        outcome
    }
}
