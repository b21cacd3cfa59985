//! A group, how records and news from its tables take it to its next state, and what it tells its tables.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use parlor_protocol::group::{self as wire, ContestStatus};
use parlor_protocol::{ErrorCode, MemberId, Refusal};

use super::attendance::Attendance;
use super::contest::{Contest, TableScore};
use super::formats::Drawn;
use super::lists::{List, Lists};
use super::record::{Record, StoredGroup};
use super::roster::Roster;
use super::standings::Sums;
use super::terms::Terms;
use crate::code::Code;
use crate::range::bad_option;
use crate::room::{Conditions, Presence, Sitter, TableRound};
use crate::time::Now;

pub struct Group {
    pub code: Code,
    pub roster: Roster,
    pub lists: Lists,
    pub(super) earlier: Vec<Terms>,
    /// The latest one.
    pub contest: Option<Contest>,
    pub attendance: Attendance,
    /// In a break: the group's time at which it began, and the tables that are to follow.
    pub(super) break_began: Option<Duration>,
    pub next_stage: Option<Drawn>,
    /// The group's time at which the question that everyone has was opened.
    pub(super) question_began: Option<Duration>,
    /// The members who have been offline since they got their table.
    unseated: HashSet<MemberId>,
    /// Each member's sum over the finished contests and over the last day's, once they have been asked for.
    pub(super) overall: OnceLock<[Sums; 2]>,
    /// Likewise the open contests but the latest, as they are shown. Only a record changes them.
    pub(super) other_contests: OnceLock<Vec<wire::Contest>>,
}

impl Group {
    pub fn new(code: Code, roster: Roster) -> Self {
        Self {
            code,
            roster,
            lists: Lists::default(),
            earlier: Vec::new(),
            contest: None,
            attendance: Attendance::default(),
            break_began: None,
            next_stage: None,
            question_began: None,
            unseated: HashSet::new(),
            overall: OnceLock::new(),
            other_contests: OnceLock::new(),
        }
    }

    /// `None` if the records do not begin with a roster.
    pub fn load(code: Code, stored: StoredGroup) -> Option<Self> {
        let mut records = stored.records.into_iter();
        let Record::Roster(roster) = records.next()? else { return None };
        let mut group = Self::new(code, roster);
        records.for_each(|record| group.apply(record));
        stored.rounds.iter().for_each(|round| group.count(round));
        let seated = group.under_way().into_iter().flat_map(Contest::tables).flat_map(TableScore::members);
        group.attendance = Attendance::restarted(seated.filter(|&member| group.is_claimed(member)));
        Some(group)
    }

    pub fn apply(&mut self, record: Record) {
        self.other_contests.take();
        if record.ended_at().is_some() {
            self.overall.take();
        }
        match record {
            Record::Roster(roster) => {
                self.roster = roster;
                self.attendance.retain(|member| self.roster.member(member).is_some());
            }
            Record::Words(words) => self.lists.put(List::untitled(words)),
            Record::List(list) => self.lists.put(list),
            Record::Question { number, is_closed, .. } => {
                self.question_began = None;
                self.contest
                    .iter_mut()
                    .for_each(|quiz| (quiz.question, quiz.is_closed) = (number, is_closed));
            }
            Record::Contest(terms) => match &mut self.contest {
                Some(latest) if latest.terms.number > terms.number => {
                    self.earlier
                        .iter_mut()
                        .filter(|it| it.number == terms.number)
                        .for_each(|it| *it = terms.clone());
                }
                Some(contest) if contest.terms.number == terms.number && terms.boards.is_some() => {
                    *contest = Contest::new(terms)
                }
                Some(contest) if contest.terms.number == terms.number => contest.terms = terms,
                latest => {
                    let before = latest.replace(Contest::new(terms));
                    self.question_began = None;
                    self.attendance.idle.clear();
                    self.earlier.extend(before.map(|contest| Terms { race: None, ..contest.terms }));
                }
            },
            Record::Stage { number, tables, .. } => {
                (self.break_began, self.next_stage) = (None, None);
                let known = self
                    .contest
                    .as_ref()
                    .filter(|contest| contest.is_race())
                    .map_or(0, |race| race.tables().len());
                self.unseated.extend(tables.iter().skip(known).flat_map(|(_, members)| members));
                if let Some(contest) = &mut self.contest {
                    contest.seat(number, tables);
                }
            }
        }
    }

