//! What a room writes to its journal, and how it is read back.

use parlor_protocol::{Kind, Lapse, Status};
use serde::{Deserialize, Serialize};

use super::log::{Event, OlderMove};
use super::round::Step;
use super::state::State;
use crate::text::folded;

#[derive(Serialize)]
pub enum Record {
    /// The whole state after any change but a move in mid-round. It supersedes all earlier records.
    #[serde(rename = "table")]
    State(Box<State>),
    #[serde(rename = "event")]
    Step(Step),
}

/// A record as it is read.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    #[serde(rename = "table")]
    State(Box<State>),
    Event(Event),
    /// Of formats 1 and 2.
    Move(OlderMove),
    /// Of format 1, which did not store why a stand-in moved.
    StandIn(OlderMove),
}

impl Record {
    /// The state that a journal leads to. The error quotes nothing, since records hold secrets.
    pub fn replay(records: &[String]) -> Result<State, String> {
        let mut records = records.iter().map(|record| serde_json::from_str(record).ok());
        let Some(Some(Stored::State(mut state))) = records.next() else {
            return Err("its first record is not a whole room".into());
        };
        for (number, record) in (1..).zip(records) {
            let step = record.and_then(|record| record.step(&state));
            state.take(step.ok_or_else(|| format!("its record {number} is not a legal move"))?);
        }
        if state.is_sound() { Ok(*state) } else { Err("its seats do not fit its round".into()) }
    }
}

impl Stored {
    fn step(self, state: &State) -> Option<Step> {
        let round = state.round.as_ref()?;
        let event = match self {
            Stored::State(_) => return None,
            Stored::Event(event) => event,
            Stored::Move(older) => older.event(round.game())?,
            Stored::StandIn(mut older) => {
                older.2 = Some(Lapse::Absent);
                older.event(round.game())?
            }
        };
        round.check(event).ok()
    }
}

/// What lists need to know of a room that may not be in memory.
#[derive(Clone, PartialEq)]
pub struct Summary {
    pub kind: Kind,
    pub status: Status,
    pub begun: bool,
    pub seats: SummarySeats,
}

/// For each taken seat its name, and whether a bot holds it.
pub type SummarySeats = Vec<Option<(Option<String>, bool)>>;

impl Summary {
    pub fn of(state: &State) -> Self {
        let seats =
            state.seats.iter().map(|seat| seat.as_ref().map(|p| (p.name.clone(), !p.holder.is_human())));
        Self {
            kind: state.options.kind(),
            status: state.status(),
            begun: state.rounds > 0,
            seats: seats.collect(),
        }
    }
}

/// A stored state and its summary without the name that is `folded` to `key`, if the name is in it.
pub fn without_name(record: &str, key: &str) -> Option<(String, Summary)> {
    let Stored::State(mut state) = serde_json::from_str(record).ok()? else { return None };
    let seated = state.seats.iter_mut().flatten().map(|player| &mut player.name);
    let ending = state.round.as_mut().and_then(|round| round.ending.as_mut());
    let names = seated.chain(ending.into_iter().flat_map(|ending| &mut ending.names));
    if names.filter_map(|name| name.take_if(|name| folded(name) == key)).count() == 0 {
        return None;
    }
    let summary = Summary::of(&state);
    Some((serde_json::to_string(&Record::State(state)).ok()?, summary))
}
