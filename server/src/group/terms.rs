//! What a contest was started with, and how it ended. This is a stored format.

use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::Timestamp;
use parlor_games::{Context, Dealer, Material, Options};
use parlor_protocol::group::{Format, Pace};
use parlor_protocol::request::StartContest;
use parlor_protocol::{Clock, ErrorCode, Kind, Level, MemberId, Refusal, Setup};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::boards::Boards;
use super::formats::{knockout, league, swiss};
use crate::range::{bad_option, within};
use crate::room::{Hosted, Race, Stop, checked_clock};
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
    /// There is either this, or `boards`.
    pub options: Option<Options>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<Boards>,
    pub seats: u8,
    pub stages: u32,
    pub rounds: u32,
    pub turn_seconds: Option<u32>,
    pub clock: Option<Clock>,
    pub level: Level,
    pub programs: bool,
    /// As they were when it began.
    #[serde(default)]
    pub hosted: Hosted,
    /// A league's members and house bots, and in the other formats the seeds, best first. A Swiss seats whoever
    /// is there.
    pub field: Vec<MemberId>,
    /// Whether what was not played is counted by today's rules. A contest of format 2 keeps those of its time.
    #[serde(default)]
    pub counts_unplayed: bool,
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
    /// For the overall tie-break: the score of each of `ranks`. Format 2 has none.
    #[serde(default)]
    pub scores: Vec<u32>,
    /// Those who had left by then.
    #[serde(default)]
    pub left: Vec<MemberId>,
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

    /// One on real boards is only ever open: it has no tables, and no time that runs.
    pub fn is_under_way(&self) -> bool {
        self.end.is_none() && self.boards.is_none()
    }

    pub fn has_verdicts(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.rules.facts().has_verdicts)
    }

    pub fn has_pgn(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.rules.facts().has_pgn)
    }

    /// `None` on real boards.
    pub fn kind(&self) -> Option<Kind> {
        self.options.as_ref().map(Options::kind)
    }

    /// They have no number or field yet.
    pub fn check(
        wish @ Wish { start, members, hosted, .. }: &Wish,
        rng: &mut impl Rng,
    ) -> Result<Self, Refusal> {
        let plain = Self {
            number: 0,
            title: text::title(start.title.as_deref().unwrap_or_default())?,
            started_at: None,
            format: start.format,
            options: None,
            boards: None,
            seats: 2,
            stages: 0,
            rounds: 1,
            turn_seconds: None,
            clock: None,
            level: start.level.unwrap_or(Level::Easy),
            programs: start.programs.unwrap_or(false),
            hosted: hosted.clone(),
            field: Vec::new(),
            counts_unplayed: true,
            race: None,
            pace: start.pace.unwrap_or_default(),
            stop: Stop::No,
            end: None,
        };
        let terms = match (&start.game, start.boards == Some(true)) {
            (Some(game), false) => plain.with_game(game, wish, rng)?,
            (None, false) => {
                return Err(Refusal::new(ErrorCode::BadMessage, "The field `game` is missing.").field("game"));
            }
            (None, true) => plain.with_boards(start)?,
            (Some(_), true) => return Err(bad_option("game", "A contest on real boards has no `game`.")),
        };
        Ok(Self { stages: stages(start, *members, terms.seats)?, ..terms })
    }

    fn with_boards(self, start: &StartContest) -> Result<Self, Refusal> {
        if self.format == Format::Race {
            return Err(bad_option("format", "A race cannot be run on real boards."));
        } else if self.programs
            || start.clock.is_some()
            || start.turn_seconds.is_some()
            || self.pace != Pace::Own
        {
            return Err(bad_option("boards", "Real boards have no programs, clocks or pace."));
        }
        optional("seats", start.seats, 2..=2).and(optional("rounds", start.rounds, 1..=1))?;
        Ok(Self { boards: Some(Boards::default()), ..self })
    }

    fn with_game(
        self,
        setup: &Setup,
        Wish { start, members, material, .. }: &Wish,
        rng: &mut impl Rng,
    ) -> Result<Self, Refusal> {
        let rules = parlor_games::find(setup.kind()).ok_or_else(parlor_games::options::unknown_game)?;
        let (is_race, facts, given) = (self.format == Format::Race, rules.facts(), setup.to_value());
        let mut game = rules.info_for(&given);
        if !is_race && !facts.is_only_raced && game.max_seats > 1 {
            game.min_seats = game.min_seats.max(2);
        }
        if is_race != (game.min_seats == 1) {
            return Err(bad_option(
                "game",
                "A race is for a game that one can play alone, and such a game is only raced.",
            ));
        } else if self.format == Format::Knockout && game.min_seats > 2 {
            return Err(bad_option("game", "A knock-out is for a game of two seats."));
        } else if self.pace == Pace::Together && (!facts.has_verdicts || self.programs) {
            return Err(bad_option("pace", "Only a quiz for people can go together."));
        }
        let allowed = match self.format {
            Format::Race | Format::Knockout => game.min_seats..=game.min_seats,
            _ => game.min_seats..=game.max_seats,
        };
        let seats = optional("seats", start.seats, allowed.clone())?.unwrap_or(table_size(*members, allowed));
        let options =
            Options::of(rules, &given, Context { seats, has_material: material.is_given(), race: is_race })?;
        let most_rounds = if is_race && material.is_given() { MOST_WORDS } else { MOST_ROUNDS };
        let rounds = optional("rounds", start.rounds, 1..=most_rounds)?;
        let dealer = &mut Dealer { material, memory: &mut serde_json::Value::Null, rng };
        let items =
            is_race.then(|| options.race(rounds.map(|rounds| rounds as usize), dealer)).transpose()?;
        let race = items.map(|items| Race { items: items.into(), is_given: material.is_given() });
        let rounds = match race.as_ref().map(|race| race.items.len() as u32) {
            Some(items) => within("rounds", start.rounds.unwrap_or(items as i32), 1..=items.min(MOST_WORDS))
                .map(|_| items)?,
            None => rounds.unwrap_or(rules.rounds(seats)),
        };
        let turn_seconds = optional("turn_seconds", start.turn_seconds, TURN_SECONDS)?;
        let clock = checked_clock(start.clock, seats, start.turn_seconds)?
            .or(facts.clock.filter(|_| turn_seconds.is_none()));
        let turn_seconds = turn_seconds.or((!is_race && clock.is_none()).then_some(DEFAULT_TURN_SECONDS));
        Ok(Self { options: Some(options), seats, rounds, turn_seconds, clock, race, ..self })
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
        Format::Knockout => {
            let stages = knockout::stages(members);
            optional("stages", start.stages, stages..=stages)?.unwrap_or(stages)
        }
        _ => asked(1)?.unwrap_or(1),
    })
}

fn optional<T>(field: &str, given: Option<i32>, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
where
    T: TryFrom<i32> + Into<i64> + PartialOrd + Copy,
{
    given.map(|given| within(field, given, range)).transpose()
}
