//! Finds the languages, the games' texts and their starters, so that no list of files has to be kept.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde_json::{Map, Value};

fn main() -> Result<(), Box<dyn Error>> {
    // A published crate has nothing above it, but a copy behind the link `games`. Windows checks out no links.
    let games = if Path::new("../../games/src/lib.rs").exists() { "../../games/src" } else { "games" };
    println!("cargo::rerun-if-changed={games}\ncargo::rerun-if-changed=.");
    let mut games = entries(games)?;
    games.retain(|(_, folder)| folder.join("en.json").exists());

    let mut parts = BTreeMap::<(String, String), Map<String, Value>>::new();
    for (language, folder) in entries(".")?.into_iter().filter(|(_, path)| path.join("shared.json").exists())
    {
        let own = entries(&folder)?.into_iter().map(|(part, file)| (Some(part), file));
        let of_games = games.iter().map(|(_, game)| (None, game.join(format!("{language}.json"))));
        for (part, file) in own.chain(of_games).filter(|(_, file)| is_json(file)) {
            let texts: Map<_, _> = serde_json::from_slice(&fs::read(&file)?)
                .map_err(|why| format!("{}: {why}", file.display()))?;
            for (key, text) in texts {
                let part = part.as_deref().unwrap_or(if key.starts_with("kit.") { "kit" } else { "shared" });
                let known = parts.entry((language.clone(), part.to_owned())).or_default();
                if known.insert(key.clone(), text).is_some() {
                    return Err(format!("{}: another file has {key} too", file.display()).into());
                }
            }
        }
    }
    let parts: Vec<_> =
        parts.into_iter().map(|((tag, part), texts)| (tag, part, Value::from(texts).to_string())).collect();
    let starters: Vec<_> =
        games.iter().map(|(kind, game)| (kind, fs::read_to_string(game.join("starter.py")).ok())).collect();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("parts.rs"), format!("&{parts:?}"))?;
    Ok(fs::write(out.join("starters.rs"), format!("&{starters:?}"))?)
}

fn is_json(file: &Path) -> bool {
    file.is_file() && file.extension().is_some_and(|extension| extension == "json")
}

/// Each with its name, less the extension. Leaves out what editors and file managers drop into a folder.
fn entries(folder: impl AsRef<Path>) -> io::Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        found.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path));
    }
    found.retain(|(name, _)| !name.starts_with('.'));
    found.sort();
    Ok(found)
}