    /// Forgets the contests with these numbers.
    pub fn erase(&mut self, numbers: &Range<u32>) {
        if !numbers.is_empty() {
            self.earlier.retain(|terms| !numbers.contains(&terms.number));
            self.contest.take_if(|contest| numbers.contains(&contest.terms.number));
            (self.overall, self.other_contests) = Default::default();
        }
        // One on real boards can outlast those that came after it.
        if self.contest.is_none() {
            self.contest = self.earlier.pop_if(|terms| terms.boards.is_some()).map(Contest::new);
        }
    }

    /// The contest that is the latest once the one with this number is erased, if that is the latest now.
    pub fn contest_before(&self, number: u32) -> Option<u32> {
        self.contest.as_ref().filter(|latest| latest.terms.number == number)?;
        Some(self.earlier.last()?.number)
    }

    /// Takes the stages and rounds of the contest that has become the latest again.
    pub fn bring_back(&mut self, stored: StoredGroup) {
        if let Some(Group { earlier, contest, .. }) = Self::load(self.code, stored) {
            (self.earlier, self.contest) = (earlier, contest);
        }
    }

    /// Takes in a round that a table has stored.
    pub fn count(&mut self, round: &TableRound) {
        if let Some(contest) = self.contest.as_mut() {
            let minds = contest.terms.counts_unplayed && !contest.is_race();
            let seats = contest
                .count(round)
                .filter(|table| minds && table.is_complete)
                .into_iter()
                .flat_map(|table| &table.seats);
            self.attendance
                .idle
                .extend(seats.filter(|seat| seat.has_stalled && !seat.has_moved).map(|seat| seat.member));
        }
        let forfeits = round.seats.iter().filter(|seat| seat.forfeit.is_some());
        forfeits.for_each(|seat| self.attendance.note_forfeit(seat.member));
    }

    /// Takes in that a table will play no further round.
    pub fn finish_table(&mut self, code: Code) {
        self.table_mut(code).into_iter().for_each(|table| table.finished = true);
    }

    /// Of the current stage.
    pub(super) fn table_mut(&mut self, code: Code) -> Option<&mut TableScore> {
        self.contest.as_mut()?.stages.last_mut()?.iter_mut().find(|table| table.code == Some(code))
    }

    /// Starts or stops the group's time. It must follow every change, also of who is online.
    pub fn follow(&mut self, grace: Duration, now: Now) {
        let contest = self.contest.as_ref().filter(|contest| contest.terms.is_under_way());
        let in_break = contest.is_some_and(|contest| contest.status() == ContestStatus::Break);
        let tables =
            contest.into_iter().flat_map(Contest::tables).filter(|table| in_break || !table.finished);
        let hosted: HashSet<_> = contest.iter().flat_map(|contest| contest.terms.hosted.members()).collect();
        let needs_device = |member: &MemberId| !hosted.contains(member) && !self.roster.is_gone(*member);
        let seated = tables.flat_map(TableScore::members).filter(needs_device);
        self.attendance.has_hosted = !hosted.is_empty();
        // A race of programs must end by itself, also when most of them have stopped.
        let guarded = contest.filter(|contest| !(contest.is_race() && contest.terms.programs));
        let playing = guarded.into_iter().flat_map(Contest::tables).flat_map(TableScore::members);
        let playing = playing.filter(needs_device).filter(|&member| self.is_claimed(member)).collect();
        self.attendance.outage.follow(&playing, now.steady);
        self.unseated.retain(|&member| !self.attendance.is_online(member));
        self.attendance.follow(seated, self.roster.paused, grace, now);
        self.question_began.get_or_insert(self.attendance.time.read(now));
        self.break_began = in_break.then(|| self.break_began.unwrap_or(self.attendance.time.read(now)));
    }

