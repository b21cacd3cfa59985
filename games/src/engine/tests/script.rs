//! Lets a test play a round in the JSON that is stored and sent.

use std::any::Any;
use std::time::Duration;

use parlor_protocol::{Action, Level, Seat, Setup};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::{Context, Deal, Dealer, Game, Material, Options, Rules, TurnOrder, Viewer};

pub fn seeded(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// The options, or the refusal as it is sent.
pub fn options(setup: Value) -> Result<Options, Value> {
    Options::check(&Setup::of(&setup), Context::default()).map_err(|refusal| json!(refusal))
}

/// A room's first deal, with no material.
pub fn deal(options: &Options, seats: u8, opener: u8, rng: &mut StdRng) -> Deal {
    let dealer = &mut Dealer { material: &Material::default(), memory: &mut Value::Null, rng };
    options.deal(TurnOrder::new(seats, Seat(opener)), dealer).unwrap()
}

/// `None` if the stored deal is damaged.
pub fn begin(deal: Value) -> Option<Game> {
    Game::begin(&serde_json::from_value(deal).ok()?)
}

impl Game {
    pub(crate) fn to_move(&self) -> Option<Seat> {
        self.waiting_for().first()
    }

    pub(crate) fn rules_mut<G: Rules>(&mut self) -> &mut G {
        (&mut *self.state as &mut dyn Any).downcast_mut().unwrap()
    }

    /// Makes a move, and returns it as it is stored.
    #[track_caller]
    pub(crate) fn play_at(&mut self, action: Value, at: Duration) -> Value {
        let made;
        (*self, made) = self.after(self.to_move().unwrap(), &Action::of(&action), at).unwrap();
        json!(made)
    }

    #[track_caller]
    pub(crate) fn play(&mut self, action: Value) -> Value {
        self.play_at(action, Duration::ZERO)
    }

    /// The refusal as it is sent.
    #[track_caller]
    pub(crate) fn refuses(&self, action: Value) -> Value {
        json!(
            self.after(self.to_move().unwrap_or_default(), &Action::of(&action), Duration::ZERO).unwrap_err()
        )
    }

    /// The action of a move that format 1 or 2 has stored.
    pub(crate) fn older(&self, stored: &Value) -> Option<Action> {
        stored.as_object()?.iter().next().and_then(|(name, value)| self.rules.older_move(name, value.clone()))
    }

    /// Whether such a move is unreadable or illegal.
    pub(crate) fn rejects_stored(&self, stored: Value) -> bool {
        self.older(&stored)
            .is_none_or(|action| self.after(self.to_move().unwrap(), &action, Duration::ZERO).is_err())
    }

    /// What a bot without material would send.
    pub(crate) fn bot_plays(&self, level: Level, rng: &mut StdRng) -> Value {
        json!(self.bot(self.to_move().unwrap(), level, &Material::default()).action(rng).unwrap())
    }

    pub(crate) fn seen_by(&self, seat: u8) -> Value {
        json!(self.view(Viewer::at(Seat(seat))))
    }

    pub(crate) fn winners(&self) -> Vec<u8> {
        self.outcome().unwrap().winners.iter().map(|seat| seat.0).collect()
    }
}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        json!(self).fmt(f)
    }
}
