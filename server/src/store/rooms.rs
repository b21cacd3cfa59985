//! The SQL for open rooms: what each write does, and the summary rows.

use std::net::IpAddr;
use std::time::Duration;

use parlor_protocol::{Kind, RoomRow, Seat, Status};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{from_json, from_name, millis, status_name, to_json};
use super::rounds::{self, FinishedRound};
use super::{StoreError, journal};

const LISTED: usize = 100;

/// One change to one room.
pub enum Write {
    Open(Box<NewRoom>),
    /// A move, as the room's record `number`.
    Append {
        number: u32,
        record: String,
    },
    /// A whole table, in place of all the room's records.
    Replace {
        record: String,
        summary: Option<Summary>,
        finished: Option<Box<FinishedRound>>,
    },
    /// Since when no human has been online.
    Idle {
        since: Option<Duration>,
    },
    /// Takes the room out of use and keeps its records.
    SetAside,
    Close,
}

pub struct NewRoom {
    pub record: String,
    pub summary: Summary,
    pub public: bool,
    pub address: IpAddr,
    pub opened_at: Duration,
}

#[derive(Clone, PartialEq)]
pub struct Summary {
    pub kind: Kind,
    pub status: Status,
    pub begun: bool,
    pub seats: Seats,
}

/// For each taken seat its name, and whether a bot holds it.
type Seats = Vec<Option<(Option<String>, bool)>>;

pub struct StoredRoom {
    pub records: Vec<String>,
    /// `None` if the room was unloaded, in this run, before it could store that its players had gone.
    pub idle_since: Option<Duration>,
}

#[derive(Clone, Copy)]
pub struct RoomLimits {
    pub in_all: u32,
    /// 0 lifts it.
    pub per_address: u32,
}

/// A room has expired if it has been idle since this time or longer.
#[derive(Clone, Copy)]
pub struct Expiry {
    pub begun: Duration,
    pub unbegun: Duration,
}

/// The inner error refuses this write alone, and the outer one fails the transaction.
pub fn write(
    db: &Connection,
    code: &str,
    write: &Write,
    limits: RoomLimits,
    run: Duration,
) -> Result<Result<(), StoreError>> {
    match write {
        Write::Open(room) => return open(db, code, room, limits, run),
        Write::Append { number, record } => journal::append(db, code, *number, Some(record))?,
        Write::Replace { record, summary, finished } => {
            journal::append(db, code, 0, Some(record))?;
            summary.iter().try_for_each(|summary| summarise(db, code, summary))?;
            finished.iter().try_for_each(|round| rounds::insert(db, round))?;
        }
        Write::Idle { since } => {
            let mut update = db.prepare_cached("UPDATE rooms SET idle_since = ?, run = ? WHERE code = ?")?;
            update.execute(params![since.map(millis), millis(run), code])?;
        }
        // Filed at once, since that is where a new room's code is checked.
        Write::SetAside => journal::file(db).and_then(|()| unlist(db, code))?,
        Write::Close => {
            unlist(db, code)?;
            journal::append(db, code, 0, None)?;
        }
    }
    Ok(Ok(()))
}

fn open(
    db: &Connection,
    code: &str,
    room: &NewRoom,
    limits: RoomLimits,
    run: Duration,
) -> Result<Result<(), StoreError>> {
    let address = room.address.to_string();
    let in_all: i64 = db.prepare_cached("SELECT open_rooms FROM meta")?.query_row([], |row| row.get(0))?;
    if in_all >= limits.in_all.into() {
        return Ok(Err(StoreError::TooManyRooms));
    }
    let mut at_limit = db.prepare_cached("SELECT 1 FROM rooms WHERE address = ? LIMIT 1 OFFSET ? - 1")?;
    if limits.per_address > 0 && at_limit.exists(params![address, limits.per_address])? {
        return Ok(Err(StoreError::TooManyRoomsForAddress));
    }
    if db
        .prepare_cached(
            "SELECT 1 FROM rooms WHERE code = ?1 UNION ALL SELECT 1 FROM journal WHERE code = ?1",
        )?
        .exists([code])?
    {
        return Ok(Err(StoreError::CodeTaken));
    }
    let Summary { kind, status, begun, seats } = &room.summary;
    db.prepare_cached("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)")?.execute(params![
        code,
        kind.as_str(),
        room.public,
        status_name(*status),
        begun,
        to_json(seats)?,
        address,
        millis(room.opened_at),
        millis(run),
    ])?;
    journal::append(db, code, 0, Some(&room.record)).map(Ok)
}

