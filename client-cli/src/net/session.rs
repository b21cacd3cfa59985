//! A front end's hold on a server: requests go in, events come out.

use std::collections::VecDeque;
use std::time::Duration;

use parlor_protocol::{ErrorCode, Message, Request, Status};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::event::{Backend, Event, Incoming};
use super::place::Place;
use super::saved::StateFolder;
use super::socket::PATIENCE;
use super::target::Target;
use super::{entering, link};
use crate::failure::Failure;
use crate::plan::Entry;

/// Dropping it closes the connection and keeps the seat.
pub struct Session {
    pub place: Place,
    /// Whether [`Self::enter`] has given the player's name to a group.
    pub named_in_group: bool,
    requests: mpsc::UnboundedSender<Value>,
    events: mpsc::Receiver<Event>,
    /// What [`Self::ask`] has passed over.
    backlog: VecDeque<Event>,
    last_id: i64,
    /// The id of the latest `quick`.
    quick: Option<i64>,
    folder: Option<StateFolder>,
}

impl Session {
    pub(super) fn new(place: Place) -> (Self, Backend) {
        let (requests, their_requests) = mpsc::unbounded_channel();
        let (their_events, events) = mpsc::channel(64);
        let session = Self {
            place,
            named_in_group: false,
            requests,
            events,
            backlog: VecDeque::new(),
            last_id: 0,
            quick: None,
            folder: None,
        };
        (session, Backend { requests: their_requests, events: their_events })
    }

    /// Seats taken through this session are kept in `folder`, if there is one.
    pub async fn connect(target: Target, folder: Option<StateFolder>) -> Result<Self, Failure> {
        let (socket, info) = target.open().await?;
        let (server, durable) = (info.server, info.durable);
        let (mut session, backend) = Self::new(Place::new(socket.address.clone(), info));
        session.folder = folder.clone();
        tokio::spawn(link::run(socket, target, server, durable, folder, backend));
        Ok(session)
    }

    /// Gives the id that the reply will carry.
    pub fn send(&mut self, request: &Request) -> i64 {
        let request = entering::complete(request.clone(), self.place.info.server, self.folder.as_ref());
        let mut json = json!(request);
        match request {
            Request::Join(_) | Request::JoinGroup(_) => json[entering::MAY_COME_BACK] = true.into(),
            Request::Quick(_) => (self.place.queued, self.quick) = (true, Some(self.last_id + 1)),
            Request::Leave => self.place.queued = false,
            _ => {}
        }
        self.send_json(json)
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
        let event = self.events.recv().await.unwrap_or_else(|| Event::Ended(self.lost()));
        match &event {
            Event::Back(place) => {
                (self.place.address, self.place.info) = (place.address.clone(), place.info.clone())
            }
            Event::Message(incoming) => match &incoming.message {
                Message::Room(room) => self.place.queued &= room.status == Status::Waiting,
                Message::Removed(_) => self.place.queued = false,
                Message::Error(_) if incoming.id == self.quick => self.place.queued = false,
                _ => {}
            },
            _ => {}
        }
        event
    }

    pub fn lost(&self) -> Failure {
        Failure::Lost(self.place.address.clone())
    }

    /// Sends a request and waits for its reply. [`Self::next`] later gives all else that came, and a reply that lets in or makes wait.
    pub async fn ask(&mut self, request: &Request) -> Result<Incoming, Failure> {
        let id = self.send(request);
        let reply = async {
            while self.backlog.len() < 1000 {
                match self.receive().await {
                    Event::Message(reply) if reply.id == Some(id) => {
                        let waits = matches!(&reply.message, Message::Error(why) if why.code == ErrorCode::NeedsApproval);
                        if waits || matches!(reply.message, Message::Seated(_) | Message::Entered(_)) {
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
        let entry =
            if let Entry::Create(plan) = entry { &Entry::Create(plan.on(&self.place.info)?) } else { entry };
        let mut reply = self.ask(&entry.request(name.clone())).await;
        // The link has forgotten a membership that is void by now, so the second try is a fresh one.
        if matches!(entry, Entry::Join(_) | Entry::JoinGroup(_))
            && reply.as_ref().is_err_and(|why| why.is_refusal(ErrorCode::BadToken))
        {
            reply = self.ask(&entry.request(name.clone())).await;
        }
        if let Entry::Watch(code) = entry
            && reply.as_ref().is_err_and(|why| why.is_refusal(ErrorCode::IsAGroup))
        {
            reply = self.ask(&Entry::WatchGroup(code.clone()).request(None)).await;
        }
        let entered = reply.as_ref().is_ok_and(|reply| matches!(reply.message, Message::Entered(_)));
        self.named_in_group =
            matches!(entry, Entry::JoinGroup(_)) || (entered && matches!(entry, Entry::Join(_)));
        match reply {
            // The front end shows the wait.
            Err(why) if why.is_refusal(ErrorCode::NeedsApproval) => {}
            reply => drop(reply?),
        }
        for request in entry.follow_ups() {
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
