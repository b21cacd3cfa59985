//! The one thread that writes. Whatever queues up during one commit goes into the next.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::batch::{Committer, Task};
use super::error::{Outcome, StoreError};
use super::filing::Filing;
use crate::metrics::Metrics;

/// How often a failed disk is tried again when nobody writes.
const PROBE: Duration = Duration::from_millis(500);
/// How often the files are looked at when nobody writes.
const WATCH: Duration = Duration::from_secs(1);

/// A commit costs as much CPU as several moves. So once `BUSY` writes have come within `WINDOW`, the writer
/// lets `GATHER` pass from one commit to the next; below that rate it commits at once.
const BUSY: usize = 100;
const WINDOW: Duration = Duration::from_millis(50);
const GATHER: Duration = Duration::from_millis(5);

/// The more records wait, the more are superseded before they are filed. But loading a room reads through them all.
const MOST_UNFILED: usize = 65_536;

type Receipt = oneshot::Sender<Outcome>;

enum Job {
    Run(Task, Receipt),
    Close(oneshot::Sender<()>),
}

/// The queue needs no bound of its own: a room or a group waits for its write.
pub struct Writer {
    queue: mpsc::Sender<Job>,
}

impl Writer {
    pub fn spawn(committer: Committer, metrics: Arc<Metrics>) -> std::io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        // Waking a task from another thread is a system call, so a batch's receipts cross over as one.
        let (receipts, mut batches) = tokio::sync::mpsc::unbounded_channel::<Vec<(Receipt, Outcome)>>();
        tokio::spawn(async move {
            while let Some(batch) = batches.recv().await {
                batch.into_iter().for_each(|(receipt, outcome)| receipt.send(outcome).unwrap_or(()));
            }
        });
        let thread = Thread { committer, metrics, receipts };
        std::thread::Builder::new().name("store".into()).spawn(move || thread.run(&jobs))?;
        Ok(Self { queue })
    }

    pub async fn run(&self, task: Task) -> Outcome {
        let (receipt, outcome) = oneshot::channel();
        self.queue.send(Job::Run(task, receipt)).map_err(|_| StoreError::Unavailable)?;
        outcome.await.unwrap_or(Err(StoreError::Unsure))
    }

    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        let _ = self.queue.send(Job::Close(done));
        let _ = closed.await;
    }
}

struct Thread {
    committer: Committer,
    metrics: Arc<Metrics>,
    receipts: tokio::sync::mpsc::UnboundedSender<Vec<(Receipt, Outcome)>>,
}

impl Thread {
    fn run(mut self, jobs: &mpsc::Receiver<Job>) {
        let mut load = Load { window_began: Instant::now(), writes: 0, busy: false };
        let (mut closing, mut unfiled) = (None, 0);
        while closing.is_none() {
            let (is_failing, is_filing) =
                (self.committer.health.is_failing(), self.committer.filing.is_some());
            let patience = match self.committer.watch {
                _ if is_filing => Duration::ZERO,
                _ if is_failing => PROBE,
                Some(_) => WATCH,
                None => Duration::MAX,
            };
            let first = match jobs.recv_timeout(patience) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) if is_filing => None,
                Err(RecvTimeoutError::Timeout) if is_failing => {
                    Some(Job::Run(Task::Probe, oneshot::channel().0))
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.committer.has_its_files();
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let (mut tasks, mut receipts) = (Vec::new(), Vec::new());
            for job in first.into_iter().chain(jobs.try_iter()) {
                match job {
                    Job::Run(task, receipt) => {
                        tasks.push(task);
                        receipts.push(receipt);
                    }
                    Job::Close(done) => closing = Some(done),
                }
            }
            let began = Instant::now();
            let outcomes = self.committer.commit(&tasks);
            self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
            self.metrics.batch_size.observe(tasks.len() as f64);
            let _ = self.receipts.send(receipts.into_iter().zip(outcomes).collect());
            unfiled += tasks.len();
            if unfiled >= MOST_UNFILED {
                self.committer.filing.get_or_insert_with(Filing::new);
                unfiled = 0;
            }
            if load.is_busy_after(tasks.len()) {
                std::thread::sleep(GATHER.saturating_sub(began.elapsed()));
            }
        }
        self.committer.filing = Some(Filing::at_once());
        while self.committer.filing.is_some() {
            self.committer.commit(&[]);
        }
        // The connection closes before `closing` does, which is what the caller waits for.
        drop(self);
    }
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
