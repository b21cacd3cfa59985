//! Runs one Python program in a worker process: a script that is a game, or a pupil's bot.

mod order;

pub use order::{Answer, Choice, Order, Program, Report};

/// The one argument with which a program is started as a worker.
pub const WORKER_FLAG: &str = "--script-worker";

/// Takes orders from standard input until that closes.
pub fn work() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
