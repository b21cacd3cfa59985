//! The lasting part of a room: its options, who sits where, and the round. This is a stored format.

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::request::Create;
use parlor_protocol::{ErrorCode, Level, Refusal, Seat, Status};
use serde::{Deserialize, Serialize};

use super::round::Round;
use super::text::Name;
use super::token::TokenHash;
use crate::games::{self, Options};
use crate::range::within;

const TURN_SECONDS: RangeInclusive<u32> = 5..=600;

/// A checked `create` request.
#[derive(Clone)]
pub struct Plan {
    options: Options,
    seats: u8,
    private: bool,
    turn_seconds: Option<u32>,
}

impl Plan {
    pub fn check(create: &Create) -> Result<Self, Refusal> {
        let game = games::info(create.game.kind());
        let seats = create.seats.map(|seats| within("seats", seats, game.min_seats..=game.max_seats));
        let turn_seconds = create.turn_seconds.map(|seconds| within("turn_seconds", seconds, TURN_SECONDS));
        Ok(Self {
            options: Options::check(&create.game)?,
            seats: seats.transpose()?.unwrap_or(game.default_seats),
            private: create.private.unwrap_or(false),
            turn_seconds: turn_seconds.transpose()?,
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub options: Options,
    pub private: bool,
    pub turn_seconds: Option<u32>,
    pub seats: Vec<Option<Player>>,
    pub host: TokenHash,
    /// How many rounds have begun.
    pub rounds: u32,
    pub turn: i64,
    pub stood_in: bool,
    /// When the room last began to wait for players, in microseconds since 1970.
    pub waiting_since: u64,
    pub round: Option<Round>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub name: Option<String>,
    pub holder: Holder,
    pub wins: u32,
    pub rematch: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Human(TokenHash),
    EasyBot,
    HardBot,
    /// An easy bot finishes the round for a human who left it.
    Left,
    /// Likewise, but the round is not held against them.
    Kicked,
}

impl Holder {
    pub fn human(self) -> Option<TokenHash> {
        match self {
            Holder::Human(hash) => Some(hash),
            _ => None,
        }
    }

    pub fn is_added_bot(self) -> bool {
        matches!(self, Holder::EasyBot | Holder::HardBot)
    }

    pub fn has_gone(self) -> bool {
        matches!(self, Holder::Left | Holder::Kicked)
    }

    /// The level of the bot that moves for this seat, when one does.
    pub fn level(self) -> Level {
        if self == Holder::HardBot { Level::Hard } else { Level::Easy }
    }
}

impl Table {
    /// A table at which nobody sits yet.
    pub fn new(plan: Plan, host: TokenHash, wall: Duration) -> Self {
        let Plan { options, seats, private, turn_seconds } = plan;
        let seats = vec![None; seats.into()];
        let mut table = Self {
            options,
            private,
            turn_seconds,
            seats,
            host,
            rounds: 0,
            turn: 0,
            stood_in: false,
            waiting_since: 0,
            round: None,
        };
        table.wait(wall);
        table
    }

    pub fn status(&self) -> Status {
        match &self.round {
            None => Status::Waiting,
            Some(round) if round.ending.is_none() => Status::Playing,
            Some(_) => Status::Finished,
        }
    }

    pub fn to_move(&self) -> Option<Seat> {
        self.round.as_ref()?.game().to_move()
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.seats.iter().enumerate().filter_map(|(index, player)| Some((Seat::at(index), player.as_ref()?)))
    }

    pub fn humans(&self) -> impl Iterator<Item = (TokenHash, &Player)> {
        self.players().filter_map(|(_, player)| Some((player.holder.human()?, player)))
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.seats.get(seat.index())?.as_ref()
    }

    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.seats.get_mut(seat.index())?.as_mut()
    }

    pub fn seat_of(&self, human: TokenHash) -> Option<Seat> {
        self.players().find(|(_, player)| player.holder == Holder::Human(human)).map(|(seat, _)| seat)
    }

    /// Fills the lowest free seat.
    pub fn seat(&mut self, holder: Holder, name: &Name) -> Result<(), Refusal> {
        let status = self.status();
        if status == Status::Playing {
            return Err(Refusal::new(ErrorCode::RoomFull, "A round is being played in this room.")
                .with(|details| details.cause = Some("playing".into())));
        }
        let name = name.apart_from(self.players().filter_map(|(_, player)| player.name.as_deref()));
        let free = self.seats.iter_mut().find(|seat| seat.is_none());
        let free =
            free.ok_or_else(|| Refusal::new(ErrorCode::RoomFull, "Every seat in this room is taken."))?;
        let rematch = status == Status::Finished && holder.human().is_some();
        *free = Some(Player { name, holder, wins: 0, rematch });
        Ok(())
    }

    /// Frees a seat or, during play, hands it to `successor` until the round ends.
    pub fn vacate(&mut self, seat: Seat, successor: Holder) {
        let playing = self.status() == Status::Playing;
        match self.seats.get_mut(seat.index()) {
            Some(Some(player)) if playing => player.holder = successor,
            Some(place) => *place = None,
            None => {}
        }
    }

    /// Clears the last round away, to wait for players.
    pub fn wait(&mut self, wall: Duration) {
        self.round = None;
        self.stood_in = false;
        self.waiting_since = wall.as_micros().try_into().unwrap_or(u64::MAX);
        self.seats.iter_mut().flatten().for_each(|player| player.rematch = false);
    }

    /// Whether a stored table is one that the rules can lead to, so that play cannot get stuck on it.
    pub fn is_sound(&self) -> bool {
        let game = games::info(self.options.kind());
        let round_fits = self.round.as_ref().is_none_or(|round| {
            let playing = round.game().to_move().is_some();
            usize::from(round.game().seats()) == self.seats.len()
                && playing == round.ending.is_none()
                && (!playing || self.seats.iter().all(Option::is_some))
        });
        (usize::from(game.min_seats)..=usize::from(game.max_seats)).contains(&self.seats.len())
            && self.seat_of(self.host).is_some()
            && round_fits
    }
}
