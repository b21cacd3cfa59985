//! The SQL for the versions of scripts and bots, and for a group's shelf of them.

use std::net::IpAddr;
use std::time::Duration;

use parlor_protocol::request::Secret;
use parlor_protocol::script::{SaveDraft, ShelfScript};
use parlor_protocol::{Kind, MemberId};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};

use super::columns::{millis, time};
use super::drafts;
use super::error::{Limited, Outcome, Scope, StoreError};
use super::rooms::Limits;
use crate::code::Code;
use crate::group::Roster;
use crate::script::{Author, LEADER, Version};
use crate::time::{timestamp, wall_time};

/// Of scripts on the shelf, and as many of drafts.
const MOST_FOR_A_MEMBER: u32 = 100;
/// A script that is on no shelf is kept for this long after its last use, or for less if its address needs the space.
const KEPT: Duration = Duration::from_hours(90 * 24);
const KEPT_AT_LEAST: Duration = Duration::from_hours(7 * 24);

const COLUMNS: &str =
    "id, key, title, least, most, group_code, member, bot, shared, used_at, saved_at, draft";

pub enum ScriptWrite {
    Save {
        version: Version,
        draft: Option<String>,
        address: IpAddr,
    },
    /// Notes that they are played, and stores those that are not stored.
    Use(Vec<Version>),
    Share {
        script: String,
        shared: bool,
    },
    Remove(String),
    SaveDraft {
        author: Author,
        draft: SaveDraft,
        address: IpAddr,
    },
    DeleteDraft {
        author: Author,
        draft: String,
    },
    Prune,
}

/// The inner error refuses this write alone, and the outer one fails the transaction.
pub fn write(db: &Connection, write: &ScriptWrite, limits: Limits) -> Result<Outcome> {
    let ago = |time| millis(wall_time().saturating_sub(time));
    match write {
        ScriptWrite::Save { version, draft, address } => {
            let (address, author) = (address.to_string(), version.author);
            if let Err(full) = check_space(db, "scripts", "listed", author, &address, limits)? {
                let oldest =
                    "DELETE FROM scripts WHERE id = (SELECT id FROM scripts WHERE address = ? AND NOT listed
                    AND coalesce(used_at, saved_at) < ? ORDER BY coalesce(used_at, saved_at) LIMIT 1)";
                let is_own_limit = full == StoreError::TooMany(Limited::Scripts, Scope::Member);
                if is_own_limit || db.execute(oldest, params![address, ago(KEPT_AT_LEAST)])? == 0 {
                    return Ok(Err(full));
                }
            }
            if let Some(Author { group, member }) = author {
                // What the leader has shared stays until she shares the new one.
                let replaced = "group_code = ? AND member = ? AND (bot = ? OR bot ISNULL AND draft = ? AND (? OR NOT shared))";
                let (bot, draft) = (
                    version.bot.map(|kind| kind.to_string()),
                    draft.as_ref().filter(|_| version.bot.is_none()),
                );
                take_off_shelf(db, replaced, params![group, member, bot, draft, version.shared])?;
            }
            insert(db, version, draft.as_deref(), &address)?;
        }
        ScriptWrite::Use(versions) => {
            for version in versions {
                version.author.map_or_else(|| insert(db, version, None, ""), |_| Ok(()))?;
                db.execute(
                    "UPDATE scripts SET used_at = ? WHERE id = ?",
                    params![millis(wall_time()), version.id],
                )?;
            }
        }
        ScriptWrite::Share { script, shared } => {
            let earlier = "?2 AND shared AND id <> ?1
                AND (group_code, member, draft) = (SELECT group_code, member, draft FROM scripts WHERE id = ?1 AND listed)";
            take_off_shelf(db, earlier, params![script, shared])?;
            db.execute("UPDATE scripts SET shared = ? WHERE id = ? AND listed", params![shared, script])?;
        }
        ScriptWrite::Remove(script) => take_off_shelf(db, "id = ?", [script])?,
        ScriptWrite::SaveDraft { author, draft, address } => {
            return drafts::save(db, *author, draft, &address.to_string(), limits);
        }
        ScriptWrite::DeleteDraft { author, draft } => drafts::delete(db, *author, draft)?,
        ScriptWrite::Prune => {
            let sql = "DELETE FROM scripts WHERE NOT listed AND coalesce(used_at, saved_at) < ?";
            db.prepare_cached(sql)?.execute([ago(KEPT)])?;
        }
    }
    Ok(Ok(()))
}

