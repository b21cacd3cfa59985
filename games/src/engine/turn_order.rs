//! Who plays a round, and in which order.

use std::ops::RangeInclusive;

use parlor_protocol::Seat;
use serde::{Deserialize, Serialize};

/// How many play a round, and who opens it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnOrder {
    seats: u8,
    opener: u8,
}

impl TurnOrder {
    pub fn new(seats: u8, opener: Seat) -> Self {
        Self { seats, opener: opener.0 }
    }

    pub fn seats(self) -> u8 {
        self.seats
    }

    pub fn opener(self) -> Seat {
        Seat(self.opener)
    }

    pub fn after(self, seat: Seat) -> Seat {
        if seat.0 < self.seats { Seat(seat.0 + 1) } else { Seat(1) }
    }

    /// From seat 1 up.
    pub fn all(self) -> impl Iterator<Item = Seat> + Clone {
        (1..=self.seats).map(Seat)
    }

    pub(crate) fn suits(self, seats: RangeInclusive<u8>) -> bool {
        seats.contains(&self.seats) && (1..=self.seats).contains(&self.opener)
    }
}
