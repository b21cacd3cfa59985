//! The SQL for what is being written in the studio.

use parlor_protocol::Kind;
use parlor_protocol::script::{Draft, SaveDraft};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{millis, time};
use super::error::{Outcome, StoreError};
use super::rooms::Limits;
use super::scripts::check_space;
use crate::script::{Author, LEADER};
use crate::time::{timestamp, wall_time};

const COLUMNS: &str = "id, revision, member, title, bot, saved_at";

/// It replaces only a revision that the writer knows of, so that two devices never overwrite each other.
pub(super) fn save(
    db: &Connection,
    author: Author,
    new: &SaveDraft,
    address: &str,
    limits: Limits,
) -> Result<Outcome> {
    let allowed = match get(db, author, &new.draft)? {
        None => check_space(db, "drafts", "true", Some(author), address, limits)?,
        Some(old) if new.after.contains(&old.revision) || old.source.as_ref() == Some(&new.source) => Ok(()),
        Some(_) => Err(StoreError::Changed),
    };
    if allowed.is_ok() {
        let (title, bot) = (new.title.as_deref().unwrap_or_default(), new.bot.map(|kind| kind.to_string()));
        let values = params![
            author.group,
            author.member,
            new.draft,
            new.revision,
            title,
            bot,
            millis(wall_time()),
            address,
            new.source
        ];
        db.prepare_cached("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(values)?;
    }
    Ok(allowed)
}

pub(super) fn delete(db: &Connection, Author { group, member }: Author, id: &str) -> Result<()> {
    db.execute(
        "DELETE FROM drafts WHERE group_code = ? AND member = ? AND id = ?",
        params![group, member, id],
    )
    .map(drop)
}

pub fn get(db: &Connection, Author { group, member }: Author, id: &str) -> Result<Option<Draft>> {
    let sql = format!("SELECT {COLUMNS}, source FROM drafts WHERE group_code = ? AND member = ? AND id = ?");
    db.prepare_cached(&sql)?.query_row(params![group, member, id], draft).optional()
}

/// Those that the reader oversees, without their sources.
pub fn list(db: &Connection, reader: Author) -> Result<Vec<Draft>> {
    let sql = format!(
        "SELECT {COLUMNS}, NULL FROM drafts WHERE group_code = ? AND ? IN (member, {LEADER}) ORDER BY saved_at DESC"
    );
    db.prepare_cached(&sql)?.query_map(params![reader.group, reader.member], draft)?.collect()
}

fn draft(row: &Row) -> Result<Draft> {
    Ok(Draft {
        draft: row.get(0)?,
        revision: row.get(1)?,
        member: Some(row.get(2)?).filter(|&member| member != LEADER),
        name: None,
        title: row.get(3)?,
        bot: row.get::<_, Option<String>>(4)?.map(|kind| Kind::new(&kind)),
        saved_at: timestamp(time(row.get(5)?)).to_string(),
        source: row.get(6)?,
    })
}
