//! A file that only its owner can read, and that gets its name only when it is whole and on the disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub const ENDING: &str = ".unfinished";

/// Dropping it deletes it.
pub struct NewFile {
    pub path: PathBuf,
    pub file: File,
    target: PathBuf,
}

impl NewFile {
    pub fn of(target: &Path) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let mut path = target.clone().into_os_string();
        path.push(ENDING);
        let _ = fs::remove_file(&path);
        Ok(Self { file: create_private(path.as_ref())?, path: path.into(), target })
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)?;
        // Windows cannot open a folder in this way, and some file systems cannot sync one.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// SQLite gives its other files the permissions and the owner of the database.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).inspect(|file| give_to_owner_of_folder(file, path))
}

/// What root makes in the server's folder must be the server's. The server itself never needs the call, which
/// its systemd unit forbids.
#[cfg(unix)]
pub fn give_to_owner_of_folder(file: &File, path: &Path) {
    use std::os::unix::fs::{MetadataExt, fchown};
    if let Some(Ok(folder)) = path.parent().map(fs::metadata)
        && file.metadata().is_ok_and(|made| made.uid() != folder.uid())
    {
        let _ = fchown(file, Some(folder.uid()), Some(folder.gid()));
    }
}

#[cfg(not(unix))]
pub fn give_to_owner_of_folder(_: &File, _: &Path) {}
