//! What the server and a worker say to each other: one line of JSON for an order, and one for its report.

use parlor_games::script::output::{Failure, Output, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A worker's first order is `Check`, `Play` or `Bot`, and it serves that one program for as long as it lives.
///
/// The same orders always give the same reports, unless a limit on time or memory is reached. So a new worker is
/// brought to where an old one was by giving it the old one's orders.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Runs nothing. The report is `Sound` or `Refused`.
    Check { source: String, language: String, is_bot: bool },
    /// The report is `Played`, and has a failure if `Check` would have refused the source.
    Play { program: Program, players: u8 },
    /// After `Next::Ask` with an answer for each who was asked, and after `Next::Pause` with none. `at` is the
    /// milliseconds since the round began.
    GoOn { answers: Vec<(Player, Answer)>, at: u64 },
    /// Runs the top of a bot's file. The report is `Chosen`, without an action.
    Bot { program: Program },
    /// Calls the bot's `choose` for this snapshot of its room. The report is `Chosen`.
    Choose { room: Value },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub source: String,
    /// A tag such as `de`: the script's `language`, and that of explanations.
    pub language: String,
    pub seed: u64,
    /// What `time.time()` gives at the start, in seconds since 1970.
    pub began: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Chosen(usize),
    Typed(String),
    /// The question's default, or an empty text if it has none.
    Default,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Sound,
    Refused(Failure),
    Played(Output),
    Chosen(Choice),
    /// A limit was reached where the script could not be stopped, and the worker ends. It may answer any order.
    Stopped(Failure),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Choice {
    pub printed: String,
    /// What `choose` has returned, as Python shows it.
    pub returned: String,
    /// What that stands for, whether it is legal or not.
    pub action: Option<Value>,
    /// Also if `choose` has returned nothing that could be an action.
    pub failure: Option<Failure>,
}
