//! A contest: its terms, its stages, and what each table has played so far.

use parlor_protocol::group::{ContestStatus, Format};
use parlor_protocol::{MemberId, Verdict};
use uuid::Uuid;

use super::score;
use super::terms::Terms;
use crate::code::Code;
use crate::room::{SeatResult, Stop, TableRound};

pub struct Contest {
    pub terms: Terms,
    pub stages: Vec<Vec<TableScore>>,
    /// In a quiz that goes together: the number of the question, which is 0 once the results are shown.
    pub question: u32,
    pub is_closed: bool,
}

#[derive(Clone)]
pub struct TableScore {
    pub code: Code,
    pub seats: Vec<Tally>,
    pub played: u32,
    pub last_result: Option<Uuid>,
    pub finished: bool,
    /// In a quiz. `answered` is the last question for which the table has held an answer.
    pub last_verdict: Option<Verdict>,
    pub answered: u32,
}

/// A member's sums, over one table's rounds or over all.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub member: MemberId,
    pub score: u32,
    pub played: u32,
    pub forfeits: u32,
    /// Of the game's own figure.
    pub total: Option<u32>,
}

impl Tally {
    pub fn add(&mut self, other: &Tally) {
        self.score += other.score;
        self.played += other.played;
        self.forfeits += other.forfeits;
        self.total = other.total.map(|total| total.saturating_add(self.total.unwrap_or(0))).or(self.total);
    }
}

impl TableScore {
    pub fn members(&self) -> impl Iterator<Item = MemberId> + Clone {
        self.seats.iter().map(|seat| seat.member)
    }
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        Self { terms, stages: Vec::new(), question: 1, is_closed: false }
    }

    /// Adds the stage with this number or, in a race, the tables that it has gained.
    pub fn seat(&mut self, number: u32, tables: Vec<(Code, Vec<MemberId>)>) {
        if self.stages.len() < number as usize {
            self.stages.push(Vec::new());
        }
        let Some(stage) = self.stages.last_mut() else { return };
        let new = tables.into_iter().skip(stage.len()).map(|(code, members)| {
            let seats = members.into_iter().map(|member| Tally { member, ..Tally::default() }).collect();
            let finished = self.terms.end.is_some();
            TableScore {
                code,
                seats,
                played: 0,
                last_result: None,
                finished,
                last_verdict: None,
                answered: 0,
            }
        });
        stage.extend(new.collect::<Vec<_>>());
    }

    /// Counts a finished round, unless it has been counted.
    pub fn count(&mut self, round: &TableRound) {
        let stage = self.stages.get_mut((round.stage as usize).wrapping_sub(1));
        let table = stage.into_iter().flatten().find(|table| table.code == round.room);
        let Some(table) = table.filter(|table| table.played < round.round) else { return };
        for (index, (tally, seat)) in table.seats.iter_mut().zip(&round.seats).enumerate() {
            let &SeatResult { member, forfeit, figure, .. } = seat;
            let (score, forfeits) = (score::of_seat(round, index), forfeit.is_some().into());
            tally.add(&Tally { member, score, played: 1, forfeits, total: figure });
        }
        (table.played, table.last_result) = (round.round, Some(round.result));
        table.last_verdict = round.attempt.as_ref().and_then(|attempt| attempt.verdict);
        table.finished |= table.played >= self.terms.rounds;
    }

    /// The current stage's.
    pub fn tables(&self) -> &[TableScore] {
        self.stages.last().map_or(&[], Vec::as_slice)
    }

    pub fn all_tables(&self) -> impl Iterator<Item = &TableScore> {
        self.stages.iter().flatten()
    }

    pub fn table_of(&self, member: MemberId) -> Option<&TableScore> {
        self.tables().iter().find(|table| table.members().any(|other| other == member))
    }

    pub fn has_rounds(&self) -> bool {
        self.all_tables().any(|table| table.played > 0)
    }

    pub fn is_race(&self) -> bool {
        self.terms.format == Format::Race
    }

    pub fn has_next_stage(&self) -> bool {
        self.terms.stop == Stop::No && self.stages.len() < self.terms.stages as usize
    }

    pub fn status(&self) -> ContestStatus {
        if self.terms.end.is_some() {
            ContestStatus::Finished
        } else if self.has_next_stage() && self.tables().iter().all(|table| table.finished) {
            ContestStatus::Break
        } else {
            ContestStatus::Running
        }
    }
}
