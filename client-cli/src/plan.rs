//! A game that a player wants to open, and the ways into a room.

use std::ops::RangeInclusive;

use parlor_protocol::request::{AddBot, Create, Join, Quick, Resume, Watch};
use parlor_protocol::{Kind, Level, Request, Setup};

use crate::failure::Failure;
use crate::net::SavedSeat;
use crate::text::Language;

/// In characters. The server checks it too; knowing it saves typing a name twice.
pub const LONGEST_NAME: usize = 24;

/// What is left out is the server's default. The server checks every range.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub kind: Kind,
    pub seats: Option<i32>,
    pub bots: u8,
    pub level: Level,
    pub private: bool,
    pub turn_seconds: Option<i32>,
    pub min_pile: Option<i32>,
    pub max_pile: Option<i32>,
    pub max_misses: Option<i32>,
    pub language: Option<Language>,
}

/// The numbers of players to offer for a game, and the usual one.
pub fn seat_choices(kind: Kind) -> (RangeInclusive<i32>, i32) {
    match kind {
        Kind::Hangman => (1..=4, 2),
        Kind::Tricks => (3..=4, 3),
        _ => (2..=2, 2),
    }
}

impl Plan {
    /// The seats asked for, or else enough for the player and the bots.
    pub fn seat_count(&self) -> i32 {
        let (range, usual) = seat_choices(self.kind);
        self.seats.unwrap_or(usual.max(i32::from(self.bots) + 1).min(*range.end()))
    }

    /// Refuses what the server would not see, or would see only after opening the room.
    pub fn check(&self) -> Result<(), Failure> {
        let seats = self.seat_count();
        if seats > 0 && i32::from(self.bots) >= seats {
            return Err(Failure::TooManyBots { max: seats - 1 });
        }
        match (self.min_pile, self.max_pile) {
            (Some(min), Some(max)) if min > max => Err(Failure::PilesCrossed),
            _ => Ok(()),
        }
    }

    pub fn create(&self, name: Option<String>) -> Request {
        let mut setup = Setup::of(self.kind);
        match &mut setup {
            Setup::Coins(coins) => (coins.min_pile, coins.max_pile) = (self.min_pile, self.max_pile),
            Setup::Hangman(hangman) => {
                hangman.max_misses = self.max_misses;
                hangman.language = self.language.map(Language::on_the_wire);
            }
            _ => {}
        }
        let mut create = Create::new(setup);
        create.seats = Some(self.seat_count());
        create.name = name;
        create.private = Some(self.private);
        create.turn_seconds = self.turn_seconds;
        Request::Create(create)
    }

    pub fn bot_requests(&self) -> Vec<Request> {
        vec![add_bot(self.level); usize::from(self.bots)]
    }
}

pub fn add_bot(level: Level) -> Request {
    let mut bot = AddBot::default();
    bot.level = Some(level);
    Request::AddBot(bot)
}

/// A way into a room.
#[derive(Debug, Clone, PartialEq)]
pub enum Entry {
    Create(Plan),
    Join(String),
    Quick(Kind),
    Watch(String),
    Resume(SavedSeat),
}

impl Entry {
    pub fn request(&self, name: Option<String>) -> Request {
        match self {
            Self::Create(plan) => plan.create(name),
            Self::Join(code) => {
                let mut join = Join::new(code);
                join.name = name;
                Request::Join(join)
            }
            Self::Quick(kind) => {
                let mut quick = Quick::new(*kind);
                quick.name = name;
                Request::Quick(quick)
            }
            Self::Watch(code) => Request::Watch(Watch::new(code)),
            Self::Resume(seat) => Request::Resume(Resume::new(&seat.room, seat.token.clone())),
        }
    }

    /// What to ask for once seated.
    pub fn sequel(&self) -> Vec<Request> {
        match self {
            Self::Create(plan) => plan.bot_requests(),
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_get_the_seats_that_they_need_but_never_the_players_own() {
        let plan = |kind, seats, bots| Plan { kind, seats, bots, ..Plan::default() };
        assert_eq!(plan(Kind::Tricks, None, 1).seat_count(), 3);
        assert_eq!(plan(Kind::Tricks, None, 3).seat_count(), 4);
        assert_eq!(plan(Kind::Tricks, None, 3).check(), Ok(()));
        assert_eq!(plan(Kind::Tricks, Some(3), 3).check(), Err(Failure::TooManyBots { max: 2 }));
        assert_eq!(plan(Kind::Coins, None, 2).check(), Err(Failure::TooManyBots { max: 1 }));
    }
}
