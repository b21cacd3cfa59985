//! How a round ended.

use parlor_protocol::{Seat, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::TurnOrder;

/// All lists but `winners` are by seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// Ascending, and empty after a draw.
    pub winners: Vec<Seat>,
    /// 1 is best. Equals share a place, and the places that they would have taken stay empty: 1, 1, 3.
    pub places: Vec<u8>,
    /// What each seat adds to its points on the leaderboard.
    pub points: Vec<u32>,
    /// What the game itself counts, if anything, such as penalties.
    pub figures: Option<Vec<u32>>,
    /// Whether the game itself has failed, so that the round scores nothing for anyone.
    pub is_void: bool,
    /// For a race's report, if there is more to say than whether the round was won.
    pub attempt: Option<Attempt>,
}

/// How a racer did with one item. This is a stored format.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The item's fields, which would give the round away.
    pub entry: Map<String, Value>,
    pub solved: bool,
    /// Of a game that marks answers. They are kept for the term.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    #[serde(flatten)]
    pub figures: Map<String, Value>,
}

impl Outcome {
    /// It is a draw if nobody has `won`.
    pub fn won_by(order: TurnOrder, won: impl Fn(Seat) -> bool) -> Self {
        let winners = order.all().filter(|&seat| won(seat)).collect();
        Self { winners, ..Self::won_by_lowest(order, |seat| u32::from(!won(seat))) }
    }

    pub fn won_by_lowest(order: TurnOrder, score: impl Fn(Seat) -> u32) -> Self {
        let place = |seat| 1 + order.all().map(|other| u8::from(score(other) < score(seat))).sum::<u8>();
        Self {
            winners: order.all().filter(|&seat| place(seat) == 1).collect(),
            places: order.all().map(place).collect(),
            points: vec![0; order.seats().into()],
            figures: None,
            is_void: false,
            attempt: None,
        }
    }

    /// Nobody wins a round that was stopped, whoever was ahead.
    pub(crate) fn stopped(self, order: TurnOrder) -> Self {
        Self { figures: self.figures, attempt: self.attempt, ..Self::won_by(order, |_| false) }
    }
}
