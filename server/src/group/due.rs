//! What a group does by itself, and when: the next stage, a race's latecomers, and a contest's end.

use std::time::Duration;

use parlor_protocol::group::ContestStatus;
use rand::Rng;

use super::contest::Contest;
use super::machine::Group;
use super::record::{Change, Record};
use super::standings::finish;
use super::terms::Terms;
use crate::room::{Stop, World};
use crate::time::Now;

const BETWEEN_STAGES: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Due {
    /// The wait for those who have not come back is over, which `follow` sees to.
    GoOn,
    /// `next_stage` is to be drawn, or drawn again since the field has changed.
    Draw,
    Stage,
    Latecomers,
    CloseQuestion,
    /// A race waits no longer for those who have not finished.
    StopRace,
    Finish,
}

impl Group {
    /// The next thing that happens unless a request or a table's news comes first, and the time until then.
    pub fn next_deadline(&self, grace: Duration, now: Now) -> Option<(Duration, Due)> {
        let go_on = self.attendance.hold_left(grace, now).map(|wait| (wait, Due::GoOn));
        let in_contest = self.under_way().and_then(|contest| match contest.status() {
            ContestStatus::Break => self.in_break(contest, now),
            _ if let Some(question) = self.question() => self.in_question(contest, question, now),
            _ if contest.is_race() && contest.terms.stop != Stop::Now => self.in_race(contest, grace, now),
            _ => contest.tables().iter().all(|table| table.finished).then_some((Duration::ZERO, Due::Finish)),
        });
        in_contest.into_iter().chain(go_on).min_by_key(|&(wait, _)| wait)
    }

    /// The change for anything due but a draw, which `draw` prepares.
    pub fn carry_out(&self, due: Due, world: &mut World<impl Rng>) -> Change {
        let Some(contest) = self.under_way() else { return Change::default() };
        match (due, &self.next_stage) {
            (Due::Stage, Some(next)) => self.begin_stage(contest, &next.tables, world),
            (Due::GoOn | Due::Draw | Due::Stage, _) => Change::default(),
            (Due::Latecomers, _) => self.seat_latecomers(contest, world),
            (Due::CloseQuestion, _) => self.close_question(contest),
            (Due::StopRace, _) => self.stop(Stop::Now).unwrap_or_default(),
            (Due::Finish, _) => {
                let mut contest =
                    Contest { terms: contest.terms.clone(), stages: contest.stages.clone(), ..*contest };
                finish(&mut contest, &self.roster, world.now.wall);
                let finished = Record::Contest(contest.terms);
                self.unpaused(Change { closes_tables: true, ..Change::of(finished) })
            }
        }
    }

    /// Erases contests that ended before this wall time: the first of them, and those that follow it directly.
    pub fn prune(&self, before: Duration) -> Change {
        let is_old = |terms: &&Terms| terms.end.as_ref().is_some_and(|end| end.at < before);
        let old =
            self.all_terms().skip_while(|terms| !is_old(terms)).take_while(is_old).map(|terms| terms.number);
        let erases = old.clone().min().zip(old.max()).map_or(0..0, |(first, last)| first..last + 1);
        Change { erases, ..Change::default() }
    }

    /// In a break: the time until the next stage, if time runs and there are enough to seat.
    pub(super) fn next_stage_in(&self, contest: &Contest, now: Now) -> Option<Duration> {
        let time = self.attendance.time;
        let lasts = if contest.terms.programs { Duration::ZERO } else { BETWEEN_STAGES };
        let left = lasts.saturating_sub(time.read(now).saturating_sub(self.break_began?));
        (time.is_running() && self.field(contest, now).is_some()).then_some(left)
    }

    fn in_break(&self, contest: &Contest, now: Now) -> Option<(Duration, Due)> {
        let field = self.field(contest, now)?;
        if self.next_stage.as_ref().is_none_or(|next| next.field != field) {
            return Some((Duration::ZERO, Due::Draw));
        }
        Some((self.next_stage_in(contest, now)?, Due::Stage))
    }

    fn in_race(&self, race: &Contest, grace: Duration, now: Now) -> Option<(Duration, Due)> {
        let (is_ending, tables) = (race.terms.stop != Stop::No, race.tables());
        if !is_ending && !self.latecomers(race).is_empty() {
            return (!self.roster.paused).then_some((Duration::ZERO, Due::Latecomers));
        } else if tables.iter().all(|table| table.finished) {
            return Some((Duration::ZERO, Due::Finish));
        }
        let racing = tables.iter().filter(|table| !table.finished).flat_map(|table| table.members());
        let mut racing = racing.filter(|&member| self.roster.member(member).is_some());
        let wait = if is_ending {
            racing.all(|member| !self.attendance.is_online(member)).then_some(Duration::ZERO)
        } else if !tables.iter().any(|table| table.finished) {
            None
        } else if race.terms.programs {
            let is_on_a_device = |member| race.terms.hosted.get(member).is_none();
            let left =
                |member| self.attendance.grace_left(member, grace, now).filter(|_| is_on_a_device(member));
            let longest = racing.try_fold(Duration::ZERO, |longest, member| Some(longest.max(left(member)?)));
            longest.filter(|_| self.attendance.time.is_running())
        } else {
            // Only the leader decides that a pupil is not coming back.
            racing.next().is_none().then_some(Duration::ZERO)
        };
        wait.map(|wait| (wait, Due::StopRace))
    }
}
