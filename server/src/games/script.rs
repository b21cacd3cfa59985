//! Lets a test play a round in the JSON that is stored and sent.

use std::time::Duration;

use parlor_protocol::Seat;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{Game, Options};

pub fn seeded(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// The options, or the refusal as it is sent.
pub fn options(setup: Value) -> Result<Options, Value> {
    Options::check(&serde_json::from_value(setup).unwrap()).map_err(|refusal| json!(refusal))
}

/// `None` if the stored deal is damaged.
pub fn begin(deal: Value) -> Option<Game> {
    Game::begin(&serde_json::from_value(deal).ok()?)
}

impl Game {
    /// Makes a move, and returns it as it is stored.
    #[track_caller]
    pub(super) fn play_at(&mut self, action: Value, at: Duration) -> Value {
        let stored = json!(self.check(&serde_json::from_value(action).unwrap()).unwrap());
        self.apply(&serde_json::from_value(stored.clone()).unwrap(), at).unwrap();
        stored
    }

    #[track_caller]
    pub(super) fn play(&mut self, action: Value) -> Value {
        self.play_at(action, Duration::ZERO)
    }

    /// The refusal as it is sent.
    #[track_caller]
    pub(super) fn refuses(&self, action: Value) -> Value {
        json!(self.check(&serde_json::from_value(action).unwrap()).unwrap_err())
    }

    /// Whether a stored move is unreadable or illegal, and changes nothing.
    pub(super) fn rejects_stored(&self, stored: Value) -> bool {
        let mut copy = self.clone();
        let made = serde_json::from_value(stored);
        !made.is_ok_and(|made| copy.apply(&made, Duration::ZERO).is_ok()) && copy == *self
    }

    pub(super) fn seen_by(&self, seat: u8) -> Value {
        json!(self.view(Some(Seat(seat))))
    }

    pub(super) fn winners(&self) -> Vec<u8> {
        self.outcome().unwrap().winners.iter().map(|seat| seat.0).collect()
    }
}
