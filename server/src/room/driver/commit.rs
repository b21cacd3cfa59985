//! Stores a room's change and only then applies it.

use super::Driver;
use crate::room::failure::Failure;
use crate::room::outbox::End;
use crate::room::record::{self, Record};
use crate::room::state::Change;
use crate::store::{StoreError, Write};

impl Driver {
    /// On an error the room is as it was or, if the store cannot tell, over, to be loaded afresh.
    pub(super) async fn commit(&mut self, change: Change) -> Result<(), Failure> {
        let (record, finished) = match change {
            Change::Nothing => return Ok(()),
            Change::Close => {
                self.write(Write::Close).await?;
                self.close();
                return Ok(());
            }
            Change::Record(record, finished) => (record, finished),
        };
        let json = serde_json::to_string(&record).map_err(|_| StoreError::Unavailable)?;
        if let Record::Table(table) = &record {
            let summary = Some(record::summary(table)).filter(|summary| *summary != self.summary);
            self.write(Write::Replace { record: json, summary: summary.clone(), finished }).await?;
            self.records = 1;
            if let Some(summary) = summary {
                self.summary = summary;
            }
        } else {
            self.write(Write::Append { number: self.records, record: json }).await?;
            self.records += 1;
        }
        let turn = self.room.table.turn;
        if self.room.apply(record, self.lobby.now()).is_none() {
            self.end(End::Unsure);
            return Err(Failure::Unsure);
        }
        if self.room.table.turn != turn {
            self.lobby.metrics.moves.inc();
        }
        Ok(())
    }

    pub(super) fn is_idle_time_stored(&self) -> bool {
        self.idle_since == self.room.clocks.idle_since()
    }

    /// Lets the room expire on time when it is not in memory. Nobody is told of this write.
    pub(super) async fn store_idle_time(&mut self) -> Result<(), Failure> {
        let since = self.room.clocks.idle_since();
        self.lobby.store.write(self.code.as_str(), Write::Idle { since }).await?;
        self.idle_since = since;
        Ok(())
    }

    async fn write(&mut self, write: Write) -> Result<(), StoreError> {
        let outcome = self.lobby.store.write(self.code.as_str(), write).await;
        if outcome == Err(StoreError::Unsure) {
            self.end(End::Unsure);
        } else if outcome.is_err() {
            // Like a restart, a failing store costs no clock and no points: the move begins afresh.
            let now = self.lobby.now();
            self.room.clocks.begin_move(now);
            if self.room.clock(now).is_some() {
                self.show();
            }
        }
        outcome
    }
}
