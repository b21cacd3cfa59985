//! A room, and how a stored record or news from its group takes it to its next state.

use std::time::Duration;

use parlor_games::Material;
use parlor_protocol::{ErrorCode, MemberId, Refusal, Seat, Status};
use rand::Rng;

use super::clocks::Clocks;
use super::finish::FinishedRound;
use super::log::Event;
use super::plan::Plan;
use super::record::Record;
use super::round::Ending;
use super::state::{Holder, Ruler, State};
use super::table::{Conditions, Presence, Stop};
use crate::code::Code;
use crate::text::Name;
use crate::time::Now;
use crate::token::TokenHash;

pub struct Room {
    pub code: Code,
    pub state: State,
    pub clocks: Clocks,
    /// Only a table has them.
    pub conditions: Option<Box<Conditions>>,
}

/// A decision, yet to be stored.
pub enum Change {
    Nothing,
    Record(Record, Option<Box<FinishedRound>>),
    Close,
}

/// Time and chance, which come in from outside.
pub struct World<'a, R> {
    pub now: Now,
    pub grace: Duration,
    pub material: &'a Material,
    pub rng: R,
}

impl Room {
    /// A room with its creator in seat 1.
    pub fn open(
        code: Code,
        plan: Plan,
        host: TokenHash,
        name: &Name,
        world: &mut World<impl Rng>,
    ) -> Result<Self, Refusal> {
        let mut state = State::new(plan, Ruler::Host { host }, world.now.wall);
        state.seat(Holder::Human(host), name)?;
        state.deal_if_full(world.material, None, &mut world.rng);
        let mut clocks = Clocks::default();
        clocks.follow(&state, world.now);
        Ok(Self { code, state, clocks, conditions: None })
    }

    /// A table, at which nothing runs until its group says so.
    pub fn table(code: Code, state: State) -> Self {
        Self { code, state, clocks: Clocks::default(), conditions: Some(Box::default()) }
    }

    /// A round that is stored nowhere, with so many before it. Its humans are all the same one.
    pub fn trial(
        plan: Plan,
        seats: impl Fn(Seat) -> Holder,
        rounds: u32,
        world: &mut World<impl Rng>,
    ) -> Self {
        let mut state = State::new(plan, Ruler::Host { host: TokenHash::default() }, world.now.wall);
        // There is a seat for each, so none is refused.
        (1..=state.seat_count()).for_each(|seat| _ = state.seat(seats(Seat(seat)), &Name::default()));
        state.rounds = rounds;
        state.deal_if_full(world.material, None, &mut world.rng);
        Self { code: Code::random(&mut world.rng), state, clocks: Clocks::default(), conditions: None }
    }

    /// The record must be the last that the room has decided on.
    pub fn apply(&mut self, record: Record, now: Now) {
        let works = |state: &State| state.round.as_ref().map(|round| round.course.works);
        let progress = |state: &State| (state.rounds, state.turn, state.status(), works(state));
        let before = progress(&self.state);
        match record {
            Record::State(state) => self.state = *state,
            Record::Step(step) => self.state.take(step),
        }
        if self.conditions.is_none() {
            self.clocks.follow(&self.state, now);
        }
        if before != progress(&self.state) {
            self.clocks.begin_move(now);
            let last = self.state.round.as_ref().and_then(|round| round.moves().next_back());
            let mover =
                last.filter(|made| made.stand_in.is_none()).and_then(|made| self.state.player(made.seat));
            mover.into_iter().for_each(|mover| self.clocks.renew_grace(mover.holder));
        }
    }

    pub fn set_online(&mut self, human: TokenHash, online: bool, grace: Duration, now: Now) {
        self.clocks.set_online(Holder::Human(human), online, grace, now);
        self.clocks.follow(&self.state, now);
    }

    pub fn set_conditions(&mut self, conditions: Conditions, grace: Duration, now: Now) {
        self.clocks.set_running(conditions.running, now);
        for ((_, player), sitter) in self.state.players().zip(&conditions.seats) {
            if player.holder.is_human() {
                let online = matches!(sitter.presence, Presence::Online | Presence::Idle { online: true });
                self.clocks.set_online(player.holder, online, grace, now);
            }
        }
        self.conditions = Some(Box::new(conditions));
        // The group has stored why, so a dropped round needs no record of its own.
        let is_stopped = self.conditions.as_ref().is_some_and(|conditions| conditions.stop == Stop::Now);
        let is_answered = self.state.held.is_some() && self.question().is_some();
        let is_dropped = (is_stopped || self.has_missed_question()) && !is_answered;
        if let Some(round) = self.state.round.as_mut().filter(|round| is_dropped && round.ending.is_none()) {
            let _ = round.add(Event::Stop { at: round.time_after(self.clocks.thinking(now)) });
            round.ending = Some(Ending::default());
        }
    }

    pub fn is_practice(&self) -> bool {
        self.state.table().is_some_and(|table| table.is_practice())
    }

    /// Whether this is a table that will play no further move.
    pub fn is_done(&self) -> bool {
        self.state.table().zip(self.conditions.as_ref()).is_some_and(|(table, conditions)| {
            self.state.status() == Status::Finished
                && (self.state.rounds >= table.rounds || conditions.stop != Stop::No)
        })
    }

    /// What the group has said of the member in this seat.
    pub(super) fn presence(&self, seat: Seat) -> Option<Presence> {
        Some(self.conditions.as_ref()?.seats.get(seat.index())?.presence)
    }

    /// The member in this seat, if nobody waits for them until they act.
    pub fn idle_member(&self, seat: Seat) -> Option<MemberId> {
        let member = self.state.table()?.members.get(seat.index()).copied();
        member.filter(|_| matches!(self.presence(seat), Some(Presence::Idle { .. })))
    }

    pub fn name(&self, seat: Seat) -> Option<String> {
        match &self.conditions {
            Some(conditions) => conditions.seats.get(seat.index())?.name.clone(),
            None => self.state.player(seat)?.name.clone(),
        }
    }

    /// The script of the member's own bot, if the server runs that in this seat.
    pub fn hosted(&self, seat: Seat) -> Option<&String> {
        let table = self.state.table()?;
        table.hosted.get(*table.members.get(seat.index())?)
    }

    pub(super) fn require(&self, status: Status, otherwise: &str) -> Result<(), Refusal> {
        if self.state.status() == status {
            Ok(())
        } else {
            Err(Refusal::new(ErrorCode::WrongStatus, otherwise))
        }
    }
}
