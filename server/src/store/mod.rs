//! The journal of open rooms and the archive of finished rounds, on SQLite. No SQL leaves this module.

mod batch;
mod columns;
mod folder;
mod forget;
mod journal;
mod rooms;
mod rounds;
mod schema;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use parlor_protocol::{Kind, Replay, ResultRow, RoomRow, Standing};
use rusqlite::Connection;
use tokio::sync::Semaphore;
use uuid::Uuid;

#[cfg(test)]
pub use batch::Fault;
pub use folder::FolderError;
pub use forget::forget;
pub use rooms::{Expiry, NewRoom, RoomLimits, StoredRoom, Summary, Write};
pub use rounds::{Entrant, FinishedRound, name_key};

use crate::metrics::Metrics;
use batch::{Committer, Health, Task};
use folder::Folder;
use rounds::Keep;
use writer::Writer;

/// With no disk, finished rounds must not fill the memory.
const ROUNDS_IN_MEMORY: i64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StoreError {
    /// Nothing was stored.
    Unavailable,
    /// The commit failed in a way that may have left it on the disk.
    Unsure,
    CodeTaken,
    TooManyRooms,
    TooManyRoomsForAddress,
}

pub struct Store {
    /// Stays the same for as long as the stored games do.
    pub id: Uuid,
    writer: Writer,
    health: Arc<Health>,
    started: Duration,
    /// On disk a connection of its own, so that no query holds up a move.
    reader: Arc<Mutex<Connection>>,
    reading: Semaphore,
    keep: Option<Duration>,
    folder: Mutex<Option<Folder>>,
    durable: bool,
}

impl Store {
    /// Opens the data folder or, with none, a store in memory. Rounds older than `keep` are pruned.
    pub fn open(
        path: Option<&Path>,
        limits: RoomLimits,
        keep: Option<Duration>,
        metrics: Arc<Metrics>,
    ) -> Result<Self, FolderError> {
        let folder = path.map(Folder::claim).transpose()?;
        let connect = || schema::connect(path).map(|db| Arc::new(Mutex::new(db)));
        let db = connect()?;
        let reader = if path.is_some() { connect()? } else { db.clone() };
        let id = schema::server_id(&db.lock()).map_err(|error| FolderError::database(path, &error))?;
        let (health, started) = (Arc::<Health>::default(), wall_time());
        let committer = Committer { db, limits, started, health: health.clone() };
        let writer = Writer::spawn(committer, metrics).map_err(FolderError::Thread)?;
        let (reading, durable) = (Semaphore::new(1), path.is_some());
        Ok(Self { id, writer, health, started, reader, reading, keep, folder: Mutex::new(folder), durable })
    }

    /// Returns once the write is on the disk. It must be awaited to its end: dropping it does not undo it.
    pub async fn write(&self, code: &str, write: Write) -> Result<(), StoreError> {
        let is_move = matches!(write, Write::Append { .. });
        let task = Task::Room(code.into(), write);
        if is_move && !self.durable {
            // There is no disk to wait for, and a room writes again before it leaves memory.
            self.writer.defer(task);
            return Ok(());
        }
        self.writer.run(task).await
    }

    pub async fn load(&self, code: &str) -> Result<Option<StoredRoom>, StoreError> {
        let (code, started) = (code.to_owned(), self.started);
        self.read(move |db| rooms::load(db, &code, started)).await
    }

    /// Starts the idle time of the rooms that had someone online when the server last ran.
    pub async fn adopt_rooms(&self) -> Result<(), StoreError> {
        self.writer.run(Task::Adopt).await
    }

    /// Drops the records that have been superseded, and with them the names in closed rooms.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        self.writer.run(Task::File).await
    }

    pub async fn expired(&self, expiry: Expiry) -> Result<Vec<String>, StoreError> {
        self.read(move |db| rooms::expired(db, expiry)).await
    }

    pub async fn list(&self, expiry: Expiry) -> Result<Vec<RoomRow>, StoreError> {
        self.read(move |db| rooms::list(db, expiry)).await
    }

    /// `None` if there is no such room.
    pub async fn is_public(&self, code: &str) -> Result<Option<bool>, StoreError> {
        let code = code.to_owned();
        self.read(move |db| rooms::is_public(db, &code)).await
    }

    /// The number of open rooms for each game and status.
    pub async fn census(&self) -> Result<Vec<(String, String, i64)>, StoreError> {
        self.read(rooms::census).await
    }

    /// `None` if `before` names no stored round.
    pub async fn results(
        &self,
        kind: Option<Kind>,
        limit: u8,
        before: Option<Uuid>,
    ) -> Result<Option<Vec<ResultRow>>, StoreError> {
        self.read(move |db| rounds::results(db, kind, limit, before)).await
    }

    /// A round's replay without its views, and the script that they follow from.
    pub async fn replay(&self, result: Uuid) -> Result<Option<(Replay, String)>, StoreError> {
        self.read(move |db| rounds::replay(db, result)).await
    }

    pub async fn leaderboard(&self, kind: Kind) -> Result<Vec<Standing>, StoreError> {
        self.read(move |db| rounds::leaderboard(db, kind)).await
    }

    /// Deletes a few of the rounds that are no longer to be kept, and says whether there were any.
    pub async fn prune(&self) -> Result<bool, StoreError> {
        let keep = Keep {
            since: self.keep.map_or(Duration::ZERO, |keep| wall_time().saturating_sub(keep)),
            newest: if self.durable { i64::MAX } else { ROUNDS_IN_MEMORY },
        };
        let old = self.read(move |db| rounds::oldest(db, keep)).await?;
        if old.is_empty() {
            return Ok(false);
        }
        self.writer.run(Task::Prune(old)).await.map(|()| true)
    }

    pub fn is_healthy(&self) -> bool {
        !self.health.is_failing()
    }

    /// Finishes the queued writes, and gives the folder up.
    pub async fn close(&self) {
        let _reading = self.reading.acquire().await;
        self.reading.close();
        self.writer.close().await;
        // SQLite folds the write-ahead log into the database when its last connection closes.
        if let Ok(nothing) = Connection::open_in_memory() {
            *self.reader.lock() = nothing;
        }
        self.folder.lock().take();
    }

    #[cfg(test)]
    pub fn fail(&self, fault: Option<Fault>) {
        *self.health.fault.lock() = fault;
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let _reading = self.reading.acquire().await.map_err(|_| StoreError::Unavailable)?;
        let reader = self.reader.clone();
        match tokio::task::spawn_blocking(move || query(&reader.lock())).await {
            Ok(Ok(found)) => Ok(found),
            Ok(Err(error)) => {
                crate::notice::rarely!("the store cannot be read: {error}");
                Err(StoreError::Unavailable)
            }
            Err(_) => Err(StoreError::Unavailable),
        }
    }
}

/// The time since 1970.
pub fn wall_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