/// For one more row in `table`. Those that are `counted` count against the author's limit.
pub(super) fn check_space(
    db: &Connection,
    table: &str,
    counted: &str,
    author: Option<Author>,
    address: &str,
    limits: Limits,
) -> Result<Outcome> {
    let count = format!(
        "SELECT (SELECT count(*) FROM {table} WHERE group_code = ? AND member = ? AND {counted}),
        (SELECT count(*) FROM {table} WHERE address = ?)"
    );
    let values = params![author.map(|it| it.group), author.map(|it| it.member), address];
    let (own, from_address): (u32, u32) = db.query_row(&count, values, |row| row.try_into())?;
    Ok(if own >= MOST_FOR_A_MEMBER {
        Err(StoreError::TooMany(Limited::Scripts, Scope::Member))
    } else if limits.scripts_per_address > 0 && from_address >= limits.scripts_per_address {
        Err(StoreError::TooMany(Limited::Scripts, Scope::Address))
    } else {
        Ok(())
    })
}

fn insert(db: &Connection, version: &Version, draft: Option<&str>, address: &str) -> Result<()> {
    let Version { id, key, title, source, seats: [least, most], author, bot, shared } = version;
    let (group, member, bot) =
        (author.map(|it| it.group), author.map(|it| it.member), bot.map(|kind| kind.to_string()));
    let values = params![
        id,
        key.0,
        title,
        least,
        most,
        group,
        member,
        bot,
        shared,
        millis(wall_time()),
        author.is_some(),
        draft,
        address,
        source
    ];
    db.execute(
        "INSERT OR IGNORE INTO scripts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?)",
        values,
    )
    .map(drop)
}

/// One that has been played stays stored, since a round keeps the version that it began with.
fn take_off_shelf(db: &Connection, which: &str, values: impl Params + Clone) -> Result<()> {
    db.execute(&format!("DELETE FROM scripts WHERE used_at ISNULL AND ({which})"), values.clone())?;
    db.execute(&format!("UPDATE scripts SET listed = 0, shared = 0 WHERE {which}"), values).map(drop)
}

/// Erases the work of those who are no longer members. What has been shared belongs to the group.
pub fn follow(db: &Connection, group: Code, roster: &Roster) -> Result<()> {
    let authors = "SELECT member FROM drafts WHERE group_code = ?1 UNION SELECT member FROM scripts WHERE group_code = ?1";
    let authors: Vec<MemberId> =
        db.prepare_cached(authors)?.query_map([group], |row| row.get(0))?.collect::<Result<_>>()?;
    for member in authors.into_iter().filter(|&member| member != LEADER && roster.member(member).is_none()) {
        db.execute("DELETE FROM drafts WHERE group_code = ? AND member = ?", params![group, member])?;
        take_off_shelf(
            db,
            "group_code = ? AND member = ? AND listed AND NOT shared",
            params![group, member],
        )?;
    }
    Ok(())
}

/// With the time of its last use.
pub fn load(db: &Connection, id: &str) -> Result<Option<(Version, Option<Duration>)>> {
    let read = |row: &Row| Ok((version(row)?, row.get::<_, Option<i64>>(9)?.map(time)));
    db.prepare_cached(&format!("SELECT {COLUMNS}, source FROM scripts WHERE id = ?"))?
        .query_row([id], read)
        .optional()
}

/// Without their sources.
pub fn bots(db: &Connection, group: Code, game: Kind) -> Result<Vec<Version>> {
    let sql = format!("SELECT {COLUMNS}, '' FROM scripts WHERE group_code = ? AND bot = ? AND listed");
    db.prepare(&sql)?.query_map(params![group, game.as_str()], version)?.collect()
}

pub fn shelf(db: &Connection, reader: Author) -> Result<Vec<ShelfScript>> {
    let sql = format!(
        "SELECT {COLUMNS}, '' FROM scripts WHERE group_code = ?1 AND listed AND (shared OR ?2 IN (member, {LEADER}))
        ORDER BY saved_at DESC"
    );
    let read = |row: &Row| {
        let Version { id, title, seats, author, bot, shared, .. } = version(row)?;
        let member = author.map(|author| author.member).filter(|&member| member != LEADER);
        let (saved_at, draft) = (timestamp(time(row.get(10)?)).to_string(), row.get(11)?);
        Ok(ShelfScript { script: id, member, name: None, draft, title, seats, bot, shared, saved_at })
    };
    db.prepare_cached(&sql)?.query_map(params![reader.group, reader.member], read)?.collect()
}

fn version(row: &Row) -> Result<Version> {
    Ok(Version {
        id: row.get(0)?,
        key: Secret(row.get(1)?),
        title: row.get(2)?,
        seats: [row.get(3)?, row.get(4)?],
        author: row.get::<_, Option<_>>(5)?.zip(row.get(6)?).map(|(group, member)| Author { group, member }),
        bot: row.get::<_, Option<String>>(7)?.map(|kind| Kind::new(&kind)),
        shared: row.get(8)?,
        source: row.get(12)?,
    })
}
