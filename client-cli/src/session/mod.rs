//! A player's stay on a server: the state of the connection, the room and the group, and what can be done there.
//!
//! Full screen, line mode, `--json` and `parlor bot` only show a session and its updates.

pub mod commands;
mod hosted;
pub mod hot_seat;
mod room;
mod script;
mod secrets;
mod update;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::request::WatchGroup;
use parlor_protocol::{ErrorCode, Request, RoomRow, Status, group};
use serde_json::{Value, json};
use tokio::time::timeout;

pub use self::hosted::{Hosted, Hosting, WordFile};
pub use self::room::{Room, RoomNews};
pub use self::script::{Start, keep_pauses};
pub use self::update::{Change, Update};
use crate::failure::Failure;
use crate::net::{Event, Incoming, Line, PATIENCE, Place, StateFolder, Target, Venue, entering, link};
use crate::plan::{Entry, add_bot};
use crate::text::{names, t};

/// Dropping it closes the connection and keeps the seat.
pub struct Session {
    pub place: Place,
    pub state: State,
    line: Line,
    /// The server, if it runs inside this client.
    pub hosted: Option<Arc<Hosted>>,
    folder: Option<StateFolder>,
}

#[derive(Default)]
pub struct State {
    pub reconnecting: bool,
    /// In a group, this is the player's table or the one that they watch.
    pub room: Option<Room>,
    pub group: Option<Box<group::Snapshot>>,
    /// What the player was told, while they wait for a group's leader to let them in.
    pub at_the_door: Option<String>,
    /// Whether the player waits for a quick match. Such a seat is not kept, or a stranger would play nobody.
    pub queued: bool,
    pub scripts: script::Scripts,
    /// Whether the next snapshot waits for a shared keyboard to be handed over.
    hands_over: bool,
    /// From asking the way into a room or group until its first snapshot.
    awaits_snapshot: bool,
    /// The requests that have yet to be answered, by id.
    asked: HashMap<i64, Request>,
    /// What to say once they are accepted.
    confirmation: Vec<String>,
    /// What has come while the session waited for a reply.
    backlog: VecDeque<Update>,
    last_id: i64,
}

impl Session {
    pub fn new(place: Place, line: Line) -> Self {
        Self { place, state: State::default(), line, hosted: None, folder: None }
    }

    /// Seats taken through this session are kept in `folder`, if there is one.
    pub async fn connect(target: Target, folder: Option<StateFolder>) -> Result<Self, Failure> {
        // Opening a socket is a large future, which would be copied into every caller's stack frame.
        let (place, line) = Box::pin(link::open(target, folder.clone())).await?;
        Ok(Self { folder, ..Self::new(place, line) })
    }

    /// Gives the id that the reply will carry.
    pub fn send(&mut self, request: Request) -> i64 {
        let id = self.post(&request);
        if request == Request::Leave && self.is_practising() {
            self.state.room = None;
        } else if request == Request::Leave
            || (matches!(request, Request::LeaveGroup(_)) && self.group().is_none())
        {
            self.state.go_out();
        }
        self.state.asked.insert(id, request);
        id
    }

    fn post(&mut self, request: &Request) -> i64 {
        let request = entering::complete(request.clone(), self.place.info.server, self.folder.as_ref());
        self.send_json(json!(request))
    }

    /// Sends a script's own request, under an id of this session's choice. Its reply is the script's to deal with.
    pub fn send_json(&mut self, mut request: Value) -> i64 {
        self.state.last_id += 1;
        request["id"] = json!(self.state.last_id);
        // If the other end is gone, `next` says so.
        let _ = self.line.requests.send(request);
        self.state.last_id
    }

    /// Cancelling it loses nothing.
    pub async fn next(&mut self) -> Update {
        while self.state.backlog.is_empty() {
            let event = self.receive().await;
            self.keep(event);
        }
        self.state.backlog.pop_front().unwrap_or_default()
    }

    async fn receive(&mut self) -> Event {
        self.line.events.recv().await.unwrap_or_else(|| Event::Ended(self.lost()))
    }

    /// For [`Self::next`] to give out.
    pub fn keep(&mut self, event: Event) {
        let update = self.digest(event);
        self.state.backlog.push_back(update);
    }

    /// Like [`Self::keep`], for the reply that [`Self::ask`] has given.
    pub fn keep_reply(&mut self, request: Request, reply: Incoming) {
        self.state.asked.extend(reply.id.map(|id| (id, request)));
        self.keep(Event::Message(Box::new(reply)));
    }

    fn lost(&self) -> Failure {
        Failure::Lost(self.place.target.address.clone())
    }

    /// Sends a request and waits for its reply. [`Self::next`] later gives all else that came.
    pub async fn ask(&mut self, request: &Request) -> Result<Incoming, Failure> {
        self.exchange(request).await?.accepted()
    }

    /// Like [`Self::ask`], with a refusal as a reply like any other.
    pub async fn exchange(&mut self, request: &Request) -> Result<Incoming, Failure> {
        let id = self.post(request);
        let reply = async {
            while self.state.backlog.len() < 1000 {
                match self.receive().await {
                    Event::Message(reply) if reply.id == Some(id) => return Ok(*reply),
                    Event::Unanswered(lost) if lost == id => break,
                    Event::Ended(failure) => return Err(failure),
                    event => self.keep(event),
                }
            }
            Err(self.lost())
        };
        timeout(PATIENCE, reply).await.unwrap_or_else(|_| Err(self.lost()))
    }

