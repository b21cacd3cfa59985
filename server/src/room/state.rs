//! A room's decisions: `(state, request, now)` gives a change, and `(state, record)` the next state.

use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, Level, Refusal, Seat, Status};
use rand::{Rng, RngExt};

use super::clocks::{Clocks, Now};
use super::record::Record;
use super::round::{Ending, Round};
use super::table::{Holder, Plan, Table};
use super::text::Name;
use super::token::TokenHash;
use crate::games::{self, Outcome, Words};
use crate::range::within;
use crate::store::{Entrant, FinishedRound};

pub struct Room {
    pub table: Table,
    pub clocks: Clocks,
}

/// What a seated human can ask that changes the room.
#[derive(Debug)]
pub enum Ask {
    Move { turn: i64, action: Action },
    Start,
    AddBot(Level),
    Kick(i32),
    Rematch,
    Leave,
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
    pub words: &'a Words,
    pub rng: R,
}

impl Room {
    /// A room with its creator in seat 1.
    pub fn open(
        plan: Plan,
        host: TokenHash,
        name: &Name,
        world: &mut World<impl Rng>,
    ) -> Result<Self, Refusal> {
        let mut table = Table::new(plan, host, world.now.wall);
        table.seat(Holder::Human(host), name)?;
        deal_if_full(&mut table, world);
        Ok(Self { table, clocks: Clocks::running(world.now) })
    }

    pub fn join(
        &self,
        human: TokenHash,
        name: &Name,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        let mut table = self.table.clone();
        table.seat(Holder::Human(human), name)?;
        Ok(self.settle(table, world))
    }

    pub fn decide(&self, seat: Seat, ask: &Ask, world: &mut World<impl Rng>) -> Result<Change, Refusal> {
        let table = match *ask {
            Ask::Move { turn, ref action } => {
                self.check_turn(seat, turn)?;
                return self.play(action, false, world);
            }
            Ask::Start => Some(self.start(seat)?),
            Ask::AddBot(level) => Some(self.add_bot(seat, level)?),
            Ask::Kick(whom) => self.kick(seat, whom)?,
            Ask::Rematch => self.rematch(seat)?,
            Ask::Leave => Some(self.without(seat, Holder::Left)),
        };
        Ok(table.map_or(Change::Nothing, |table| self.settle(table, world)))
    }

    /// `None` if the record cannot follow this state.
    pub fn apply(&mut self, record: Record, now: Now) -> Option<()> {
        let before = (self.table.rounds, self.table.turn);
        record.apply_to(&mut self.table)?;
        self.clocks.follow(&self.table, now);
        if before != (self.table.rounds, self.table.turn) {
            self.clocks.begin_move(now);
        }
        Some(())
    }

