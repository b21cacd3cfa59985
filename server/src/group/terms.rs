//! What a contest was started with, and how it ended. This is a stored format.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::Timestamp;
use parlor_games::{Context, Entry, Options, WordLists};
use parlor_protocol::group::{self as wire, Format};
use parlor_protocol::request::StartContest;
use parlor_protocol::{ErrorCode, Kind, Level, MemberId, Refusal};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::formats::{league, swiss};
use crate::range::within;
use crate::room::{RaceWords, Stop};
use crate::text;
use crate::time::timestamp;

const MOST_STAGES: u32 = 50;
const MOST_ROUNDS: u32 = 100;
const MOST_WORDS: u32 = 500;
const TURN_SECONDS: RangeInclusive<u32> = 1..=600;
const DEFAULT_TURN_SECONDS: u32 = 30;
/// Of a race on the server's list.
const DEFAULT_WORDS: u32 = 10;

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
    /// A league's members and house bots. The other formats seat whoever is there.
    pub field: Vec<MemberId>,
    pub race: Option<RaceWords>,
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

/// The words that a race can draw on.
pub struct WordSources<'a> {
    pub group: &'a [Entry],
    pub server: &'a WordLists,
}

impl Terms {
    /// When it began or, where that is not known, when it ended.
    pub fn date(&self) -> Option<Timestamp> {
        self.started_at.or(self.end.as_ref().map(|end| end.at)).map(timestamp)
    }

    /// For a contest among this many members. It has no number or field yet.
    pub fn check(
        start: &StartContest,
        members: usize,
        words: &WordSources,
        rng: &mut impl Rng,
    ) -> Result<Self, Refusal> {
        let (format, kind) = (start.format, start.game.kind());
        let is_race = format == Format::Race;
        if is_race != (kind == Kind::Hangman) {
            return Err(bad_option("game", "A race is for hangman, and hangman is for races only."));
        }
        let game = parlor_games::info(kind).unwrap_or_default();
        let (seats, default_seats) =
            if is_race { (1..=1, 1) } else { (game.min_seats..=game.max_seats, game.default_seats) };
        let seats = optional("seats", start.seats, seats)?.unwrap_or(default_seats);
        let own_words = !words.group.is_empty() || words.server.is_own();
        let options = Options::check(&start.game, Context { revision: 2, seats, own_words, race: is_race })?;
        let rounds = optional(
            "rounds",
            start.rounds,
            1..=if is_race && !words.group.is_empty() { MOST_WORDS } else { MOST_ROUNDS },
        )?;
        let race = is_race.then(|| words.choose(&options, rounds, rng)).transpose()?;
        let turn_seconds = optional("turn_seconds", start.turn_seconds, TURN_SECONDS)?;
        Ok(Self {
            number: 0,
            title: text::title(start.title.as_deref().unwrap_or_default())?,
            started_at: None,
            format,
            seats,
            stages: stages(start, members, seats)?,
            rounds: race.as_ref().map_or(rounds.unwrap_or(seats.into()), |race| race.entries.len() as u32),
            turn_seconds: turn_seconds.or((!is_race).then_some(DEFAULT_TURN_SECONDS)),
            level: start.level.unwrap_or(Level::Easy),
            programs: start.programs.unwrap_or(false),
            field: Vec::new(),
            options,
            race,
            stop: Stop::No,
            end: None,
        })
    }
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

impl WordSources<'_> {
    fn choose(
        &self,
        options: &Options,
        asked: Option<u32>,
        rng: &mut impl Rng,
    ) -> Result<RaceWords, Refusal> {
        let entries = if self.group.is_empty() {
            options.sample_words(self.server, asked.unwrap_or(DEFAULT_WORDS) as usize, rng)
        } else {
            let playable: Vec<_> =
                self.group.iter().filter(|word| options.deal_word(word, true).is_some()).collect();
            playable.sample(rng, asked.unwrap_or(MOST_WORDS) as usize).map(|&word| word.clone()).collect()
        };
        if entries.is_empty() {
            return Err(bad_option("spelling", "This spelling can write none of the group's words."));
        }
        optional("rounds", asked.map(u32::cast_signed), 1..=entries.len() as u32)?;
        Ok(RaceWords { entries: entries.into(), own: !self.group.is_empty() || self.server.is_own() })
    }
}

/// A list with more words, and no duplicates.
pub fn with_words(mut words: Vec<Entry>, more: &[wire::Entry]) -> Result<Vec<Entry>, Refusal> {
    let mut known: HashSet<_> = words.iter().map(Entry::key).collect();
    for (given, index) in more.iter().zip(0..) {
        let entry = Entry::new(&given.word, given.clue.as_deref());
        let entry = entry.map_err(|refusal| refusal.with(|details| details.index = Some(index)))?;
        if known.insert(entry.key()) {
            words.push(entry);
        }
    }
    if words.len() > MOST_WORDS as usize {
        let refusal = bad_option("words", format!("A list holds at most {MOST_WORDS} words."));
        return Err(refusal.with(|details| details.max = Some(MOST_WORDS.into())));
    }
    Ok(words)
}

fn optional<T>(field: &str, given: Option<i32>, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
where
    T: TryFrom<i32> + Into<i64> + PartialOrd + Copy,
{
    given.map(|given| within(field, given, range)).transpose()
}

pub fn bad_option(field: &str, message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadOptions, message).with(|details| details.field = Some(field.into()))
}
