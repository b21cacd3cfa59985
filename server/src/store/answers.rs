//! The SQL for what a group's members have answered in quizzes and in practice.

use std::collections::HashMap;
use std::time::Duration;

use parlor_protocol::{MemberId, Verdict};
use rusqlite::{Connection, Result, params};

use super::columns::{millis, time, to_json};
use crate::code::Code;
use crate::group::{Answer, Answered, Memory, Roster};
use crate::room::TableRound;

const ENTRY: &str = "(SELECT id FROM entries WHERE group_code = ?1 AND word = ?2 AND clue = ?3)";

/// Keeps the round's answer, if it has one. Practice may go on for a moment after its group has been deleted.
pub fn insert(db: &Connection, group: Code, contest: u32, round: &TableRound, at: Duration) -> Result<()> {
    let Some(Answered { member, word, clue, verdict, .. }) = Answered::of(round) else { return Ok(()) };
    db.prepare_cached("INSERT OR IGNORE INTO entries SELECT NULL, code, ?2, ?3 FROM groups WHERE code = ?1")?
        .execute(params![group, word, clue])?;
    db.prepare_cached(&format!("INSERT OR IGNORE INTO answers VALUES (?1, ?4, ?5, {ENTRY}, ?6, ?7)"))?
        .execute(params![group, word, clue, member, millis(at), contest, verdict as u8])
        .map(drop)
}

/// Replaces a stored round by itself with another verdict.
pub fn mark_again(db: &Connection, group: Code, contest: u32, round: &TableRound) -> Result<()> {
    let Some(Answered { member, word, clue, verdict, .. }) = Answered::of(round) else { return Ok(()) };
    db.prepare_cached("UPDATE table_rounds SET outcome = ? WHERE result = ?")?
        .execute(params![to_json(round)?, round.result.as_bytes()])?;
    let sql = format!(
        "UPDATE answers SET halves = ?6 WHERE group_code = ?1 AND member = ?4 AND contest = ?5 AND entry = {ENTRY}"
    );
    db.prepare_cached(&sql)?.execute(params![group, word, clue, member, contest, verdict as u8]).map(drop)
}

/// Erases the answers of those whom the roster no longer has.
pub fn follow(db: &Connection, group: Code, roster: &Roster) -> Result<()> {
    let mut next =
        db.prepare_cached("SELECT min(member) FROM answers WHERE group_code = ? AND member > ?")?;
    let mut after = 0;
    while let Some(member) = next.query_row(params![group, after], |row| row.get::<_, Option<MemberId>>(0))? {
        if roster.member(member).is_none() {
            db.execute("DELETE FROM answers WHERE group_code = ? AND member = ?", params![group, member])?;
        }
        after = member;
    }
    Ok(())
}

pub fn erase_practice(db: &Connection, before: Duration) -> Result<()> {
    db.prepare_cached("DELETE FROM answers WHERE contest = 0 AND at < ?")?.execute([millis(before)]).map(drop)
}

/// Of one member or of all.
pub fn read(db: &Connection, group: Code, member: Option<MemberId>) -> Result<Memory> {
    let _one_view = db.unchecked_transaction()?;
    let mut query = db.prepare_cached("SELECT id, word, clue FROM entries WHERE group_code = ?")?;
    let entries = query.query_map([group], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?;
    let entries = entries.collect::<Result<HashMap<_, _>>>()?;
    let mut query = db.prepare_cached(
        "SELECT member, at, entry, contest, halves FROM answers WHERE group_code = ? AND member BETWEEN ? AND ?
        ORDER BY member, at",
    )?;
    let answers =
        query.query_map(params![group, member.unwrap_or(0), member.unwrap_or(MemberId::MAX)], |row| {
            let verdict = match row.get(4)? {
                2 => Verdict::Right,
                1 => Verdict::Almost,
                _ => Verdict::Wrong,
            };
            Ok(Answer {
                member: row.get(0)?,
                at: time(row.get(1)?),
                entry: row.get(2)?,
                contest: row.get(3)?,
                verdict,
            })
        })?;
    Ok(Memory { entries, answers: answers.collect::<Result<_>>()? })
}
