//! A server on loopback that says what a test tells it to, and notes what it is sent.

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::handshake::server::Request;
use tokio_tungstenite::tungstenite::{self, Message};

pub struct FalseServer {
    pub address: SocketAddr,
    heard: Arc<Mutex<Vec<Value>>>,
}

impl FalseServer {
    /// `answer` gets the connection's number and a request. The first message it gives is the reply, and a
    /// `null` drops the connection. Each upgrade is noted as `{"type": "GET", "path": …}`.
    pub fn start(answer: impl Fn(usize, &Value) -> Vec<Value> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { address: listener.local_addr().unwrap(), heard: Arc::default() };
        let (heard, answer) = (server.heard.clone(), Arc::new(answer));
        thread::spawn(move || {
            for (connection, stream) in listener.incoming().enumerate() {
                let (heard, answer) = (heard.clone(), answer.clone());
                thread::spawn(move || -> Option<()> {
                    #[allow(clippy::result_large_err)]
                    let note_path = |request: &Request, response| {
                        heard.lock().unwrap().push(json!({ "type": "GET", "path": request.uri().path() }));
                        Ok(response)
                    };
                    let mut socket = tungstenite::accept_hdr(stream.ok()?, note_path).ok()?;
                    loop {
                        let Message::Text(text) = socket.read().ok()? else { continue };
                        let request: Value = serde_json::from_str(&text).unwrap();
                        heard.lock().unwrap().push(request.clone());
                        for (index, mut message) in answer(connection, &request).into_iter().enumerate() {
                            message
                                .as_object_mut()?
                                .extend((index == 0).then(|| ("id".to_owned(), request["id"].clone())));
                            socket.send(Message::text(message.to_string())).ok()?;
                        }
                    }
                });
            }
        });
        server
    }

    pub fn heard(&self, kind: &str) -> Vec<Value> {
        self.heard.lock().unwrap().iter().filter(|request| request["type"] == kind).cloned().collect()
    }
}

pub fn info(id: u128, password: bool) -> Value {
    let server = uuid::Uuid::from_u128(id);
    json!({ "type": "info", "server": server, "version": "", "revision": 2, "public_url": "", "password": password, "chat": true, "durable": true, "games": [] })
}

pub fn seated(room: &str) -> Value {
    json!({ "type": "seated", "room": room, "seat": 1, "token": "the-token", "link": "" })
}

/// A game of coins in which seat 1, the viewer, is to move.
pub fn coins(code: &str, opponent: &str, turn: u8) -> Value {
    let seat = |name| json!({ "name": name, "bot": false, "online": true, "wins": 0, "rematch": false });
    let legal = [1, 2, 3].map(|count| json!({ "kind": "take", "count": count }));
    json!({
        "type": "room", "code": code, "kind": "coins", "status": "playing", "round": 1, "turn": turn, "you": 1, "host": 1,
        "to_move": 1, "waiting_for": [1], "legal": legal, "spectators": 0, "winners": [], "private": false, "setup": { "kind": "coins" },
        "seats": [seat("Ada"), seat(opponent)], "game": { "kind": "coins", "pile": 20 - turn, "max_take": 3, "most": 3, "last_coin": "wins" },
    })
}
