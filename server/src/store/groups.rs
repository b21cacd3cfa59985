//! The SQL for groups, their tables and the rounds played at them.

use std::collections::HashSet;
use std::net::IpAddr;
use std::time::Duration;

use parlor_protocol::Kind;
use parlor_protocol::group::GroupRow;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use uuid::Uuid;

use super::columns::{from_json, kind_at, millis, time, to_json};
use super::error::{Limited, Outcome, Scope, StoreError};
use super::rooms::Limits;
use super::{answers, codes, journal, scripts};
use crate::code::Code;
use crate::group::{Accepted, Change, Part, Record, StoredGroup};
use crate::room::{self, TableRound};
use crate::time::timestamp;

/// One change to one group.
pub enum GroupWrite {
    Open {
        first: Box<Record>,
        address: IpAddr,
        at: Duration,
    },
    /// With `used_at`, it also counts as a use of the group.
    Change {
        change: Change,
        used_at: Option<Duration>,
    },
    Delete,
}

/// A round that was played at a table.
pub struct StoredTableRound {
    pub group: Code,
    pub kind: Kind,
    pub round: TableRound,
    pub log: String,
}

/// The inner error refuses this write alone, and the outer one fails the transaction.
pub fn write(db: &Connection, code: Code, write: &GroupWrite, limits: Limits) -> Result<Outcome> {
    match write {
        GroupWrite::Open { first, address, at } => return open(db, code, first, *address, *at, limits),
        GroupWrite::Change { change, used_at } => return apply(db, code, change, *used_at),
        GroupWrite::Delete => {
            close_tables(db, code)?;
            for table in ["table_rounds", "answers", "entries", "scripts", "drafts"] {
                db.execute(&format!("DELETE FROM {table} WHERE group_code = ?"), [code])?;
            }
            db.execute("DELETE FROM group_parts WHERE code = ?", [code])?;
            db.execute("DELETE FROM groups WHERE code = ?", [code])?;
        }
    }
    Ok(Ok(()))
}

fn open(
    db: &Connection,
    code: Code,
    first: &Record,
    address: IpAddr,
    at: Duration,
    limits: Limits,
) -> Result<Outcome> {
    let address = address.to_string();
    let count = "SELECT (SELECT count(*) FROM groups), (SELECT count(*) FROM groups WHERE address = ?)";
    let (in_all, own): (u32, u32) = db.query_row(count, [&address], |row| row.try_into())?;
    if limits.groups_per_address > 0 && own >= limits.groups_per_address {
        return Ok(Err(StoreError::TooMany(Limited::Groups, Scope::Address)));
    } else if in_all >= limits.groups {
        return Ok(Err(StoreError::TooMany(Limited::Groups, Scope::Server)));
    } else if codes::is_taken(db, code)? {
        return Ok(Err(StoreError::CodeTaken));
    }
    db.execute("INSERT INTO groups VALUES (?, ?, ?, 1)", params![code, address, millis(at)])?;
    put(db, code, first).map(Ok)
}

fn apply(db: &Connection, code: Code, change: &Change, used_at: Option<Duration>) -> Result<Outcome> {
    let mut new_codes = HashSet::new();
    for &(table, _) in &change.new_tables {
        if !new_codes.insert(table) || codes::is_taken(db, table)? {
            return Ok(Err(StoreError::CodeTaken));
        }
    }
    if change.closes_tables {
        close_tables(db, code)?;
    }
    for (table, state) in &change.new_tables {
        db.prepare_cached("INSERT INTO tables VALUES (?, ?)")?.execute([*table, code])?;
        journal::append(db, *table, 0, Some(&to_json(&room::Record::State(Box::new(state.clone())))?))?;
    }
    if !change.erases.is_empty() {
        let these = params![code, change.erases.start, change.erases.end];
        db.execute("DELETE FROM table_rounds WHERE group_code = ? AND contest >= ? AND contest < ?", these)?;
        db.execute("DELETE FROM answers WHERE group_code = ? AND contest >= ? AND contest < ?", these)?;
        db.execute("DELETE FROM group_parts WHERE code = ? AND contest >= ? AND contest < ?", these)?;
    }
    for Accepted { contest, round, .. } in &change.accepted {
        answers::mark_again(db, code, *contest, round)?;
    }
    change.records.iter().try_for_each(|record| put(db, code, record))?;
    let empty = change.records.iter().all(Record::is_empty);
    let touch = "UPDATE groups SET used_at = coalesce(?, used_at), empty = empty AND ? WHERE code = ?";
    db.prepare_cached(touch)?.execute(params![used_at.map(millis), empty, code]).map(|_| Ok(()))
}

pub fn put(db: &Connection, code: Code, record: &Record) -> Result<()> {
    if let Record::Roster(roster) = record {
        answers::follow(db, code, roster)?;
        scripts::follow(db, code, roster)?;
    }
    let Part { contest, number } = record.part();
    let values = params![code, contest, number, record.ended_at().map(millis), to_json(record)?];
    db.prepare_cached("INSERT OR REPLACE INTO group_parts VALUES (?, ?, ?, ?, ?)")?.execute(values).map(drop)
}

fn close_tables(db: &Connection, code: Code) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM tables WHERE group_code = ? RETURNING code")?;
    let closed: Vec<Code> = delete.query_map([code], |row| row.get(0))?.collect::<Result<_>>()?;
    closed.into_iter().try_for_each(|table| journal::append(db, table, 0, None))
}

