//! The front end for scripts: each server message is a line out, and each line in is a request.

use std::io::{self, Write};

use parlor_protocol::{ErrorCode, Message, Refusal, Status};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::line::piped;
use crate::session::{Change, Session};
use crate::text::{self, safe};

/// The server closes a connection that sends more. The rest is room for an id.
const LARGEST_REQUEST: usize = 16 * 1024 - 32;

/// Prints a message under the script's own `id`, which is null if the script did not ask. `false` once nobody is reading.
pub fn print(mut message: Value, id: Value) -> bool {
    if let Some(fields) = message.as_object_mut() {
        fields.remove("id");
        fields.extend((!id.is_null()).then(|| ("id".to_owned(), id)));
    }
    writeln!(io::stdout(), "{}", safe::json_line(&message)).is_ok()
}

/// Standard output has only JSON; what a person should know goes to standard error.
pub fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable(text));
}

/// Runs until the input ends and every request is answered. A spectator stays to the end of the round.
pub async fn relay(mut session: Session) -> Result<(), Failure> {
    let (mut lines, mut input_ended) = (piped::stdin(), false);
    // Requests go one at a time, under ids of the session's. This is that id and the script's request.
    let mut pending: Option<(i64, Value)> = None;
    loop {
        let is_ready = pending.is_none() && !session.is_busy();
        let room = session.room().map(|room| &room.snapshot);
        let watches = room.is_some_and(|room| room.you.is_none() && room.status != Status::Finished);
        if input_ended && is_ready && !watches {
            break;
        }
        let update = tokio::select! {
            biased;
            update = session.next() => update,
            line = lines.recv(), if is_ready && !input_ended => {
                input_ended = line.is_none();
                let request = line.filter(|line| !line.trim().is_empty()).and_then(|line| request(&line));
                pending = request.map(|request| (session.send_json(request.clone()), request));
                continue;
            }
        };
        let asked =
            pending.take_if(|(id, _)| Some(*id) == update.id).map(|(_, request)| request).unwrap_or_default();
        session.state.room.take_if(|_| asked["type"] == "leave");
        let shown = update.json.filter(|message| message["type"] != "ok" || !asked["id"].is_null());
        let is_message = shown.is_some();
        if shown.is_some_and(|message| !print(message, asked["id"].clone())) {
            break;
        }
        match update.change.go_on()? {
            Change::Unanswered if !asked.is_null() => {
                refuse(ErrorCode::Unavailable, "The connection broke before the reply came.", &asked["id"]);
            }
            Change::Connection(sentence) | Change::AtTheDoor(sentence) => remark(&sentence),
            Change::Warning(failure) if !is_message => remark(&failure.to_string()),
            _ => {}
        }
    }
    // A member's place in a group outlasts the script.
    if session.room().is_some() && session.group().is_none() {
        session.leave().await;
    }
    Ok(())
}

/// The request on this line. If it is none, the error is printed.
fn request(line: &str) -> Option<Value> {
    let request: Value = serde_json::from_str(line).unwrap_or_default();
    let length = if request.is_object() { request.to_string().len() } else { line.len() };
    let (message, id) = match &request["id"] {
        id if length > LARGEST_REQUEST => ("A request may be at most 16 KiB long.", id),
        _ if !request.is_object() => ("Each line must be one JSON object.", &Value::Null),
        id if !id.is_null() && !id.is_i64() => ("The id must be an integer.", &Value::Null),
        _ => return Some(request),
    };
    refuse(ErrorCode::BadMessage, message, id);
    None
}

fn refuse(code: ErrorCode, message: &str, id: &Value) {
    print(json!(Message::Error(Refusal::new(code, message))), id.clone());
}
