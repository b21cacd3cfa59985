//! Copies a store into one file, also while a server runs on it, and puts such a copy back.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::check::{self, Contents};
use super::folder::{self, Folder, FolderError, Header};
use super::format::FORMAT;
use super::new_file::NewFile;
use super::schema;

/// An earlier file of that name is replaced only by a copy that has been checked.
pub fn backup(path: &Path, file: &Path) -> Result<Contents, FolderError> {
    let refuse =
        |why: &dyn std::fmt::Display| FolderError::NoBackup { path: file.into(), why: why.to_string() };
    let folder = folder::lock_unless_served(path)?;
    if file.is_dir() {
        return Err(refuse(&"it is a folder; give a file's name"));
    }
    if is_part_of_store(file, path) {
        return Err(refuse(&"that name belongs to the store itself"));
    }
    let db = check::open_whole(path, folder.is_none())?;
    let new_file = NewFile::of(file).map_err(|error| refuse(&error))?;
    let name = new_file.path.to_str().ok_or_else(|| refuse(&"its path is not Unicode"))?;
    db.execute("VACUUM INTO ?", [name]).map_err(|error| match folder::is_corrupt(&error) {
        true => FolderError::database(Some(path), &error),
        false => refuse(&error),
    })?;
    let damaged =
        |cause: Box<dyn Error>| FolderError::Damaged { path: path.into(), cause: cause.to_string() };
    let contents = verified(&new_file).map_err(damaged)?;
    new_file.finish().map(|()| contents).map_err(|error| refuse(&error))
}

/// Returns what the backup holds, and where the files are that it replaced.
pub fn restore(path: &Path, file: &Path) -> Result<(Contents, Option<PathBuf>), FolderError> {
    let refuse =
        |why: &dyn std::fmt::Display| FolderError::BadBackup { path: file.into(), why: why.to_string() };
    match Header::of(file).map_err(|error| refuse(&error))? {
        Header::Format(found) if found > FORMAT => {
            return Err(FolderError::Newer { path: file.into(), found });
        }
        Header::Format(_) => {}
        Header::Missing => return Err(refuse(&"there is no such file")),
        Header::Empty | Header::Foreign => return Err(refuse(&"it is not a Parlor backup")),
    }
    let mut log = file.as_os_str().to_owned();
    log.push("-wal");
    if Path::new(&log).metadata().is_ok_and(|log| log.len() > 0) {
        return Err(refuse(
            &"its latest games are in the -wal file beside it, so make a backup of that folder",
        ));
    }
    let mut folder = Folder::lock(path)?;
    // It is the copy that is checked, since that is what the server will open.
    let mut new_file = folder.new_file()?;
    let copied = File::open(file).and_then(|mut file| std::io::copy(&mut file, &mut new_file.file));
    copied.map_err(|error| refuse(&error))?;
    let contents = verified(&new_file).map_err(|cause| refuse(&format!("it is damaged ({cause})")))?;
    Ok((contents, folder.install(new_file)?))
}

fn verified(copy: &NewFile) -> Result<Contents, Box<dyn Error>> {
    let db = Connection::open(&copy.path)?;
    if let Some(cause) = check::broken_page(&db, "integrity_check")? {
        return Err(cause.into());
    }
    // SQLite reads the missing end of a last page as zeros.
    let size =
        db.query_row("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", [], |row| {
            row.get::<_, i64>(0)
        })?;
    if copy.file.metadata()?.len() < size.unsigned_abs() {
        return Err("its end is missing".into());
    }
    schema::server_id(&db)?;
    Ok(Contents::of(&db)?)
}

fn is_part_of_store(file: &Path, folder: &Path) -> bool {
    let Ok(file) = std::path::absolute(file) else { return false };
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_inside =
        file.parent().is_some_and(|parent| parent.canonicalize().ok() == folder.canonicalize().ok());
    is_inside
        && (folder::FILES.contains(&name.as_str()) || [folder::LOCK, folder::KEY].contains(&name.as_str()))
}
