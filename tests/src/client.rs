//! One connection, which remembers its newest snapshot and all that it has received.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    pub room: Value,
    pub group: Value,
    pub token: Value,
    pub received: Vec<Value>,
    id: i64,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Self {
        Self::with_headers(address, &[]).await.unwrap()
    }

    /// The error is the HTTP status of a refused upgrade.
    pub async fn with_headers(address: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{address}/v1/ws").into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        match tokio_tungstenite::client_async(request, stream).await {
            Ok((socket, _)) => Ok(Self {
                socket,
                room: Value::Null,
                group: Value::Null,
                token: Value::Null,
                received: Vec::new(),
                id: 0,
            }),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn send(&mut self, frame: impl ToString) {
        self.socket.send(Message::text(frame.to_string())).await.unwrap();
    }

    /// The next message, or the close code, which is 1006 if there was none.
    pub async fn try_receive(&mut self) -> Result<Value, u16> {
        loop {
            match tokio::time::timeout(PATIENCE, self.socket.next()).await.expect("the server stayed silent")
            {
                Some(Ok(Message::Text(text))) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    match message["type"].as_str() {
                        Some("room") => self.room = message.clone(),
                        Some("group") => self.group = message.clone(),
                        Some("seated" | "entered") => self.token = message["token"].clone(),
                        _ => {}
                    }
                    self.received.push(message.clone());
                    return Ok(message);
                }
                Some(Ok(Message::Close(Some(close)))) => {
                    let _ = self.socket.flush().await;
                    return Err(close.code.into());
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Err(1006),
            }
        }
    }

    pub async fn receive(&mut self) -> Value {
        self.try_receive().await.expect("the connection closed")
    }

    /// Skips to the next message of this type.
    pub async fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive().await;
            if message["type"] == kind {
                return message;
            }
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        while !holds(&self.room) {
            self.receive().await;
        }
        &self.room
    }

    pub async fn until_group(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        while !holds(&self.group) {
            self.receive().await;
        }
        &self.group
    }

    /// For a leader: the entries that wait, once there are so many.
    pub async fn waiting(&mut self, count: usize) -> Vec<Value> {
        let all = |group: &Value| group["waiting"].as_array().cloned().unwrap_or_default();
        all(self.until_group(|group| all(group).len() == count).await)
    }

    pub async fn admit_all(&mut self, count: usize) {
        let requests: Vec<_> = self.waiting(count).await.iter().map(|one| one["request"].clone()).collect();
        self.ask(json!({"type": "admit", "requests": requests})).await;
    }

    /// Receives all that the server has sent so far.
    pub async fn catch_up(&mut self) -> &mut Self {
        self.ask(json!({"type": "ping"})).await;
        self
    }

    pub async fn close_code(&mut self) -> u16 {
        loop {
            if let Err(code) = self.try_receive().await {
                return code;
            }
        }
    }

    /// The reply, or the close code. After `seated` or `entered` it also waits for the snapshot.
    pub async fn try_ask(&mut self, mut request: Value) -> Result<Value, u16> {
        self.id += 1;
        request["id"] = self.id.into();
        self.socket.send(Message::text(request.to_string())).await.map_err(|_| 1006_u16)?;
        loop {
            let reply = self.try_receive().await?;
            if reply["type"] == "seated" {
                assert_eq!(self.try_receive().await?["type"], "room");
            }
            if reply["type"] == "entered" && reply["id"] == self.id {
                self.next("group").await;
            }
            if reply["id"] == self.id {
                return Ok(reply);
            }
        }
    }

    /// The reply to a request that must succeed.
    pub async fn ask(&mut self, request: Value) -> Value {
        let reply = self.try_ask(request).await.expect("the connection closed");
        assert_ne!(reply["type"], "error", "{reply}");
        reply
    }

    /// The error code, or else the type of the reply.
    pub async fn outcome(&mut self, request: Value) -> String {
        let reply = self.try_ask(request).await.expect("the connection closed");
        reply.get("code").unwrap_or(&reply["type"]).as_str().unwrap().into()
    }

    /// Moves at the newest turn; "ok" or the error code.
    pub async fn act(&mut self, action: Value) -> String {
        self.outcome(json!({"type": "move", "turn": self.room["turn"], "action": action})).await
    }

    /// The request that takes this client's seat or membership over.
    pub fn resume(&self) -> Value {
        if !self.group.is_null() {
            return json!({"type": "resume_group", "group": self.group["code"], "token": self.token});
        }
        json!({"type": "resume", "room": self.room["code"], "token": self.token})
    }

    /// Takes the seat or membership over on a new connection, as after a restart.
    pub async fn come_back(&mut self, address: SocketAddr) {
        let resume = self.resume();
        *self = Self::connect(address).await;
        self.ask(resume).await;
    }

    /// Makes a member's first legal move at each table until the group's latest contest, which has this number, is
    /// over. It gives the close code if the connection ends.
    pub async fn play_contest(&mut self, number: u32) -> Result<(), u16> {
        let first_legal = |room: &Value| {
            let action = room["legal"].get(0)?;
            Some(json!({"type": "move", "room": room["code"], "turn": room["turn"], "action": action}))
        };
        self.play_contest_with(number, first_legal, |_| {}).await
    }

    /// The same, with what `choose` asks for on seeing a snapshot. `acknowledged` is given each move.
    pub async fn play_contest_with(
        &mut self,
        number: u32,
        choose: impl Fn(&Value) -> Option<Value>,
        acknowledged: impl Fn(&Value),
    ) -> Result<(), u16> {
        while self.group["contest"]["number"] != number || self.group["contest"]["status"] != "finished" {
            let Some(request) = choose(&self.room) else {
                self.try_receive().await?;
                continue;
            };
            let reply = self.try_ask(request.clone()).await?;
            assert_eq!(reply["type"], "ok", "{reply}");
            if request["type"] == "move" {
                acknowledged(&request);
            }
        }
        Ok(())
    }
}

