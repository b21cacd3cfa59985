//! Open rooms, groups and finished rounds, on SQLite. No SQL leaves this module.

pub mod answers;
mod backup;
mod batch;
mod check;
mod codes;
mod columns;
pub mod drafts;
mod error;
mod filing;
mod folder;
mod forget;
mod format;
pub mod groups;
mod health;
mod journal;
mod new_file;
mod reader;
mod repair;
pub mod rooms;
pub mod rounds;
mod schema;
pub mod scripts;
#[cfg(test)]
mod tests;
mod wal;
mod watch;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use uuid::Uuid;

pub use backup::{backup, restore};
pub use check::{Contents, check};
pub use codes::Named;
pub use error::{Limited, Scope, StoreError};
pub use folder::FolderError;
pub use forget::forget;
pub use groups::{GroupWrite, StoredTableRound};
#[cfg(test)]
pub use health::Fault;
pub use repair::repair;
pub use rooms::{Expiry, Limits, NewRoom, StoredRoom, Write};
pub use rounds::StoredRound;
pub use scripts::ScriptWrite;

use crate::code::Code;
use crate::group::StoredGroup;
use crate::metrics::Metrics;
use crate::script::Version;
use crate::time::wall_time;
use batch::{Committer, Task};
use folder::Folder;
use health::Health;
use reader::Reader;
use rounds::Keep;
use watch::Watch;
use writer::Writer;

/// With no disk, finished rounds must not fill the memory.
const ROUNDS_IN_MEMORY: i64 = 10_000;

pub struct Store {
    /// Stays the same for as long as the stored games do.
    pub id: Uuid,
    writer: Writer,
    health: Arc<Health>,
    started: Duration,
    /// On disk each has a connection of its own, so that no query holds up a move, and no list a newcomer.
    lookups: Reader,
    lists: Reader,
    pub keep: Option<Duration>,
    folder: Mutex<Option<Folder>>,
    durable: bool,
}

impl Store {
    /// Opens the data folder or, with none, a store in memory. Rounds older than `keep` are pruned.
    pub fn open(
        path: Option<&Path>,
        limits: Limits,
        keep: Option<Duration>,
        metrics: Arc<Metrics>,
    ) -> Result<Self, FolderError> {
        let folder = path.map(check::claim).transpose()?;
        let connect = || schema::connect(path).map(|db| Arc::new(Mutex::new(db)));
        let db = connect()?;
        let (health, started) = (Arc::<Health>::default(), wall_time());
        let reader = || {
            if path.is_some() { connect() } else { Ok(db.clone()) }.map(|db| Reader::new(db, health.clone()))
        };
        let (lookups, lists) = (reader()?, reader()?);
        let id = schema::server_id(&db.lock()).map_err(|error| FolderError::database(path, &error))?;
        let watched = path.filter(|_| cfg!(unix));
        let watch =
            watched.map(|path| Watch::new(path).map_err(FolderError::unwritable(path))).transpose()?;
        let committer = Committer { db, limits, started, health: health.clone(), filing: None, watch };
        let writer = Writer::spawn(committer, metrics).map_err(FolderError::Thread)?;
        let (folder, durable) = (Mutex::new(folder), path.is_some());
        Ok(Self { id, writer, health, started, lookups, lists, keep, folder, durable })
    }

    /// Returns once the write is on the disk. It must be awaited to its end: dropping it does not undo it.
    pub async fn write(&self, code: Code, write: Write) -> Result<(), StoreError> {
        self.writer.run(Task::Room(code, write)).await
    }

    /// Like `write`.
    pub async fn write_group(&self, code: Code, write: GroupWrite) -> Result<(), StoreError> {
        self.writer.run(Task::Group(code, Box::new(write))).await
    }

    /// Like `write`.
    pub async fn write_script(&self, write: ScriptWrite) -> Result<(), StoreError> {
        self.writer.run(Task::Script(Box::new(write))).await
    }

    /// With the time of its last use.
    pub async fn load_script(&self, id: String) -> Result<Option<(Version, Option<Duration>)>, StoreError> {
        self.lookups.read(move |db| scripts::load(db, &id)).await
    }

    pub async fn look_up(&self, code: Code) -> Result<Option<Named>, StoreError> {
        self.lookups.read(move |db| codes::look_up(db, code)).await
    }

    pub async fn load(&self, code: Code) -> Result<Option<StoredRoom>, StoreError> {
        let started = self.started;
        self.lookups.read(move |db| rooms::load(db, code, started)).await
    }

    pub async fn load_table(&self, code: Code) -> Result<Vec<String>, StoreError> {
        self.lookups.read(move |db| journal::read(db, code)).await
    }

    /// With its latest contest.
    pub async fn load_group(&self, code: Code) -> Result<Option<StoredGroup>, StoreError> {
        self.lookups.read(move |db| groups::load(db, code, None)).await
    }

    /// Starts the idle time of the rooms that had someone online when the server last ran.
    pub async fn adopt_rooms(&self) -> Result<(), StoreError> {
        self.writer.run(Task::Adopt).await
    }

    /// Begins to drop the records that have been superseded, and with them the names in closed rooms.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        self.writer.run(Task::File).await
    }

    /// Runs one of the queries of this module's public parts, where it holds up no move and no newcomer.
    pub async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.lists.read(query).await
    }

    /// Deletes a few of the rounds that are no longer to be kept, and says whether there were any.
    pub async fn prune(&self) -> Result<bool, StoreError> {
        let keep = Keep {
            since: self.keep.map_or(Duration::ZERO, |keep| wall_time().saturating_sub(keep)),
            newest: if self.durable { i64::MAX } else { ROUNDS_IN_MEMORY },
        };
        if self.keep.is_some() {
            self.writer.run(Task::PrunePractice(keep.since)).await?;
        }
        let old = self.lists.read(move |db| rounds::oldest(db, keep)).await?;
        if old.is_empty() {
            return Ok(false);
        }
        self.writer.run(Task::Prune(old)).await.map(|()| true)
    }

    /// Why the store cannot be relied on, if it cannot.
    pub fn trouble(&self) -> Option<String> {
        self.health.trouble()
    }

    /// Finishes the queued writes, and gives the folder up.
    pub async fn close(&self) {
        self.lookups.close().await;
        self.lists.close().await;
        // The last connection folds the write-ahead log into the database, and the writer knows if that is safe.
        self.writer.close().await;
        self.folder.lock().take();
    }

    #[cfg(test)]
    pub fn fail(&self, fault: Option<Fault>) {
        *self.health.fault.lock() = fault;
    }
}
