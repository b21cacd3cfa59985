//! What a room makes of a request: a refusal, or a change.

use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, Lapse, Level, Offered, Refusal, Seat, Status};
use rand::Rng;

use super::machine::{Change, Room, World};
use super::play::Answers;
use super::record::Record;
use super::state::{Holder, Ruler, State};
use super::table::Presence;
use crate::range::{bad_option, within};
use crate::text::Name;
use crate::time::Now;
use crate::token::TokenHash;

/// For a program that nobody waits for. Forfeited at once, it could never show by a move that it works again.
const TIME_TO_COME_BACK: Duration = Duration::from_millis(250);

/// At a table, the next round begins after this long at the latest.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(5);

/// What a seated human can ask that changes the room.
#[derive(Debug)]
pub enum Ask {
    Move(Answers, Action),
    Forfeit(Answers, Lapse),
    Resign,
    Offer(Offered),
    Answer(bool),
    Start,
    AddBot(Level),
    Kick(i32),
    Rematch,
    Leave,
}

impl Room {
    pub fn join(
        &self,
        human: TokenHash,
        name: &Name,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        let mut state = self.state.clone();
        state.seat(Holder::Human(human), name)?;
        Ok(self.settle(state, world))
    }

    pub fn decide(&self, seat: Seat, ask: &Ask, world: &mut World<impl Rng>) -> Result<Change, Refusal> {
        let state = match *ask {
            Ask::Move(ref answers, ref action) if self.question().is_some() => {
                return self.check_turn(seat, answers).and_then(|()| self.hold(action));
            }
            // The round would end, and show its solution to one pupil before the others have answered.
            Ask::Forfeit(..) if self.question().is_some() => {
                return Err(parlor_games::wrong_action("pass instead"));
            }
            Ask::Move(ref answers, ref action) => {
                return self.check_turn(seat, answers).and_then(|()| self.play(seat, action, None, world));
            }
            Ask::Forfeit(ref answers, cause) => {
                return self.check_turn(seat, answers).map(|()| self.forfeit(&[seat], cause, world));
            }
            Ask::Resign => return self.resign(seat, world),
            Ask::Offer(what) => return self.offer(seat, what, world),
            Ask::Answer(accept) => return self.answer(seat, accept, world),
            Ask::Start => Some(self.start(seat)?),
            Ask::AddBot(level) => Some(self.add_bot(seat, level)?),
            Ask::Kick(whom) => self.kick(seat, whom)?,
            Ask::Rematch => self.rematch(seat)?,
            Ask::Leave if self.state.table().is_some() => {
                return Err(Refusal::new(ErrorCode::WrongStatus, "Your table has not finished yet."));
            }
            Ask::Leave => Some(self.without(seat, Holder::Left)),
        };
        Ok(state.map_or(Change::Nothing, |state| self.settle(state, world)))
    }

    /// What a refused request costs: among programs, a move that the rules refuse forfeits the round.
    pub fn penalty(
        &self,
        seat: Seat,
        refused: &Ask,
        refusal: &Refusal,
        world: &mut World<impl Rng>,
    ) -> Change {
        let programs = self.state.table().is_some_and(|table| table.programs);
        match refused {
            Ask::Move(answers, action)
                if programs && self.check_turn(seat, answers).is_ok() && parlor_games::is_action(action) =>
            {
                self.forfeit_for(seat, action, refusal.clone(), world)
            }
            _ => Change::Nothing,
        }
    }

    fn start(&self, by: Seat) -> Result<State, Refusal> {
        self.require_host(by)?;
        self.require(Status::Waiting, "Only a waiting room can be started.")?;
        let min = self.state.options.info().min_seats;
        if self.state.players().count() < min.into() {
            let message = format!("This game needs at least {min} players.");
            return Err(Refusal::new(ErrorCode::TooFewPlayers, message).with(|d| d.min = Some(min.into())));
        }
        let mut state = self.state.clone();
        state.seats.retain(Option::is_some);
        Ok(state)
    }

    fn add_bot(&self, by: Seat, level: Level) -> Result<State, Refusal> {
        self.require_host(by)?;
        let mut state = self.state.clone();
        state.seat(Holder::bot(level), &Name::default())?;
        Ok(state)
    }

    fn kick(&self, by: Seat, whom: i32) -> Result<Option<State>, Refusal> {
        self.require_host(by)?;
        let seat = Seat(within("seat", whom, 1..=self.state.seat_count())?);
        let refuse = |cause: &str, message: &str| Err(bad_option("seat", message).cause(cause));
        match self.state.player(seat) {
            None => refuse("free", "Nobody sits in that seat."),
            // It would be a way out of a lost round.
            Some(_) if seat == by => refuse("own", "The host cannot kick their own seat; leave instead."),
            Some(player) if player.holder.has_gone() => Ok(None),
            Some(player) => {
                let mut state = self.without(seat, Holder::Kicked);
                state.kicked.add(player.holder.token());
                Ok(Some(state))
            }
        }
    }

