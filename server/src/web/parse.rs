//! Reads a request from a frame. A refusal names the field at fault and never quotes a value, which could be
//! a word or a token.

use parlor_protocol::{ErrorCode, Refusal, Request};
use serde::Deserialize;
use serde_json::Value;

/// Finding the field at fault parses the frame once for each field, so it is not done for a bloated one.
const LONGEST_DIAGNOSED: usize = 1024;
const MOST_FIELDS: usize = 12;

/// Options whose values are words: an unknown one is out of range rather than malformed.
const CHOICES: [(&str, &str); 2] = [("language", "`en` or `de`"), ("level", "`easy` or `hard`")];

#[derive(Deserialize)]
struct Id {
    id: Option<i64>,
}

/// The request's id, if one can be read, and the request.
pub fn parse(frame: &str) -> (Option<i64>, Result<Request, Refusal>) {
    if !frame.trim_start().starts_with('{') {
        return (None, Err(bad_message("A message must be one JSON object.")));
    }
    match serde_json::from_str(frame) {
        Ok(Id { id }) => (id, serde_json::from_str(frame).map_err(|error| diagnose(frame, &error))),
        Err(error) if error.is_data() => (None, Err(bad_field("id", "must be one integer"))),
        Err(error) => (None, Err(diagnose(frame, &error))),
    }
}

pub fn bad_message(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, message)
}

fn bad_field(field: &str, fault: &str) -> Refusal {
    bad_message(format!("The field `{field}` {fault}.")).with(|details| details.field = Some(field.into()))
}

fn diagnose(frame: &str, error: &serde_json::Error) -> Refusal {
    let said = error.to_string();
    if said.starts_with("recursion limit") {
        return bad_message("The message is nested too deeply.");
    }
    if !error.is_data() {
        return bad_message(format!(
            "The message is not valid JSON (line {}, column {}).",
            error.line(),
            error.column()
        ));
    }
    // serde takes this name from the types, not from the frame.
    if let Some(field) = said.strip_prefix("missing field `").and_then(|rest| rest.split('`').next()) {
        return bad_field(field, "is missing");
    }
    let value =
        Some(frame).filter(|frame| frame.len() <= LONGEST_DIAGNOSED).and_then(|f| f.parse::<Value>().ok());
    let Some((field, is_text)) = value.and_then(|value| culprit(&value, "")) else {
        return bad_message("A field of the message is repeated, or has a value of the wrong type.");
    };
    match CHOICES.iter().find(|(choice, _)| *choice == field) {
        Some((_, choices)) if is_text => {
            Refusal::new(ErrorCode::BadOptions, format!("`{field}` must be {choices}."))
                .with(|details| details.field = Some(field))
        }
        _ if is_text && said.starts_with("unknown variant") => {
            bad_field(&field, "names nothing that this server knows")
        }
        _ => bad_field(&field, "has a value of the wrong type"),
    }
}

/// The innermost field below `pointer` without which the error is gone or becomes that field's absence, and
/// whether it holds text. serde cannot give the path itself, because tagged types are buffered first.
fn culprit(request: &Value, pointer: &str) -> Option<(String, bool)> {
    let fields = request.pointer(pointer)?.as_object()?;
    let complaint = |request: &Value| Request::deserialize(request).err().map(|error| error.to_string());
    let before = complaint(request)?;
    let is_at_fault = |field: &str| {
        let mut without = request.clone();
        without.pointer_mut(pointer).and_then(Value::as_object_mut).map(|fields| fields.remove(field));
        complaint(&without).as_ref() != Some(&before)
    };
    // Taking a tag away changes any complaint, so it is the last suspect.
    let mut suspects: Vec<_> = fields.iter().take(MOST_FIELDS).collect();
    let tag = if pointer.is_empty() { "type" } else { "kind" };
    suspects.sort_by_key(|(field, _)| *field == tag);
    let (field, value) = suspects.into_iter().find(|(field, _)| is_at_fault(field))?;
    culprit(request, &format!("{pointer}/{field}")).or_else(|| Some((field.clone(), value.is_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_field_and_quotes_no_value() {
        for (frame, code, field) in [
            (r#"{"type":"walnut"}"#, "bad_message", "type"),
            (r#"{"type":3}"#, "bad_message", "type"),
            (r#"{"type":"join"}"#, "bad_message", "room"),
            (r#"{"type":"ping","id":"walnut"}"#, "bad_message", "id"),
            (r#"{"type":"quick","kind":"walnut"}"#, "bad_message", "kind"),
            (r#"{"type":"move","turn":"walnut","action":{"kind":"take","count":1}}"#, "bad_message", "turn"),
            (
                r#"{"type":"move","turn":0,"action":{"kind":"set_word","word":["walnut"]}}"#,
                "bad_message",
                "word",
            ),
            (r#"{"type":"move","turn":0,"action":"walnut"}"#, "bad_message", "action"),
            (r#"{"type":"move","turn":0,"action":["take",1]}"#, "bad_message", "action"),
            (r#"{"type":"move","turn":0,"action":{"kind":0,"count":1}}"#, "bad_message", "kind"),
            (r#"{"type":"move","turn":0,"action":{"kind":"take","count":1.5}}"#, "bad_message", "count"),
            (
                r#"{"type":"move","turn":0,"action":{"kind":"play","card":{"suit":"walnut","rank":1}}}"#,
                "bad_message",
                "suit",
            ),
            (r#"{"type":"create","game":{"kind":"hangman","language":"walnut"}}"#, "bad_options", "language"),
            (r#"{"type":"add_bot","level":"walnut"}"#, "bad_options", "level"),
            (r#"{"type":"add_bot","level":7}"#, "bad_message", "level"),
        ] {
            let refusal = parse(frame).1.unwrap_err();
            assert!(!format!("{refusal:?}").contains("walnut"), "{frame}");
            let named = refusal.details.and_then(|details| details.field);
            assert_eq!((refusal.code.to_string().as_str(), named.as_deref()), (code, Some(field)), "{frame}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_and_its_id_repeated() {
        let (id, request) =
            parse(&format!(r#"{{"type":"ping","x":{}{},"id":4}}"#, "[".repeat(7000), "]".repeat(7000)));
        assert_eq!(
            (id, request.unwrap_err().message.as_str()),
            (Some(4), "The message is nested too deeply.")
        );
    }
}
