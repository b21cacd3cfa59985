//! The server's key, with which whoever can read the data folder leads any group in it.
//!
//! It is a file of its own, so that a backup does not carry it away and a restore does not change it.

use std::io::{self, Write};
use std::path::Path;

use parlor_protocol::request::Secret;

use super::{FolderError, KEY, lock_unless_served};
use crate::store::Store;
use crate::store::new_file::NewFile;
use crate::token;

impl Store {
    /// The key for the server that has opened this store.
    pub fn key(&self) -> Secret {
        let Some(folder) = &*self.folder.lock() else { return token::fresh() };
        let kept = read(&folder.path).and_then(|key| key.map_or_else(|| make(&folder.path), Ok));
        // A full disk is no reason to keep the players out.
        kept.unwrap_or_else(|error| {
            tracing::warn!("{KEY} cannot be used ({error}), so this key ends with the server");
            token::fresh()
        })
    }

    /// The key of a data folder, whether or not a server runs on it.
    pub fn key_in(path: &Path) -> Result<Secret, FolderError> {
        if let Some(key) = read(path).map_err(FolderError::unwritable(path))? {
            return Ok(key);
        }
        // A running server would not know a key that is made now.
        let _locked = lock_unless_served(path)?.ok_or(FolderError::InUse { path: path.into() })?;
        make(path).map_err(FolderError::unwritable(path))
    }
}

/// A file that was emptied or cut short counts as missing, since its key could be guessed.
fn read(folder: &Path) -> io::Result<Option<Secret>> {
    let bytes = match std::fs::read(folder.join(KEY)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let key = bytes.trim_ascii();
    let is_whole = key.len() == 32 && key.iter().all(u8::is_ascii_hexdigit);
    Ok(is_whole.then(|| Secret(String::from_utf8_lossy(key).into())))
}

fn make(folder: &Path) -> io::Result<Secret> {
    let (key, mut new_file) = (token::fresh(), NewFile::of(&folder.join(KEY))?);
    writeln!(new_file.file, "{}", key.0)?;
    new_file.finish().map(|()| key)
}
