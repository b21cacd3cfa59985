//! Joins a room and plays one round of coins: `cargo run -p coins-bot -- CODE [HOST:PORT]`.

use std::error::Error;
use std::process::ExitCode;

use parlor_protocol::request::{Join, Move};
use parlor_protocol::{Action, Message, Request, SOCKET_PATH, Status};
use serde_json::json;

/// Leaves a multiple of four, from which the other player cannot win.
fn choose(pile: u64) -> u64 {
    (pile % 4).max(1)
}

fn frame(request: &Request) -> serde_json::Result<tungstenite::Message> {
    serde_json::to_string(request).map(Into::into)
}

fn play(code: &str, server: &str) -> Result<&'static str, Box<dyn Error>> {
    let (mut socket, _) = tungstenite::connect(format!("ws://{server}{SOCKET_PATH}"))?;
    let join = Join { room: code.into(), name: Some("Rust bot".into()), token: None };
    socket.send(frame(&Request::Join(join))?)?;
    let (mut answered, mut played) = (None, false);
    let ending = loop {
        let tungstenite::Message::Text(text) = socket.read()? else { continue };
        let room = match serde_json::from_str(&text)? {
            Message::Room(room) => room,
            Message::Error(refusal) => return Err(refusal.into()),
            Message::Removed(_) => return Err("I was removed from the room.".into()),
            _ => continue,
        };
        // Whoever joins between two rounds is first shown the end of the one before.
        played |= room.status == Status::Playing;
        match room.game.as_ref().and_then(|view| view.to_value()["pile"].as_u64()) {
            _ if room.kind.as_str() != "coins" => break Err("I can only play coins.".into()),
            _ if played && room.status == Status::Finished => {
                break Ok(if room.winners.first() == room.you.as_ref() { "I won." } else { "I lost." });
            }
            // A snapshot can come again for the same turn, as when a spectator enters.
            Some(pile) if room.to_move == room.you && answered != Some(room.turn) => {
                answered = Some(room.turn);
                let action = Action::of(&json!({"kind": "take", "count": choose(pile)}));
                socket.send(frame(&Request::Move(Move { turn: room.turn, action, room: None }))?)?;
            }
            _ => {}
        }
    };
    socket.send(frame(&Request::Leave)?)?;
    socket.close(None)?;
    while socket.read().is_ok() {}
    ending
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let ending = match (arguments.next(), arguments.next()) {
        (Some(code), server) => play(&code, server.as_deref().unwrap_or("localhost:7275")),
        (None, _) => Err("Usage: coins-bot CODE [HOST:PORT]".into()),
    };
    match &ending {
        Ok(ending) => println!("{ending}"),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::from(u8::from(ending.is_err()))
}
