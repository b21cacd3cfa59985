//! A front end's hold on a server: requests go in, events come out.

use std::collections::VecDeque;
use std::time::Duration;

use parlor_protocol::request::Secret;
use parlor_protocol::{Info, Message, Request};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::timeout;
use uuid::Uuid;

use super::socket::{PATIENCE, Socket};
use super::{Address, Incoming, StateFolder, link};
use crate::failure::Failure;
use crate::plan::Entry;

/// A server to connect to.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub address: Address,
    pub password: Option<Secret>,
    /// If set, a server with another id is sent neither password nor token.
    pub expected: Option<Uuid>,
    /// Whether the player named this server, rather than a link or the network.
    pub named: bool,
}

impl Target {
    pub fn new(address: Address) -> Self {
        Self { address, password: None, expected: None, named: false }
    }

    pub(super) async fn open(&self) -> Result<(Socket, Info), Failure> {
        let (mut socket, info) = Socket::dial(&self.address).await?;
        if self.expected.is_some_and(|expected| expected != info.server) {
            return Err(Failure::OtherServer(self.address.clone()));
        }
        if info.password {
            socket.authenticate(self.password.as_ref()).await?;
        }
        Ok((socket, info))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    /// A server that runs by itself.
    Server,
    /// A server inside this client, which others can join.
    Hosted,
    /// A server inside this client for this keyboard alone, `shared` if several people take turns at it.
    Local { shared: bool },
}

/// The server that a session talks to.
#[derive(Debug, Clone)]
pub struct Place {
    pub address: Address,
    pub info: Info,
    pub venue: Venue,
}

impl Place {
    pub fn is_local(&self) -> bool {
        matches!(self.venue, Venue::Local { .. })
    }

    pub fn is_shared(&self) -> bool {
        self.venue == Venue::Local { shared: true }
    }

    /// The address that worked for us is the best guess for a friend, unless it means "this machine".
    fn for_friends(&self) -> Address {
        let public = Address::parse(&self.info.public_url).ok().filter(Address::is_plain);
        public.filter(|_| self.address.is_loopback()).unwrap_or_else(|| self.address.clone())
    }

    pub fn join_command(&self, code: &str) -> String {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        let server = self.for_friends();
        let quote = if server.is_plain() { "" } else { "\"" };
        format!("parlor join {code} --server {quote}{server}{quote}")
    }

    pub fn link(&self, code: &str) -> String {
        format!("{}/r/{code}", self.for_friends().web_url())
    }
}

#[derive(Debug, Clone)]
pub enum Event {
    Message(Box<Incoming>),
    /// The connection broke, and is being made anew.
    Lost,
    /// Connected again, and back in the room if there was one.
    Back,
    /// The request with this id will get no reply.
    Unanswered(i64),
    /// Connected again, but the room or the seat is gone.
    Unseated(Failure),
    /// Play goes on, but the player should know.
    Warning(Failure),
    /// Nothing more will come.
    Ended(Failure),
}

/// Dropping it closes the connection and keeps the seat.
pub struct Session {
    pub place: Place,
    requests: mpsc::UnboundedSender<Value>,
    events: mpsc::Receiver<Event>,
    /// What [`Self::ask`] has passed over.
    backlog: VecDeque<Event>,
    last_id: i64,
}

/// The other end of a [`Session`].
pub(super) struct Backend {
    pub requests: mpsc::UnboundedReceiver<Value>,
    pub events: mpsc::Sender<Event>,
}

impl Session {
    pub(super) fn new(place: Place) -> (Self, Backend) {
        let (requests, their_requests) = mpsc::unbounded_channel();
        let (their_events, events) = mpsc::channel(64);
        let session = Self { place, requests, events, backlog: VecDeque::new(), last_id: 0 };
        (session, Backend { requests: their_requests, events: their_events })
    }

    /// Seats taken through this session are kept in `folder`, if there is one.
    pub async fn connect(target: Target, folder: Option<StateFolder>) -> Result<Self, Failure> {
        let (socket, info) = target.open().await?;
        let (server, durable) = (info.server, info.durable);
        let (session, backend) =
            Self::new(Place { address: target.address.clone(), info, venue: Venue::Server });
        tokio::spawn(link::run(socket, target, server, durable, folder, backend));
        Ok(session)
    }

    /// Gives the id that the reply will carry.
    pub fn send(&mut self, request: &Request) -> i64 {
        self.send_json(json!(request))
    }

    /// Sends a JSON object under an id of this session's choice.
    pub fn send_json(&mut self, mut request: Value) -> i64 {
        self.last_id += 1;
        if let Some(fields) = request.as_object_mut() {
            fields.insert("id".into(), self.last_id.into());
        }
        // If the other end is gone, `next` says so.
        let _ = self.requests.send(request);
        self.last_id
    }

    /// Cancelling it loses no event.
    pub async fn next(&mut self) -> Event {
        match self.backlog.pop_front() {
            Some(event) => event,
            None => self.receive().await,
        }
    }

    async fn receive(&mut self) -> Event {
        self.events.recv().await.unwrap_or_else(|| Event::Ended(self.lost()))
    }

    pub fn lost(&self) -> Failure {
        Failure::Lost(self.place.address.clone())
    }

    /// Sends a request and waits for its reply. [`Self::next`] later gives all else that came, and a `seated`.
    pub async fn ask(&mut self, request: &Request) -> Result<Incoming, Failure> {
        let id = self.send(request);
        let reply = async {
            while self.backlog.len() < 1000 {
                match self.receive().await {
                    Event::Message(reply) if reply.id == Some(id) => {
                        if matches!(reply.message, Message::Seated(_)) {
                            self.backlog.push_back(Event::Message(reply.clone()));
                        }
                        return reply.accepted();
                    }
                    Event::Unanswered(lost) if lost == id => break,
                    Event::Ended(failure) => return Err(failure),
                    event => self.backlog.push_back(event),
                }
            }
            Err(self.lost())
        };
        timeout(PATIENCE, reply).await.unwrap_or_else(|_| Err(self.lost()))
    }

    pub async fn enter(&mut self, entry: &Entry, name: Option<String>) -> Result<(), Failure> {
        self.ask(&entry.request(name)).await?;
        for request in entry.sequel() {
            // Someone may have taken the seat that was meant for a bot, and that is no reason to give up ours.
            match self.ask(&request).await {
                Err(failure @ Failure::Refused(_)) => self.backlog.push_back(Event::Warning(failure)),
                reply => drop(reply?),
            }
        }
        Ok(())
    }

    /// Gives the seat up. A server that is away does not hold up the exit for long.
    pub async fn leave(&mut self) {
        let _ = timeout(Duration::from_secs(5), self.ask(&Request::Leave)).await;
    }
}
