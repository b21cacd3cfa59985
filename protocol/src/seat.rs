//! Places at a table, and the bots that can fill them.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place at the table. Seats count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat that entry `index` of a by-seat list belongs to.
    pub fn at(index: usize) -> Self {
        Self(u8::try_from(index.saturating_add(1)).unwrap_or(u8::MAX))
    }

    /// This seat's position in a by-seat list. Seat 0, which does not exist, lies past every list's end.
    pub fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }
}

impl Default for Seat {
    fn default() -> Self {
        Self(1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How well a bot plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Hard,
    Medium,
    /// A value of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
