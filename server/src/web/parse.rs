//! Reads a request from a frame. A refusal names the field at fault and never quotes a value, which could be
//! a word or a token.

use std::sync::LazyLock;

use parlor_protocol::group::Format;
use parlor_protocol::request::Move;
use parlor_protocol::{Action, ErrorCode, Kind, Level, Refusal, Request};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::schema::{self, Fault, Misfit};

/// An unknown one of these makes a message malformed. Any other unknown word is an option out of range.
const TAGS: [&str; 3] = ["type", "kind", "suit"];

#[derive(Deserialize)]
struct Id {
    id: Option<i64>,
}

/// A move is nearly all that is ever sent, and this reads it in one pass.
#[derive(Deserialize)]
struct MaybeMove<'a> {
    r#type: &'a str,
    id: Option<i64>,
    turn: i64,
    action: &'a RawValue,
    room: Option<String>,
}

/// The request's id, if one can be read, and the request.
pub fn parse(frame: &str) -> (Option<i64>, Result<Request, Refusal>) {
    if !frame.trim_start().starts_with('{') {
        return (None, Err(bad_message("A message must be one JSON object.")));
    }
    if let Ok(MaybeMove { r#type: "move", id, turn, action, room }) = serde_json::from_str(frame)
        && action.get().starts_with('{')
    {
        return (id, Ok(Request::Move(Move { turn, action: action.to_owned().into(), room })));
    }
    let read = || serde_json::from_str(frame).ok().filter(|request| !names_unknown(request));
    match serde_json::from_str(frame) {
        Ok(Id { id }) => (id, read().ok_or_else(|| diagnose(frame)).and_then(check_language)),
        Err(error) if error.is_data() => (None, Err(bad_field("id", "must be one integer"))),
        Err(_) => (None, Err(diagnose(frame))),
    }
}

/// What is wrong with an action that no game can read. Only a move that was refused needs to be asked that.
pub fn misfit_action(action: &Action) -> Option<Refusal> {
    let frame = || json!({"type": "move", "turn": 0, "action": action.to_value()}).to_string();
    (!parlor_games::is_action(action)).then(|| diagnose(&frame()))
}

/// The wire types put up with unknown words, which is right for a client and no request for a server.
fn names_unknown(request: &Request) -> bool {
    let is_unknown = |kind: Kind| parlor_games::find(kind).is_none();
    match request {
        Request::Create(create) => is_unknown(create.game.kind()),
        Request::Quick(quick) => is_unknown(quick.kind),
        Request::Results(results) => results.kind.is_some_and(is_unknown),
        Request::Leaderboard(wanted) => is_unknown(wanted.kind),
        Request::AddBot(add) => add.level == Some(Level::Unknown),
        Request::SaveScript(save) => save.bot.is_some_and(is_unknown),
        Request::SaveDraft(save) => save.bot.is_some_and(is_unknown),
        Request::TryBot(tried) => is_unknown(tried.game.kind()) || tried.level == Some(Level::Unknown),
        Request::StartContest(start) => {
            start.format == Format::Unknown
                || start.game.as_ref().is_some_and(|game| is_unknown(game.kind()))
                || start.level == Some(Level::Unknown)
        }
        _ => false,
    }
}

fn check_language(request: Request) -> Result<Request, Refusal> {
    let language = match &request {
        Request::Quick(quick) => quick.language.as_deref(),
        Request::Progress(progress) => progress.language.as_deref(),
        Request::Report(report) => report.language.as_deref(),
        _ => None,
    };
    if language.is_some_and(|tag| parlor_catalogue::Language::all().all(|known| known.0 != tag)) {
        return Err(Refusal::new(ErrorCode::BadOptions, "This server does not have that `language`.")
            .field("language"));
    }
    Ok(request)
}

pub fn bad_message(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, message)
}

fn bad_field(field: &str, fault: &str) -> Refusal {
    bad_message(format!("The field `{field}` {fault}.")).field(field)
}

fn diagnose(frame: &str) -> Refusal {
    static SCHEMA: LazyLock<Value> = LazyLock::new(schema::document);
    let request = match frame.parse::<Value>() {
        Ok(request) => request,
        // Skipping a value, unlike building it, knows no limit on depth.
        Err(_) if serde_json::from_str::<serde::de::IgnoredAny>(frame).is_ok() => {
            return bad_message("The message is nested too deeply, or has a number that is too large.");
        }
        Err(error) => {
            let (line, column) = (error.line(), error.column());
            return bad_message(format!("The message is not valid JSON (line {line}, column {column})."));
        }
    };
    let Some(Misfit { field, fault }) = schema::misfit(&SCHEMA, &request) else {
        return bad_message("A field of the message is repeated, or has a value of the wrong type.");
    };
    match fault {
        Fault::Missing => bad_field(field, "is missing"),
        Fault::WrongType => bad_field(field, "has a value of the wrong type"),
        Fault::NoneOf(_) if TAGS.contains(&field) => bad_field(field, "names nothing that this server knows"),
        Fault::NoneOf(choices) => {
            Refusal::new(ErrorCode::BadOptions, format!("`{field}` must be `{}`.", choices.join("` or `")))
                .field(field)
        }
    }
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
            (r#"{"type":"create","game":{"kind":"hangman","language":7}}"#, "bad_message", "language"),
            (r#"{"type":"create","game":{"kind":"walnut"}}"#, "bad_message", "kind"),
            (r#"{"type":"info","scenes":"walnut"}"#, "bad_message", "scenes"),
            (r#"{"type":"set_words","words":[{"word":"a"},{"clue":"walnut"}]}"#, "bad_message", "word"),
            (r#"{"type":"replay","result":"walnut"}"#, "bad_message", "result"),
            (
                r#"{"type":"start_contest","format":"walnut","game":{"kind":"coins"}}"#,
                "bad_options",
                "format",
            ),
            (r#"{"type":"add_bot","level":"walnut"}"#, "bad_options", "level"),
            (r#"{"type":"add_bot","level":7}"#, "bad_message", "level"),
        ] {
            let refusal = match parse(frame).1 {
                Ok(Request::Move(made)) => misfit_action(&made.action),
                Ok(Request::Create(create)) => {
                    parlor_games::Options::check(&create.game, <_>::default()).err()
                }
                other => other.err(),
            };
            let refusal = refusal.unwrap();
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
            (Some(4), "The message is nested too deeply, or has a number that is too large.")
        );
    }
}
