//! Notices when the files of an open store are deleted, replaced or overwritten. SQLite would go on writing to
//! the old ones, which no later start reads. Windows lets nobody delete or replace them, and is not watched.

use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::DATABASE;
use super::wal::{self, FRAME_HEADER, INDEX, INDEX_HEADER, Index, LOG, LOG_HEADER};

/// The root of every table and index lies within this much of the database's start.
const SAMPLE_BYTES: u64 = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Loss {
    #[error("{0} was deleted or replaced")]
    Gone(&'static str),
    #[error("{0} was overwritten")]
    Overwritten(&'static str),
}

pub struct Watch {
    database: Held,
    log: Held,
    index: Held,
    seen: Option<Seen>,
}

/// It must outlive the connection's work: closing the handle lifts SQLite's locks on the same file.
struct Held {
    name: &'static str,
    path: PathBuf,
    file: File,
    identity: (u64, u64),
}

impl Held {
    fn open(folder: &Path, name: &'static str) -> io::Result<Self> {
        let path = std::path::absolute(folder.join(name))?;
        let file = File::open(&path)?;
        Ok(Self { name, path, identity: identity(&file.metadata()?), file })
    }

    fn in_place(&self) -> Result<Metadata, Loss> {
        self.path
            .metadata()
            .ok()
            .filter(|named| identity(named) == self.identity)
            .ok_or(Loss::Gone(self.name))
    }

    fn read_at<const LENGTH: usize>(&self, at: u64) -> Option<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        #[cfg(unix)]
        let read = std::os::unix::fs::FileExt::read_at(&self.file, &mut bytes, at);
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(&self.file, &mut bytes, at);
        (read.ok()? == LENGTH).then_some(bytes)
    }
}

/// The database as it last was. Only a checkpoint writes to it, and the index shows each of those.
struct Seen {
    index: Index,
    modified: Option<SystemTime>,
    digest: u64,
}

impl Watch {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let [database, log, index] = [DATABASE, LOG, INDEX].map(|name| Held::open(folder, name));
        Ok(Self { database: database?, log: log?, index: index?, seen: None })
    }

    pub fn check(&mut self) -> Result<(), Loss> {
        let modified = self.database.in_place()?.modified().ok();
        if let Some(index) = self.index() {
            // `forget` may be at work in another process, so a finding counts only if the index stood still.
            let found = self.has_its_log(index).and_then(|()| self.has_its_database(index, modified));
            found.or_else(|loss| if self.index() == Some(index) { Err(loss) } else { Ok(()) })?;
        }
        self.log.in_place().and(self.index.in_place()).map(drop)
    }

    /// After a checkpoint the database must be looked at anew, or the next change to it would pass for that.
    pub fn is_behind(&self) -> bool {
        self.index().is_none_or(|index| self.unchanged(index).is_none())
    }

    /// What was seen, unless a checkpoint has begun since.
    fn unchanged(&self, index: Index) -> Option<&Seen> {
        let progress = |index: Index| (index.salt, index.copied, index.being_copied);
        self.seen
            .as_ref()
            .filter(|seen| progress(seen.index) == progress(index) && index.copied >= index.being_copied)
    }

    fn index(&self) -> Option<Index> {
        Index::parse(&self.index.read_at::<INDEX_HEADER>(0)?)
    }

    fn has_its_log(&self, index: Index) -> Result<(), Loss> {
        let Some(last) = index.frames.checked_sub(1) else { return Ok(()) };
        let at = LOG_HEADER as u64 + u64::from(last) * (FRAME_HEADER + index.page_size) as u64;
        let salt = self.log.read_at::<LOG_HEADER>(0).map(|header| wal::pair(&header, 16));
        let checksum = self.log.read_at::<FRAME_HEADER>(at).map(|frame| wal::pair(&frame, 16));
        let is_whole = salt == Some(index.salt) && checksum == Some(index.checksum);
        is_whole.then_some(()).ok_or(Loss::Overwritten(LOG))
    }

    fn has_its_database(&mut self, index: Index, modified: Option<SystemTime>) -> Result<(), Loss> {
        let before = self.unchanged(index);
        if before.is_some_and(|seen| seen.modified == modified) {
            return Ok(());
        }
        let digest = digest(&self.database.file).map_err(|_| Loss::Overwritten(DATABASE))?;
        if before.is_some_and(|seen| seen.digest != digest) {
            return Err(Loss::Overwritten(DATABASE));
        }
        self.seen = Some(Seen { index, modified, digest });
        Ok(())
    }
}

fn digest(mut database: &File) -> io::Result<u64> {
    let (mut hasher, mut start) = (DefaultHasher::new(), Vec::new());
    hasher.write_u64(database.metadata()?.len());
    database.rewind()?;
    database.take(SAMPLE_BYTES).read_to_end(&mut start)?;
    hasher.write(&start);
    Ok(hasher.finish())
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_with_a_checkpoint_needs_a_second_look() {
        let folder = tempfile::tempdir().unwrap();
        let db = crate::store::schema::connect(Some(folder.path())).unwrap();
        let commit = || db.execute_batch("UPDATE meta SET probe = randomblob(100)").unwrap();
        commit();
        let mut watch = Watch::new(folder.path()).unwrap();
        assert_eq!(watch.check(), Ok(()));
        commit();
        assert!(!watch.is_behind());

        db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)").unwrap();
        assert!(watch.is_behind());
        assert_eq!(watch.check(), Ok(()));
        let database = File::create(folder.path().join(DATABASE)).unwrap();
        database.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(watch.check(), Err(Loss::Overwritten(DATABASE)));
    }
}