    fn rematch(&self, seat: Seat) -> Result<Option<State>, Refusal> {
        self.require(Status::Finished, "A rematch can be asked for only once the round is finished.")?;
        if self.is_done() {
            return Err(Refusal::new(ErrorCode::WrongStatus, "This table has played its last round."));
        }
        let mut state = self.state.clone();
        let is_new =
            state.player_mut(seat).is_some_and(|player| !std::mem::replace(&mut player.rematch, true));
        Ok(is_new.then_some(state))
    }

    fn without(&self, seat: Seat, successor: Holder) -> State {
        let mut state = self.state.clone();
        state.vacate(seat, successor);
        state
    }

    /// Adds what follows from a changed state by itself: closing, a new host, the next round.
    pub(super) fn settle(&self, mut state: State, world: &mut World<impl Rng>) -> Change {
        if state.table().is_none() {
            let humans = || state.humans().map(|player| player.holder);
            let Some(first) = humans().next() else { return Change::Close };
            let online = humans().find(|&human| self.clocks.is_online(human));
            let is_overdue = self.new_host_in(world.grace, world.now) == Some(Duration::ZERO);
            let successor = if state.host_seat().is_none() {
                online.or(Some(first))
            } else {
                online.filter(|_| is_overdue)
            };
            successor.and_then(Holder::token).into_iter().for_each(|host| state.ruler = Ruler::Host { host });
        }
        if self.next_round_in(&state, world.grace, world.now) == Some(Duration::ZERO) {
            state.wait(world.now.wall);
            state.rounds = self.question().map_or(state.rounds, |question| question.number.saturating_sub(1));
        }
        let race = self.conditions.as_ref().and_then(|conditions| conditions.race.as_ref());
        state.deal_if_full(world.material, race, &mut world.rng);
        Change::Record(Record::State(Box::new(state)), None)
    }

    pub(super) fn new_host_in(&self, grace: Duration, now: Now) -> Option<Duration> {
        self.clocks.grace_left(self.state.host()?, grace, now)
    }

    /// How long until the round after a finished one; `None` if that needs a request, or does not come.
    pub(super) fn next_round_in(&self, state: &State, grace: Duration, now: Now) -> Option<Duration> {
        if state.status() != Status::Finished {
            return None;
        }
        let asked = state.humans().any(|player| player.rematch);
        let mut undecided = state.players().filter(|(_, player)| player.holder.is_human() && !player.rematch);
        let all_ready = undecided.try_fold(Duration::ZERO, |longest, (seat, _)| {
            Some(longest.max(self.grace_left(seat, grace, now)?))
        });
        let Some((table, conditions)) = state.table().zip(self.conditions.as_ref()) else {
            return all_ready.filter(|_| asked);
        };
        let gone = conditions.seats.iter().filter(|sitter| sitter.presence == Presence::Gone).count();
        let is_forfeited_already = gone > 0 && gone + 1 >= state.seats.len();
        let at_the_latest = BETWEEN_ROUNDS.saturating_sub(self.clocks.thinking(now));
        match () {
            () if !conditions.running || self.is_done() => None,
            () if conditions.question.is_some() => self.has_new_question().then_some(Duration::ZERO),
            () if table.programs || is_forfeited_already => Some(Duration::ZERO),
            () if table.is_race() => asked.then_some(Duration::ZERO),
            () => Some(all_ready.map_or(at_the_latest, |wait| wait.min(at_the_latest))),
        }
    }

    /// How much longer a seat's human is waited for; `None` while they are online.
    pub(super) fn grace_left(&self, seat: Seat, grace: Duration, now: Now) -> Option<Duration> {
        match self.presence(seat) {
            Some(Presence::Idle { online: true }) if self.state.table()?.programs => {
                Some(TIME_TO_COME_BACK.saturating_sub(self.clocks.thinking(now)))
            }
            Some(Presence::Missing | Presence::Idle { .. } | Presence::Gone) => Some(Duration::ZERO),
            _ => self.clocks.grace_left(self.state.player(seat)?.holder, grace, now),
        }
    }

    fn require_host(&self, seat: Seat) -> Result<(), Refusal> {
        if self.state.host_seat() == Some(seat) {
            return Ok(());
        }
        Err(Refusal::new(ErrorCode::NotHost, "Only the host can do that."))
    }
}
