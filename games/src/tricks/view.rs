//! What is sent in the trick game.

use parlor_protocol::Seat;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Suit {
    Clubs,
    Hearts,
    Diamonds,
}

/// The deck has the ranks 1 to `ranks`; a request may name any other, and is told that it is not held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    pub suit: Suit,
    pub rank: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Play {
        #[serde(deserialize_with = "only_an_object")]
        card: Card,
    },
}

/// Left to itself, serde also takes an array for a card.
fn only_an_object<'de, D: Deserializer<'de>>(from: D) -> Result<Card, D::Error> {
    Card::deserialize(Value::Object(Map::deserialize(from)?)).map_err(D::Error::custom)
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The viewer's own cards, sorted; empty for a spectator.
    pub hand: Vec<Card>,
    /// Empty unless it is the viewer's move.
    pub playable: Vec<Card>,
    pub hand_sizes: Vec<u8>,
    pub penalties: Vec<u8>,
    /// The trick under way.
    pub trick: Vec<Play>,
    /// The finished tricks, in order.
    pub tricks: Vec<Trick>,
}

/// A card on the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Play {
    pub seat: Seat,
    pub card: Card,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Trick {
    pub cards: Vec<Play>,
    pub taker: Seat,
    pub penalty: u8,
}
