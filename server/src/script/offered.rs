//! The scripts that a server offers to everyone: Parlor's own, and those in the folder of `--games`.

use std::fs;
use std::io::Read;
use std::path::Path;

use parlor_games::script::SHIPPED;
use parlor_games::script::header::Header;
use parlor_protocol::Refusal;
use parlor_protocol::request::Secret;
use parlor_protocol::script::OfferedScript;

use super::version::{LONGEST_SOURCE, Version};
use crate::token::TokenHash;
use crate::word_list::decode;
use crate::wording::say;

pub struct Offered {
    pub version: Version,
    pub row: OfferedScript,
}

impl Offered {
    pub fn shipped() -> impl Iterator<Item = Self> {
        SHIPPED.iter().filter_map(|&(name, source)| Self::new(name, source.into(), true).ok())
    }

    /// By name. One file that cannot be used keeps no other from being offered.
    pub fn in_folder(folder: &Path) -> Result<Vec<Result<Self, String>>, String> {
        let entries = fs::read_dir(folder).map_err(|cause| unusable(folder, &cause))?;
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        let name = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        files.retain(|file| {
            file.extension().is_some_and(|it| it.eq_ignore_ascii_case("py")) && !name(file).starts_with('.')
        });
        files.sort();
        let read = |file: &Path| {
            Self::new(&name(file), read_file(file)?, false).map_err(|cause| unusable(file, &cause))
        };
        Ok(files.iter().map(|file| read(file)).collect())
    }

    /// Its id follows from the file, so it is the same after a restart, and another once the file has changed.
    fn new(name: &str, source: String, shipped: bool) -> Result<Self, Refusal> {
        let Header { mut titles, about, icon, .. } = Header::read(&source);
        let title = titles.entry(String::new()).or_insert_with(|| name.replace('_', " "));
        let id = String::from(TokenHash::of(&Secret(format!("{name}\n{source}"))));
        let version = Version { id: id.clone(), ..Version::new(source, Some(title), None)? };
        let row = OfferedScript {
            script: id,
            name: name.into(),
            titles,
            about,
            icon,
            seats: version.seats,
            shipped,
        };
        Ok(Self { version, row })
    }
}

/// A Python file as text, in whichever encoding an editor has saved it.
pub fn read_file(file: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    // Enough for the longest source in UTF-16, and for a longer one to be seen as that.
    let read =
        fs::File::open(file).and_then(|open| open.take(4 * LONGEST_SOURCE as u64).read_to_end(&mut bytes));
    read.map(|_| decode(&bytes, None).0.into()).map_err(|cause| unusable(file, &cause))
}

fn unusable(path: &Path, cause: &dyn std::fmt::Display) -> String {
    say!("server.script_file", file = path.display(), cause = cause)
}
