//! What a room has in addition when it is a group's table, what the group tells it, and what it tells the group.

use std::sync::Arc;
use std::time::Duration;

use parlor_games::Attempt;
use parlor_protocol::{Lapse, MemberId, Object};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::code::Code;
use crate::stored::is_default;
use crate::time::{Now, Stopwatch};

/// What a table for practice has for its contest.
pub const PRACTICE: u32 = 0;
/// In practice, a question that was missed comes again after so many others.
const UNTIL_REPEAT: usize = 3;
/// Two good players can draw for ever. After so many, the better seed goes on.
const MOST_FURTHER_ROUNDS: u8 = 3;

/// Members with the ids of their bots' scripts. It is a list, since a flattened record has no numbers for keys.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hosted(pub Vec<(MemberId, String)>);

impl Hosted {
    pub fn get(&self, member: MemberId) -> Option<&String> {
        self.0.iter().find(|(other, _)| *other == member).map(|(_, script)| script)
    }

    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.0.iter().map(|&(member, _)| member)
    }
}

/// This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub struct TableTerms {
    pub group: Code,
    pub contest: u32,
    pub stage: u32,
    /// By seat, house bots too.
    pub members: Vec<MemberId>,
    pub rounds: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub programs: bool,
    /// In a race: for each round, which of the race's items it has. In practice, the first is the one under way.
    #[serde(default, alias = "word_order", skip_serializing_if = "is_default")]
    pub order: Vec<u16>,
    /// The scripts of the members whose bots the server runs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hosted: Hosted,
    /// Whether every second round has the deal of the one before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pairs_deals: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knockout: Option<Knockout>,
}

/// Where a table stands that must have a winner.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Knockout {
    /// Seat 1's wins less seat 2's.
    lead: i32,
    further_rounds: u8,
}

impl TableTerms {
    /// Takes in the round with this number, and says whether it has left a tie for which a further one is played.
    pub fn breaks_tie(&mut self, round: u32, seats: &[SeatResult]) -> bool {
        let (Some(knockout), [first, second]) = (&mut self.knockout, seats) else { return false };
        knockout.lead += i32::from(second.place) - i32::from(first.place);
        let is_tied = round >= self.rounds && knockout.lead == 0 && !(first.is_idle && second.is_idle);
        let goes_on = is_tied && knockout.further_rounds < MOST_FURTHER_ROUNDS;
        knockout.further_rounds += u8::from(goes_on);
        self.rounds += u32::from(goes_on);
        goes_on
    }

    pub fn is_race(&self) -> bool {
        !self.order.is_empty()
    }

    pub fn is_practice(&self) -> bool {
        self.contest == PRACTICE
    }

    /// The index of the item that comes after so many rounds.
    pub fn item_after(&self, rounds: u32) -> Option<usize> {
        self.order.get(if self.is_practice() { 0 } else { rounds as usize }).map(|&index| index.into())
    }

    /// Puts the item that has just been practised back in line.
    pub fn put_back(&mut self, solved: bool) {
        let places = if solved { self.order.len() } else { self.order.len().min(UNTIL_REPEAT + 1) };
        self.order[..places].rotate_left(places.min(1));
    }
}

/// All that a table knows of its group. It is not stored, since the group tells it anew after a restart.
#[derive(Clone, Default, PartialEq)]
pub struct Conditions {
    /// Whether time passes and rounds begin.
    pub running: bool,
    pub paused: bool,
    pub chat: bool,
    pub stop: Stop,
    pub seats: Vec<Sitter>,
    pub race: Option<Race>,
    /// If all tables have the same one.
    pub question: Option<Question>,
}

/// Where a quiz stands in which everyone has the same question.
#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub number: u32,
    pub is_open: bool,
    /// The group's time, and what it will read when the question closes.
    pub time: Stopwatch,
    pub closes_at: Option<Duration>,
}

impl Question {
    pub fn time_left(&self, now: Now) -> Option<Duration> {
        Some(self.closes_at.filter(|_| self.is_open)?.saturating_sub(self.time.read(now)))
    }
}

/// Whether a contest is to end before its last round.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    #[default]
    No,
    AfterThisRound,
    Now,
}

#[derive(Clone, PartialEq)]
pub struct Sitter {
    /// `None` for a member who was removed.
    pub name: Option<String>,
    pub presence: Presence,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Presence {
    Online,
    Offline,
    /// Offline since a forfeit, and so not waited for.
    Missing,
    /// Made no move at their last table, and so not waited for.
    Idle {
        online: bool,
    },
    /// Left the group, or was removed.
    Gone,
}

/// This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Race {
    /// One for each round. Only the game can read them.
    #[serde(alias = "entries")]
    pub items: Arc<[Object]>,
    /// Whether they come from material that the game was handed, such as a teacher's list.
    #[serde(alias = "own")]
    pub is_given: bool,
}

/// Every table's conditions are compared after each move, so the items are not compared one by one.
impl PartialEq for Race {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.items, &other.items)
    }
}

/// A finished round, as standings and reports need it. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub struct TableRound {
    pub result: Uuid,
    pub room: Code,
    pub stage: u32,
    pub round: u32,
    pub seats: Vec<SeatResult>,
    /// In a race.
    #[serde(alias = "word", skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
    /// Whether the game itself failed, so that the round scores nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_void: bool,
    /// Whether a further round follows, to break a tie.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goes_on: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeatResult {
    pub member: MemberId,
    pub place: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forfeit: Option<Lapse>,
    /// What the game itself counts, such as penalties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figure: Option<u32>,
    /// Whether they made no move of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_idle: bool,
}
