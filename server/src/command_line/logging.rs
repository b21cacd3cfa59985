//! Sends the log to standard error. A terminal can stop taking lines for any time, after Ctrl-S or while text is
//! selected in it. The games must not wait for that, so a thread of its own writes them.

use std::io::Write;

use tracing::Level;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// How many lines may wait. Further ones are dropped.
const BACKLOG: usize = 2048;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub struct Log {
    format: LogFormat,
    writer: NonBlocking,
    /// Dropping it waits up to a second for the last lines.
    _thread: WorkerGuard,
}

impl Log {
    /// With the sentence that says why the program failed, if it did.
    pub fn finish(mut self, failure: Option<&String>) {
        if let lines @ 1.. = self.writer.error_counter().dropped_lines() {
            tracing::warn!(lines, "part of the log was dropped, because nothing was reading it");
        }
        match (failure, self.format) {
            (None, _) => {}
            (Some(sentence), LogFormat::Json) => tracing::error!("{sentence}"),
            (Some(sentence), LogFormat::Text) => drop(self.writer.write(format!("{sentence}\n").as_bytes())),
        }
    }
}

/// Records of the `log` crate are left unbridged on purpose: tungstenite prints whole frames through it.
pub fn start(format: LogFormat) -> Log {
    let (writer, _thread) =
        NonBlockingBuilder::default().buffered_lines_limit(BACKLOG).finish(std::io::stderr());
    let wanted =
        std::env::var("RUST_LOG").ok().filter(|text| !text.trim().is_empty()).map(|text| text.parse());
    let is_malformed = matches!(wanted, Some(Err(_)));
    let filter = wanted.and_then(Result::ok).unwrap_or_else(|| Targets::new().with_default(Level::INFO));
    let lines = tracing_subscriber::fmt::layer().with_writer(writer.clone()).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.with_target(false).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(filter).with(lines));
    if is_malformed {
        tracing::warn!("RUST_LOG is ignored; it takes a level such as debug, or parlor_server=debug");
    }
    Log { format, writer, _thread }
}
