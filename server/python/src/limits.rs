//! Measures the process's time and memory, and stops a script that has reached a limit.
//!
//! monty raises an error that no script can catch when `LIVE_MEMORY` is above its limit. So that is how every limit
//! stops it. An operation that never looks there, such as a huge multiplication, is ended by the watchdog.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use monty_types::{BASELINE_MEMORY, LIVE_MEMORY, ResourceLimits, ResourceTracker};
use parlor_catalogue::Language;
use parlor_games::script::output::Failure;
use parlor_games::script::view::Cause;

use crate::{Report, worker};

const TIME: Duration = Duration::from_secs(2);
const MEMORY: usize = 64 << 20;

/// How far beyond the limits the watchdog lets the interpreter go, which can name the line if it stops by itself.
const SPARE_TIME: Duration = Duration::from_millis(200);
const SPARE_MEMORY: usize = 32 << 20;
const WATCH_EVERY: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum Limit {
    Time,
    Memory,
    Text,
    Questions,
    Choices,
    Board,
}

impl Limit {
    pub fn failure(self) -> Failure {
        let language = state().language;
        self.failure_in(language)
    }

    fn failure_in(self, language: Language) -> Failure {
        let (cause, key, error) = match self {
            Self::Time => (Cause::Time, "time", "TimeoutError: more than 2 seconds without a question"),
            Self::Memory => (Cause::Memory, "memory", "MemoryError: more than 64 MiB"),
            Self::Text => (Cause::Output, "text", "OverflowError: more than 1 MiB of text"),
            Self::Questions => (Cause::Output, "questions", "OverflowError: more than 10,000 questions"),
            Self::Choices => (Cause::Output, "choices", "OverflowError: more than 500 choices"),
            Self::Board => (Cause::Output, "board", "OverflowError: the board is too large"),
        };
        let explanation = language.text(&format!("explain.limit.{key}"), &[]).unwrap_or_default();
        Failure { cause, line: None, traceback: error.into(), explanation }
    }
}

struct State {
    language: Language,
    is_running: bool,
    /// The processor time at the last question.
    since: Duration,
    reached: Option<Limit>,
}

static STATE: Mutex<State> = Mutex::new(State {
    language: Language::DEFAULT,
    is_running: false,
    since: Duration::ZERO,
    reached: None,
});
static STARTED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn processor_time() -> Duration {
    cpu_time::ProcessTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}

fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

pub fn tracker() -> ResourceTracker {
    ResourceTracker::new(ResourceLimits::default().max_memory(MEMORY))
}

/// What the process holds before it reads a program does not count.
pub fn begin(language: Language) {
    state().language = language;
    BASELINE_MEMORY.store(resident(), Relaxed);
    renew();
}

/// Gives the script its time anew.
pub fn renew() {
    let mut state = state();
    (state.since, state.reached) = (processor_time(), None);
    LIVE_MEMORY.store(0, Relaxed);
}

/// The next measurement stops the script, if an exception has not done so by then.
pub fn reach(limit: Limit) {
    state().reached.get_or_insert(limit);
}

pub fn reached() -> Option<Limit> {
    state().reached
}

/// For the interpreter's thread. Returns the time used since the last question.
pub fn measure() -> Duration {
    let used = processor_time().saturating_sub(state().since);
    if used > TIME {
        reach(Limit::Time);
    }
    LIVE_MEMORY.store(if reached().is_some() { usize::MAX } else { resident() }, Relaxed);
    used
}

/// Says whether an order is being carried out. Between orders the watchdog sleeps.
pub fn watch(is_running: bool) {
    state().is_running = is_running;
    if is_running {
        STARTED.notify_one();
    }
}

pub fn start_watchdog() -> std::io::Result<()> {
    let watch = || {
        loop {
            drop(STARTED.wait_while(state(), |state| !state.is_running));
            std::thread::sleep(WATCH_EVERY);
            // The lock is held to the end, so that the interpreter cannot report as well.
            let state = state();
            let limit = if resident().saturating_sub(BASELINE_MEMORY.load(Relaxed)) > MEMORY + SPARE_MEMORY {
                Limit::Memory
            } else if processor_time().saturating_sub(state.since) > TIME + SPARE_TIME {
                Limit::Time
            } else {
                continue;
            };
            if state.is_running {
                worker::send(&Report::Stopped(limit.failure_in(state.language)));
                std::process::exit(0);
            }
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
