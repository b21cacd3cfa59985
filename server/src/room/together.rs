//! A table whose group asks everyone the same question. It holds the answer back from the game until the question
//! closes, so that no view, result or standing can give its verdict away.

use parlor_protocol::{Action, ErrorCode, Refusal, Seat};
use rand::Rng;

use super::due::Due;
use super::log::Event;
use super::machine::{Change, Room, World};
use super::record::Record;
use super::table::{Presence, Question};

const PUPIL: Seat = Seat(1);

impl Room {
    pub(super) fn question(&self) -> Option<Question> {
        self.conditions.as_ref()?.question
    }

    /// Whether the group's question has closed, or is a later one than this table's round.
    pub(super) fn is_too_late(&self) -> bool {
        self.question().is_some_and(|question| !question.is_open || question.number != self.state.rounds)
    }

    /// Whoever is offline when a question closes may never have seen it.
    pub(super) fn has_missed_question(&self) -> bool {
        self.is_too_late() && self.presence(PUPIL) != Some(Presence::Online)
    }

    pub(super) fn has_new_question(&self) -> bool {
        self.question().is_some_and(|question| question.is_open && question.number > self.state.rounds)
            && self.presence(PUPIL) == Some(Presence::Online)
    }

    pub(super) fn hold(&self, action: &Action) -> Result<Change, Refusal> {
        if self.is_too_late() {
            return Err(Refusal::new(ErrorCode::StaleTurn, "This question has closed."));
        }
        self.round()?.check(Event::Move { seat: PUPIL, action: action.clone(), at: 0, stand_in: None })?;
        let mut state = self.state.clone();
        state.held = Some(action.clone());
        Ok(Change::Record(Record::State(Box::new(state)), None))
    }

    /// What ends the round under way, once its question has closed.
    pub(super) fn closing(&self) -> Option<Due> {
        let due = if self.state.held.is_some() { Due::Release } else { Due::OutOfTime };
        (self.round().is_ok() && self.is_too_late()).then_some(due)
    }

    pub(super) fn release(&self, world: &mut World<impl Rng>) -> Change {
        let made = self.state.held.as_ref().and_then(|action| self.play(PUPIL, action, None, world).ok());
        made.unwrap_or_else(|| self.carry_out(Due::OutOfTime, world))
    }
}
