//! Notices when the server has no time to spare, so that running games stay quick and new ones wait.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parlor_protocol::{ErrorCode, Refusal};
use prometheus::IntGauge;

const WINDOW: Duration = Duration::from_millis(500);
/// Of a window, on the one thread that serves every socket. Beyond this, moves begin to queue.
const MOST_BUSY: f64 = 0.8;
/// Otherwise each quiet moment would let more games in, until there were no quiet moments.
const WINDOWS_TO_RECOVER: u32 = 6;
/// Any machine carries so many. If it is busy with fewer, a few fast programs are using time that others can have.
const ALWAYS_CARRIED: i64 = 200;

#[derive(Default)]
pub struct Capacity {
    is_used_up: AtomicBool,
}

impl Capacity {
    /// Never ends.
    pub async fn watch(&self, rounds_in_play: &IntGauge) {
        let runtime = tokio::runtime::Handle::current().metrics();
        let mut windows_left = 0_u32;
        loop {
            let (began, before) = (Instant::now(), runtime.worker_total_busy_duration(0));
            tokio::time::sleep(WINDOW).await;
            let busy = runtime.worker_total_busy_duration(0).saturating_sub(before);
            let is_full = busy > began.elapsed().mul_f64(MOST_BUSY) && rounds_in_play.get() > ALWAYS_CARRIED;
            windows_left = if is_full { WINDOWS_TO_RECOVER } else { windows_left.saturating_sub(1) };
            self.is_used_up.store(windows_left > 0, Ordering::Relaxed);
        }
    }

    pub fn require_some(&self) -> Result<(), Refusal> {
        if self.is_used_up.load(Ordering::Relaxed) {
            let message = "The server is too busy for another game. Try again in a moment.";
            return Err(Refusal::new(ErrorCode::ServerFull, message).cause("busy"));
        }
        Ok(())
    }
}
