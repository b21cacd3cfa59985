//! The state folder: a file for each seat's token, and a few small ones, such as the name last used.
//!
//! A running client holds a shared lock on its seat's file. That tells a seat whose terminal was
//! closed from one that is being played in the next window.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use directories::ProjectDirs;
use parlor_protocol::request::{Resume, ResumeGroup, Secret, Watch, WatchGroup};
use parlor_protocol::{Kind, Request};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::target::Target;
use crate::address::Address;
use crate::failure::Failure;
use crate::plan::Entry;
use crate::text::t;

/// By then nearly every server has closed the room. A group stays, and so does its token.
const FORGET_AFTER: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// What it takes to come back to a seat or a group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedSeat {
    pub address: Address,
    pub server: Uuid,
    /// See [`Target::named`].
    pub named: bool,
    pub room: String,
    /// `None` for a spectator, whose place is never written to a file.
    pub token: Option<Secret>,
    pub kind: Kind,
    pub name: Option<String>,
    /// Set if `room` is a group's code. Its `kind` then means nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Role>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Member,
    Leader,
}

impl SavedSeat {
    pub(super) fn way_back(&self) -> Request {
        let (code, only_if_offline) = (self.room.clone(), None);
        match (self.token.clone(), self.group) {
            (Some(token), None) => Request::Resume(Resume { room: code, token, only_if_offline }),
            (Some(token), _) => Request::ResumeGroup(ResumeGroup { group: code, token, only_if_offline }),
            (None, None) => Request::Watch(Watch { room: code }),
            (None, _) => Request::WatchGroup(WatchGroup { group: code }),
        }
    }

    pub fn entry(&self) -> Entry {
        Entry::Request(self.way_back())
    }

    /// The server that issued the token, and no other.
    pub fn target(&self) -> Target {
        let (expected, seat) = (Some(self.server), Some(Box::new(self.clone())));
        Target { expected, named: self.named, seat, ..Target::new(self.address.clone()) }
    }

    /// A seat under another name is that of someone else who uses this computer.
    pub fn is_of(&self, name: Option<&str>) -> bool {
        let lower = |name: Option<&str>| name.map(|name| name.trim().to_lowercase());
        name.is_none() || lower(self.name.as_deref()) == lower(name)
    }
}

#[derive(Debug, Clone)]
pub struct StateFolder(pub PathBuf);

impl StateFolder {
    /// `PARLOR_STATE_DIR`, or the platform's folder.
    pub fn of_user() -> Option<Self> {
        if let Some(path) = std::env::var_os("PARLOR_STATE_DIR").filter(|path| !path.is_empty()) {
            return Some(Self(path.into()));
        }
        // Where there is no state folder, the data folder "parlor" may be a server's.
        let state = ProjectDirs::from("", "", "parlor")?.state_dir().map(Path::to_owned);
        state
            .or_else(|| Some(ProjectDirs::from("", "", "parlor-client")?.data_local_dir().to_owned()))
            .map(Self)
    }

    /// Newest first. Those that a running client holds are left out, unless they are wanted.
    pub fn seats(&self, held_too: bool) -> Vec<SavedSeat> {
        let files = self.files().into_iter().filter(|(path, _)| held_too || !is_held(path));
        // A newer client on this computer may have a seat in a game that this one cannot show.
        let is_known = |seat: &SavedSeat| parlor_games::find(seat.kind).is_some() || seat.group.is_some();
        files.map(|(_, seat)| seat).filter(is_known).collect()
    }

    /// The seat is marked as in use for as long as its file is open.
    pub fn keep(&self, seat: &SavedSeat) -> Result<File, Failure> {
        let known = self.files().into_iter().find(|(_, saved)| saved.token == seat.token);
        let path = match &known {
            Some((path, _)) => path.clone(),
            None => self.0.join("seats").join(format!("{:016x}.json", rand::random::<u64>())),
        };
        let known = known.filter(|(_, saved)| saved == seat);
        let hold = || {
            // A new file gets its name once it is locked, or another window might see an idle seat.
            let draft = path.with_extension("draft");
            let mut file = open_private(if known.is_some() { &path } else { &draft })?;
            if known.is_none() {
                file.set_len(0)?;
                file.write_all(&serde_json::to_vec(seat)?)?;
                file.sync_all()?;
            }
            // Neither is essential, and some network file systems offer neither.
            let _ = file.set_modified(SystemTime::now());
            let _ = file.lock_shared();
            if known.is_none() {
                fs::rename(draft, &path)?;
            }
            io::Result::Ok(file)
        };
        let cause = |error| format!("{}: {error}", self.0.display());
        hold().map_err(|error| t!("fail.cannot_save_seat", cause = cause(error)).into())
    }

    pub fn forget(&self, token: Option<Secret>) {
        for (path, _) in self.files().into_iter().filter(|(_, seat)| seat.token == token) {
            // A token that is left behind is void, and goes when it is next tried.
            let _ = fs::remove_file(path);
        }
    }

    /// Empty if the player chose to have none, and `None` if they were never asked.
    pub fn name(&self) -> Option<String> {
        Some(self.read("name")?.trim().chars().take(100).collect())
    }

    pub fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.0.join(file)).ok()
    }

    /// Only this user can read the file.
    pub fn write(&self, file: &str, text: &str) -> io::Result<()> {
        let mut file = open_private(&self.0.join(file))?;
        file.set_len(0)?;
        file.write_all(text.as_bytes())
    }

    /// The seats that can be read, newest first. Old ones are deleted on the way.
    fn files(&self) -> Vec<(PathBuf, SavedSeat)> {
        let read = |entry: fs::DirEntry| {
            let (path, used) = (entry.path(), entry.metadata().ok()?.modified().ok()?);
            path.extension().filter(|extension| *extension == "json")?;
            let seat: SavedSeat = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            if seat.group.is_none() && used.elapsed().is_ok_and(|age| age > FORGET_AFTER) && !is_held(&path) {
                let _ = fs::remove_file(path);
                return None;
            }
            Some((used, path, seat))
        };
        let mut files: Vec<_> =
            fs::read_dir(self.0.join("seats")).into_iter().flatten().flatten().filter_map(read).collect();
        files.sort_by_key(|(used, ..)| std::cmp::Reverse(*used));
        files.into_iter().map(|(_, path, seat)| (path, seat)).collect()
    }
}

fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

/// On Windows the user's local data folder is closed to others already, and passes that on.
fn open_private(path: &Path) -> io::Result<File> {
    let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    file.read(true).write(true).create(true).truncate(false).open(path)
}
