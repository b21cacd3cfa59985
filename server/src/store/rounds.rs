//! The SQL for finished rounds: results, replays and the leaderboard's running totals.
//!
//! A round's log is in the column `script`, which has nothing to do with Python.

use std::time::Duration;

use parlor_protocol::{Kind, Replay, ResultRow, Standing};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use uuid::Uuid;

use super::columns::{from_json, kind_at, millis, time, to_json};
use super::{answers, groups};
use crate::room::{Entrant, FinishedRound, PRACTICE, Standings};
use crate::text::name_key;

/// Few enough that the moves in the same transaction hardly notice.
const PRUNED_AT_ONCE: u32 = 100;

/// A round that was played in an ordinary room. Its replay lacks what follows from the log.
pub struct StoredRound {
    pub replay: Replay,
    pub log: String,
}

/// Which rounds stay: those that ended since a time and are among the newest so many.
#[derive(Clone, Copy)]
pub struct Keep {
    pub since: Duration,
    pub newest: i64,
}

pub fn insert(db: &Connection, round: &FinishedRound) -> Result<()> {
    let FinishedRound { result, kind, ended_at, log, standings } = round;
    let (public, entrants) = match standings {
        Standings::Server { public, entrants } => (public, entrants),
        Standings::Contest { group, contest, round } => {
            if *contest != PRACTICE {
                groups::insert_round(db, *group, *contest, *kind, round, log)?;
            }
            return answers::insert(db, *group, *contest, round, *ended_at);
        }
    };
    let values =
        params![result.as_bytes(), kind.as_str(), public, millis(*ended_at), to_json(entrants)?, log];
    db.prepare_cached(
        "INSERT INTO rounds (result, kind, public, ended_at, entrants, script) VALUES (?, ?, ?, ?, ?, ?)",
    )?
    .execute(values)?;
    let add =
        "INSERT INTO standings VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name,
        played = played + 1, wins = wins + excluded.wins, points = points + excluded.points";
    for (name, entrant) in ranked(entrants).filter(|_| *public) {
        db.prepare_cached(add)?.execute(params![
            kind.as_str(),
            name_key(name),
            name,
            entrant.won,
            entrant.points
        ])?;
    }
    Ok(())
}

fn ranked(entrants: &[Entrant]) -> impl Iterator<Item = (&str, &Entrant)> {
    entrants.iter().filter(|entrant| entrant.played).filter_map(|e| Some((e.name.as_deref()?, e)))
}

pub fn oldest(db: &Connection, keep: Keep) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM (SELECT id, ended_at FROM rounds ORDER BY id LIMIT ?)
        WHERE ended_at < ? OR id <= (SELECT max(id) FROM rounds) - ?";
    let values = params![PRUNED_AT_ONCE, millis(keep.since), keep.newest];
    db.prepare_cached(sql)?.query_map(values, |row| row.get(0))?.collect()
}

/// Takes the round out of the standings too, so that a name goes with its last round.
pub fn delete(db: &Connection, id: i64) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM rounds WHERE id = ? RETURNING kind, public, entrants")?;
    let read =
        |row: &Row| Ok((row.get::<_, String>(0)?, row.get::<_, bool>(1)?, from_json::<Vec<Entrant>>(row, 2)));
    let Some((kind, true, Some(entrants))) = delete.query_row([id], read).optional()? else { return Ok(()) };
    let subtract = "UPDATE standings SET played = played - 1, wins = wins - ?, points = points - ?
        WHERE kind = ? AND key = ?";
    let clear = "DELETE FROM standings WHERE kind = ? AND key = ? AND played <= 0";
    for (name, entrant) in ranked(&entrants) {
        let key = name_key(name);
        db.prepare_cached(subtract)?.execute(params![entrant.won, entrant.points, kind, key])?;
        db.prepare_cached(clear)?.execute([&kind, &key])?;
    }
    Ok(())
}

pub const NEWEST: &str =
    "SELECT id FROM rounds WHERE public AND kind = ? AND id < ? ORDER BY id DESC LIMIT ?";

/// `None` if `before` names no stored round.
pub fn results(
    db: &Connection,
    kind: Option<Kind>,
    limit: u8,
    before: Option<Uuid>,
) -> Result<Option<Vec<ResultRow>>> {
    let mut find = db.prepare_cached("SELECT id FROM rounds WHERE result = ?")?;
    let before = before.map_or(Ok(i64::MAX), |result| find.query_row([result.as_bytes()], |row| row.get(0)));
    let Some(before) = before.optional()? else { return Ok(None) };
    // Merging the games' newest spares a second index, and steps over no private round.
    let mut ids: Vec<i64> = Vec::new();
    for game in parlor_games::GAMES
        .iter()
        .map(|game| game.kind())
        .filter(|&game| kind.is_none_or(|kind| kind == game))
    {
        let mut newest = db.prepare_cached(NEWEST)?;
        for id in newest.query_map(params![game.as_str(), before, limit], |row| row.get(0))? {
            ids.push(id?);
        }
    }
    ids.sort_unstable();
    let mut read = db.prepare_cached("SELECT result, kind, ended_at, entrants FROM rounds WHERE id = ?")?;
    let rows = ids.iter().rev().take(limit.into()).map(|id| read.query_row([id], |row| Ok(result_row(row))));
    rows.filter_map(|row| row.optional().map(Option::flatten).transpose()).collect::<Result<_>>().map(Some)
}

fn result_row(row: &Row) -> Option<ResultRow> {
    let entrants: Vec<Entrant> = from_json(row, 3)?;
    Some(ResultRow {
        result: Uuid::from_bytes(row.get(0).ok()?),
        kind: kind_at(row, 1)?,
        ended_at: crate::time::timestamp(time(row.get(2).ok()?)).to_string(),
        winners: Entrant::seats(&entrants, |entrant| entrant.winner),
        uncounted: Entrant::seats(&entrants, Entrant::is_uncounted),
        bots: Entrant::seats(&entrants, |entrant| entrant.bot),
        names: entrants.into_iter().map(|entrant| entrant.name).collect(),
    })
}

pub fn round(db: &Connection, result: Uuid) -> Result<Option<StoredRound>> {
    let read = |row: &Row| {
        let ResultRow { kind, names, bots, uncounted, .. } = result_row(row)?;
        Some(StoredRound {
            replay: Replay { kind, names, bots, uncounted, ..Replay::default() },
            log: row.get(4).ok()?,
        })
    };
    let sql = "SELECT result, kind, ended_at, entrants, script FROM rounds WHERE result = ?";
    db.prepare_cached(sql)?
        .query_row([result.as_bytes()], |row| Ok(read(row)))
        .optional()
        .map(Option::flatten)
}

pub const BEST: &str = "SELECT name, played, wins, points FROM standings WHERE kind = ? ORDER BY wins DESC, points DESC, key LIMIT 100";

pub fn leaderboard(db: &Connection, kind: Kind) -> Result<Vec<Standing>> {
    let standing = |row: &Row| {
        let count = |column| row.get::<_, i64>(column).map(|count| count.try_into().unwrap_or(0));
        Ok(Standing { name: row.get(0)?, played: count(1)?, wins: count(2)?, points: count(3)? })
    };
    db.prepare_cached(BEST)?.query_map([kind.as_str()], standing)?.collect()
}