    /// Goes into a room or group. To be left at a group's door is no failure.
    pub async fn enter(&mut self, entry: &Entry, name: Option<String>) -> Result<(), Failure> {
        let entry = &match entry.clone() {
            Entry::Create(plan) => Entry::Create(self.provide(plan).await?),
            entry => entry,
        };
        let request = entry.clone().request(&self.place.info, name);
        (self.state.awaits_snapshot, self.state.queued) = (true, matches!(request, Request::Quick(_)));
        let reply = self.exchange(&request).await?;
        match (reply.clone().accepted(), request) {
            (Err(why), Request::Watch(watch)) if why.is_refusal(ErrorCode::IsAGroup) => {
                self.ask(&Request::WatchGroup(WatchGroup { group: watch.room })).await?;
            }
            (Err(why), _) if !why.is_refusal(ErrorCode::NeedsApproval) => return Err(why),
            _ => self.keep(Event::Message(Box::new(reply))),
        }
        if let Entry::Create(plan) = entry {
            (0..plan.bots).for_each(|_| _ = self.send(add_bot(plan.level)));
        }
        Ok(())
    }

    /// Waits for the first snapshot and all replies, and shows nothing of them.
    pub async fn settle(&mut self) -> Result<(), Failure> {
        while self.is_busy() || self.has_backlog() {
            let update = timeout(PATIENCE, self.next()).await.map_err(|_| self.lost())?;
            if let Change::Unshowable(failure) = update.change.go_on()? {
                return Err(failure);
            }
        }
        Ok(())
    }

    /// The group as a watcher sees it. Nothing of this look reaches [`Self::next`].
    pub async fn look_at_group(&mut self, code: &str) -> Result<group::Snapshot, Failure> {
        self.enter(&Entry::Request(Request::WatchGroup(WatchGroup { group: code.into() })), None).await?;
        self.settle().await?;
        self.ask(&crate::group::leave(false)).await?;
        self.state.backlog.clear();
        Ok(*self.state.group.take().unwrap_or_default())
    }

    /// Gives the seat up. A server that is away does not hold up the exit for long.
    pub async fn leave(&mut self) {
        let _ = timeout(Duration::from_secs(5), self.ask(&Request::Leave)).await;
        self.state.go_out();
    }

    pub fn room(&self) -> Option<&Room> {
        self.state.room.as_ref()
    }

    pub fn group(&self) -> Option<&group::Snapshot> {
        self.state.group.as_deref()
    }

    /// Whether a reply or a first snapshot is still to come.
    pub fn is_busy(&self) -> bool {
        self.state.awaits_snapshot || self.asked().next().is_some()
    }

    /// Whether the state is ahead of the updates that have been given out.
    pub fn has_backlog(&self) -> bool {
        !self.state.backlog.is_empty()
    }

    pub fn asked(&self) -> impl Iterator<Item = &Request> {
        self.state.asked.values()
    }

    /// Asks to be waited for again, if the player is not. Nothing waits for the reply.
    pub fn say_ready(&mut self) -> bool {
        self.group().is_some_and(crate::group::is_idle).then(|| self.post(&Request::Ready)).is_some()
    }

    pub fn may_chat(&self) -> bool {
        self.has_chat() && self.room().is_some_and(|room| room.snapshot.you.is_some() && !room.is_question())
    }

    pub fn is_practising(&self) -> bool {
        self.room().is_some_and(|room| room.snapshot.practice)
    }

    /// The running score of a player who answers questions. A contest keeps it for its members.
    pub fn score(&self) -> Option<String> {
        let room = self.room().filter(|room| room.snapshot.you.is_some())?;
        let (points, count) = match self.group().filter(|_| !room.snapshot.practice) {
            Some(group) => {
                let mut standings = group.contest.as_ref()?.standings.iter();
                standings.find(|row| Some(row.member) == group.you).map(|own| (own.score, own.played))?
            }
            None => room.tally,
        };
        (count > 0).then(|| t!("question.score", score = crate::group::describe::points(points), of = count))
    }

    pub fn has_chat(&self) -> bool {
        self.place.info.chat && self.group().is_none_or(|group| group.chat)
    }

    /// Whether the group's table will play no further round.
    pub fn table_is_over(&self) -> bool {
        let (Some(group), Some(Room { snapshot: table, .. })) = (self.group(), self.room()) else {
            return false;
        };
        let mut tables = group.contest.iter().flat_map(|contest| &contest.tables);
        table.status == Status::Finished
            && !table.practice
            && (table.rounds == Some(table.round)
                || !tables.any(|open| open.room.as_ref() == Some(&table.code) && !open.finished))
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        self.room().is_some_and(Room::may_ask_for_rematch) && !self.table_is_over()
    }

    /// Who else plays here: in this group, or in this room or another of these public `rooms`.
    pub fn others(&self, rooms: &[RoomRow]) -> Vec<String> {
        let own = self.room().map(|room| &room.snapshot);
        let elsewhere = rooms.iter().filter(|row| own.is_none_or(|room| room.code != row.code));
        let in_rooms = own.into_iter().flat_map(names::other_people).chain(elsewhere.map(names::listed));
        self.group().map_or(in_rooms.collect(), crate::group::others_online)
    }

    /// How to come back, for a player who quits with a seat or a membership that is kept.
    pub fn way_back(&self) -> Option<String> {
        let (key, code) = match (self.group(), self.room()) {
            (Some(group), _) if group.leader => ("group.kept", &group.code),
            (Some(group), _) => ("exit.kept", group.you.and(Some(&group.code))?),
            (None, room) => ("exit.kept", &room.filter(|room| room.snapshot.you.is_some())?.snapshot.code),
        };
        let key = if self.place.venue == Venue::Server { key } else { "exit.kept_by_host" };
        (self.place.keeps_seats() && !self.state.queued).then(|| t!(key, code = code))
    }
}

impl State {
    fn go_out(&mut self) {
        (self.room, self.group, self.at_the_door, self.awaits_snapshot, self.queued) = Default::default();
    }
}
