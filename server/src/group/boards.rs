//! A contest on real boards. Its terms hold all of its stages, so each request of the leader is one record. This is
//! a stored format.

use std::time::Duration;

use parlor_protocol::club::{BoardResult, SetAbsent, SetResult, SwapMembers};
use parlor_protocol::group::Format;
use parlor_protocol::{ErrorCode, MemberId, Refusal};
use serde::{Deserialize, Serialize, Serializer};

use super::contest::{Contest, TableScore, Tally};
use super::formats::knockout;
use super::machine::Group;
use super::record::{Change, Record};
use super::roster::{Roster, no_such_member};
use super::score::WIN;
use super::standings::finish;
use super::terms::Terms;
use crate::range::{bad_option, within};
use crate::time::wall_time;

/// Whom the odd member out is paired with. The ids of members begin at 1.
pub const NOBODY: MemberId = 0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Boards {
    pub stages: Vec<Stage>,
    /// From this contest alone.
    absent: Vec<MemberId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stage {
    /// Since 1970.
    pub paired_at: Duration,
    boards: Vec<Board>,
    bye: Option<MemberId>,
}

/// It is written as a list of its three fields, from which serde reads any struct.
#[derive(Clone, Deserialize)]
struct Board {
    members: [MemberId; 2],
    result: Option<BoardResult>,
    /// Whether that is only a forfeit for an absence which was known beforehand.
    is_foregone: bool,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.members, self.result, self.is_foregone).serialize(to)
    }
}

impl Board {
    /// A league and a knock-out have a place for an absent member, who forfeits.
    fn new(members: [MemberId; 2], is_absent: impl Fn(MemberId) -> bool) -> Self {
        let result = match members.map(is_absent) {
            [false, false] => None,
            [false, true] => Some(BoardResult::FirstByForfeit),
            [true, false] => Some(BoardResult::SecondByForfeit),
            [true, true] => Some(BoardResult::Neither),
        };
        Self { members, result, is_foregone: result.is_some() }
    }

    fn is_entered(&self) -> bool {
        self.result.is_some() && !self.is_foregone
    }

    fn table(&self) -> TableScore {
        let &Board { members, result, .. } = self;
        let mut table = TableScore {
            result,
            finished: result.is_some(),
            is_complete: result.is_some(),
            ..TableScore::of(members)
        };
        let (halves, have_come) = match result {
            None => return table,
            Some(BoardResult::First) => ([2, 0], [true; 2]),
            Some(BoardResult::Second) => ([0, 2], [true; 2]),
            Some(BoardResult::Draw) => ([1, 1], [true; 2]),
            Some(BoardResult::FirstByForfeit) => ([2, 0], [true, false]),
            Some(BoardResult::SecondByForfeit) => ([0, 2], [false, true]),
            Some(BoardResult::Neither) => ([0, 0], [false; 2]),
        };
        table.add_round(&[0, 1].map(|seat| Tally {
            score: WIN / 2 * halves[seat],
            played: 1,
            forfeits: (!have_come[seat]).into(),
            has_moved: have_come[seat],
            ..Tally::of(members[seat])
        }));
        table
    }
}

impl Boards {
    /// By stage, with the bye last.
    pub fn tables(&self) -> impl Iterator<Item = Vec<TableScore>> {
        let bye = |member| {
            let seats = vec![Tally { score: WIN, ..Tally::of(member) }];
            TableScore { seats, finished: true, is_complete: true, ..TableScore::default() }
        };
        self.stages
            .iter()
            .map(move |stage| stage.boards.iter().map(Board::table).chain(stage.bye.map(bye)).collect())
    }
}

impl Contest {
    /// Whether a member is left out of its next stage on real boards.
    pub fn is_absent(&self, roster: &Roster, member: MemberId) -> bool {
        let is_away = roster.member(member).is_none_or(|member| member.absent);
        self.terms.boards.as_ref().is_some_and(|boards| is_away || boards.absent.contains(&member))
    }
}

impl Group {
    /// The contest that is meant, if it is on real boards.
    fn on_boards(&self, wanted: Option<i32>) -> Result<(Terms, Boards), Refusal> {
        let terms = self.wanted_contest(wanted)?;
        let boards = terms
            .boards
            .clone()
            .ok_or_else(|| wrong_status("not_boards", "This contest is not on real boards."))?;
        Ok((terms.clone(), boards))
    }

    fn open_on_boards(&self, wanted: Option<i32>) -> Result<(Terms, Boards), Refusal> {
        let found = Some(self.on_boards(wanted)?).filter(|(terms, _)| terms.end.is_none());
        found.ok_or_else(|| wrong_status("finished", "This contest has finished."))
    }

    /// Stores the contest with these boards, and with all that follows from them.
    fn with_boards(&self, terms: Terms, boards: Boards) -> Change {
        let mut contest = Contest::new(Terms { boards: Some(boards), ..terms });
        let bracket = contest.bracket();
        if let Some((level, _)) = knockout::pending(&bracket) {
            // A draw adds a stage, and so may a correction.
            let is_under_way = contest.tables().iter().any(|table| !table.finished);
            contest.terms.stages =
                (contest.stages.len() + bracket.len() - level - usize::from(is_under_way)) as u32;
        } else if !bracket.is_empty() {
            contest.terms.stages = contest.stages.len() as u32;
        }
        if let Some(at) = contest.terms.end.as_ref().map(|end| end.at) {
            finish(&mut contest, &self.roster, at);
        }
        Change::of(Record::Contest(contest.terms))
    }

