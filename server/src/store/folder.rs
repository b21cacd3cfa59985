//! The data folder: keeps a second server out of it, and puts a whole new database into it.

mod key;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use super::format::{APPLICATION_ID, FORMAT};
use super::new_file::{self, NewFile};
use super::wal::{INDEX, LOG};
use crate::wording::say;

pub const DATABASE: &str = "parlor.db";
pub const KEY: &str = "parlor.key";
pub const LOCK: &str = "parlor.lock";
/// The database comes first, so that it is never found without its log.
pub const FILES: [&str; 4] = [DATABASE, LOG, INDEX, "parlor.db-journal"];

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{}", say!("server.data.unwritable", path = path.display(), cause = cause))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{}", say!("server.data.in_use", path = path.display()))]
    InUse { path: PathBuf },
    #[error("{}", say!("server.data.other_database", path = path.display()))]
    OtherDatabase { path: PathBuf },
    #[error("{}", say!("server.data.other_files", path = path.display()))]
    OtherFiles { path: PathBuf },
    #[error("{}", say!("server.data.newer", path = path.display(), found = found, format = FORMAT))]
    Newer { path: PathBuf, found: i32 },
    #[error("{}", say!("server.data.database", path = path.display(), cause = cause))]
    Database { path: PathBuf, cause: String },
    #[error("{}", say!("server.data.damaged", path = path.display(), cause = cause))]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "Nothing in {path} can be repaired: {cause}. Restore a backup, or move the folder away to begin anew."
    )]
    BeyondRepair { path: PathBuf, cause: String },
    #[error("There is no Parlor data in {path}. Name the server's folder with --data.")]
    Empty { path: PathBuf },
    #[error("The backup {path} cannot be written: {why}.")]
    NoBackup { path: PathBuf, why: String },
    #[error("{path} cannot be restored: {why}. Nothing was changed.")]
    BadBackup { path: PathBuf, why: String },
    #[error("{}", say!("server.cannot_start", cause = _0))]
    Thread(io::Error),
}

impl FolderError {
    pub(super) fn database(path: Option<&Path>, error: &rusqlite::Error) -> Self {
        let (path, cause) = (path.unwrap_or("memory".as_ref()).into(), error.to_string());
        if is_corrupt(error) { Self::Damaged { path, cause } } else { Self::Database { path, cause } }
    }

    pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Unwritable { path: path.into(), cause }
    }
}

pub fn is_corrupt(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// What the start of a database file says. It is read here, because SQLite writes beside a file that it opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    Missing,
    Empty,
    Foreign,
    Format(i32),
}

impl Header {
    pub fn of(file: &Path) -> io::Result<Self> {
        let mut header = Vec::new();
        match File::open(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::Missing),
            file => file?.take(100).read_to_end(&mut header)?,
        };
        let number = |at: usize| header.get(at..)?.first_chunk().copied().map(i32::from_be_bytes);
        Ok(match (number(68), number(60)) {
            _ if header.is_empty() => Self::Empty,
            (Some(APPLICATION_ID), Some(found)) if header.starts_with(b"SQLite format 3\0") => {
                Self::Format(found)
            }
            _ => Self::Foreign,
        })
    }
}

/// The locks on a data folder, which the system lifts when the process ends, however it ends.
pub struct Folder {
    pub path: PathBuf,
    /// Nobody can delete this one away. Windows has no such lock, and there the file cannot be deleted.
    _on_folder: Option<File>,
    on_file: Option<File>,
}

impl Folder {
    /// Makes the folder if it is missing, and writes nothing into it.
    pub fn lock(path: &Path) -> Result<Self, FolderError> {
        let unwritable = FolderError::unwritable(path);
        fs::create_dir_all(path).map_err(&unwritable)?;
        let on_folder = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = on_folder.as_ref().map(File::try_lock) {
            return Err(FolderError::InUse { path: path.into() });
        }
        let mut folder = Self { path: path.into(), _on_folder: on_folder, on_file: None };
        if path.join(LOCK).exists() {
            folder.lock_file()?;
        } else if Header::of(&path.join(DATABASE)).map_err(unwritable)? == Header::Foreign {
            return Err(FolderError::OtherDatabase { path: path.into() });
        } else if !has_data(path) {
            folder.expect_no_other_files()?;
        }
        Ok(folder)
    }

