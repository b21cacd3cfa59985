//! A contest: its terms, its stages, and what each table has played so far.

use parlor_protocol::club::{BoardResult, Match};
use parlor_protocol::group::{ContestStatus, Format};
use parlor_protocol::{Lapse, MemberId, Verdict};
use uuid::Uuid;

use super::formats::knockout;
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

/// On real boards, a bye is a table of one.
#[derive(Clone, Default)]
pub struct TableScore {
    /// A real board has none.
    pub code: Option<Code>,
    pub result: Option<BoardResult>,
    pub seats: Vec<Tally>,
    /// At two seats: each round on its own.
    pub rounds: Vec<[Tally; 2]>,
    /// Whether it has played all of them, and was not ended early.
    pub is_complete: bool,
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
    /// Whether they have made a move of their own, and whether they have kept the others waiting in vain.
    pub has_moved: bool,
    pub has_stalled: bool,
}

impl Tally {
    pub fn of(member: MemberId) -> Self {
        Self { member, ..Self::default() }
    }

    /// Whether they have forfeited without a move.
    pub fn is_no_show(&self) -> bool {
        self.forfeits > 0 && !self.has_moved
    }

    pub fn add(&mut self, other: &Tally) {
        self.score += other.score;
        self.played += other.played;
        self.forfeits += other.forfeits;
        self.has_moved |= other.has_moved;
        self.has_stalled |= other.has_stalled;
        self.total = other.total.map(|total| total.saturating_add(self.total.unwrap_or(0))).or(self.total);
    }
}

impl TableScore {
    pub fn of(members: impl IntoIterator<Item = MemberId>) -> Self {
        Self { seats: members.into_iter().map(Tally::of).collect(), ..Self::default() }
    }

    /// By seat.
    pub fn add_round(&mut self, round: &[Tally]) {
        self.seats.iter_mut().zip(round).for_each(|(sum, tally)| sum.add(tally));
        self.rounds.extend(<[Tally; 2]>::try_from(round));
        self.played += 1;
    }

    pub fn has(&self, member: MemberId) -> bool {
        self.members().any(|other| other == member)
    }

    pub fn members(&self) -> impl Iterator<Item = MemberId> + Clone {
        self.seats.iter().map(|seat| seat.member)
    }
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        Self {
            stages: terms.boards.iter().flat_map(|boards| boards.tables()).collect(),
            terms,
            question: 1,
            is_closed: false,
        }
    }

    /// Adds the stage with this number or, in a race, the tables that it has gained.
    pub fn seat(&mut self, number: u32, tables: Vec<(Code, Vec<MemberId>)>) {
        if self.stages.len() < number as usize {
            self.stages.push(Vec::new());
        }
        let Some(stage) = self.stages.last_mut() else { return };
        let finished = self.terms.end.is_some();
        let new = tables.into_iter().skip(stage.len());
        let new =
            new.map(|(code, members)| TableScore { code: Some(code), finished, ..TableScore::of(members) });
        stage.extend(new.collect::<Vec<_>>());
    }

    /// Counts a finished round and gives its table, unless it has been counted.
    pub fn count(&mut self, round: &TableRound) -> Option<&TableScore> {
        let stage = self.stages.get_mut((round.stage as usize).wrapping_sub(1))?;
        let table =
            stage.iter_mut().find(|table| table.code == Some(round.room) && table.played < round.round)?;
        let tally = |(index, &SeatResult { member, forfeit, figure, is_idle, .. })| Tally {
            member,
            score: score::of_seat(round, index),
            played: 1,
            forfeits: forfeit.is_some().into(),
            total: figure,
            has_moved: !is_idle,
            has_stalled: matches!(forfeit, Some(Lapse::Timeout | Lapse::Absent)),
        };
        table.add_round(&round.seats.iter().enumerate().map(tally).collect::<Vec<_>>());
        (table.played, table.last_result) = (round.round, Some(round.result));
        table.last_verdict = round.attempt.as_ref().and_then(|attempt| attempt.verdict);
        table.is_complete = table.played >= self.terms.rounds && !round.goes_on;
        table.finished |= table.is_complete;
        Some(table)
    }

    /// Empty in any other format.
    pub fn bracket(&self) -> Vec<Vec<Match>> {
        let play = |members: [MemberId; 2]| {
            let tables: Vec<_> =
                self.all_tables().filter(|table| table.members().all(|one| members.contains(&one))).collect();
            let mut sums = members.map(Tally::of);
            for seat in tables.iter().flat_map(|table| &table.seats) {
                sums[usize::from(seat.member != members[0])].add(seat);
            }
            // After a draw on a real board they play again. A table's own further rounds are over by now.
            let is_replayed = sums[0].score == sums[1].score
                && tables.last().is_some_and(|it| it.result == Some(BoardResult::Draw));
            let is_decided = tables.last().is_some_and(|table| table.is_complete) && !is_replayed;
            (
                sums.map(|sum| score::shown(sum.score)),
                is_decided.then(|| members[usize::from(sums[1].score > sums[0].score)]),
            )
        };
        if self.terms.format == Format::Knockout {
            knockout::bracket(&self.terms.field, play)
        } else {
            Vec::new()
        }
    }

    /// The current stage's.
    pub fn tables(&self) -> &[TableScore] {
        self.stages.last().map_or(&[], Vec::as_slice)
    }

    pub fn all_tables(&self) -> impl Iterator<Item = &TableScore> {
        self.stages.iter().flatten()
    }

    pub fn table_of(&self, member: MemberId) -> Option<&TableScore> {
        self.tables().iter().find(|table| table.has(member))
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