    pub(super) fn set_result(&self, wanted: &SetResult) -> Result<Change, Refusal> {
        let (terms, mut boards) = self.on_boards(wanted.contest)?;
        let stage: u32 = within("stage", wanted.stage, 1..=boards.stages.len() as u32)?;
        let tables = &mut boards.stages[stage as usize - 1].boards;
        let table: u32 = within("table", wanted.table, 1..=tables.len() as u32)?;
        let board = &mut tables[table as usize - 1];
        (board.result, board.is_foregone) = (wanted.result, false);
        Ok(self.with_boards(terms, boards))
    }

    /// The contest, once all its results are in. It has a next stage, or else is to finish.
    pub fn after_results(&self, wanted: Option<i32>) -> Result<Contest, Refusal> {
        let contest = Contest::new(self.open_on_boards(wanted)?.0);
        if contest.all_tables().any(|table| !table.finished) {
            return Err(wrong_status("missing_result", "A result is still missing."));
        }
        Ok(contest)
    }

    pub(super) fn add_board_stage(
        &self,
        contest: &Contest,
        tables: &[Vec<MemberId>],
        wall: Duration,
    ) -> Change {
        let (pairs, mut boards) = (
            tables.iter().filter_map(|table| <[_; 2]>::try_from(&table[..]).ok()),
            contest.terms.boards.clone().unwrap_or_default(),
        );
        let (byes, pairs): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair.contains(&NOBODY));
        let is_absent = |member| contest.is_absent(&self.roster, member);
        let bye = byes.first().map(|pair| pair[0].max(pair[1]));
        boards.stages.push(Stage {
            paired_at: wall,
            boards: pairs.into_iter().map(|pair| Board::new(pair, is_absent)).collect(),
            bye,
        });
        self.with_boards(contest.terms.clone(), boards)
    }

    /// A stage that has no result yet is dropped.
    pub fn finish_boards(&self, wanted: Option<i32>) -> Result<Change, Refusal> {
        let (terms, mut boards) = self.open_on_boards(wanted)?;
        let is_last = boards.stages.len() >= terms.stages as usize;
        boards.stages.pop_if(|stage| {
            !stage.boards.iter().any(|board| board.is_entered() || is_last && board.result.is_some())
        });
        let mut contest = Contest::new(Terms { boards: Some(boards), ..terms });
        finish(&mut contest, &self.roster, wall_time());
        Ok(Change::of(Record::Contest(contest.terms)))
    }

    pub(super) fn undo_stage(&self, wanted: Option<i32>) -> Result<Change, Refusal> {
        let (terms, mut boards) = self.open_on_boards(wanted)?;
        let undone = boards.stages.pop_if(|stage| !stage.boards.iter().any(Board::is_entered));
        undone.ok_or_else(|| {
            wrong_status("has_result", "Only a stage that has no result yet can be taken back.")
        })?;
        Ok(self.with_boards(terms, boards))
    }

    pub(super) fn set_absent(
        &self,
        &SetAbsent { contest, member, absent }: &SetAbsent,
    ) -> Result<Change, Refusal> {
        let member = member
            .try_into()
            .ok()
            .filter(|&id| self.roster.member(id).is_some_and(|it| !it.bot))
            .ok_or_else(no_such_member)?;
        let mut change = self.change_roster(|roster| {
            roster
                .member_mut(member)
                .into_iter()
                .for_each(|it| it.absent = absent && (it.absent || contest.is_none()));
            Ok(())
        })?;
        let meant = contest.map(|number| self.open_on_boards(Some(number))).transpose()?;
        let all = self.open_contests().filter_map(|terms| Some((terms.clone(), terms.boards.clone()?)));
        for (terms, mut boards) in meant.into_iter().chain(all.filter(|_| contest.is_none() && !absent)) {
            boards.absent.retain(|&other| other != member);
            boards.absent.extend(absent.then_some(member));
            change.records.extend(self.with_boards(terms, boards).records);
        }
        Ok(change)
    }

    /// Two at one board change colours. In a first stage, two others also change places in the draw.
    pub(super) fn swap_members(&self, wanted: &SwapMembers) -> Result<Change, Refusal> {
        let (mut terms, mut boards) = self.open_on_boards(wanted.contest)?;
        let (contest, is_first) = (Contest::new(terms.clone()), boards.stages.len() == 1);
        let seated = |field, id: i64| {
            let has_place = |id: &MemberId| {
                contest.table_of(*id).is_some()
                    || is_first && terms.format == Format::Knockout && terms.field.contains(id)
            };
            id.try_into().ok().filter(has_place).ok_or_else(|| no_such_member().field(field))
        };
        let (one, other) = (seated("a", wanted.a)?, seated("b", wanted.b)?);
        let swapped = |member| {
            if member == one {
                other
            } else if member == other {
                one
            } else {
                member
            }
        };
        let are_opponents = contest.table_of(one).is_some_and(|table| table.has(other));
        if terms.format == Format::Knockout && !is_first && !are_opponents {
            return Err(bad_option("b", "After its first stage, a knock-out's bracket decides who meets."));
        } else if is_first && !are_opponents {
            terms.field.iter_mut().for_each(|member| *member = swapped(*member));
        }
        let stage = boards.stages.last_mut().ok_or_else(no_such_member)?;
        stage.bye = stage.bye.map(swapped);
        for board in stage
            .boards
            .iter_mut()
            .filter(|board| board.members.contains(&one) || board.members.contains(&other))
        {
            if board.is_entered() {
                return Err(wrong_status("has_result", "One of the two has a result already."));
            }
            *board = Board::new(board.members.map(swapped), |member| {
                terms.format != Format::Swiss && contest.is_absent(&self.roster, member)
            });
        }
        Ok(self.with_boards(terms, boards))
    }
}

fn wrong_status(cause: &str, message: &str) -> Refusal {
    Refusal::new(ErrorCode::WrongStatus, message).cause(cause)
}
