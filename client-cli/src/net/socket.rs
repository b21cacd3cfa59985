//! One WebSocket to a server: opening it, reading its messages safely, and noticing when it is dead.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parlor_protocol::{Info, Message, Request};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message as Frame};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::event::Incoming;
use crate::address::Address;
use crate::failure::Failure;
use crate::text::t;

/// How long a server may take to accept a connection or to answer.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// A server is pinged after this much silence, and given up after as much again.
const QUIET: Duration = Duration::from_secs(10);
/// A script's snapshot may have a megabyte of text twice, and JSON may spell a byte with two.
const LARGEST_MESSAGE: usize = 16 << 20;
/// The id of the requests that this layer makes by itself. Those of a front end count from 1.
const OWN_ID: i64 = 0;

pub struct Socket {
    pub address: Address,
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// What arrived while [`Self::ask`] waited for its reply.
    passed_over: VecDeque<Incoming>,
    deadline: Instant,
    pinged: bool,
}

impl Socket {
    /// Connects, and asks the server who it is. Nothing secret is sent.
    pub async fn dial(address: &Address) -> Result<(Self, Info), Failure> {
        let config =
            WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE)).read_buffer_size(8192);
        let connecting = connect_async_with_config(address.socket_url(), Some(config), true);
        let connected = timeout(PATIENCE, connecting).await.or(Err(Failure::Unreachable(address.clone())))?;
        let (stream, _) = connected.map_err(|error| explain(address, &error))?;
        let deadline = Instant::now() + QUIET;
        let mut socket =
            Self { address: address.clone(), stream, passed_over: VecDeque::new(), deadline, pinged: false };
        match socket.ask(&Request::Info(<_>::default())).await.map(|reply| reply.message) {
            Ok(Message::Info(info)) => Ok((socket, info)),
            Err(Failure::Lost(_)) => Err(Failure::Unreachable(address.clone())),
            _ => Err(Failure::NotParlor(address.clone())),
        }
    }

    /// The IP address behind a name, unless the connection is encrypted.
    pub fn peer(&self) -> Option<Address> {
        let MaybeTlsStream::Plain(stream) = self.stream.get_ref() else { return None };
        stream.peer_addr().ok().map(Address::from)
    }

    /// Sends a request and waits for its reply.
    pub async fn ask(&mut self, request: &Request) -> Result<Incoming, Failure> {
        let mut json = json!(request);
        json["id"] = OWN_ID.into();
        let exchange = async {
            self.send(&json).await?;
            loop {
                let incoming = self.read().await?;
                if incoming.id == Some(OWN_ID) {
                    return Some(incoming);
                }
                self.passed_over.truncate(64);
                self.passed_over.push_back(incoming);
            }
        };
        let reply = timeout(PATIENCE, exchange).await.ok().flatten();
        reply.ok_or_else(|| Failure::Lost(self.address.clone()))?.accepted()
    }

    /// `None` if the connection is gone.
    pub async fn send(&mut self, request: &Value) -> Option<()> {
        timeout(PATIENCE, self.stream.send(Frame::text(request.to_string()))).await.ok()?.ok()
    }

    /// `None` if the connection is gone. Cancelling it loses no message.
    pub async fn next(&mut self) -> Option<Incoming> {
        match self.passed_over.pop_front() {
            Some(incoming) => Some(incoming),
            None => self.read().await,
        }
    }

    async fn read(&mut self) -> Option<Incoming> {
        loop {
            let frame = timeout_at(self.deadline, self.stream.next()).await;
            self.deadline = Instant::now() + QUIET;
            let Ok(frame) = frame else {
                if std::mem::replace(&mut self.pinged, true) {
                    return None;
                }
                timeout(QUIET, self.stream.send(Frame::Ping(Vec::new().into()))).await.ok()?.ok()?;
                continue;
            };
            self.pinged = false;
            match frame?.ok()? {
                Frame::Text(text) => {
                    if let Ok(json @ Value::Object(_)) = serde_json::from_str(&text) {
                        return Some(Incoming::from_json(json));
                    }
                }
                Frame::Close(_) => return None,
                _ => {}
            }
        }
    }
}

fn explain(address: &Address, error: &tungstenite::Error) -> Failure {
    let address = address.clone();
    match error {
        tungstenite::Error::Io(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(cause)) => {
                t!("fail.untrusted", server = address, cause = cause).into()
            }
            Some(_) => Failure::NotParlor(address),
            None if error.kind() == std::io::ErrorKind::ConnectionRefused => Failure::NotListening(address),
            None => Failure::Unreachable(address),
        },
        tungstenite::Error::Http(response) if response.status() == 429 => {
            t!("fail.crowded", server = address).into()
        }
        // A proxy whose server is down.
        tungstenite::Error::Http(response) if response.status().is_server_error() => {
            Failure::Unreachable(address)
        }
        _ => Failure::NotParlor(address),
    }
}
