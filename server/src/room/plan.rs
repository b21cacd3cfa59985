//! Checks what a room is to be opened with.

use std::ops::RangeInclusive;

use parlor_games::{Context, Material, Options};
use parlor_protocol::request::Create;
use parlor_protocol::{Clock, Refusal};
use serde::{Deserialize, Serialize};

use crate::range::{bad_option, within};

const TURN_SECONDS: RangeInclusive<u32> = 5..=600;
const MOST_CLOCK: i32 = 3 * 3600;

#[derive(Clone)]
pub struct Plan {
    pub options: Options,
    pub seats: u8,
    pub private: bool,
    pub turn_seconds: Option<u32>,
    pub clock: Option<Clock>,
    pub fast: bool,
    pub opened: Opened,
}

impl Plan {
    pub fn check(create: &Create, material: &Material) -> Result<Self, Refusal> {
        let rules = parlor_games::find(create.game.kind()).ok_or_else(parlor_games::options::unknown_game)?;
        let (given, has_material) = (create.game.to_value(), material.is_given());
        let wanted =
            create.seats.and_then(|seats| seats.try_into().ok()).unwrap_or(rules.info().default_seats);
        let options = Options::of(rules, &given, Context { seats: wanted, has_material, race: false })?;
        let game = options.info();
        let seats = create.seats.map(|seats| within("seats", seats, game.min_seats..=game.max_seats));
        let turn_seconds = create.turn_seconds.map(|seconds| within("turn_seconds", seconds, TURN_SECONDS));
        let seats = seats.unwrap_or(Ok(game.default_seats))?;
        Ok(Self {
            options,
            seats,
            clock: checked_clock(create.clock, seats, create.turn_seconds)?,
            private: create.private.unwrap_or(false) || rules.facts().is_private,
            turn_seconds: turn_seconds.transpose()?,
            fast: create.fast.unwrap_or(false),
            opened: if create.quick == Some(false) { Opened::ForFriends } else { Opened::ForAnyone },
        })
    }
}

pub fn checked_clock(
    clock: Option<Clock>,
    seats: u8,
    turn_seconds: Option<i32>,
) -> Result<Option<Clock>, Refusal> {
    let Some(Clock { seconds, increment }) = clock else { return Ok(None) };
    if seats != 2 || turn_seconds.is_some() {
        return Err(bad_option(
            "clock",
            "A `clock` is for two seats, and takes the place of `turn_seconds`.",
        ));
    }
    let (seconds, increment) =
        (within("seconds", seconds, 1..=MOST_CLOCK)?, within("increment", increment, 0..=600)?);
    Ok(Some(Clock { seconds, increment }))
}

/// Whom a public room's free seats are meant for. This is a stored format.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opened {
    #[default]
    ForAnyone,
    /// No quick match is seated here.
    ForFriends,
    ByQuickMatch,
}
