//! The wire types of the coin game.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The pile is drawn from `min_pile..=max_pile`. A snapshot has both filled in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(rename = "CoinsSetup"))]
pub struct Setup {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_pile: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_pile: Option<i32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(rename = "CoinsView"))]
pub struct View {
    pub pile: u8,
    /// The most that the next move may take.
    pub max_take: u8,
    pub last: Option<Take>,
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Take {
    pub seat: Seat,
    pub count: u8,
}
