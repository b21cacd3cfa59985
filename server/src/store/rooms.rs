//! The SQL for open rooms: what each write does, and the summary rows.

use std::net::IpAddr;
use std::time::Duration;

use parlor_protocol::{RoomRow, Seat};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{from_json, from_name, kind_at, millis, status_name, time, to_json};
use super::error::{Limited, Outcome, Scope, StoreError};
use super::{codes, filing, journal};
use crate::code::Code;
use crate::room::{FinishedRound, Summary, SummarySeats};

const LISTED: usize = 100;

/// One change to one room.
pub enum Write {
    Open(Box<NewRoom>),
    /// A move, as the room's record `number`.
    Append {
        number: u32,
        record: String,
    },
    /// A whole state, in place of all the room's records.
    Replace {
        record: String,
        summary: Option<Summary>,
        finished: Option<Box<FinishedRound>>,
    },
    /// The round of a table that has no records.
    Practice(Box<FinishedRound>),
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

pub struct StoredRoom {
    pub records: Vec<String>,
    /// `None` if the room was unloaded, in this run, before it could store that its players had gone.
    pub idle_since: Option<Duration>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub rooms: u32,
    pub groups: u32,
    /// 0 lifts these three.
    pub rooms_per_address: u32,
    pub groups_per_address: u32,
    /// And as many drafts.
    pub scripts_per_address: u32,
}

/// A room has expired if it has been idle since this time or longer.
#[derive(Clone, Copy)]
pub struct Expiry {
    pub begun: Duration,
    pub unbegun: Duration,
}

/// The inner error refuses this write alone, and the outer one fails the transaction.
pub fn write(db: &Connection, code: Code, write: &Write, limits: Limits, run: Duration) -> Result<Outcome> {
    match write {
        Write::Open(room) => return open(db, code, room, limits, run),
        Write::Append { number, record } => journal::append(db, code, *number, Some(record))?,
        Write::Replace { record, summary, .. } => {
            journal::append(db, code, 0, Some(record))?;
            summary.iter().try_for_each(|summary| summarise(db, code, summary))?;
        }
        Write::Practice(_) => {}
        Write::Idle { since } => {
            let mut update = db.prepare_cached("UPDATE rooms SET idle_since = ?, run = ? WHERE code = ?")?;
            update.execute(params![since.map(millis), millis(run), code])?;
        }
        // Filed at once, since that is where a new room's code is checked.
        Write::SetAside => filing::file_all(db).and_then(|()| unlist(db, code))?,
        Write::Close => {
            unlist(db, code)?;
            journal::append(db, code, 0, None)?;
        }
    }
    Ok(Ok(()))
}

fn open(db: &Connection, code: Code, room: &NewRoom, limits: Limits, run: Duration) -> Result<Outcome> {
    let address = room.address.to_string();
    let mut at_limit = db.prepare_cached("SELECT 1 FROM rooms WHERE address = ? LIMIT 1 OFFSET ? - 1")?;
    let in_all: i64 = db.prepare_cached("SELECT open_rooms FROM meta")?.query_row([], |row| row.get(0))?;
    if in_all >= limits.rooms.into() {
        return Ok(Err(StoreError::TooMany(Limited::Rooms, Scope::Server)));
    } else if limits.rooms_per_address > 0 && at_limit.exists(params![address, limits.rooms_per_address])? {
        return Ok(Err(StoreError::TooMany(Limited::Rooms, Scope::Address)));
    } else if codes::is_taken(db, code)? {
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

fn unlist(db: &Connection, code: Code) -> Result<()> {
    db.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([code]).map(drop)
}

pub fn summarise(db: &Connection, code: Code, summary: &Summary) -> Result<()> {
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
pub fn load(db: &Connection, code: Code, run: Duration) -> Result<Option<StoredRoom>> {
    let mut idle = db.prepare_cached("SELECT idle_since, run FROM rooms WHERE code = ?")?;
    let idle_since = |row: &Row| {
        Ok(match (row.get::<_, Option<i64>>(0)?, row.get::<_, i64>(1)?) {
            (Some(since), _) => Some(time(since)),
            (None, last_run) => Some(run).filter(|&run| millis(run) != last_run),
        })
    };
    let Some(idle_since) = idle.query_row([code], idle_since).optional()? else { return Ok(None) };
    Ok(Some(StoredRoom { records: journal::read(db, code)?, idle_since }))
}

pub fn expired(db: &Connection, expiry: Expiry) -> Result<Vec<Code>> {
    let sql = "SELECT code FROM rooms WHERE idle_since <= ?2 AND (NOT begun OR idle_since <= ?1)";
    let cutoffs = [millis(expiry.begun), millis(expiry.unbegun)];
    Ok(db.prepare_cached(sql)?.query_map(cutoffs, |row| row.get(0))?.flatten().collect())
}

/// A few rooms that can give way to a new one of this address. Those that never began come first, the longest
/// deserted first. Then come the address's own that have been deserted since `begun_before`, the newest first, so
/// that a flood of rooms pushes out its own and not last night's game.
pub fn deserted(db: &Connection, address: IpAddr, scope: Scope, begun_before: Duration) -> Result<Vec<Code>> {
    let own =
        "SELECT code FROM rooms WHERE address = ? AND idle_since NOTNULL AND (NOT begun OR idle_since <= ?)
        ORDER BY begun, iif(begun, -opened_at, idle_since) LIMIT 16";
    let any = "SELECT code FROM rooms WHERE idle_since NOTNULL AND NOT begun ORDER BY idle_since LIMIT 16";
    let mut codes = Vec::new();
    if scope == Scope::Server {
        codes.extend(db.prepare_cached(any)?.query_map([], |row| row.get::<_, Code>(0))?.flatten());
    }
    let values = params![address.to_string(), millis(begun_before)];
    codes.extend(db.prepare_cached(own)?.query_map(values, |row| row.get::<_, Code>(0))?.flatten());
    Ok(codes)
}

pub const LIST: &str = "SELECT code, kind, status, seats FROM rooms INDEXED BY rooms_listed
    WHERE public AND idle_since IS NULL ORDER BY status <> 'waiting', opened_at";

pub fn list(db: &Connection) -> Result<Vec<RoomRow>> {
    let mut query = db.prepare_cached(LIST)?;
    let rows = query.query_map([], |row| Ok(listed(row)))?;
    rows.filter_map(Result::transpose).take(LISTED).collect()
}

/// `None` for a damaged row, which must not hide the others.
fn listed(row: &Row) -> Option<RoomRow> {
    let seats: SummarySeats = from_json(row, 3)?;
    let (code, kind, status) = (row.get(0).ok()?, kind_at(row, 1)?, from_name(row, 2)?);
    let mut room = RoomRow { code, kind, status, seats: seats.len().try_into().ok()?, ..RoomRow::default() };
    for (index, (name, bot)) in seats.into_iter().enumerate().filter_map(|(index, seat)| Some((index, seat?)))
    {
        room.taken += 1;
        room.names.push(name);
        room.taken_seats.push(Seat::at(index));
        room.bots.extend(bot.then_some(Seat::at(index)));
    }
    Some(room)
}

/// The number of open rooms for each game and status.
pub fn census(db: &Connection) -> Result<Vec<(String, String, i64)>> {
    let mut query = db.prepare_cached("SELECT kind, status, count(*) FROM rooms GROUP BY kind, status")?;
    query.query_map([], |row| row.try_into())?.collect()
}
