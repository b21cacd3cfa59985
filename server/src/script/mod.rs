//! Python scripts: their stored versions, the worker processes that run them, and what a room asks of those.

mod offered;
mod turns;
mod version;
mod workers;

pub use offered::{Offered, read_file};
pub use turns::{bot_start, choose_order, move_of, next_order, output_of, script_history, worker_failure};
pub use version::{Author, LEADER, Version, check_length, refusal, traceback};
pub use workers::{Worker, Workers};
