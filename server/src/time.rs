//! Time as rooms and groups are given it: as numbers, so that their logic reads no clock.

use std::time::{Duration, SystemTime};

use jiff::Timestamp;

/// A reading of the server's clocks.
#[derive(Debug, Clone, Copy, Default)]
pub struct Now {
    /// Since the server started. It never jumps, and stands still while the server is asleep or frozen.
    pub steady: Duration,
    /// Since 1970; for what must mean the same after a restart.
    pub wall: Duration,
    /// The wall time just after it last jumped ahead.
    pub jumped_to: Duration,
}

/// The waits that a server's flags set.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub grace: Duration,
    pub idle: Duration,
    pub bot_delay: Duration,
}

impl Timing {
    /// How long a room lasts with no human online.
    pub fn idle_time(&self, begun: bool) -> Duration {
        if begun { self.idle } else { self.idle / 10 }
    }
}

/// Counts steady time while it runs.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stopwatch {
    counted: Duration,
    running_since: Option<Duration>,
}

impl Stopwatch {
    pub fn read(&self, now: Now) -> Duration {
        self.counted + self.running_since.map_or(Duration::ZERO, |since| now.steady.saturating_sub(since))
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn set_running(&mut self, running: bool, now: Now) {
        if running != self.is_running() {
            *self = Self { counted: self.read(now), running_since: running.then_some(now.steady) };
        }
    }
}

/// The time since 1970.
pub fn wall_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// A wall time, to the second. It is shown in RFC 3339, UTC.
pub fn timestamp(wall: Duration) -> Timestamp {
    Timestamp::from_second(wall.as_secs().cast_signed()).unwrap_or_default()
}

/// When the round with this result ended, since 1970.
pub fn time_of(result: uuid::Uuid) -> Option<Duration> {
    result.get_timestamp().map(|time| time.to_unix()).map(|(seconds, nanos)| Duration::new(seconds, nanos))
}

pub fn whole_millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
