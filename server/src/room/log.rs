//! A round as it is stored: its deal, and a log of all that happened since.

use parlor_games::{Deal, Game, Options};
use parlor_protocol::{Action, Forfeit, Lapse, Object, Offered, Refused, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// `at` is the milliseconds of play since the deal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Move {
        seat: Seat,
        action: Action,
        at: u64,
        /// Why a bot made it in the player's place.
        #[serde(skip_serializing_if = "Option::is_none")]
        stand_in: Option<Lapse>,
    },
    Forfeit {
        seat: Seat,
        cause: Lapse,
        at: u64,
    },
    /// A program's move, for which it forfeits next.
    Refused(Box<Refused>),
    /// The seat's clock has run out.
    Timeout {
        seat: Seat,
        at: u64,
    },
    Resign {
        seat: Seat,
        at: u64,
    },
    Offer {
        seat: Seat,
        what: Offered,
    },
    Answer {
        seat: Seat,
        accept: bool,
        by_bot: bool,
        at: u64,
    },
    /// What work outside the engine has given, such as a script's lines and its next question.
    Work {
        result: Object,
        at: u64,
    },
    /// The round ends with no winner, as when a racer's time is up.
    Stop {
        at: u64,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Log {
    pub deal: Deal,
    /// A round of format 1 or 2 may lack them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    #[serde(default)]
    pub events: Vec<Event>,
}

/// A log as it is read. Formats 1 and 2 have the other three fields in the place of its events.
#[derive(Deserialize)]
pub struct StoredLog {
    #[serde(flatten)]
    pub log: Log,
    #[serde(default)]
    pub steps: Vec<OlderMove>,
    #[serde(default)]
    pub forfeits: Vec<Forfeit>,
    pub stopped: Option<u64>,
}

/// A move of formats 1 and 2, such as `[{"take":3},61840,"timeout"]`.
#[derive(Deserialize)]
pub struct OlderMove(Map<String, Value>, u64, #[serde(default)] pub Option<Lapse>);

impl OlderMove {
    /// It was made by the one seat that the game waits for.
    pub fn event(self, game: &Game) -> Option<Event> {
        let (name, value) = self.0.into_iter().next()?;
        let (seat, action) = (game.waiting_for().first()?, game.rules.older_move(&name, value)?);
        Some(Event::Move { seat, action, at: self.1, stand_in: self.2 })
    }
}
