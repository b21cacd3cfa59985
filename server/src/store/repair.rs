//! Makes a sound store from all that can still be read of a damaged one.

use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, Result, params_from_iter};

use super::check::{self, Contents, UNREADABLE};
use super::folder::{self, FolderError};
use super::format::STEPS;
use super::{filing, schema};

/// Returns what was saved, and where the damaged files are now.
pub fn repair(path: &Path) -> Result<(Contents, Option<PathBuf>), FolderError> {
    let failed = |error| FolderError::database(Some(path), &error);
    let repair = || {
        let mut folder = folder::lock_unless_served(path)?.ok_or(FolderError::InUse { path: path.into() })?;
        check::format(path)?;
        let new_file = folder.new_file()?;
        let contents =
            salvage(check::open_as_found(path, false).map_err(failed)?, &new_file.path).map_err(failed)?;
        Ok((contents, folder.install(new_file)?))
    };
    repair().map_err(|error| match error {
        FolderError::Damaged { path, cause } => FolderError::BeyondRepair { path, cause },
        other => other,
    })
}

fn salvage(old: Connection, file: &Path) -> Result<Contents> {
    // Lets SQLite read a file that is shorter than its header says.
    old.execute_batch("PRAGMA writable_schema = ON")?;
    let mut new = schema::create(file, schema::format(&old)?)?;
    new.execute_batch("BEGIN")?;
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'meta'";
    let tables: Vec<String> = new.prepare(tables)?.query_map([], |row| row.get(0))?.collect::<Result<_>>()?;
    for table in &tables {
        // Reading ends at a broken page, so each table is read from both ends.
        for order in ["NOT INDEXED", "ORDER BY 1 DESC"] {
            copy_rows(&old, &new, table, order)?;
        }
    }
    if let Ok(server) = schema::server_id(&old) {
        new.execute("UPDATE meta SET server = ?", [server.as_bytes()])?;
    }
    new.execute_batch("COMMIT")?;
    schema::migrate(&mut new, STEPS)?;
    drop_unreadable(&new)?;
    Contents::of(&new)
}

fn copy_rows(old: &Connection, new: &Connection, table: &str, order: &str) -> Result<()> {
    let columns = new.prepare(&format!("SELECT * FROM {table}"))?.column_count();
    let mut insert =
        new.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES (?{})", ", ?".repeat(columns - 1)))?;
    // The page that describes the table may be lost too.
    let Ok(mut query) = old.prepare(&format!("SELECT * FROM {table} {order}")) else { return Ok(()) };
    let mut rows = query.query([])?;
    while let Ok(Some(row)) = rows.next() {
        let value = |column| row.get_ref(column).ok().and_then(|value| Value::try_from(value).ok());
        if let Some(values) = (0..columns).map(value).collect::<Option<Vec<_>>>() {
            insert.execute(params_from_iter(values))?;
        }
    }
    Ok(())
}

fn drop_unreadable(db: &Connection) -> Result<()> {
    db.execute_batch("BEGIN")?;
    filing::file_all(db)?;
    for code in check::unreadable_rooms(db)? {
        for table in ["rooms", "journal"] {
            db.execute(&format!("DELETE FROM {table} WHERE code = ?"), [code])?;
        }
    }
    // A group cannot be loaded without one of its parts.
    db.execute_batch(
        "DELETE FROM groups WHERE code IN (SELECT code FROM group_parts WHERE NOT json_valid(record))
            OR code NOT IN (SELECT code FROM group_parts);
        DELETE FROM group_parts WHERE code NOT IN (SELECT code FROM groups);
        DELETE FROM table_rounds WHERE group_code NOT IN (SELECT code FROM groups);
        DELETE FROM journal WHERE code IN
            (SELECT code FROM tables WHERE group_code NOT IN (SELECT code FROM groups));
        DELETE FROM tables WHERE group_code NOT IN (SELECT code FROM groups)",
    )?;
    for (table, condition) in UNREADABLE {
        db.execute(&format!("DELETE FROM {table} WHERE {condition}"), [])?;
    }
    db.execute_batch("COMMIT")
}
