//! Joins each part's files into one JSON text, so that no list of files has to be kept.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Map, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let mut table = String::from("&[\n");
    for language in ["en", "de"] {
        println!("cargo::rerun-if-changed={language}");
        let mut parts = BTreeMap::<String, Map<String, Value>>::new();
        for entry in fs::read_dir(language)? {
            let path = entry?.path();
            let part = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let texts = read(&path)?;
            if !texts.is_empty() {
                parts.entry(part).or_default().extend(texts);
            }
        }
        for (part, texts) in parts {
            writeln!(table, "({language:?}, {part:?}, {:?}),", Value::Object(texts).to_string())?;
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?);
    Ok(fs::write(out.join("parts.rs"), table + "]\n")?)
}

/// The texts in a JSON file, or in all JSON files of a folder.
fn read(path: &Path) -> Result<Map<String, Value>, Box<dyn Error>> {
    let mut texts = Map::new();
    let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            texts.extend(read(&entry?.path())?);
        }
    } else if !hidden && path.extension().is_some_and(|extension| extension == "json") {
        texts =
            serde_json::from_slice(&fs::read(path)?).map_err(|why| format!("{}: {why}", path.display()))?;
    }
    Ok(texts)
}
