//! The figures of a run, as lines of text or as JSON with the same names.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::socket::Failure;

/// Durations in microseconds.
#[derive(Default)]
pub struct Times(Vec<u32>);

impl Times {
    pub fn add(&mut self, time: Duration) {
        self.0.push(u32::try_from(time.as_micros()).unwrap_or(u32::MAX));
    }
}

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(durations: I) -> Self {
        let mut times = Self::default();
        durations.into_iter().for_each(|time| times.add(time));
        times
    }
}

/// How often each thing went wrong.
#[derive(Default)]
pub struct Errors(BTreeMap<String, u64>);

impl Errors {
    /// Counts a failure, and hands on a success.
    pub fn note<T>(&mut self, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| *self.0.entry(failure.to_string()).or_default() += 1).ok()
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }
}

#[derive(Default)]
pub struct Report {
    figures: Vec<(String, Value)>,
    has_errors: bool,
}

impl Report {
    pub fn add(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.figures.push((name.into(), value.into()));
    }

    pub fn add_rounded(&mut self, name: impl Into<String>, value: f64) {
        self.add(name, (value * 1000.0).round() / 1000.0);
    }

    /// Adds nothing if nothing was timed.
    pub fn add_times(&mut self, name: &str, Times(mut times): Times) {
        times.sort_unstable();
        for (label, percent) in [("p50", 50), ("p99", 99), ("max", 100)] {
            if let Some(&micros) = times.get((times.len() * percent).div_ceil(100).saturating_sub(1)) {
                self.add(format!("{name}_{label}_ms"), f64::from(micros) / 1000.0);
            }
        }
    }

    pub fn add_errors(&mut self, errors: Errors) {
        self.add("errors", errors.count());
        self.has_errors = errors.count() > 0;
        if self.has_errors {
            self.add("error_causes", json!(errors.0));
        }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    pub fn json(&self) -> String {
        Value::Object(self.figures.iter().cloned().collect()).to_string()
    }

    pub fn text(&self) -> String {
        self.figures.iter().map(|(name, value)| format!("{name:<32}{value}")).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_time_that_so_many_stayed_within() {
        let mut report = Report::default();
        report.add_times("a", Times((1..=200).rev().map(|millis| millis * 1000).collect()));
        report.add_times("b", Times::default());
        assert_eq!(report.json(), r#"{"a_max_ms":200.0,"a_p50_ms":100.0,"a_p99_ms":198.0}"#);
    }
}