fn unlist(db: &Connection, code: &str) -> Result<()> {
    db.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([code]).map(drop)
}

pub fn summarise(db: &Connection, code: &str, summary: &Summary) -> Result<()> {
    let mut update = db.prepare_cached("UPDATE rooms SET status = ?, begun = ?, seats = ? WHERE code = ?")?;
    update
        .execute(params![status_name(summary.status), summary.begun, to_json(&summary.seats)?, code])
        .map(drop)
}

pub fn adopt(db: &Connection, run: Duration) -> Result<()> {
    db.execute("UPDATE rooms SET idle_since = ?1 WHERE idle_since IS NULL AND run <> ?1", [millis(run)])
        .map(drop)
}

/// A room that is not marked as idle had someone online when the last server stopped.
pub fn load(db: &Connection, code: &str, run: Duration) -> Result<Option<StoredRoom>> {
    let mut idle = db.prepare_cached("SELECT idle_since, run FROM rooms WHERE code = ?")?;
    let idle_since = |row: &Row| {
        Ok(match (row.get::<_, Option<i64>>(0)?, row.get::<_, i64>(1)?) {
            (Some(since), _) => Some(Duration::from_millis(since.try_into().unwrap_or(0))),
            (None, last_run) => Some(run).filter(|&run| millis(run) != last_run),
        })
    };
    let Some(idle_since) = idle.query_row([code], idle_since).optional()? else { return Ok(None) };
    Ok(Some(StoredRoom { records: journal::read(db, code)?, idle_since }))
}

pub fn expired(db: &Connection, expiry: Expiry) -> Result<Vec<String>> {
    let sql = "SELECT code FROM rooms WHERE idle_since <= ?2 AND (NOT begun OR idle_since <= ?1)";
    let cutoffs = [millis(expiry.begun), millis(expiry.unbegun)];
    db.prepare_cached(sql)?.query_map(cutoffs, |row| row.get(0))?.collect()
}

pub const LIST: &str = "SELECT code, kind, status, seats FROM rooms
    WHERE public AND (idle_since IS NULL OR idle_since > iif(begun, ?1, ?2))
    ORDER BY status <> 'waiting', idle_since IS NOT NULL, opened_at";

pub fn list(db: &Connection, expiry: Expiry) -> Result<Vec<RoomRow>> {
    let mut query = db.prepare_cached(LIST)?;
    let rows = query.query_map([millis(expiry.begun), millis(expiry.unbegun)], |row| Ok(listed(row)))?;
    rows.filter_map(Result::transpose).take(LISTED).collect()
}

/// `None` for a damaged row, which must not hide the others.
fn listed(row: &Row) -> Option<RoomRow> {
    let seats: Seats = from_json(row, 3)?;
    let mut room = RoomRow::default();
    room.code = row.get(0).ok()?;
    room.kind = from_name(row, 1)?;
    room.status = from_name(row, 2)?;
    room.seats = seats.len().try_into().ok()?;
    for (index, (name, bot)) in seats.into_iter().enumerate().filter_map(|(index, seat)| Some((index, seat?)))
    {
        room.taken += 1;
        room.names.push(name);
        room.taken_seats.push(Seat::at(index));
        room.bots.extend(bot.then_some(Seat::at(index)));
    }
    Some(room)
}

pub fn is_public(db: &Connection, code: &str) -> Result<Option<bool>> {
    db.prepare_cached("SELECT public FROM rooms WHERE code = ?")?
        .query_row([code], |row| row.get(0))
        .optional()
}

pub fn census(db: &Connection) -> Result<Vec<(String, String, i64)>> {
    let mut query = db.prepare_cached("SELECT kind, status, count(*) FROM rooms GROUP BY kind, status")?;
    query.query_map([], |row| row.try_into())?.collect()
}
