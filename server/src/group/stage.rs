//! Starts a contest and its stages: who is in the field, and which tables open.

use std::collections::HashMap;

use parlor_games::Material;
use parlor_protocol::group::{Format, Pace};
use parlor_protocol::request::StartContest;
use parlor_protocol::{ErrorCode, MemberId, Refusal};
use rand::Rng;
use rand::seq::SliceRandom;

use super::contest::Contest;
use super::formats::{Draw, History};
use super::machine::Group;
use super::record::{Change, Record};
use super::standings::tallies;
use super::terms::{Terms, Wish};
use crate::code::Code;
use crate::room::{Holder, Hosted, State, TableTerms, World};
use crate::text::Name;
use crate::time::Now;

const MOST_CONTESTS: usize = 1000;

impl Group {
    /// What a contest's terms are made from, unless none can begin.
    pub fn wish(
        &self,
        start: StartContest,
        hosted: Hosted,
        world: &World<impl Rng>,
    ) -> Result<Wish, Refusal> {
        if self.under_way().is_some() {
            return Err(Refusal::new(ErrorCode::WrongStatus, "A contest is under way; end it first."));
        }
        if self.all_terms().count() >= MOST_CONTESTS {
            let message =
                format!("A group keeps at most {MOST_CONTESTS} contests. Delete one to start another.");
            return Err(Refusal::new(ErrorCode::GroupFull, message).with(|details| {
                (details.cause, details.max) = (Some("contests".into()), MOST_CONTESTS.try_into().ok());
            }));
        }
        let words = self.lists.for_race(&start)?;
        let material = if words.is_empty() { world.material.clone() } else { Material::new(words) };
        Ok(Wish { start, members: self.entrants(&hosted, world.now).len(), material, hosted })
    }

    /// A contest without a stage. `draw` and `begin_stage` give it its first.
    pub fn plan(&self, mut terms: Terms, world: &mut World<impl Rng>) -> Result<Contest, Refusal> {
        let members = self.entrants(&terms.hosted, world.now);
        if self.roster.paused {
            return Err(Refusal::new(ErrorCode::Paused, "The group is paused, so nothing can begin."));
        }
        let min = terms.seats.min(2);
        if members.len() < min.into() {
            let message = format!("This contest needs at least {min} online, and has {}.", members.len());
            return Err(Refusal::new(ErrorCode::TooFewPlayers, message).with(|d| d.min = Some(min.into())));
        }
        (terms.number, terms.started_at) = (self.roster.contests.saturating_add(1), Some(world.now.wall));
        if terms.format == Format::League {
            terms.field = self.with_bots(members, terms.seats);
            terms.field.shuffle(&mut world.rng);
        }
        Ok(Contest::new(terms))
    }

    /// Who would be seated in the contest's next stage; `None` if they are too few.
    pub(super) fn field(&self, terms: &Terms, now: Now) -> Option<Vec<MemberId>> {
        if terms.format == Format::League {
            return Some(terms.field.clone());
        }
        let members = self.entrants(&terms.hosted, now);
        (members.len() >= terms.seats.min(2).into()).then(|| self.with_bots(members, terms.seats))
    }

    pub fn draw(&self, contest: &Contest, now: Now) -> Option<Draw> {
        let field = self.field(&contest.terms, now)?;
        let position: HashMap<_, _> = field.iter().copied().zip(0..).collect();
        let (mut history, tallies) = (History::new(field.len()), tallies(contest));
        history.scores =
            field.iter().map(|member| tallies.get(member).map_or(0, |tally| tally.score)).collect();
        for table in contest.all_tables() {
            let players: Vec<_> = table.members().map(|member| position.get(&member).copied()).collect();
            history.add(&players, table.played);
        }
        let Terms { format, seats, .. } = contest.terms;
        Some(Draw { format, seats: seats.into(), stage: contest.stages.len(), field, history })
    }

