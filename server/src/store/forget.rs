//! Takes a name out of a store, also while a server runs on it.

use std::path::Path;

use rusqlite::{Connection, Result, TransactionBehavior, params};

use super::columns::{from_json, to_json};
use super::folder::{self, FolderError};
use super::{check, filing, groups, rooms, schema};
use crate::code::Code;
use crate::group::{self, Part, Record, Roster};
use crate::room::{self, Entrant, Summary};
use crate::text::folded;

pub struct Forgotten {
    pub rounds: usize,
    pub standings: usize,
    pub open_rooms: usize,
    /// The code and title of each group that had the name.
    pub groups: Vec<(Code, Option<String>)>,
    /// A running server owns its open rooms and its groups, so the name stays in those.
    pub server_runs: bool,
}

/// Namesakes in different groups are different people, so this touches either one `group` or all that is in none.
pub fn forget(path: &Path, name: &str, group: Option<Code>) -> Result<Forgotten, FolderError> {
    let folder = folder::lock_unless_served(path)?;
    folder.as_ref().map(check::before_writing).transpose()?;
    let mut db = schema::connect(Some(path))?;
    let forgotten = erase(&mut db, &folded(name), group, folder.is_none());
    forgotten.map_err(|error| FolderError::database(Some(path), &error))
}

fn erase(db: &mut Connection, key: &str, group: Option<Code>, server_runs: bool) -> Result<Forgotten> {
    // The long search only reads, and the writes are short, so that a running server's moves go on.
    let rounds = if group.is_none() { rounds_without(db, key)? } else { Vec::new() };
    for some in rounds.chunks(500) {
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (id, entrants) in some {
            change.execute("UPDATE rounds SET entrants = ? WHERE id = ?", params![entrants, id])?;
        }
        change.commit()?;
    }
    let keys: Vec<String> = db
        .prepare("SELECT DISTINCT key FROM standings")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_>>()?;
    let mut standings = 0;
    for stored in keys.iter().filter(|stored| group.is_none() && folded(stored) == key) {
        standings += db.execute("DELETE FROM standings WHERE key = ?", [stored])?;
    }
    // A running server may be in the middle of a filing of its own.
    if !server_runs {
        let change = db.transaction()?;
        filing::file_all(&change)?;
        change.commit()?;
    }
    let open_rooms = if group.is_none() { rooms_without(db, key)? } else { Vec::new() };
    let rosters = rosters_without(db, key)?;
    let groups = rosters.iter().map(|(code, roster)| (*code, roster.title.clone())).collect();
    if !server_runs {
        let change = db.transaction()?;
        for (code, record, summary) in &open_rooms {
            change.execute(
                "UPDATE journal SET record = ? WHERE code = ? AND number = 0",
                params![record, code],
            )?;
            rooms::summarise(&change, *code, summary)?;
        }
        if let Some((code, roster)) = rosters.into_iter().find(|(code, _)| Some(*code) == group) {
            groups::put(&change, code, &Record::Roster(roster))?;
        }
        change.commit()?;
        // Rewrites the file, so that no stale copy of the name stays between its rows.
        db.execute_batch("PRAGMA temp_store = FILE; VACUUM")?;
    }
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(Forgotten { rounds: rounds.len(), standings, open_rooms: open_rooms.len(), groups, server_runs })
}

fn rounds_without(db: &Connection, key: &str) -> Result<Vec<(i64, String)>> {
    let mut query = db.prepare("SELECT id, entrants FROM rounds")?;
    let rows = query.query_map([], |row| {
        let mut entrants: Vec<Entrant> = from_json(row, 1).unwrap_or_default();
        let taken =
            entrants.iter_mut().filter_map(|entrant| entrant.name.take_if(|name| folded(name) == key));
        if taken.count() == 0 { Ok(None) } else { Ok(Some((row.get(0)?, to_json(&entrants)?))) }
    })?;
    rows.filter_map(Result::transpose).collect()
}

fn rooms_without(db: &Connection, key: &str) -> Result<Vec<(Code, String, Summary)>> {
    let mut query = db.prepare(
        "SELECT code, record, max(id) FROM (SELECT code, record, 0 AS id FROM journal WHERE number = 0
        UNION ALL SELECT code, record, id FROM recent WHERE number = 0) GROUP BY code",
    )?;
    let rows = query.query_map([], |row| {
        let code = row.get(0)?;
        let scrubbed = row.get_ref(1)?.as_str().ok().and_then(|record| room::without_name(record, key));
        Ok(scrubbed.map(|(record, summary)| (code, record, summary)))
    })?;
    rows.filter_map(Result::transpose).collect()
}

fn rosters_without(db: &Connection, key: &str) -> Result<Vec<(Code, Roster)>> {
    let mut query = db.prepare("SELECT code, record FROM group_parts WHERE contest = ? AND part = ?")?;
    let rows = query.query_map([Part::ROSTER.contest, Part::ROSTER.number], |row| {
        let (code, Some(Record::Roster(roster))) = (row.get(0)?, from_json(row, 1)) else { return Ok(None) };
        Ok(group::without_name(roster, key).map(|roster| (code, roster)))
    })?;
    rows.filter_map(Result::transpose).collect()
}
