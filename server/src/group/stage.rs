//! Starts a contest and its stages: who is in the field, and which tables open.

use std::cmp::Reverse;
use std::collections::HashMap;

use parlor_games::Material;
use parlor_protocol::group::{Format, Pace};
use parlor_protocol::request::StartContest;
use parlor_protocol::{ErrorCode, MemberId, Refusal};
use rand::Rng;
use rand::seq::SliceRandom;

use super::boards::NOBODY;
use super::contest::Contest;
use super::counted::Counted;
use super::formats::{Draw, History, knockout, league};
use super::machine::Group;
use super::record::{Change, Record};
use super::roster::Member;
use super::terms::{Terms, Wish};
use super::tiebreak::tiebreaks;
use crate::code::Code;
use crate::room::{Holder, Hosted, Knockout, State, TableTerms, World};
use crate::text::Name;
use crate::time::Now;

const MOST_CONTESTS: usize = 1000;
/// Every snapshot has them all.
const MOST_OPEN: usize = 8;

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
        let is_on_boards = start.boards == Some(true);
        if is_on_boards && self.open_contests().count() >= MOST_OPEN {
            let message =
                format!("A group has at most {MOST_OPEN} open contests on real boards. End one first.");
            return Err(Refusal::new(ErrorCode::GroupFull, message)
                .cause("open_contests")
                .with(|it| it.max = MOST_OPEN.try_into().ok()));
        }
        let words = self.lists.for_race(&start)?;
        let material = if words.is_empty() { world.material.clone() } else { Material::new(words) };
        let members = self.entrants(is_on_boards, start.programs == Some(true), &hosted, world.now).len();
        Ok(Wish { start, members, material, hosted })
    }

    /// A contest without a stage. `draw` and `begin_stage` give it its first. Those who are `rated` higher are
    /// seeded first.
    pub fn plan(
        &self,
        mut terms: Terms,
        rated: &HashMap<MemberId, f64>,
        world: &mut World<impl Rng>,
    ) -> Result<Contest, Refusal> {
        if self.roster.paused && terms.boards.is_none() {
            return Err(Refusal::new(ErrorCode::Paused, "The group is paused, so nothing can begin."));
        }
        (terms.number, terms.started_at) = (self.roster.contests.saturating_add(1), Some(world.now.wall));
        self.with_field(Contest::new(terms), rated, world)
    }

    /// Gives a contest that has no stage its field. On real boards it may have had one, which was taken back.
    pub fn with_field(
        &self,
        mut contest: Contest,
        rated: &HashMap<MemberId, f64>,
        world: &mut World<impl Rng>,
    ) -> Result<Contest, Refusal> {
        let mut members = self.present(&contest, world.now);
        let terms = &mut contest.terms;
        check_enough(terms, members.len())?;
        members.shuffle(&mut world.rng);
        if terms.format == Format::League {
            let was_full = terms.seats == 2 && terms.stages == league::full_stages(terms.field.len());
            let full = league::full_stages(members.len());
            if !terms.field.is_empty() {
                terms.stages = if was_full { full } else { terms.stages.min(full) };
            }
            members = self.filled(members, terms);
        } else {
            let rating = |member: &MemberId| rated.get(member).copied().unwrap_or_default();
            members.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
        }
        terms.field = if terms.format == Format::Race { Vec::new() } else { members };
        Ok(contest)
    }

    /// Who would be seated in the contest's next stage; `None` if they are too few.
    pub(super) fn field(&self, contest: &Contest, now: Now) -> Option<Vec<MemberId>> {
        match contest.terms.format {
            Format::League => Some(contest.terms.field.clone()),
            Format::Knockout => Some(knockout::pending(&contest.bracket())?.1.concat()),
            _ => {
                let members = self.present(contest, now);
                check_enough(&contest.terms, members.len())
                    .ok()
                    .map(|()| self.filled(members, &contest.terms))
            }
        }
    }

    pub fn draw(&self, contest: &Contest, now: Now) -> Result<Draw, Refusal> {
        let (terms, counted) = (&contest.terms, Counted::new(contest, &self.roster));
        let field =
            self.field(contest, now).ok_or_else(|| too_few(terms, self.present(contest, now).len()))?;
        let position: HashMap<_, _> = field.iter().copied().zip(0..).collect();
        let is_filler = |&member: &MemberId| member == NOBODY || self.is_house_bot(member);
        let mut history = History {
            scores: field.iter().map(|&member| counted.score(member)).collect(),
            filler: field.iter().position(is_filler).filter(|_| terms.seats == 2),
            is_bye: terms.boards.is_some(),
            sides_matter: terms.rounds % 2 == 1,
            ..History::new(field.len())
        };
        let (tiebreaks, _) = tiebreaks(&counted);
        history.order.sort_by_cached_key(|&player| {
            let member = field[player];
            let seed = terms.field.iter().position(|&other| other == member).unwrap_or(usize::MAX);
            (Reverse((counted.score(member), tiebreaks.get(&member).copied().unwrap_or(0))), seed)
        });
        for table in contest.all_tables() {
            let is_bye = terms.boards.is_some() && table.seats.len() == 1;
            let members = table.members().chain(is_bye.then_some(NOBODY));
            // A real board whose result has been taken back still had its colours.
            let rounds = if terms.boards.is_some() { (!is_bye).into() } else { table.played };
            history.add(&members.map(|member| position.get(&member).copied()).collect::<Vec<_>>(), rounds);
        }
        let stage = contest.stages.len();
        let later = (terms.stages as usize).saturating_sub(stage + 1);
        Ok(Draw { format: terms.format, seats: terms.seats.into(), stage, later, field, history })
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
        roster.contests = roster.contests.max(terms.number);
        let number = contest.stages.len() as u32 + 1;
        let mut change = match terms.boards {
            Some(_) => self.add_board_stage(contest, tables, world.now.wall),
            None => self.open_tables(terms, number, Vec::new(), tables, world),
        };
        if number == 1 && terms.boards.is_none() {
            change.records.insert(0, Record::Contest(terms.clone()));
        }
        if roster != self.roster {
            change.records.insert(0, Record::Roster(roster));
        }
        Change { closes_tables: terms.boards.is_none(), ..change }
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
        let open =
            race.tables().iter().filter_map(|table| Some((table.code?, table.members().collect()))).collect();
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
            change.new_tables.extend(self.table(terms, number, members, world).map(|state| (code, state)));
            tables.push((code, members.clone()));
        }
        change.records.push(Record::Stage { contest: terms.number, number, tables });
        change
    }

    fn table(
        &self,
        terms: &Terms,
        stage: u32,
        members: &[MemberId],
        world: &mut World<impl Rng>,
    ) -> Option<State> {
        let options = terms.options.clone()?;
        let &Terms { seats, turn_seconds, clock, programs, rounds, number: contest, .. } = terms;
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
            pairs_deals: terms.counts_unplayed && seats == 2 && !options.rules.facts().has_secrets,
            knockout: (terms.format == Format::Knockout).then(Knockout::default),
            hosted: Hosted(terms.hosted.0.iter().filter(|(one, _)| members.contains(one)).cloned().collect()),
        };
        let mut state = State::for_table(table, options, seats, (turn_seconds, clock), world.now.wall);
        for &member in members {
            let holder =
                if self.is_house_bot(member) { Holder::bot(terms.level) } else { Holder::Member(member) };
            // There is a seat for each, so none is refused.
            let _ = state.seat(holder, &Name::default());
        }
        // A latecomer begins with the question that everyone has.
        let quiz = self.under_way().filter(|_| terms.pace == Pace::Together);
        state.rounds = quiz.map_or(0, |quiz| quiz.question.saturating_sub(1));
        state.deal_if_full(world.material, terms.race.as_ref(), &mut world.rng);
        Some(state)
    }

    /// Who would be seated in a contest of people.
    pub fn available(&self, now: Now) -> Vec<MemberId> {
        self.entrants(false, false, &Hosted::default(), now)
    }

    /// Also one that is yet to be made.
    fn is_house_bot(&self, member: MemberId) -> bool {
        member >= self.roster.next_id || self.roster.is_bot(member)
    }

    /// A program that has just been stopped is not a phone that sleeps, and is left out.
    fn entrants(&self, on_boards: bool, programs: bool, hosted: &Hosted, now: Now) -> Vec<MemberId> {
        let is_there = |&&Member { id, bot, token, left, absent, .. }: &&Member| match () {
            () if on_boards => !bot && !absent,
            () if hosted.get(id).is_some() => !left,
            () => {
                token.is_some()
                    && self.attendance.can_be_seated(id, now)
                    && (!programs || self.attendance.is_online(id))
            }
        };
        self.roster.members.iter().filter(is_there).map(|member| member.id).collect()
    }

    fn present(&self, contest: &Contest, now: Now) -> Vec<MemberId> {
        let Terms { boards, programs, hosted, .. } = &contest.terms;
        let mut members = self.entrants(boards.is_some(), *programs, hosted, now);
        members.retain(|&member| !contest.is_absent(&self.roster, member));
        members
    }

    /// Fills the last table. A house bot that is yet to be made has the id that it will get.
    fn filled(&self, mut members: Vec<MemberId>, terms: &Terms) -> Vec<MemberId> {
        let missing = members.len().next_multiple_of(terms.seats.max(1).into()) - members.len();
        let bots = self.roster.members.iter().filter(|member| member.bot).map(|member| member.id);
        let fillers =
            terms.boards.iter().map(|_| NOBODY).chain(bots).chain(self.roster.next_id..=MemberId::MAX);
        members.extend(fillers.take(missing));
        members
    }
}

fn check_enough(terms: &Terms, members: usize) -> Result<(), Refusal> {
    if members < terms.seats.min(2).into() { Err(too_few(terms, members)) } else { Ok(()) }
}

fn too_few(terms: &Terms, members: usize) -> Refusal {
    let (min, which) =
        (terms.seats.min(2), if terms.boards.is_some() { "who are not absent" } else { "online" });
    let message = format!("This contest needs at least {min} {which}, and has {members}.");
    Refusal::new(ErrorCode::TooFewPlayers, message).with(|details| details.min = Some(min.into()))
}
