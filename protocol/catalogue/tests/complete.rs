//! Both languages say the same things, and every refusal can be said.

#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use parlor_catalogue::{Catalogue, parts, source};
use parlor_protocol::ErrorCode;
use serde_json::Value;

fn entries(language: &str, part: &str) -> BTreeMap<String, Value> {
    serde_json::from_str(source(language, part).unwrap()).unwrap()
}

fn forms(key: &str, value: &Value) -> Vec<String> {
    let forms = match value {
        Value::Object(forms) => {
            assert_eq!(forms.keys().collect::<Vec<_>>(), ["one", "other"], "{key}");
            forms.values().collect()
        }
        text => vec![text],
    };
    forms.into_iter().map(|form| form.as_str().unwrap().to_owned()).collect()
}

fn placeholders(key: &str, value: &Value) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for form in forms(key, value) {
        assert!(!form.trim().is_empty(), "{key} is empty");
        assert_eq!(form.matches('{').count(), form.matches('}').count(), "{key} has a stray brace");
        names.extend(form.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0.to_owned()));
    }
    names
}

#[test]
fn every_key_is_in_both_languages_with_the_same_placeholders() {
    for (_, part, _) in parts() {
        let (english, german) = (entries("en", part), entries("de", part));
        for key in english.keys().chain(german.keys()) {
            let (Some(en), Some(de)) = (english.get(key), german.get(key)) else {
                panic!("{part}: {key} is in one language only");
            };
            assert_eq!(placeholders(key, en), placeholders(key, de), "{part}: {key}");
        }
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect()
}

#[test]
fn no_client_has_two_texts_for_one_key() {
    let english = Path::new(env!("CARGO_MANIFEST_DIR")).join("en");
    let in_part = |file: &Path, part: &str| file.with_extension("").starts_with(english.join(part));
    for terminal in [true, false] {
        let mut homes = BTreeMap::new();
        for file in files(&english) {
            if in_part(&file, "shared") || in_part(&file, "terminal") == terminal {
                let texts: BTreeMap<String, Value> =
                    serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
                for key in texts.into_keys() {
                    assert_eq!(homes.insert(key.clone(), file.clone()), None, "{key} is also in {file:?}");
                }
            }
        }
    }
}

#[test]
fn every_error_code_has_a_text() {
    let schema = schemars::schema_for!(ErrorCode);
    let groups = schema.get("anyOf").and_then(Value::as_array).unwrap();
    let listed = |group: &Value| group["enum"].as_array().cloned().unwrap_or(vec![group["const"].clone()]);
    let codes: Vec<Value> = groups.iter().flat_map(listed).filter(Value::is_string).collect();
    assert!(codes.len() > 30, "{schema:?}");
    let shared = entries("en", "shared");
    for code in codes {
        assert!(shared.contains_key(&format!("error.{}", code.as_str().unwrap())), "{code}");
    }
}

#[test]
fn the_count_chooses_the_form() {
    let german = Catalogue::load("de", "terminal");
    let coins = |count: u8| german.text("count.coins", &[("count", &count)]).unwrap();
    assert_eq!([coins(0), coins(1), coins(2)], ["0 Münzen", "1 Münze", "2 Münzen"]);
}

#[test]
fn a_value_is_never_taken_for_a_placeholder() {
    let text = Catalogue::load("en", "terminal").text("move.take", &[("name", &"{count}"), ("count", &2)]);
    assert_eq!(text.unwrap(), "{count} takes 2 coins.");
}

#[test]
fn a_missing_key_or_value_gives_no_text() {
    let english = Catalogue::load("en", "terminal");
    assert_eq!(english.text("no.such.key", &[]), None);
    assert_eq!(english.text("error.take_too_many", &[]), None);
}
