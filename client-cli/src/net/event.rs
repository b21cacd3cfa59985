//! What passes between a session and the task behind it.

use parlor_protocol::Message;
use serde_json::Value;
use tokio::sync::mpsc;

use super::place::Place;
use crate::failure::Failure;
use crate::text::safe;

/// A message from the server.
#[derive(Debug, Clone)]
pub struct Incoming {
    pub id: Option<i64>,
    /// Every string in here is harmless to a terminal.
    pub message: Message,
    /// As it was sent, with the fields that this client does not know.
    pub json: Value,
}

impl Incoming {
    pub fn from_json(json: Value) -> Self {
        let mut harmless = json.clone();
        // This client makes its own scenes, and asks for the server's only to have a script's pauses.
        harmless.as_object_mut().map(|fields| (fields.remove("scene"), fields.remove("scenes")));
        safe::defuse_all(&mut harmless);
        let message = serde_json::from_value(harmless).unwrap_or(Message::Unknown);
        Self { id: json.get("id").and_then(Value::as_i64), message, json }
    }

    /// The reply, unless it is a refusal.
    pub fn accepted(self) -> Result<Self, Failure> {
        match self.message {
            Message::Error(refusal) => Err(Failure::Refused(refusal)),
            _ => Ok(self),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Event {
    Message(Box<Incoming>),
    /// The connection broke, and is being made anew.
    Lost,
    /// Connected again, perhaps at a new address, and back in the room if there was one.
    Back(Box<Place>),
    /// The request with this id will get no reply.
    Unanswered(i64),
    /// Connected again, but the room or the seat is gone.
    Unseated(Failure),
    /// At a shared keyboard, the next snapshot is not for the eyes that saw the last.
    HandOver,
    /// Play goes on, but the player should know.
    Warning(Failure),
    /// Nothing more will come.
    Ended(Failure),
}

/// A session's end of its connection.
pub struct Line {
    pub requests: mpsc::UnboundedSender<Value>,
    pub events: mpsc::Receiver<Event>,
}

/// The other end.
pub struct Backend {
    pub requests: mpsc::UnboundedReceiver<Value>,
    pub events: mpsc::Sender<Event>,
}

impl Line {
    pub fn new() -> (Self, Backend) {
        let ((requests, their_requests), (their_events, events)) =
            (mpsc::unbounded_channel(), mpsc::channel(64));
        (Self { requests, events }, Backend { requests: their_requests, events: their_events })
    }
}