    /// The latest contest, unless it has finished or is on real boards. No other can have tables.
    pub fn under_way(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| contest.terms.is_under_way())
    }

    pub(super) fn open_contests(&self) -> impl Iterator<Item = &Terms> {
        self.all_terms().filter(|terms| terms.end.is_none())
    }

    /// The one with this number, or else the latest.
    pub fn wanted_contest(&self, number: Option<i32>) -> Result<&Terms, Refusal> {
        let none = || Refusal::new(ErrorCode::WrongStatus, "This group has had no contest.");
        let latest = self.contest.as_ref().ok_or_else(none)?;
        number.map_or(Ok(&latest.terms), |number| self.kept_contest(number))
    }

    pub(super) fn all_terms(&self) -> impl Iterator<Item = &Terms> + Clone {
        self.earlier.iter().chain(self.contest.as_ref().map(|contest| &contest.terms))
    }

    pub(super) fn is_claimed(&self, member: MemberId) -> bool {
        self.roster.member(member).is_some_and(|member| member.token.is_some())
    }

    /// Whether this member has a table at which they still have to play.
    pub fn is_playing(&self, member: MemberId) -> bool {
        self.under_way().and_then(|contest| contest.table_of(member)).is_some_and(|table| !table.finished)
    }

    pub fn check_not_playing(&self, member: MemberId) -> Result<(), Refusal> {
        match self.is_playing(member) {
            true => Err(Refusal::new(ErrorCode::WrongStatus, "Your own table has not finished yet.")),
            false => Ok(()),
        }
    }

    /// Whether this member has words to guess in the race under way, or is about to be given them.
    pub fn is_racing(&self, member: MemberId) -> bool {
        let race = self.under_way().filter(|contest| contest.is_race());
        race.is_some_and(|race| race.table_of(member).is_none_or(|table| !table.finished))
    }

    pub fn kept_contest(&self, number: i32) -> Result<&Terms, Refusal> {
        let found = self.all_terms().find(|terms| terms.number.try_into() == Ok(number));
        found.ok_or_else(|| bad_option("contest", "The group has no contest with this number."))
    }

    /// What each table of the current stage is to be told.
    pub fn conditions(&self) -> impl Iterator<Item = (Code, Conditions)> {
        self.contest.iter().flat_map(move |contest| {
            let sitter = move |member| Sitter {
                name: self.roster.name(member),
                presence: match self.roster.is_gone(member) {
                    // Whoever had a racer's name for a moment must not cost them their words.
                    true if contest.is_race() => Presence::Missing,
                    true => Presence::Gone,
                    false if contest.terms.hosted.get(member).is_some() => Presence::Online,
                    false if self.attendance.idle.contains(&member) => {
                        Presence::Idle { online: self.attendance.is_online(member) }
                    }
                    false => self.attendance.presence(member),
                },
            };
            contest.tables().iter().filter_map(move |table| {
                let conditions = Conditions {
                    running: table.members().all(|member| self.runs_for(contest, member)),
                    paused: self.roster.paused,
                    chat: self.roster.chat,
                    stop: contest.terms.stop,
                    seats: table.members().map(sitter).collect(),
                    race: contest.terms.race.clone(),
                    question: self.question(),
                };
                Some((table.code?, conditions))
            })
        })
    }

    /// A racer waits for nobody else, and loses no time on a word that they have not been shown.
    fn runs_for(&self, contest: &Contest, member: MemberId) -> bool {
        let running = self.attendance.time.is_running();
        if !contest.is_race() || contest.terms.programs {
            return running && !(contest.is_race() && self.roster.is_gone(member));
        }
        let is_shown = self.is_claimed(member) && !self.unseated.contains(&member);
        is_shown && !self.roster.paused && (running || self.attendance.outage.is_reachable(member))
    }
}
