//! The front end for scripts: each server message is a line out, and each line in is a request.

use std::io::{self, Write};

use parlor_protocol::{ErrorCode, Message, Refusal, Status};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::line::piped;
use crate::net::{Event, Incoming, Session};
use crate::text::{Texts, safe, t};

/// The server closes a connection that sends more. The rest is room for an id.
const LARGEST_REQUEST: usize = 16 * 1024 - 32;

/// `false` once nobody is reading.
pub fn print(value: &Value) -> bool {
    writeln!(io::stdout(), "{}", safe::json_line(value)).is_ok()
}

/// Prints a reply to a request that the script did not make itself, and so gave no id.
pub fn print_reply(mut reply: Value) {
    reply.as_object_mut().map(|fields| fields.remove("id"));
    print(&reply);
}

/// Standard output has only JSON; what a person should know goes to standard error.
pub fn remark(texts: Texts, text: &str) {
    let _ = writeln!(io::stderr(), "{}", texts.printable(text));
}

/// Runs until the input ends and every request is answered. A spectator stays to the end of the round.
pub async fn relay(texts: Texts, mut session: Session, entered: bool) -> Result<(), Failure> {
    let mut lines = piped::stdin();
    // Requests go one at a time, under ids of the session's. This is that id and the script's.
    let mut pending: Option<(i64, Value)> = None;
    let (mut input_ended, mut in_room, mut awaiting_snapshot, mut watching) =
        (false, entered, entered, false);
    // Until the leader has let the script in, its requests would only be refused.
    let (mut in_group, mut at_the_door) = (false, false);
    while !input_ended || pending.is_some() || awaiting_snapshot || watching {
        let event = tokio::select! {
            biased;
            event = session.next() => event,
            line = lines.recv(), if pending.is_none() && !input_ended && !at_the_door => {
                match line.as_deref().map(str::trim).map(|line| (line, request(line))) {
                    None => input_ended = true,
                    Some(("", _)) => {}
                    Some((_, Ok(request))) => {
                        (in_room, watching) = if request["type"] == "leave" { (false, false) } else { (in_room, watching) };
                        pending = Some((session.send_json(request.clone()), request["id"].clone()));
                    }
                    Some((_, Err(refusal))) => _ = print(&refusal),
                }
                continue;
            }
        };
        match event {
            Event::Message(incoming) => {
                let Incoming { id: answers, message, json } = *incoming;
                let id =
                    pending.take_if(|(id, _)| Some(*id) == answers).map_or(Value::Null, |(_, theirs)| theirs);
                let unasked_ok = message == Message::Ok && id.is_null();
                if !unasked_ok && !print(&with_id(json, id)) {
                    break;
                }
                match message {
                    Message::Error(refusal) if refusal.code == ErrorCode::NeedsApproval => {
                        at_the_door = awaiting_snapshot;
                        remark(texts, &texts.refusal(&refusal));
                    }
                    Message::Entered(_) => at_the_door = false,
                    Message::Seated(_) => (in_room, awaiting_snapshot) = (true, true),
                    // A member's place in a group outlasts the script.
                    Message::Group(_) => (in_room, awaiting_snapshot, in_group) = (false, false, true),
                    Message::Removed(removed) if in_group && removed.group.is_none() => watching = false,
                    Message::Room(room) => {
                        (awaiting_snapshot, watching) =
                            (false, room.you.is_none() && room.status != Status::Finished);
                    }
                    Message::Removed(removed) => return Err(Failure::Removed(removed.reason)),
                    _ => {}
                }
            }
            Event::Lost => remark(texts, &t!(texts, "link.lost")),
            Event::Back(_) => remark(texts, &t!(texts, "link.back")),
            Event::Unanswered(lost) => {
                if let Some((_, id)) = pending.take_if(|(id, _)| *id == lost) {
                    print(&refusal(
                        ErrorCode::Unavailable,
                        "The connection broke before the reply came.",
                        id,
                    ));
                }
            }
            Event::Warning(failure) => remark(texts, &failure.sentence(texts)),
            Event::Unseated(failure) | Event::Ended(failure) => return Err(failure),
        }
    }
    if in_room {
        session.leave().await;
    }
    Ok(())
}

/// The request on this line, or the error to print for it.
fn request(line: &str) -> Result<Value, Value> {
    let bad = |message, id| Err(refusal(ErrorCode::BadMessage, message, id));
    match serde_json::from_str::<Value>(line) {
        Ok(request) if request.to_string().len() > LARGEST_REQUEST => {
            bad("A request may be at most 16 KiB long.", request["id"].clone())
        }
        Ok(request) if request.is_object() && (request["id"].is_null() || request["id"].is_i64()) => {
            Ok(request)
        }
        Ok(request) if request.is_object() => bad("The id must be an integer.", Value::Null),
        _ if line.len() > LARGEST_REQUEST => bad("A request may be at most 16 KiB long.", Value::Null),
        _ => bad("Each line must be one JSON object.", Value::Null),
    }
}

fn refusal(code: ErrorCode, message: &str, id: Value) -> Value {
    with_id(json!(Message::Error(Refusal::new(code, message))), id)
}

fn with_id(mut message: Value, id: Value) -> Value {
    if let Some(fields) = message.as_object_mut() {
        fields.remove("id");
        fields.extend((!id.is_null()).then(|| ("id".to_owned(), id)));
    }
    message
}
