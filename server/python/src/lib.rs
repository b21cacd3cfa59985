//! Runs one Python program in a worker process: a script that is a game, or a pupil's bot.
//!
//! The interpreter is monty, which knows only a part of Python. So a source is parsed (`syntax`), rewritten into that
//! part (`rewrite`), and given the functions that it then needs (`prelude`). Those reach the worker through `host`.

mod explain;
mod host;
mod limits;
mod order;
mod prelude;
mod priority;
mod rewrite;
mod round;
mod source;
mod survey;
mod syntax;
mod worker;

pub use order::{Answer, Choice, Order, Program, Report};

/// The one argument with which a program is started as a worker.
pub const WORKER_FLAG: &str = "--script-worker";

/// Takes orders from standard input until that closes.
pub fn work() -> std::process::ExitCode {
    worker::work()
}
