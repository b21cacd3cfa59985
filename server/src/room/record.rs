//! What a room writes to its journal, and how it is read back.

use serde::{Deserialize, Serialize};

use super::round::Step;
use super::table::Table;
use crate::store::{Summary, name_key};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// The whole table after any change but a move in mid-round. It supersedes all earlier records.
    Table(Box<Table>),
    Move(Step),
    /// A move that a bot made for a human.
    StandIn(Step),
}

impl Record {
    /// `None` if the record cannot follow this table.
    pub fn apply_to(self, table: &mut Table) -> Option<()> {
        let (step, stood_in) = match self {
            Record::Table(next) => {
                *table = *next;
                return Some(());
            }
            Record::Move(step) => (step, false),
            Record::StandIn(step) => (step, true),
        };
        table.round.as_mut()?.advance(step)?;
        table.turn = table.turn.saturating_add(1);
        table.stood_in = stood_in;
        Some(())
    }
}

/// The table that a journal leads to. The error quotes nothing, since records hold secrets.
pub fn replay(records: &[String]) -> Result<Table, String> {
    let mut records = records.iter().map(|record| serde_json::from_str::<Record>(record).ok());
    let Some(Some(Record::Table(mut table))) = records.next() else {
        return Err("its first record is not a table".into());
    };
    for (number, record) in (1..).zip(records) {
        let applied = record.and_then(|record| record.apply_to(&mut table));
        applied.ok_or_else(|| format!("its record {number} is not a legal move"))?;
    }
    if table.is_sound() { Ok(*table) } else { Err("its seats do not fit its round".into()) }
}

/// What lists need to know of a room that may not be in memory.
pub fn summary(table: &Table) -> Summary {
    let seats = table
        .seats
        .iter()
        .map(|player| player.as_ref().map(|player| (player.name.clone(), player.holder.human().is_none())));
    Summary {
        kind: table.options.kind(),
        status: table.status(),
        begun: table.rounds > 0,
        seats: seats.collect(),
    }
}

/// A stored table record and its summary with a name taken out, if the name is in it.
pub fn without_name(record: &str, key: &str) -> Option<(String, Summary)> {
    let Record::Table(mut table) = serde_json::from_str(record).ok()? else { return None };
    let seated = table.seats.iter_mut().flatten().map(|player| &mut player.name);
    let ending = table.round.as_mut().and_then(|round| round.ending.as_mut());
    let names = seated.chain(ending.into_iter().flat_map(|ending| &mut ending.names));
    if names.filter_map(|name| name.take_if(|name| name_key(name) == key)).count() == 0 {
        return None;
    }
    let summary = summary(&table);
    Some((serde_json::to_string(&Record::Table(table)).ok()?, summary))
}
