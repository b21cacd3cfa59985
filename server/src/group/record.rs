//! What a group stores. Each record is one part of it, and takes the place of that part's last record.

use std::ops::Range;
use std::time::Duration;

use parlor_games::words::Entry;
use parlor_protocol::MemberId;
use serde::{Deserialize, Serialize};

use super::accept::Accepted;
use super::lists::List;
use super::roster::Roster;
use super::terms::Terms;
use crate::code::Code;
use crate::room::{State, TableRound};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Roster(Roster),
    /// Of format 2, which had one list.
    Words(Vec<Entry>),
    List(List),
    Question {
        contest: u32,
        number: u32,
        is_closed: bool,
    },
    Contest(Terms),
    Stage {
        contest: u32,
        number: u32,
        tables: Vec<(Code, Vec<MemberId>)>,
    },
}

/// Where a record belongs. Parts are read back in this order.
#[derive(Clone, Copy)]
pub struct Part {
    /// 0 for what belongs to no contest.
    pub contest: u32,
    pub number: u32,
}

impl Part {
    pub const ROSTER: Part = Part { contest: 0, number: 0 };
}

impl Record {
    pub fn part(&self) -> Part {
        match *self {
            Record::Roster(_) => Part::ROSTER,
            Record::Words(_) => Part { contest: 0, number: 1 },
            Record::List(ref list) => Part { contest: 0, number: list.part },
            // A race has no second stage.
            Record::Question { contest, .. } => Part { contest, number: 2 },
            Record::Contest(ref terms) => Part { contest: terms.number, number: 0 },
            Record::Stage { contest, number, .. } => Part { contest, number },
        }
    }

    pub fn ended_at(&self) -> Option<Duration> {
        let Record::Contest(terms) = self else { return None };
        Some(terms.end.as_ref()?.at)
    }

    /// Whether a group with only such records has nothing that anyone would miss.
    pub fn is_empty(&self) -> bool {
        matches!(self, Record::Roster(roster) if roster.members.is_empty())
    }
}

/// A decision, which is stored as a whole or not at all.
#[derive(Clone, Default)]
pub struct Change {
    pub records: Vec<Record>,
    /// Whether the tables so far are closed, before any new ones open.
    pub closes_tables: bool,
    pub new_tables: Vec<(Code, State)>,
    /// The contests with these numbers are erased.
    pub erases: Range<u32>,
    pub accepted: Vec<Accepted>,
}

impl Change {
    pub fn of(record: Record) -> Self {
        Self { records: vec![record], ..Self::default() }
    }
}

/// A group with the stages and rounds of one contest.
pub struct StoredGroup {
    pub records: Vec<Record>,
    pub rounds: Vec<TableRound>,
    /// Since 1970.
    pub used_at: Duration,
}
