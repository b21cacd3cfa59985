//! What a seat does within a round: moves, forfeits, resigning and offers.

use parlor_protocol::{Action, ErrorCode, Lapse, Object, Offered, Refusal, Refused, Seat, Status};
use rand::Rng;

use super::finish::finish;
use super::log::Event;
use super::machine::{Change, Room, World};
use super::record::Record;
use super::round::Round;
use crate::code::Code;

/// At a table, the stand-in's move with this number forfeits the round.
const FORFEITING_MOVE: usize = 3;
/// Of a refused move that is kept for the replay, in bytes.
const LONGEST_REFUSED: usize = 500;

/// The snapshot that a move answers.
#[derive(Debug, Clone)]
pub struct Answers {
    pub turn: i64,
    /// As it was typed.
    pub room: Option<String>,
}

impl Room {
    pub(super) fn check_turn(&self, seat: Seat, answers: &Answers) -> Result<(), Refusal> {
        if answers.room.as_ref().is_some_and(|room| Code::parse(room) != Some(self.code)) {
            return Err(Refusal::new(ErrorCode::StaleTurn, "This move is meant for another room."));
        }
        self.check_unpaused()?;
        let (turn, current) = (answers.turn, self.state.turn);
        if turn != current {
            let message = format!("This move answers turn {turn}, but the room is at turn {current}.");
            return Err(Refusal::new(ErrorCode::StaleTurn, message));
        }
        if !self.state.waiting_for().contains(seat) || !self.moves_itself(seat) {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "It is not your turn."));
        }
        Ok(())
    }

    fn check_unpaused(&self) -> Result<(), Refusal> {
        self.round()?;
        match self.conditions.as_ref().is_some_and(|conditions| conditions.paused) {
            true => Err(Refusal::new(ErrorCode::Paused, "The leader has paused the games.")),
            false => Ok(()),
        }
    }

    pub(super) fn round(&self) -> Result<&Round, Refusal> {
        let round = self.state.round.as_ref().filter(|_| self.state.status() == Status::Playing);
        round.ok_or_else(|| Refusal::new(ErrorCode::WrongStatus, "No round is being played."))
    }

    /// How far into its round an event is that happens now.
    pub(super) fn at<R>(&self, world: &World<R>) -> u64 {
        self.state.round.as_ref().map_or(0, |round| round.time_after(self.clocks.thinking(world.now)))
    }

    pub(super) fn has_forfeited(&self, seat: Seat) -> bool {
        self.state.round.as_ref().is_some_and(|round| round.forfeit_of(seat).is_some())
    }

    /// Whether whoever sits there may send moves.
    pub(super) fn moves_itself(&self, seat: Seat) -> bool {
        !self.has_forfeited(seat) && self.hosted(seat).is_none()
    }

    /// Gives the game what work outside the engine has given.
    pub fn work(&self, result: Object, world: &mut World<impl Rng>) -> Result<Change, Refusal> {
        let step = self.round()?.check(Event::Work { result, at: self.at(world) })?;
        match step.ends_the_game() {
            true => self.change_round([step.event], world),
            false => Ok(Change::Record(Record::Step(step), None)),
        }
    }

    /// With a `stand_in`, a bot makes the move for a human.
    pub fn play(
        &self,
        seat: Seat,
        action: &Action,
        stand_in: Option<Lapse>,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        let (round, at) = (self.round()?, self.at(world));
        let step = round.check(Event::Move { seat, action: action.clone(), at, stand_in })?;
        let stood_in = || round.moves().filter(|made| made.seat == seat && made.stand_in.is_some()).count();
        let forfeit = stand_in.filter(|_| self.state.table().is_some() && stood_in() + 1 == FORFEITING_MOVE);
        let gives_up = !self.has_forfeited(seat) && round.game().is_giving_up(seat, action);
        let forfeit = forfeit.or(gives_up.then(|| stand_in.unwrap_or(Lapse::IllegalMove)));
        if !step.ends_the_game() && forfeit.is_none() {
            return Ok(Change::Record(Record::Step(step), None));
        }
        self.change_round(
            [step.event].into_iter().chain(forfeit.map(|cause| Event::Forfeit { seat, cause, at })),
            world,
        )
    }

    pub fn forfeit(&self, seats: &[Seat], cause: Lapse, world: &mut World<impl Rng>) -> Change {
        let at = self.at(world);
        self.change_round(seats.iter().map(|&seat| Event::Forfeit { seat, cause, at }), world)
            .unwrap_or(Change::Nothing)
    }

    /// A program forfeits for a move that the rules refuse.
    pub fn forfeit_for(
        &self,
        seat: Seat,
        action: &Action,
        refusal: Refusal,
        world: &mut World<impl Rng>,
    ) -> Change {
        let action = Some(action.clone()).filter(|action| action.bytes() <= LONGEST_REFUSED);
        let forfeit = Event::Forfeit { seat, cause: Lapse::IllegalMove, at: self.at(world) };
        let events = [Event::Refused(Box::new(Refused { seat, action, refusal })), forfeit];
        self.change_round(events, world).unwrap_or(Change::Nothing)
    }

    pub(super) fn resign(&self, seat: Seat, world: &mut World<impl Rng>) -> Result<Change, Refusal> {
        self.check_unpaused()?;
        self.change_round([Event::Resign { seat, at: self.at(world) }], world)
    }

    /// A bot answers at once: it lets a move be taken back, and plays on for a win.
    pub(super) fn offer(
        &self,
        seat: Seat,
        what: Offered,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        self.check_unpaused()?;
        let accept = what == Offered::Undo;
        if accept && self.state.table().is_some() {
            return Err(Refusal::new(ErrorCode::WrongAction, "No move is taken back in a contest."));
        }
        let (bot, at) = (self.state.players().find(|(_, player)| !player.holder.is_human()), self.at(world));
        let answer = bot.map(|(seat, _)| Event::Answer { seat, accept, by_bot: true, at });
        self.change_round([Event::Offer { seat, what }].into_iter().chain(answer), world)
    }

    pub(super) fn answer(
        &self,
        seat: Seat,
        accept: bool,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        self.check_unpaused()?;
        self.change_round([Event::Answer { seat, accept, by_bot: false, at: self.at(world) }], world)
    }

    /// The whole state after these events, and the round's result if they end it.
    pub(super) fn change_round(
        &self,
        events: impl IntoIterator<Item = Event>,
        world: &mut World<impl Rng>,
    ) -> Result<Change, Refusal> {
        let mut state = self.state.clone();
        for event in events {
            if let Some(step) = state.round.as_ref().map(|round| round.check(event)) {
                state.take(step?);
            }
        }
        let finished = finish(&mut state, self.code, world.now.wall, &mut world.rng);
        Ok(Change::Record(Record::State(Box::new(state)), finished.map(Box::new)))
    }
}
