//! Moves the records that still count from `recent` to `journal`, in steps so small that no move waits for one.
//!
//! It reads which records those are, copies them in the order of their rooms, and then deletes the originals,
//! oldest first. A room reads the same after any step, so a filing may be given up at any time.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result, params};

/// How many records a step copies at least. It can read or delete eight times as many.
const SMALLEST_STEP: usize = 32;

/// Only one may be under way, and it must be given up if a step is rolled back.
pub struct Filing {
    smallest_step: usize,
    /// The newest id that has been read, and whether that was the newest of all.
    last: i64,
    has_read_all: bool,
    /// For each room: whether its filed records are superseded, and the ids of those to copy.
    rooms: BTreeMap<[u8; 6], (bool, Vec<i64>)>,
}

impl Filing {
    pub fn new() -> Self {
        Self::with_steps_of(SMALLEST_STEP)
    }

    /// For when nobody waits.
    pub fn at_once() -> Self {
        Self::with_steps_of(1 << 24)
    }

    pub fn with_steps_of(smallest_step: usize) -> Self {
        Self { smallest_step, last: 0, has_read_all: false, rooms: BTreeMap::new() }
    }

    /// Says whether this was the last one. A step keeps ahead of the `writes` in its commit; a larger one would
    /// only crowd the moves out.
    pub fn step(&mut self, db: &Connection, writes: usize) -> Result<bool> {
        let size = self.smallest_step.max(writes);
        let many = 8 * size;
        if !self.has_read_all {
            self.read(db, many)?;
            return Ok(self.last == 0);
        }
        if !self.rooms.is_empty() {
            return self.copy(db, size).map(|()| false);
        }
        let sql = "DELETE FROM recent WHERE id IN (SELECT id FROM recent WHERE id <= ? ORDER BY id LIMIT ?)";
        let deleted = db.prepare_cached(sql)?.execute(params![self.last, many as i64])?;
        // Ids begin anew in an empty table, so no further step may follow once the last one read is gone.
        Ok(deleted == 0 || !db.prepare_cached("SELECT 1 FROM recent WHERE id = ?")?.exists([self.last])?)
    }

    fn read(&mut self, db: &Connection, many: usize) -> Result<()> {
        let mut query =
            db.prepare_cached("SELECT id, code, number IS 0 FROM recent WHERE id > ? ORDER BY id LIMIT ?")?;
        let (mut rows, mut count) = (query.query(params![self.last, many as i64])?, 0);
        while let Some(row) = rows.next()? {
            (self.last, count) = (row.get(0)?, count + 1);
            let code = row.get_ref(1)?.as_bytes().unwrap_or_default();
            let (supersedes, ids) = self.rooms.entry(code.try_into().unwrap_or_default()).or_default();
            if row.get(2)? {
                *supersedes = true;
                ids.clear();
            }
            ids.push(self.last);
        }
        self.has_read_all = count < many;
        Ok(())
    }

    fn copy(&mut self, db: &Connection, size: usize) -> Result<()> {
        let mut clear =
            db.prepare_cached("DELETE FROM journal WHERE code = (SELECT code FROM recent WHERE id = ?)")?;
        let mut copy = db.prepare_cached(
            "INSERT OR REPLACE INTO journal SELECT code, number, record FROM recent WHERE id = ? AND record NOTNULL",
        )?;
        let mut copied = 0;
        while copied < size
            && let Some((_, (supersedes, ids))) = self.rooms.pop_first()
        {
            ids.first().filter(|_| supersedes).map(|first| clear.execute([first])).transpose()?;
            ids.iter().try_for_each(|id| copy.execute([id]).map(drop))?;
            copied += ids.len();
        }
        Ok(())
    }
}

pub fn file_all(db: &Connection) -> Result<()> {
    let mut filing = Filing::at_once();
    while !filing.step(db, 0)? {}
    Ok(())
}
