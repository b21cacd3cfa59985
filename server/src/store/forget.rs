//! Takes a name out of a store, also while a server runs on it.

use std::path::Path;

use rusqlite::{Connection, Result, TransactionBehavior, params};

use super::columns::{from_json, to_json};
use super::folder::{DATABASE, Folder, FolderError};
use super::rooms::{self, Summary};
use super::rounds::{Entrant, name_key};
use super::{journal, schema};

/// Rewrites a table record without the name that has this key, if the name is in it.
pub type Scrub = fn(record: &str, key: &str) -> Option<(String, Summary)>;

pub struct Forgotten {
    pub rounds: usize,
    pub standings: usize,
    pub open_rooms: usize,
    /// A running server owns its open rooms, so the name stays in those.
    pub server_runs: bool,
}

pub fn forget(path: &Path, name: &str, scrub: Scrub) -> Result<Forgotten, FolderError> {
    if !path.join(DATABASE).exists() {
        return Err(FolderError::Empty { path: path.into() });
    }
    let folder = match Folder::claim(path) {
        Err(FolderError::InUse { .. }) => None,
        claimed => Some(claimed?),
    };
    let mut db = schema::connect(Some(path))?;
    let forgotten = erase(&mut db, &name_key(name), scrub, folder.is_none());
    forgotten.map_err(|error| FolderError::database(Some(path), &error))
}

fn erase(db: &mut Connection, key: &str, scrub: Scrub, server_runs: bool) -> Result<Forgotten> {
    // The long search only reads, and the writes are short, so that a running server's moves go on.
    let rounds = rounds_without(db, key)?;
    for some in rounds.chunks(500) {
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (id, entrants) in some {
            change.execute("UPDATE rounds SET entrants = ? WHERE id = ?", params![entrants, id])?;
        }
        change.commit()?;
    }
    let mut standings = 0;
    for kind in parlor_protocol::Kind::ALL {
        standings += db.execute("DELETE FROM standings WHERE kind = ? AND key = ?", [kind.as_str(), key])?;
    }
    let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    journal::file(&change)?;
    change.commit()?;
    let open_rooms = rooms_without(db, key, scrub)?;
    if !server_runs {
        let change = db.transaction()?;
        for (code, record, summary) in &open_rooms {
            change.execute("UPDATE journal SET record = ? WHERE code = ? AND number = 0", [record, code])?;
            rooms::summarise(&change, code, summary)?;
        }
        change.commit()?;
        // Rewrites the file, so that no stale copy of the name stays between its rows.
        db.execute_batch("PRAGMA temp_store = FILE; VACUUM")?;
    }
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(Forgotten { rounds: rounds.len(), standings, open_rooms: open_rooms.len(), server_runs })
}

fn rounds_without(db: &Connection, key: &str) -> Result<Vec<(i64, String)>> {
    let mut query = db.prepare("SELECT id, entrants FROM rounds")?;
    let rows = query.query_map([], |row| {
        let mut entrants: Vec<Entrant> = from_json(row, 1).unwrap_or_default();
        let taken =
            entrants.iter_mut().filter_map(|entrant| entrant.name.take_if(|name| name_key(name) == key));
        if taken.count() == 0 { Ok(None) } else { Ok(Some((row.get(0)?, to_json(&entrants)?))) }
    })?;
    rows.filter_map(Result::transpose).collect()
}

fn rooms_without(db: &Connection, key: &str, scrub: Scrub) -> Result<Vec<(String, String, Summary)>> {
    let mut query = db.prepare("SELECT code, record FROM journal WHERE number = 0")?;
    let rows = query.query_map([], |row| {
        let code = row.get(0)?;
        let scrubbed = row.get_ref(1)?.as_str().ok().and_then(|record| scrub(record, key));
        Ok(scrubbed.map(|(record, summary)| (code, record, summary)))
    })?;
    rows.filter_map(Result::transpose).collect()
}
