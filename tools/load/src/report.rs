//! The figures of the run, to which every thread adds. They are printed as lines or as JSON, under the same names.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

#[derive(Default)]
struct Report {
    figures: BTreeMap<String, Value>,
    counts: BTreeMap<&'static str, u64>,
    times: BTreeMap<&'static str, Vec<Duration>>,
    /// How often each thing went wrong.
    errors: BTreeMap<String, u64>,
}

static REPORT: LazyLock<Mutex<Report>> = LazyLock::new(Mutex::default);

pub fn set(name: impl Into<String>, value: impl Into<Value>) {
    REPORT.lock().figures.insert(name.into(), value.into());
}

pub fn set_rounded(name: impl Into<String>, value: f64) {
    set(name, (value * 1000.0).round() / 1000.0);
}

pub fn add(name: &'static str, more: u64) {
    *REPORT.lock().counts.entry(name).or_default() += more;
}

/// The sum of what has been added.
pub fn count(name: &'static str) -> u64 {
    *REPORT.lock().counts.entry(name).or_default()
}

/// The times under one name become its percentiles.
pub fn time(name: &'static str, time: Duration) {
    REPORT.lock().times.entry(name).or_default().push(time);
}

/// Counts a failure, and hands on a success.
pub fn note<T>(result: anyhow::Result<T>) -> Option<T> {
    result.map_err(|failure| *REPORT.lock().errors.entry(format!("{failure:#}")).or_default() += 1).ok()
}

pub fn errors() -> u64 {
    REPORT.lock().errors.values().sum()
}

/// In milliseconds, of times that are sorted and not empty.
fn percentile(times: &[Duration], percent: usize) -> f64 {
    times[(times.len() * percent).div_ceil(100) - 1].as_micros() as f64 / 1000.0
}

pub fn print(as_json: bool) -> io::Result<()> {
    set("errors", errors());
    let Report { figures, counts, times, errors } = &mut *REPORT.lock();
    figures.extend(counts.iter().map(|(name, count)| (name.to_string(), json!(count))));
    for (name, times) in times {
        times.sort_unstable();
        for (label, percent) in [("p50", 50), ("p99", 99), ("max", 100)] {
            figures.insert(format!("{name}_{label}_ms"), percentile(times, percent).into());
        }
    }
    if !errors.is_empty() {
        figures.insert("error_causes".into(), json!(errors));
    }
    if as_json {
        return writeln!(io::stdout(), "{}", json!(figures));
    }
    figures.iter().try_for_each(|(name, value)| writeln!(io::stdout(), "{name:<32}{value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_time_that_so_many_stayed_within() {
        let times: Vec<_> = (1..=200).map(Duration::from_millis).collect();
        assert_eq!([50, 99, 100].map(|percent| percentile(&times, percent)), [100.0, 198.0, 200.0]);
    }
}
