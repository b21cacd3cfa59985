//! Every language says the same things, and every refusal can be said.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use parlor_catalogue::{Language, PARTS};
use parlor_protocol::ErrorCode;
use serde_json::Value;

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
fn every_key_is_in_every_language_with_the_same_placeholders() {
    assert!(Language::all().count() > 1);
    for (language, &(_, part, _)) in Language::all().flat_map(|one| PARTS.iter().map(move |part| (one, part)))
    {
        let (usual, own) = (Language::DEFAULT.texts(&[part]), language.texts(&[part]));
        for key in usual.keys().chain(own.keys()) {
            let (Some(usual), Some(own)) = (usual.get(key), own.get(key)) else {
                panic!("{language:?}, {part}: {key} is in one language only");
            };
            assert_eq!(placeholders(key, usual), placeholders(key, own), "{language:?}, {part}: {key}");
        }
    }
}

#[test]
fn no_client_has_two_texts_for_one_key() {
    for parts in [
        &["shared", "terminal"][..],
        &["shared", "browser", "leader", "club", "kit", "studio", "replay", "chess"],
    ] {
        let mut seen = BTreeSet::new();
        for (key, _) in parts.iter().flat_map(|part| Language::DEFAULT.texts(&[part])) {
            assert!(seen.insert(key.clone()), "{key} is in two of {parts:?}");
        }
    }
}

#[test]
fn a_locale_gives_its_language_if_that_is_known() {
    for locale in ["de", "de_AT.UTF-8", "de-CH", "DE_de", "de:en"] {
        assert_eq!(Language::of_locale(locale), Language("de"), "{locale}");
    }
    for locale in ["", "C", "en_DE", "xx_FR", "den"] {
        assert_eq!(Language::of_locale(locale), Language("en"), "{locale}");
    }
}

#[test]
fn every_error_code_has_a_text() {
    let schema = schemars::schema_for!(ErrorCode);
    let groups = schema.get("anyOf").and_then(Value::as_array).unwrap();
    let listed = |group: &Value| group["enum"].as_array().cloned().unwrap_or(vec![group["const"].clone()]);
    let codes: Vec<Value> = groups.iter().flat_map(listed).filter(Value::is_string).collect();
    assert!(codes.len() > 30, "{schema:?}");
    let shared = Language::DEFAULT.texts(&["shared"]);
    for code in codes {
        assert!(shared.contains_key(&format!("error.{}", code.as_str().unwrap())), "{code}");
    }
}

#[test]
fn the_count_chooses_the_form() {
    let german = Language("de");
    let points = |count: u8| german.text("count.points", &[("count", &count)]).unwrap();
    assert_eq!([points(0), points(1), points(2)], ["0 Punkte", "1 Punkt", "2 Punkte"]);
}

#[test]
fn a_value_is_never_taken_for_a_placeholder() {
    let text = Language("en").text("move.take", &[("name", &"{count}"), ("count", &2)]);
    assert_eq!(text.unwrap(), "{count} takes 2 coins.");
}

#[test]
fn a_missing_key_or_value_gives_no_text() {
    let english = Language("en");
    assert_eq!(english.text("no.such.key", &[]), None);
    assert_eq!(english.text("error.take_too_many", &[]), None);
}