pub fn insert_round(
    db: &Connection,
    group: Code,
    contest: u32,
    kind: Kind,
    round: &TableRound,
    log: &str,
) -> Result<()> {
    let values = params![round.result.as_bytes(), group, contest, kind.as_str(), to_json(round)?, log];
    db.prepare_cached("INSERT INTO table_rounds VALUES (NULL, ?, ?, ?, ?, ?, ?)")?.execute(values).map(drop)
}

/// With the stages and rounds of the contest that has this number and without the later ones, or else of the
/// latest. A damaged record fails the query, since going on without it would lose it for good.
pub fn load(db: &Connection, code: Code, contest: Option<u32>) -> Result<Option<StoredGroup>> {
    // Its rounds must not be newer than its stages.
    let _one_view = db.unchecked_transaction()?;
    let head =
        "SELECT used_at, (SELECT max(contest) FROM group_parts WHERE code = ?1) FROM groups WHERE code = ?1";
    let found: Option<(i64, u32)> =
        db.prepare_cached(head)?.query_row([code], |row| row.try_into()).optional()?;
    let Some((used_at, latest)) = found else { return Ok(None) };
    let wanted = params![code, contest.unwrap_or(latest)];
    let parts =
        "SELECT record FROM group_parts WHERE code = ?1 AND (contest IN (0, ?2) OR contest < ?2 AND part = 0)
        ORDER BY contest, part";
    let records = db.prepare_cached(parts)?.query_map(wanted, intact)?.collect::<Result<_>>()?;
    let rounds = "SELECT outcome FROM table_rounds WHERE group_code = ? AND contest = ? ORDER BY id";
    let rounds = db.prepare_cached(rounds)?.query_map(wanted, intact)?.collect::<Result<_>>()?;
    Ok(Some(StoredGroup { records, rounds, used_at: time(used_at) }))
}

fn intact<T: serde::de::DeserializeOwned>(row: &Row) -> Result<T> {
    let damaged = || {
        rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, "a damaged group".into())
    };
    from_json(row, 0).ok_or_else(damaged)
}

/// The rounds of these contests, each with its contest's number.
pub fn rounds(db: &Connection, code: Code, contests: &[u32]) -> Result<Vec<(u32, TableRound)>> {
    let sql = "SELECT outcome, contest FROM table_rounds
        WHERE group_code = ? AND contest IN (SELECT value FROM json_each(?)) ORDER BY id";
    db.prepare(sql)?
        .query_map(params![code, to_json(&contests)?], |row| Ok((row.get(1)?, intact(row)?)))?
        .collect()
}

/// The logs of a contest's rounds, in the order in which `load` gives those.
pub fn logs(db: &Connection, code: Code, contest: u32) -> Result<Vec<String>> {
    let sql = "SELECT script FROM table_rounds WHERE group_code = ? AND contest = ? ORDER BY id";
    db.prepare(sql)?.query_map(params![code, contest], |row| row.get(0))?.collect()
}

pub fn round(db: &Connection, result: Uuid) -> Result<Option<StoredTableRound>> {
    let read = |row: &Row| {
        let (group, log) = (row.get(0).ok()?, row.get(3).ok()?);
        Some(StoredTableRound { group, kind: kind_at(row, 1)?, round: from_json(row, 2)?, log })
    };
    let mut query =
        db.prepare_cached("SELECT group_code, kind, outcome, script FROM table_rounds WHERE result = ?")?;
    query.query_row([result.as_bytes()], |row| Ok(read(row))).optional().map(Option::flatten)
}

/// The groups that have a contest that ended before this time.
pub fn overdue(db: &Connection, ended_before: Duration) -> Result<Vec<Code>> {
    let mut query = db.prepare_cached("SELECT DISTINCT code FROM group_parts WHERE ended_at < ?")?;
    query.query_map([millis(ended_before)], |row| row.get(0))?.collect()
}

/// The most recently used come first. A damaged one is listed without its title.
pub fn list(db: &Connection) -> Result<Vec<GroupRow>> {
    let sql = "SELECT code, used_at, record FROM groups JOIN group_parts USING (code)
        WHERE contest = 0 AND part = 0 ORDER BY used_at DESC";
    let read = |row: &Row| {
        let (title, members) = match from_json(row, 2) {
            Some(Record::Roster(roster)) => (roster.title.clone(), roster.people().count()),
            _ => (None, 0),
        };
        let used_at = timestamp(time(row.get(1)?)).to_string();
        Ok(GroupRow { code: row.get(0)?, title, members: members as u32, used_at })
    };
    db.prepare_cached(sql)?.query_map([], read)?.collect()
}

/// A few groups that have never had anything in them, of this address or of any, those unused longest first.
pub fn empty(db: &Connection, address: Option<IpAddr>) -> Result<Vec<Code>> {
    let sql =
        "SELECT code FROM groups WHERE empty AND address = coalesce(?, address) ORDER BY used_at LIMIT 16";
    db.prepare_cached(sql)?
        .query_map([address.map(|address| address.to_string())], |row| row.get(0))?
        .collect()
}

pub fn count(db: &Connection) -> Result<i64> {
    db.query_row("SELECT count(*) FROM groups", [], |row| row.get(0))
}
