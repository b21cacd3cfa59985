//! The SQL for rooms' records.
//!
//! Filing each record under its room at once would rewrite one page for each room in a commit. So records are
//! appended to `recent`, where a whole commit shares a page, and are filed into `journal` later, by which time
//! most have been superseded.

use rusqlite::{Connection, Result, params};

use crate::code::Code;

/// Record 0 supersedes the room's earlier records; with no text it says that the room has closed.
pub fn append(db: &Connection, code: Code, number: u32, record: Option<&str>) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO recent (code, number, record) VALUES (?, ?, ?)")?;
    insert.execute(params![code, number, record]).map(drop)
}

/// A gap, or a record that is not text, reads as an empty record, which does not replay.
pub fn read(db: &Connection, code: Code) -> Result<Vec<String>> {
    let mut query = db.prepare_cached(
        "SELECT number, record, 0 AS id FROM journal WHERE code = ?1
        UNION ALL SELECT number, record, id FROM recent WHERE code = ?1 ORDER BY id, number",
    )?;
    let (mut rows, mut records) = (query.query([code])?, Vec::new());
    while let Some(row) = rows.next()? {
        let number = row.get::<_, u32>(0).ok().map(|number| number as usize);
        // While records are being filed they are in both places, and the later copy takes the earlier one's.
        records.truncate(number.unwrap_or(usize::MAX));
        let record = row.get::<_, String>(1).ok().filter(|_| number == Some(records.len()));
        records.push(record.unwrap_or_default());
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::filing::{Filing, file_all};
    use rand::prelude::*;

    #[test]
    fn a_room_reads_the_same_whenever_its_records_are_filed() {
        let db = crate::store::schema::connect(None).unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        let mut rooms = [(); 3].map(|()| (Code::random(&mut rng), Vec::new()));
        let mut filing = Filing::with_steps_of(2);
        for step in 0..3000 {
            let (code, records) = rooms.choose_mut(&mut rng).unwrap();
            match rng.random_range(0..16) {
                0 if step % 10 == 0 => filing = file_all(&db).map(|()| Filing::with_steps_of(2)).unwrap(),
                // A failed commit or a crash.
                0 => filing = Filing::with_steps_of(2),
                8.. => {
                    if filing.step(&db, 0).unwrap() {
                        filing = Filing::with_steps_of(2);
                    }
                }
                1 => {
                    records.clear();
                    append(&db, *code, 0, None).unwrap();
                }
                kind => {
                    records.truncate(if kind == 2 { 0 } else { usize::MAX });
                    append(&db, *code, records.len() as u32, Some(&step.to_string())).unwrap();
                    records.push(step.to_string());
                }
            }
            for (code, records) in &rooms {
                let mut found = read(&db, *code).unwrap();
                found.retain(|record| !record.is_empty());
                assert_eq!(&found, records, "step {step}");
            }
        }
    }
}
