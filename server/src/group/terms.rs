//! What a contest was started with, and how it ended. This is a stored format.

use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::Timestamp;
use parlor_games::quiz::Quiz;
use parlor_games::script::Script;
use parlor_games::{Context, Dealer, Material, Options, Rules};
use parlor_protocol::group::{Format, Pace};
use parlor_protocol::request::StartContest;
use parlor_protocol::{Level, MemberId, Refusal};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::formats::{league, swiss};
use crate::range::{bad_option, within};
use crate::room::{Hosted, Race, Stop};
use crate::text;
use crate::time::timestamp;

const MOST_STAGES: u32 = 50;
const MOST_ROUNDS: u32 = 100;
const MOST_WORDS: u32 = super::lists::MOST_ENTRIES as u32;
const TURN_SECONDS: RangeInclusive<u32> = 1..=600;
const DEFAULT_TURN_SECONDS: u32 = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub number: u32,
    pub title: Option<String>,
    /// Since 1970. Format 2 has none.
    pub started_at: Option<Duration>,
    pub format: Format,
    pub options: Options,
    pub seats: u8,
    pub stages: u32,
    pub rounds: u32,
    pub turn_seconds: Option<u32>,
    pub level: Level,
    pub programs: bool,
    /// As they were when it began.
    #[serde(default)]
    pub hosted: Hosted,
    /// A league's members and house bots. The other formats seat whoever is there.
    pub field: Vec<MemberId>,
    pub race: Option<Race>,
    #[serde(default)]
    pub pace: Pace,
    pub stop: Stop,
    pub end: Option<End>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct End {
    /// Since 1970.
    pub at: Duration,
    /// All that the overall standings need, so that an earlier contest's rounds are never loaded for them.
    pub ranks: Vec<(MemberId, u32)>,
    /// The roster's, so that nobody counts as absent from a contest before their time. Format 2 has none.
    pub next_id: Option<MemberId>,
}

/// All that terms depend on. It owns that, since the questions of a long list are made on another thread.
pub struct Wish {
    pub start: StartContest,
    pub members: usize,
    pub material: Material,
    pub hosted: Hosted,
}

impl Terms {
    /// When it began or, where that is not known, when it ended.
    pub fn date(&self) -> Option<Timestamp> {
        self.started_at.or(self.end.as_ref().map(|end| end.at)).map(timestamp)
    }

    pub fn is_quiz(&self) -> bool {
        self.options.kind().as_str() == Quiz::KIND
    }

    /// They have no number or field yet.
    pub fn check(
        Wish { start, members, material, hosted }: &Wish,
        rng: &mut impl Rng,
    ) -> Result<Self, Refusal> {
        let rules = parlor_games::find(start.game.kind()).ok_or_else(parlor_games::options::unknown_game)?;
        let (format, is_race) = (start.format, start.format == Format::Race);
        let is_script = rules.kind().as_str() == Script::KIND;
        let mut game =
            if is_script { Options::check(&start.game, Context::default())?.info() } else { rules.info() };
        if is_script && !is_race && game.max_seats > 1 {
            game.min_seats = game.min_seats.max(2);
        }
        if is_race != (game.min_seats == 1) {
            return Err(bad_option(
                "game",
                "A race is for a game that one can play alone, and such a game is only raced.",
            ));
        }
        let pace = start.pace.unwrap_or_default();
        if pace == Pace::Together && (game.kind.as_str() != Quiz::KIND || start.programs == Some(true)) {
            return Err(bad_option("pace", "Only a quiz for people can go together."));
        }
        let allowed = game.min_seats..=game.max_seats;
        let (seats, default_seats) =
            if is_race { (1..=1, 1) } else { (allowed.clone(), table_size(*members, allowed)) };
        let seats = optional("seats", start.seats, seats)?.unwrap_or(default_seats);
        let context = Context { seats, has_material: material.is_given(), race: is_race };
        let options = Options::of(rules, &start.game.to_value(), context)?;
        let rounds = optional(
            "rounds",
            start.rounds,
            1..=if is_race && material.is_given() { MOST_WORDS } else { MOST_ROUNDS },
        )?;
        let dealer = &mut Dealer { material, memory: &mut serde_json::Value::Null, rng };
        let items =
            is_race.then(|| options.race(rounds.map(|rounds| rounds as usize), dealer)).transpose()?;
        let race = items.map(|items| Race { items: items.into(), is_given: material.is_given() });
        if let Some(items) = race.as_ref().map(|race| race.items.len() as u32) {
            within("rounds", start.rounds.unwrap_or(items as i32), 1..=items.min(MOST_WORDS))?;
        }
        let turn_seconds = optional("turn_seconds", start.turn_seconds, TURN_SECONDS)?;
        Ok(Self {
            number: 0,
            title: text::title(start.title.as_deref().unwrap_or_default())?,
            started_at: None,
            format,
            seats,
            stages: stages(start, *members, seats)?,
            rounds: race
                .as_ref()
                .map_or(rounds.unwrap_or(if is_script && seats > 2 { 1 } else { seats.into() }), |race| {
                    race.items.len() as u32
                }),
            turn_seconds: turn_seconds.or((!is_race).then_some(DEFAULT_TURN_SECONDS)),
            level: start.level.unwrap_or(Level::Easy),
            programs: start.programs.unwrap_or(false),
            hosted: hosted.clone(),
            field: Vec::new(),
            options,
            race,
            pace,
            stop: Stop::No,
            end: None,
        })
    }
}

/// The largest of the sizes that need the fewest house bots.
fn table_size(members: usize, allowed: RangeInclusive<u8>) -> u8 {
    let bots = |&seats: &u8| members.max(1).next_multiple_of(seats.into()) - members;
    allowed.rev().min_by_key(bots).unwrap_or(2)
}

fn stages(start: &StartContest, members: usize, seats: u8) -> Result<u32, Refusal> {
    let asked = |most| optional("stages", start.stages, 1..=most);
    Ok(match start.format {
        Format::League if seats == 2 => {
            let full = league::full_stages(members);
            asked(full.max(MOST_STAGES))?.map_or(full, |stages| stages.min(full))
        }
        Format::League => asked(MOST_STAGES)?.unwrap_or(league::DEFAULT_STAGES),
        Format::Swiss => asked(MOST_STAGES)?.unwrap_or(swiss::default_stages(members)),
        _ => asked(1)?.unwrap_or(1),
    })
}

fn optional<T>(field: &str, given: Option<i32>, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
where
    T: TryFrom<i32> + Into<i64> + PartialOrd + Copy,
{
    given.map(|given| within(field, given, range)).transpose()
}