    /// What systems put into a fresh volume or folder does not count, nor does an unfinished first database.
    pub fn expect_no_other_files(&self) -> Result<(), FolderError> {
        let harmless =
            [LOCK, KEY, "lost+found", ".DS_Store", ".keep", ".gitkeep", "desktop.ini", "Thumbs.db"];
        let is_harmless = |name: &str| harmless.contains(&name) || name.ends_with(new_file::ENDING);
        let mut entries = fs::read_dir(&self.path).map_err(FolderError::unwritable(&self.path))?.flatten();
        match entries.all(|entry| is_harmless(&entry.file_name().to_string_lossy())) {
            true => Ok(()),
            false => Err(FolderError::OtherFiles { path: self.path.clone() }),
        }
    }

    /// Marks the folder as ours, and closes it to other users.
    pub fn take_over(&mut self) -> Result<(), FolderError> {
        let unwritable = FolderError::unwritable(&self.path);
        if cfg!(unix) && fs::metadata(&self.path).map_err(&unwritable)?.permissions().readonly() {
            return Err(unwritable(io::ErrorKind::PermissionDenied.into()));
        }
        drop(unwritable);
        if self.on_file.is_none() {
            // If it fails, opening the file says why.
            let _ = new_file::create_private(&self.path.join(LOCK));
            self.lock_file()?;
        }
        // On Windows a folder takes its access list from its parent, and the user's profile is theirs alone.
        #[cfg(unix)]
        if let Err(error) =
            fs::set_permissions(&self.path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        {
            tracing::warn!("the data folder cannot be closed to other users: {error}");
        }
        Ok(())
    }

    pub fn new_file(&self) -> Result<NewFile, FolderError> {
        NewFile::of(&self.path.join(DATABASE)).map_err(FolderError::unwritable(&self.path))
    }

    /// Makes the new file the database. The files that were there go into a folder of their own, which is returned.
    pub fn install(&mut self, new_file: NewFile) -> Result<Option<PathBuf>, FolderError> {
        self.take_over()?;
        let old: Vec<_> = FILES.into_iter().filter(|name| self.path.join(name).exists()).collect();
        let mut names = (1..).map(|number: u32| self.path.join(format!("replaced-{number}")));
        let aside = names.find(|name| !name.exists()).filter(|_| !old.is_empty());
        let install = || {
            if let Some(aside) = &aside {
                fs::create_dir(aside)?;
                File::open(aside).iter().for_each(|made| new_file::give_to_owner_of_folder(made, aside));
                old.iter().try_for_each(|name| fs::rename(self.path.join(name), aside.join(name)))?;
            }
            new_file.finish()
        };
        install().map(|()| aside).map_err(FolderError::unwritable(&self.path))
    }

    fn lock_file(&mut self) -> Result<(), FolderError> {
        let mut options = File::options();
        // FILE_SHARE_READ and FILE_SHARE_WRITE, without the FILE_SHARE_DELETE that is the default.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1 | 2);
        let file =
            options.write(true).open(self.path.join(LOCK)).map_err(FolderError::unwritable(&self.path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => FolderError::InUse { path: self.path.clone() },
            TryLockError::Error(cause) => FolderError::Unwritable { path: self.path.clone(), cause },
        })?;
        self.on_file = Some(file);
        Ok(())
    }
}

pub fn has_data(folder: &Path) -> bool {
    [DATABASE, LOG].iter().any(|name| folder.join(name).exists())
}

/// Locks a folder that has data in it, unless a server has done so.
pub fn lock_unless_served(path: &Path) -> Result<Option<Folder>, FolderError> {
    match has_data(path).then(|| Folder::lock(path)) {
        None => Err(FolderError::Empty { path: path.into() }),
        Some(Err(FolderError::InUse { .. })) => Ok(None),
        Some(locked) => locked.map(Some),
    }
}
