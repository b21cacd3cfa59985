//! Reads the server's and this tool's CPU time and memory from `/proc`.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::report;

/// Linux gives CPU time to programs in hundredths of a second, whatever its own clock does.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Clone, Copy)]
struct Usage {
    at: Instant,
    cpu_seconds: f64,
    rss_kib: u64,
}

impl Usage {
    fn of(pid: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        // The program's name, in brackets, may have spaces. User and system time come 12th and 13th after it.
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks: f64 = times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<_>>()?;
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let rss_kib = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(Self { at: Instant::now(), cpu_seconds: ticks / TICKS_PER_SECOND, rss_kib })
    }
}

/// The CPU seconds from the first sample to the last, and their share of one core.
fn cpu(samples: &[Usage]) -> Option<(f64, f64)> {
    let [first, .., last] = samples else { return None };
    let seconds = last.cpu_seconds - first.cpu_seconds;
    Some((seconds, 100.0 * seconds / (last.at - first.at).as_secs_f64()))
}

#[derive(Default)]
pub struct Meter {
    /// The server's process, and its memory before the first connection.
    server: Option<(u32, u64)>,
    server_samples: Vec<Usage>,
    own_samples: Vec<Usage>,
}

impl Meter {
    pub fn new(server_pid: Option<u32>) -> Result<Self> {
        let idle = |pid| Usage::of(pid).map(|usage| (pid, usage.rss_kib));
        let server =
            server_pid.map(|pid| idle(pid).context(format!("--server-pid: there is no /proc/{pid}")));
        Ok(Self { server: server.transpose()?, ..Self::default() })
    }

    pub fn sample(&mut self) {
        self.server_samples.extend(self.server.and_then(|(pid, _)| Usage::of(pid)));
        self.own_samples.extend(Usage::of(std::process::id()));
    }

    pub fn report(&self, moves: u64, connections: usize) {
        if let Some((_, percent)) = cpu(&self.own_samples) {
            report::set_rounded("own_cpu_percent", percent);
        }
        if let Some((seconds, percent)) = cpu(&self.server_samples) {
            report::set_rounded("server_cpu_percent", percent);
            report::set_rounded("server_cpu_us_per_move", 1e6 * seconds / moves as f64);
        }
        let rss: Vec<u64> = self.server_samples.iter().map(|usage| usage.rss_kib).collect();
        if let (Some((_, idle)), Some(&last)) = (self.server, rss.last()) {
            report::set("server_rss_idle_kib", idle);
            report::set("server_rss_end_kib", last);
            report::set("server_rss_max_kib", rss.iter().max().copied());
            report::set_rounded(
                "server_rss_kib_per_player",
                (last as f64 - idle as f64) / connections as f64,
            );
            report::set("server_rss_kib_each_second", rss);
        }
    }
}
