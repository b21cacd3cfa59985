//! The one thread that writes. Whatever queues up during one commit goes into the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, ffi};
use tokio::sync::oneshot;

use super::rooms::{self, RoomLimits, Write};
use super::{StoreError, journal, rounds, wall_time};
use crate::metrics::Metrics;

/// How often a failed disk is tried again when nobody writes.
const PROBE: Duration = Duration::from_millis(500);

/// A commit costs as much CPU as several moves. So once `BUSY` writes have come within `WINDOW`, the writer
/// lets `GATHER` pass from one commit to the next; below that rate it commits at once.
const BUSY: usize = 100;
const WINDOW: Duration = Duration::from_millis(50);
const GATHER: Duration = Duration::from_millis(5);

/// Loading a room reads through all unfiled records, and filing them holds up the next commit.
const MOST_UNFILED: usize = 16_384;

pub enum Task {
    Room(String, Write),
    Adopt,
    File,
    Prune(Vec<i64>),
    Probe,
}

type Outcome = Result<(), StoreError>;
type Receipt = oneshot::Sender<Outcome>;

enum Job {
    Run(Task, Option<Receipt>),
    Close(oneshot::Sender<()>),
}

/// A way in which a test makes the store fail.
#[cfg(test)]
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    BeforeCommit,
    AfterCommit,
}

#[derive(Default)]
struct Shared {
    failing: AtomicBool,
    deferred: Mutex<Vec<Task>>,
    #[cfg(test)]
    fault: Mutex<Option<Fault>>,
}

/// The queue needs no bound of its own: a room waits for its write, or in memory for the end of its round.
pub struct Writer {
    pub started: Duration,
    queue: mpsc::Sender<Job>,
    shared: Arc<Shared>,
}

impl Writer {
    pub fn spawn(
        db: Arc<Mutex<Connection>>,
        limits: RoomLimits,
        metrics: Arc<Metrics>,
    ) -> std::io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        // Waking a task from another thread is a system call, so a batch's receipts cross over as one.
        let (receipts, mut batches) = tokio::sync::mpsc::unbounded_channel::<Vec<(Receipt, Outcome)>>();
        tokio::spawn(async move {
            while let Some(batch) = batches.recv().await {
                batch.into_iter().for_each(|(receipt, outcome)| receipt.send(outcome).unwrap_or(()));
            }
        });
        let (started, shared) = (wall_time(), Arc::<Shared>::default());
        let thread = Thread { db, limits, started, shared: shared.clone(), metrics, receipts };
        std::thread::Builder::new().name("store".into()).spawn(move || thread.run(&jobs))?;
        Ok(Self { started, queue, shared })
    }

    pub async fn run(&self, task: Task) -> Outcome {
        let (receipt, outcome) = oneshot::channel();
        self.queue.send(Job::Run(task, Some(receipt))).map_err(|_| StoreError::Unavailable)?;
        outcome.await.unwrap_or(Err(StoreError::Unsure))
    }

    /// Leaves a task to be done just before the next that is run, without waking the thread for it.
    pub fn defer(&self, task: Task) {
        self.shared.deferred.lock().push(task);
    }

    pub fn is_healthy(&self) -> bool {
        !self.shared.failing.load(Ordering::Relaxed)
    }

    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        let _ = self.queue.send(Job::Close(done));
        let _ = closed.await;
    }

    #[cfg(test)]
    pub fn fail(&self, fault: Option<Fault>) {
        *self.shared.fault.lock() = fault;
    }
}

struct Thread {
    db: Arc<Mutex<Connection>>,
    limits: RoomLimits,
    started: Duration,
    shared: Arc<Shared>,
    metrics: Arc<Metrics>,
    receipts: tokio::sync::mpsc::UnboundedSender<Vec<(Receipt, Outcome)>>,
}