    /// Opens these tables in place of the last stage's, and makes the house bots that they need.
    pub fn begin_stage(
        &self,
        contest: &Contest,
        tables: &[Vec<MemberId>],
        world: &mut World<impl Rng>,
    ) -> Change {
        let (terms, mut roster) = (&contest.terms, self.roster.clone());
        let highest = tables.iter().flatten().copied().max().unwrap_or(0);
        (roster.next_id..=highest).for_each(|_| roster.add_bot());
        roster.contests = terms.number;
        let number = contest.stages.len() as u32 + 1;
        let mut change = self.open_tables(terms, number, Vec::new(), tables, world);
        if number == 1 {
            change.records.insert(0, Record::Contest(terms.clone()));
        }
        if roster != self.roster {
            change.records.insert(0, Record::Roster(roster));
        }
        Change { closes_tables: true, ..change }
    }

    /// The members who are online and have no table in the race.
    pub(super) fn latecomers(&self, race: &Contest) -> Vec<Vec<MemberId>> {
        let mut racing: Vec<_> = race.tables().iter().flat_map(|table| table.members()).collect();
        racing.sort_unstable();
        let members = self.roster.members.iter().map(|member| member.id);
        let late = members.filter(|id| self.attendance.is_online(*id) && racing.binary_search(id).is_err());
        late.map(|member| vec![member]).collect()
    }

    pub(super) fn seat_latecomers(&self, race: &Contest, world: &mut World<impl Rng>) -> Change {
        let open = race.tables().iter().map(|table| (table.code, table.members().collect())).collect();
        self.open_tables(&race.terms, 1, open, &self.latecomers(race), world)
    }

    fn open_tables(
        &self,
        terms: &Terms,
        number: u32,
        mut tables: Vec<(Code, Vec<MemberId>)>,
        new: &[Vec<MemberId>],
        world: &mut World<impl Rng>,
    ) -> Change {
        let mut change = Change::default();
        for members in new {
            let code = Code::random(&mut world.rng);
            change.new_tables.push((code, self.table(terms, number, members, world)));
            tables.push((code, members.clone()));
        }
        change.records.push(Record::Stage { contest: terms.number, number, tables });
        change
    }

    fn table(&self, terms: &Terms, stage: u32, members: &[MemberId], world: &mut World<impl Rng>) -> State {
        let &Terms { seats, turn_seconds, programs, rounds, number: contest, .. } = terms;
        let mut order: Vec<u16> =
            terms.race.iter().flat_map(|race| (0..=u16::MAX).take(race.items.len())).collect();
        if terms.pace == Pace::Own {
            order.shuffle(&mut world.rng);
        }
        let table = TableTerms {
            group: self.code,
            contest,
            stage,
            members: members.to_vec(),
            rounds,
            programs,
            order,
            hosted: Hosted(terms.hosted.0.iter().filter(|(one, _)| members.contains(one)).cloned().collect()),
        };
        let mut state = State::for_table(table, terms.options.clone(), seats, turn_seconds, world.now.wall);
        for &member in members {
            let is_bot = member >= self.roster.next_id || self.roster.is_bot(member);
            // There is a seat for each, so none is refused.
            let _ = state.seat(
                if is_bot { Holder::bot(terms.level) } else { Holder::Member(member) },
                &Name::default(),
            );
        }
        // A latecomer begins with the question that everyone has.
        let quiz = self.under_way().filter(|_| terms.pace == Pace::Together);
        state.rounds = quiz.map_or(0, |quiz| quiz.question.saturating_sub(1));
        state.deal_if_full(world.material, terms.race.as_ref(), &mut world.rng);
        state
    }

    pub fn available(&self, now: Now) -> Vec<MemberId> {
        let claimed = self.roster.members.iter().filter(|member| member.token.is_some());
        claimed.map(|member| member.id).filter(|&member| self.attendance.can_be_seated(member, now)).collect()
    }

    /// Those who are available, and those whose bots the server runs.
    fn entrants(&self, hosted: &Hosted, now: Now) -> Vec<MemberId> {
        let mut members = self.available(now);
        members.extend(hosted.members().filter(|&member| !self.roster.is_gone(member)));
        members.sort_unstable();
        members.dedup();
        members
    }

    /// Fills the last table. A house bot that is yet to be made has the id that it will get.
    fn with_bots(&self, mut members: Vec<MemberId>, seats: u8) -> Vec<MemberId> {
        let missing = members.len().next_multiple_of(seats.max(1).into()) - members.len();
        let existing = self.roster.members.iter().filter(|member| member.bot).map(|member| member.id);
        members.extend(existing.chain(self.roster.next_id..=MemberId::MAX).take(missing));
        members
    }
}
