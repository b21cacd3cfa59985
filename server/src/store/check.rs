//! Looks for damage without changing a byte: quickly before a server starts, and in full for `check`.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags, Result};

use super::folder::{self, DATABASE, Folder, FolderError, Header};
use super::format::FORMAT;
use super::{journal, schema, wal};
use crate::code::Code;
use crate::room::Record;
use crate::wording::say;

/// A larger database would hold up the start. Damage in it is reported when a request meets it.
const LARGEST_CHECKED_AT_START: u64 = 32 << 20;

/// Each table that holds JSON, with the condition for a row that cannot be read.
pub const UNREADABLE: [(&str, &str); 3] = [
    ("rounds", "NOT (json_valid(entrants) AND json_valid(script))"),
    ("table_rounds", "NOT (json_valid(outcome) AND json_valid(script))"),
    ("group_parts", "NOT json_valid(record)"),
];

pub struct Contents {
    pub rooms: i64,
    pub groups: i64,
    pub rounds: i64,
}

impl Contents {
    pub(super) fn of(db: &Connection) -> Result<Self> {
        let all = |table| count(db, table, "true");
        Ok(Self {
            rooms: all("rooms")?,
            groups: all("groups")?,
            rounds: all("rounds")? + all("table_rounds")?,
        })
    }
}

/// Takes the folder for a server, with a new database if it has none, or says why not and leaves it untouched.
pub fn claim(path: &Path) -> Result<Folder, FolderError> {
    let mut folder = Folder::lock(path)?;
    if !folder::has_data(path) {
        folder.expect_no_other_files()?;
        folder.take_over()?;
        // Made under another name, so that an empty parlor.db is always one that was cut short.
        let new_file = folder.new_file()?;
        schema::create(&new_file.path, FORMAT).map_err(|error| FolderError::database(Some(path), &error))?;
        folder.install(new_file)?;
        return Ok(folder);
    }
    before_writing(&folder)?;
    folder.take_over()?;
    Ok(folder)
}

/// Writing to a damaged store would make it worse, and destroy the evidence.
pub fn before_writing(Folder { path, .. }: &Folder) -> Result<(), FolderError> {
    let db = open_whole(path, false)?;
    if path.join(DATABASE).metadata().is_ok_and(|file| file.len() <= LARGEST_CHECKED_AT_START) {
        // Another program may have the database open, which is no reason not to start.
        if let Ok(Some(cause)) = broken_page(&db, "quick_check") {
            return Err(FolderError::Damaged { path: path.into(), cause });
        }
    }
    Ok(())
}

/// Reads everything, also while a server runs.
pub fn check(path: &Path) -> Result<Contents, FolderError> {
    let folder = folder::lock_unless_served(path)?;
    let db = open_whole(path, folder.is_none())?;
    let failed = |error| FolderError::database(Some(path), &error);
    db.execute_batch("BEGIN").map_err(failed)?;
    match damage(&db).map_err(failed)? {
        Some(cause) => Err(FolderError::Damaged { path: path.into(), cause }),
        None => Contents::of(&db).map_err(failed),
    }
}

/// Like `open_as_found`, but refuses a log that has lost commits.
pub fn open_whole(path: &Path, server_runs: bool) -> Result<Connection, FolderError> {
    format(path)?;
    let loss = || wal::damage(path).map_err(FolderError::unwritable(path));
    // A log that is being written can look broken for a moment, but not twice in the same place.
    if let Some(cause) = loss()?
        && (!server_runs || loss()?.as_ref() == Some(&cause))
    {
        return Err(FolderError::Damaged { path: path.into(), cause });
    }
    open_as_found(path, server_runs).map_err(|error| FolderError::database(Some(path), &error))
}

/// SQLite would take a missing or empty database for a new one, and delete the log beside it.
pub fn format(path: &Path) -> Result<i32, FolderError> {
    let cause = match Header::of(&path.join(DATABASE)).map_err(FolderError::unwritable(path))? {
        Header::Format(found) if found > FORMAT => {
            return Err(FolderError::Newer { path: path.into(), found });
        }
        Header::Format(found @ 1..) => return Ok(found),
        Header::Missing => say!("server.damage.missing"),
        Header::Empty => say!("server.damage.empty"),
        _ => say!("server.damage.foreign"),
    };
    Err(FolderError::Damaged { path: path.into(), cause })
}

/// For reading. It neither migrates the database nor folds the log into it.
pub fn open_as_found(path: &Path, server_runs: bool) -> Result<Connection> {
    let has_log = path.join(wal::LOG).exists();
    let db = Connection::open_with_flags(path.join(DATABASE), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    db.busy_timeout(Duration::from_secs(if server_runs { 2 } else { 0 }))?;
    if !server_runs {
        // SQLite then builds the log's index in memory, and leaves the one on the disk as it is.
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    }
    Ok(db)
}

/// The first finding of SQLite's `quick_check` or `integrity_check`.
pub fn broken_page(db: &Connection, check: &str) -> Result<Option<String>> {
    match db.query_row(&format!("PRAGMA {check}(1)"), [], |row| row.get::<_, String>(0)) {
        Err(error) if folder::is_corrupt(&error) => Ok(Some(error.to_string())),
        found => Ok(found?
            .lines()
            .last()
            .filter(|&line| line != "ok")
            .map(|line| format!("SQLite finds {line:?}"))),
    }
}

fn damage(db: &Connection) -> Result<Option<String>> {
    if let found @ Some(_) = broken_page(db, "integrity_check")? {
        return Ok(found);
    }
    let rooms = unreadable_rooms(db)?.into_iter().map(|code| format!("the records of room {code}"));
    let mut unreadable: Vec<_> = rooms.take(10).collect();
    for (table, condition) in UNREADABLE {
        let rows = count(db, table, condition)?;
        unreadable.extend((rows > 0).then(|| format!("{rows} of the rows in {table}")));
    }
    Ok((!unreadable.is_empty()).then(|| format!("{} cannot be read", unreadable.join(", "))))
}

/// The rooms and tables whose records do not replay, whether or not a server has set them aside yet.
pub fn unreadable_rooms(db: &Connection) -> Result<Vec<Code>> {
    let mut query = db.prepare(
        "SELECT code FROM journal UNION SELECT code FROM recent
        EXCEPT SELECT code FROM recent WHERE record IS NULL UNION SELECT code FROM rooms",
    )?;
    let mut unreadable = Vec::new();
    for code in query.query_map([], |row| Ok(row.get(0).ok()))? {
        if let Some(code) = code?
            && Record::replay(&journal::read(db, code)?).is_err()
        {
            unreadable.push(code);
        }
    }
    Ok(unreadable)
}

/// An older format lacks some tables.
fn count(db: &Connection, table: &str, condition: &str) -> Result<i64> {
    match db.table_exists(None, table)? {
        true => {
            db.query_row(&format!("SELECT count(*) FROM {table} WHERE {condition}"), [], |row| row.get(0))
        }
        false => Ok(0),
    }
}