/// A full room in play, made by `create` less its type; the clients are in seat order, named P1, P2 and so on.
pub async fn table(address: SocketAddr, mut create: Value) -> Vec<Client> {
    (create["type"], create["name"]) = ("create".into(), "P1".into());
    let mut players = vec![Client::connect(address).await];
    let code = players[0].ask(create).await["room"].clone();
    for seat in 2..=players[0].room["seats"].as_array().unwrap().len() {
        players.push(Client::connect(address).await);
        players[seat - 1].ask(json!({"type": "join", "room": code, "name": format!("P{seat}")})).await;
    }
    for player in &mut players {
        player.until(|room| room["status"] == "playing").await;
    }
    players
}

/// A group's leader and its members, whose ids are from 1 and whose names are M1, M2 and so on.
pub async fn gather(address: SocketAddr, members: usize) -> (Client, Vec<Client>) {
    let mut leader = Client::connect(address).await;
    let code = leader.ask(json!({"type": "create_group"})).await["group"].clone();
    let mut joined = Vec::new();
    for number in 1..=members {
        let mut member = Client::connect(address).await;
        member.ask(json!({"type": "join_group", "group": code, "name": format!("M{number}")})).await;
        joined.push(member);
    }
    (leader, joined)
}

/// Moves for whoever is to move, and waits until everyone has seen it.
pub async fn play(viewers: &mut [Client], action: Value) {
    let (turn, to_move) = (viewers[0].room["turn"].as_i64(), viewers[0].room["to_move"].clone());
    let mover = viewers.iter_mut().find(|viewer| viewer.room["you"] == to_move).unwrap();
    assert_eq!(mover.act(action).await, "ok");
    for viewer in viewers {
        viewer.until(|room| room["turn"].as_i64() > turn).await;
    }
}

pub async fn rematch(players: &mut [Client]) {
    let round = players[0].room["round"].as_i64();
    for player in players.iter_mut() {
        player.ask(json!({"type": "rematch"})).await;
    }
    for player in players {
        player.until(|room| room["round"].as_i64() > round).await;
    }
}