    fn check_turn(&self, seat: Seat, turn: i64) -> Result<(), Refusal> {
        self.require(Status::Playing, NO_ROUND)?;
        if turn != self.table.turn {
            let message =
                format!("This move answers turn {turn}, but the room is at turn {}.", self.table.turn);
            return Err(Refusal::new(ErrorCode::StaleTurn, message));
        }
        if self.table.to_move() != Some(seat) {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "It is not your turn."));
        }
        Ok(())
    }

    /// Makes a move for the seat whose turn it is.
    pub fn play(
        &self,
        action: &Action,
        stood_in: bool,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        let no_round = || Refusal::new(ErrorCode::WrongStatus, NO_ROUND);
        let round = self.table.round.as_ref().ok_or_else(no_round)?;
        let step = round.step(round.game().check(action)?, self.clocks.thinking(world.now));
        let mut game = round.game().clone();
        step.play(&mut game).ok_or_else(no_round)?;
        let record = if stood_in { Record::StandIn(step) } else { Record::Move(step) };
        let Some(outcome) = game.outcome() else { return Ok(Change::Record(record, None)) };

        let mut table = self.table.clone();
        record.apply_to(&mut table).ok_or_else(no_round)?;
        let finished = finish(&mut table, &outcome, world).ok_or_else(no_round)?;
        Ok(Change::Record(Record::Table(Box::new(table)), Some(Box::new(finished))))
    }

    fn start(&self, by: Seat) -> Result<Table, Refusal> {
        self.require_host(by)?;
        self.require(Status::Waiting, "Only a waiting room can be started.")?;
        let min = games::info(self.table.options.kind()).min_seats;
        if self.table.players().count() < min.into() {
            let message = format!("This game needs at least {min} players.");
            return Err(Refusal::new(ErrorCode::TooFewPlayers, message).with(|d| d.min = Some(min.into())));
        }
        let mut table = self.table.clone();
        table.seats.retain(Option::is_some);
        Ok(table)
    }

    fn add_bot(&self, by: Seat, level: Level) -> Result<Table, Refusal> {
        self.require_host(by)?;
        let mut table = self.table.clone();
        table.seat(if level == Level::Easy { Holder::EasyBot } else { Holder::HardBot }, &Name::default())?;
        Ok(table)
    }

    fn kick(&self, by: Seat, whom: i32) -> Result<Option<Table>, Refusal> {
        self.require_host(by)?;
        let seat = Seat(within("seat", whom, 1..=self.table.seats.len().try_into().unwrap_or(u8::MAX))?);
        let refuse = |cause: &str, message: &str| {
            Err(Refusal::new(ErrorCode::BadOptions, message).with(|details| {
                details.field = Some("seat".into());
                details.cause = Some(cause.into());
            }))
        };
        match self.table.player(seat) {
            None => refuse("free", "Nobody sits in that seat."),
            // It would be a way out of a lost round.
            Some(_) if seat == by => refuse("own", "The host cannot kick their own seat; leave instead."),
            Some(player) if player.holder.has_gone() => Ok(None),
            Some(_) => Ok(Some(self.without(seat, Holder::Kicked))),
        }
    }

    fn rematch(&self, seat: Seat) -> Result<Option<Table>, Refusal> {
        self.require(Status::Finished, "A rematch can be asked for only once the round is finished.")?;
        let mut table = self.table.clone();
        let is_new =
            table.player_mut(seat).is_some_and(|player| !std::mem::replace(&mut player.rematch, true));
        Ok(is_new.then_some(table))
    }

    fn without(&self, seat: Seat, successor: Holder) -> Table {
        let mut table = self.table.clone();
        table.vacate(seat, successor);
        table
    }

    /// Adds what follows from a changed table by itself: closing, a new host, the next round.
    pub fn settle(&self, mut table: Table, world: &mut World<impl Rng>) -> Change {
        let Some((first, _)) = table.humans().next() else { return Change::Close };
        let online = table.humans().map(|(human, _)| human).find(|&human| self.clocks.is_online(human));
        if table.seat_of(table.host).is_none() {
            table.host = online.unwrap_or(first);
        } else if self.clocks.grace_left(table.host, world.grace, world.now) == Some(Duration::ZERO) {
            table.host = online.unwrap_or(table.host);
        }
        if self.rematch_in(&table, world.grace, world.now) == Some(Duration::ZERO) {
            table.wait(world.now.wall);
        }
        deal_if_full(&mut table, world);
        Change::Record(Record::Table(Box::new(table)), None)
    }

    /// How long until everyone has asked for the rematch or run out of grace; `None` if that needs a request.
    pub fn rematch_in(&self, table: &Table, grace: Duration, now: Now) -> Option<Duration> {
        if table.status() != Status::Finished || !table.humans().any(|(_, player)| player.rematch) {
            return None;
        }
        let mut undecided = table.humans().filter(|(_, player)| !player.rematch);
        undecided.try_fold(Duration::ZERO, |longest, (human, _)| {
            Some(longest.max(self.clocks.grace_left(human, grace, now)?))
        })
    }

    fn require(&self, status: Status, otherwise: &str) -> Result<(), Refusal> {
        if self.table.status() == status {
            Ok(())
        } else {
            Err(Refusal::new(ErrorCode::WrongStatus, otherwise))
        }
    }

    fn require_host(&self, seat: Seat) -> Result<(), Refusal> {
        if self.table.seat_of(self.table.host) == Some(seat) {
            return Ok(());
        }
        Err(Refusal::new(ErrorCode::NotHost, "Only the host can do that."))
    }
}

const NO_ROUND: &str = "No round is being played.";

fn deal_if_full(table: &mut Table, world: &mut World<impl Rng>) {
    if table.round.is_some() || table.seats.iter().any(Option::is_none) {
        return;
    }
    let seats = u8::try_from(table.seats.len()).unwrap_or(u8::MAX);
    let opener = Seat::at((table.rounds as usize).checked_rem(seats.into()).unwrap_or(0));
    table.round = Round::begin(table.options.deal(seats, opener, world.words, &mut world.rng));
    table.rounds = table.rounds.saturating_add(1);
}

/// Ends the table's round: counts the wins, frees the seats of those who have gone, and gives its result.
fn finish(table: &mut Table, outcome: &Outcome, world: &mut World<impl Rng>) -> Option<FinishedRound> {
    let millis = u64::try_from(world.now.wall.as_millis()).ok()?;
    // Ordered by time, so that the index of results grows at its end; its 74 random bits guard a private round.
    let result = uuid::Builder::from_unix_timestamp_millis(millis, &world.rng.random()).into_uuid();
    let mut entrants = Vec::new();
    for (index, place) in table.seats.iter_mut().enumerate() {
        let player = place.as_mut()?;
        let won = outcome.winners.contains(&Seat::at(index));
        let human = player.holder.human().is_some();
        entrants.push(Entrant {
            name: player.name.clone(),
            bot: player.holder.is_added_bot(),
            winner: won,
            played: human || player.holder == Holder::Left,
            won: human && won,
            points: outcome.points.get(index).copied().filter(|_| human).unwrap_or(0),
        });
        player.wins = player.wins.saturating_add(won.into());
        place.take_if(|player| player.holder.has_gone());
    }
    let round = table.round.as_mut()?;
    let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    round.ending =
        Some(Ending { result, names, winners: outcome.winners.iter().map(|seat| seat.0).collect() });
    Some(FinishedRound {
        result,
        kind: table.options.kind(),
        public: !table.private,
        ended_at: world.now.wall,
        entrants,
        script: serde_json::to_string(round.script()).ok()?,
    })
}
