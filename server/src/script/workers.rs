//! Worker processes: one for each program that runs, so that a fault in it costs no other round.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_games::script::output::Next;
use parlor_python::{Order, Report, WORKER_FLAG};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::Semaphore;

/// So many may be at work at once, and as many again may wait for their next order.
const MOST_PROCESSES: usize = 40;
/// A worker keeps to its processor time by itself. This is for one that hangs, and allows for all being busy.
const PATIENCE: Duration = Duration::from_secs(180);
const LONGEST_REPORT: u64 = 16 << 20;

/// Orders that have been carried out, each with where it left the script, if that must be so again.
pub type History = Vec<(Order, Option<Next>)>;

pub struct Workers {
    program: PathBuf,
    busy: Semaphore,
    /// The one that has waited longest comes first, and gives way.
    idle: Mutex<VecDeque<(u64, Process)>>,
    count: AtomicU64,
}

/// One program's run. Its process may be ended between two orders, and is then brought back by its history.
pub struct Worker {
    id: u64,
    workers: Weak<Workers>,
    pub history: History,
}

struct Process {
    /// Dropping it ends the process.
    _child: Child,
    orders: ChildStdin,
    reports: BufReader<ChildStdout>,
}

impl Workers {
    pub fn new(program: PathBuf) -> Arc<Self> {
        let (idle, count) = Default::default();
        Arc::new(Self { program, busy: Semaphore::new(MOST_PROCESSES), idle, count })
    }

    /// No process starts until it is given an order.
    pub fn worker(self: &Arc<Self>, history: History) -> Worker {
        Worker { id: self.count.fetch_add(1, Ordering::Relaxed), workers: Arc::downgrade(self), history }
    }

    fn take_idle(&self, id: u64) -> Option<Process> {
        let mut idle = self.idle.lock();
        let index = idle.iter().position(|(other, _)| *other == id)?;
        idle.remove(index).map(|(_, process)| process)
    }

    /// `None` also if the script goes another way than before, as it might under another release.
    async fn start(&self, history: &History) -> Option<Process> {
        let mut command = Command::new(&self.program);
        command.arg(WORKER_FLAG).env_clear().kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a group of its own, Ctrl-C does not end it before the server has stopped.
        #[cfg(unix)]
        command.process_group(0).arg0("parlor-server");
        #[cfg(windows)]
        command.creation_flags(0x0000_0200);
        let started = tokio::task::spawn_blocking(move || command.spawn()).await.ok()?;
        let mut child =
            started.inspect_err(|error| crate::notice::rarely!("a worker cannot start: {error}")).ok()?;
        let (orders, reports) = (child.stdin.take()?, BufReader::new(child.stdout.take()?));
        let mut process = Process { _child: child, orders, reports };
        for (order, expected) in history {
            let report = process.order(order).await?;
            if expected.is_some() && expected.as_ref() != next(&report) {
                return None;
            }
        }
        Some(process)
    }
}

impl Worker {
    /// `None` if its process has died, and so has a second one.
    pub async fn order(&mut self, order: Order) -> Option<Report> {
        let workers = self.workers.upgrade()?;
        let _busy = workers.busy.acquire().await.ok()?;
        for _ in 0..2 {
            let process = match workers.take_idle(self.id) {
                None => workers.start(&self.history).await,
                waiting => waiting,
            };
            if let Some(mut process) = process
                && let Some(report) = process.order(&order).await
            {
                self.history.push((order, next(&report).cloned()));
                let mut idle = workers.idle.lock();
                if idle.len() == MOST_PROCESSES {
                    idle.pop_front();
                }
                idle.push_back((self.id, process));
                return Some(report);
            }
        }
        None
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.workers.upgrade().and_then(|workers| workers.take_idle(self.id));
    }
}

impl Process {
    async fn order(&mut self, order: &Order) -> Option<Report> {
        let mut line = serde_json::to_vec(order).ok()?;
        line.push(b'\n');
        let exchange = async {
            self.orders.write_all(&line).await.ok()?;
            self.orders.flush().await.ok()?;
            line.clear();
            (&mut self.reports).take(LONGEST_REPORT).read_until(b'\n', &mut line).await.ok()?;
            serde_json::from_slice(&line).ok()
        };
        tokio::time::timeout(PATIENCE, exchange).await.ok()?
    }
}

fn next(report: &Report) -> Option<&Next> {
    if let Report::Played(output) = report { Some(&output.next) } else { None }
}
