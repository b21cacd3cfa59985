//! Commits a batch of writes as one transaction, and says what a failure means for each of them.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, ffi};

use super::error::{Outcome, StoreError};
use super::filing::Filing;
use super::groups::{self, GroupWrite};
#[cfg(test)]
use super::health::Fault;
use super::health::Health;
use super::rooms::{self, Limits, Write};
use super::scripts::{self, ScriptWrite};
use super::wal::{INDEX, LOG};
use super::watch::{Loss, Watch};
use super::{answers, rounds};
use crate::code::Code;

pub enum Task {
    Room(Code, Write),
    Group(Code, Box<GroupWrite>),
    Script(Box<ScriptWrite>),
    Adopt,
    /// Begins a filing, unless one is under way.
    File,
    Prune(Vec<i64>),
    PrunePractice(Duration),
    Probe,
}

pub struct Committer {
    pub db: Arc<Mutex<Connection>>,
    pub limits: Limits,
    /// When this run of the server began.
    pub started: Duration,
    pub health: Arc<Health>,
    /// Each commit takes it a step further.
    pub filing: Option<Filing>,
    /// After `db`, so that it is dropped later.
    pub watch: Option<Watch>,
}

impl Committer {
    pub fn commit(&mut self, tasks: &[Task]) -> Vec<Outcome> {
        // It is put back only after a step that has been committed.
        let mut filing = self.filing.take();
        if !self.has_its_files() {
            return vec![Err(StoreError::Unavailable); tasks.len()];
        }
        let db = self.db.lock();
        let changes = db.total_changes();
        let outcome = self.transaction(&db, tasks, &mut filing);
        if !db.is_autocommit() {
            let _ = db.execute_batch("ROLLBACK");
        }
        let wrote = db.total_changes() != changes;
        drop(db);
        match outcome {
            Ok(_) if self.watch.as_ref().is_some_and(Watch::is_behind) && !self.has_its_files() => {
                vec![Err(StoreError::Unsure); tasks.len()]
            }
            Ok(outcomes) => {
                self.filing = filing;
                if wrote {
                    self.health.note_write();
                }
                outcomes
            }
            // Damage to one room's rows must not fail the rooms that share its batch.
            Err((error, StoreError::Unavailable))
                if tasks.len() + usize::from(filing.is_some()) > 1 && is_damage(&error) =>
            {
                tasks.chunks(1).flat_map(|task| self.commit(task)).collect()
            }
            Err((error, failure)) => {
                self.health.note_failed_write(&error);
                vec![Err(failure); tasks.len()]
            }
        }
    }

    /// Whether the next start would find what is committed now.
    pub fn has_its_files(&mut self) -> bool {
        let loss = self.watch.as_mut().and_then(|watch| watch.check().err());
        if self.health.note_files(loss) {
            let db = self.db.lock();
            // Closing would fold the log into the database and delete it, though either may be another's now.
            let _ = db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, loss.is_some());
            if let Some(Loss::Gone(LOG | INDEX)) = loss {
                // The open handles still reach every commit, so this saves them all.
                let _ = db.execute_batch("PRAGMA wal_checkpoint(FULL)");
            }
        }
        loss.is_none()
    }

    fn transaction(
        &self,
        db: &Connection,
        tasks: &[Task],
        filing: &mut Option<Filing>,
    ) -> Result<Vec<Outcome>, (rusqlite::Error, StoreError)> {
        let not_stored = |error| (error, StoreError::Unavailable);
        let execute = |sql| db.prepare_cached(sql)?.execute([]);
        execute("BEGIN IMMEDIATE").map_err(not_stored)?;
        let step = filing.as_mut().map(|filing| filing.step(db, tasks.len()));
        if step.transpose().map_err(not_stored)? == Some(true) {
            *filing = None;
        }
        let outcomes = tasks
            .iter()
            .map(|task| self.execute(db, task, filing))
            .collect::<Result<_, _>>()
            .map_err(not_stored)?;
        #[cfg(test)]
        self.strike(Fault::BeforeCommit, ffi::SQLITE_FULL).map_err(not_stored)?;
        let committed = execute("COMMIT");
        #[cfg(test)]
        let committed = committed.and_then(|_| self.strike(Fault::AfterCommit, ffi::SQLITE_IOERR_FSYNC));
        committed.map(|_| outcomes).map_err(|error| match error.sqlite_extended_error_code() {
            // The commit's last frame was not written, so no recovery can bring it back.
            Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_BUSY) => not_stored(error),
            _ => (error, StoreError::Unsure),
        })
    }

    fn execute(
        &self,
        db: &Connection,
        task: &Task,
        filing: &mut Option<Filing>,
    ) -> rusqlite::Result<Outcome> {
        match task {
            Task::Room(code, write) => {
                match write {
                    Write::Replace { finished: Some(round), .. } | Write::Practice(round) => {
                        rounds::insert(db, round)?
                    }
                    // It files everything itself.
                    Write::SetAside => *filing = None,
                    _ => {}
                }
                return rooms::write(db, *code, write, self.limits, self.started);
            }
            Task::Group(code, write) => return groups::write(db, *code, write, self.limits),
            Task::Script(write) => return scripts::write(db, write, self.limits),
            Task::Adopt => rooms::adopt(db, self.started)?,
            Task::File => _ = filing.get_or_insert_with(Filing::new),
            Task::Prune(ids) => ids.iter().try_for_each(|&id| rounds::delete(db, id))?,
            Task::PrunePractice(before) => answers::erase_practice(db, *before)?,
            // More pages than any one request needs, so that success means room for play.
            Task::Probe => {
                db.execute_batch("UPDATE meta SET probe = randomblob(65536); UPDATE meta SET probe = NULL")?
            }
        }
        Ok(Ok(()))
    }

    #[cfg(test)]
    fn strike(&self, fault: Fault, code: i32) -> rusqlite::Result<()> {
        let error = rusqlite::Error::SqliteFailure(ffi::Error::new(code), None);
        if *self.health.fault.lock() == Some(fault) { Err(error) } else { Ok(()) }
    }
}

fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::ConstraintViolation))
}
