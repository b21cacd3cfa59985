//! A server on port 0, and a client that speaks literal JSON to it, so that a test reads like a game.

mod client;
mod server;

pub use client::{Client, PATIENCE, play, rematch, table};
pub use server::{TestServer, get, wait_for_page};

use serde_json::{Value, json};

/// A `create` for coins with a pile of exactly this size.
pub fn coins(pile: u8) -> Value {
    json!({"type": "create", "game": {"kind": "coins", "min_pile": pile, "max_pile": pile}})
}

pub fn take(count: i64) -> Value {
    json!({"kind": "take", "count": count})
}

/// Plays a fresh pile of ten to its end: the opener takes 3, 3 and the other player 3, 1, and wins.
pub async fn finish_ten_coins(viewers: &mut [Client]) {
    for count in [3, 3, 3, 1] {
        play(viewers, take(count)).await;
    }
}