impl Thread {
    fn run(self, jobs: &mpsc::Receiver<Job>) {
        let mut load = Load { window_began: Instant::now(), writes: 0, busy: false };
        let (mut closing, mut unfiled) = (None, 0);
        while closing.is_none() {
            let patience = if self.shared.failing.load(Ordering::Relaxed) { PROBE } else { Duration::MAX };
            let first = match jobs.recv_timeout(patience) {
                Ok(job) => job,
                Err(RecvTimeoutError::Timeout) => Job::Run(Task::Probe, None),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let jobs: Vec<_> = std::iter::once(first).chain(jobs.try_iter()).collect();
            let deferred = std::mem::take(&mut *self.shared.deferred.lock());
            let (mut tasks, mut receipts) = (Vec::new(), Vec::new());
            for job in deferred.into_iter().map(|task| Job::Run(task, None)).chain(jobs) {
                match job {
                    Job::Run(task, receipt) => {
                        tasks.push(task);
                        receipts.push(receipt);
                    }
                    Job::Close(done) => closing = Some(done),
                }
            }
            let began = Instant::now();
            let outcomes = self.store(&tasks);
            self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
            self.metrics.batch_size.observe(tasks.len() as f64);
            let awaited: Vec<_> =
                receipts.into_iter().zip(outcomes).filter_map(|(r, o)| Some((r?, o))).collect();
            if !awaited.is_empty() {
                let _ = self.receipts.send(awaited);
            }
            unfiled += tasks.len();
            if unfiled >= MOST_UNFILED || closing.is_some() {
                self.store(&[Task::File]);
                unfiled = 0;
            }
            if load.is_busy_after(tasks.len()) {
                std::thread::sleep(GATHER.saturating_sub(began.elapsed()));
            }
        }
        // The connection closes before `closing` does, which is what the caller waits for.
        drop(self);
    }

    fn store(&self, tasks: &[Task]) -> Vec<Outcome> {
        let db = self.db.lock();
        let changes = db.total_changes();
        let outcome = self.transaction(&db, tasks);
        if !db.is_autocommit() {
            let _ = db.execute_batch("ROLLBACK");
        }
        let wrote = db.total_changes() != changes;
        drop(db);
        match outcome {
            Ok(outcomes) => {
                if wrote && self.shared.failing.swap(false, Ordering::Relaxed) {
                    tracing::info!("the store works again");
                }
                outcomes
            }
            // Damage to one room's rows must not fail the rooms that share its batch.
            Err((error, StoreError::Unavailable)) if tasks.len() > 1 && is_damage(&error) => {
                tasks.chunks(1).flat_map(|task| self.store(task)).collect()
            }
            Err((error, failure)) => {
                if !self.shared.failing.swap(true, Ordering::Relaxed) {
                    tracing::error!("the store is failing, and changes are refused until it works: {error}");
                }
                vec![Err(failure); tasks.len()]
            }
        }
    }

    fn transaction(
        &self,
        db: &Connection,
        tasks: &[Task],
    ) -> Result<Vec<Outcome>, (rusqlite::Error, StoreError)> {
        let not_stored = |error| (error, StoreError::Unavailable);
        let execute = |sql| db.prepare_cached(sql)?.execute([]);
        execute("BEGIN IMMEDIATE").map_err(not_stored)?;
        let outcomes =
            tasks.iter().map(|task| self.execute(db, task)).collect::<Result<_, _>>().map_err(not_stored)?;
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

    fn execute(&self, db: &Connection, task: &Task) -> rusqlite::Result<Outcome> {
        match task {
            Task::Room(code, write) => return rooms::write(db, code, write, self.limits, self.started),
            Task::Adopt => rooms::adopt(db, self.started)?,
            Task::File => journal::file(db)?,
            Task::Prune(ids) => ids.iter().try_for_each(|&id| rounds::delete(db, id))?,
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
        if *self.shared.fault.lock() == Some(fault) { Err(error) } else { Ok(()) }
    }
}

fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::ConstraintViolation))
}

/// Whether writes come fast enough to be worth gathering.
struct Load {
    window_began: Instant,
    writes: usize,
    busy: bool,
}

impl Load {
    fn is_busy_after(&mut self, writes: usize) -> bool {
        let age = self.window_began.elapsed();
        if age >= WINDOW {
            self.busy = self.writes >= BUSY && age < 2 * WINDOW;
            (self.window_began, self.writes) = (Instant::now(), 0);
        }
        self.writes += writes;
        self.busy
    }
}
