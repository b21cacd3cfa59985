//! The commands that begin with a slash and may be typed at any time.

use parlor_protocol::request::{Chat, Kick};
use parlor_protocol::{Level, Request};

use crate::plan::add_bot;
use crate::typed;

#[derive(Debug, PartialEq)]
pub enum Command {
    Send(Request),
    Who,
    Rules,
    /// Show the secret that the player set.
    Word,
    Qr,
    Leave,
    /// Exit and keep the seat.
    Quit,
    Help,
    Unknown,
}

/// Whether a line, finished or not, goes to the chat.
pub fn is_chat(line: &str) -> bool {
    matches!(parse(line), Some(Command::Send(Request::Chat(_))))
}

/// `None` for a line that is no command.
pub fn parse(line: &str) -> Option<Command> {
    let line = line.trim();
    if line == "?" {
        return Some(Command::Help);
    }
    let line = line.strip_prefix('/')?;
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some(match (name.to_lowercase().as_str(), rest.trim().to_lowercase().as_str()) {
        ("say" | "chat", _) => {
            Command::Send(Request::Chat(Chat { text: rest.trim().chars().take(1000).collect() }))
        }
        ("bot", "") => Command::Send(add_bot(Level::Hard)),
        ("bot", level) => typed::level(level).map_or(Command::Unknown, |level| Command::Send(add_bot(level))),
        ("kick", seat) => {
            typed::number(seat).map_or(Command::Unknown, |seat| Command::Send(Request::Kick(Kick { seat })))
        }
        ("start", "") => Command::Send(Request::Start),
        ("who" | "wer", "") => Command::Who,
        ("rules" | "regeln", "") => Command::Rules,
        ("word" | "wort", "") => Command::Word,
        ("qr", "") => Command::Qr,
        ("leave" | "gehen", "") => Command::Leave,
        ("quit" | "ende", "") => Command::Quit,
        ("help" | "hilfe" | "?", "") => Command::Help,
        _ => Command::Unknown,
    })
}
