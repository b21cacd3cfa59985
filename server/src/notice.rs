//! Warnings that load or an attack could otherwise repeat thousands of times a second.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

const QUIET: Duration = Duration::from_secs(60);

pub fn is_due(last: &Mutex<Option<Instant>>) -> bool {
    let mut last = last.lock();
    let due = last.is_none_or(|last| last.elapsed() >= QUIET);
    if due {
        *last = Some(Instant::now());
    }
    due
}

/// `tracing::warn!`, at most once a minute for each place that it stands in.
macro_rules! rarely {
    ($($warning:tt)*) => {{
        static LAST: parking_lot::Mutex<Option<std::time::Instant>> = parking_lot::Mutex::new(None);
        if $crate::notice::is_due(&LAST) {
            tracing::warn!($($warning)*);
        }
    }};
}

pub(crate) use rarely;
