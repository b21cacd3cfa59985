//! A set of seats.

use parlor_protocol::Seat;

/// It holds the seats 1 to 15, and gives them in ascending order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seats(u16);

impl Seats {
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & bit(seat) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn set(&mut self, seat: Seat, is_in: bool) {
        self.0 = if is_in { self.0 | bit(seat) } else { self.0 & !bit(seat) };
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (1..16 - self.0.leading_zeros() as u8).map(Seat).filter(move |&seat| self.contains(seat))
    }

    pub fn first(self) -> Option<Seat> {
        self.iter().next()
    }
}

fn bit(seat: Seat) -> u16 {
    1_u16.checked_shl(seat.0.into()).unwrap_or(0) & !1
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }
}

impl From<Option<Seat>> for Seats {
    fn from(seat: Option<Seat>) -> Self {
        seat.into_iter().collect()
    }
}
