//! The keys in the code and the keys in the catalogue are the same.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn keys(part: &str) -> BTreeSet<String> {
    parlor_catalogue::Language::DEFAULT.texts(&[part]).into_iter().map(|(key, _)| key).collect()
}

fn source(folder: &Path) -> String {
    let read = |path: &Path| match path.extension() {
        _ if path.with_extension("").ends_with("tests") => String::new(),
        Some(extension) if extension != "rs" => String::new(),
        Some(_) => fs::read_to_string(path).unwrap().split("\nmod tests {").next().unwrap().to_owned(),
        None => source(path),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_key_in_the_code_has_a_text_and_every_text_of_the_terminal_is_used() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = source(&folder.join("src")) + &source(&folder.join("../games/src"));
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let literals: BTreeSet<&str> = code.split('"').filter(|text| text.split('.').all(is_word)).collect();
    let (shared, terminal) = (keys("shared"), keys("terminal"));

    let dotted: Vec<&&str> = literals
        .iter()
        .filter(|text| text.contains('.') && !["book.bin", "sample.txt"].contains(*text))
        .collect();
    assert!(dotted.len() > 200, "the scan finds too little");
    for key in dotted {
        let is_meant = |known: &String| known == *key || *known == format!("{key}.you");
        assert!(shared.iter().chain(&terminal).any(is_meant), "the catalogue lacks {key}");
    }
    // These are looked up by the names of commands, options and values, and have tests of their own, or
    // are the server's.
    let by_name = [
        "server.",
        "csv.",
        "usage.about.",
        "usage.example.",
        "usage.arg.",
        "level.",
        "picture.",
        "status.",
        "rules.",
        "command.",
        "format.",
        "skipped.",
        "tagline.",
    ];
    for key in terminal.iter().filter(|key| !by_name.iter().any(|start| key.starts_with(start))) {
        assert!(literals.contains(key.as_str()), "nothing uses {key}");
    }
}
