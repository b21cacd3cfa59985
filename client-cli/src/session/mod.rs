//! A player's stay on a server: the state of the connection, the room and the group, and what can be done there.
//!
//! Full screen, line mode, `--json` and `parlor bot` only show a session and its updates.

pub mod commands;
mod hosted;
pub mod hot_seat;
mod room;
mod update;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{ErrorCode, Request, Status, group};
use serde_json::{Value, json};
use tokio::time::timeout;

pub use self::hosted::{Hosted, Hosting, WordFile};
pub use self::room::{Room, RoomNews};
pub use self::update::{Change, Update};
use crate::failure::Failure;
use crate::net::{Event, Incoming, Line, PATIENCE, Place, StateFolder, Target, Venue, entering, link};
use crate::plan::Entry;
use crate::text::t;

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
    /// Whether the player's name has gone to a group.
    pub named_in_group: bool,
    /// Whether the player waits for a quick match. Such a seat is not kept, or a stranger would play nobody.
    pub queued: bool,
    entering: Option<Entering>,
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

/// A way in that the server has yet to answer.
struct Entering {
    id: i64,
    /// What to ask for once seated.
    follow_ups: Vec<Request>,
    is_second_try: bool,
}

impl Session {
    pub fn new(place: Place, line: Line) -> Self {
        Self { place, state: State::default(), line, hosted: None, folder: None }
    }

    /// Seats taken through this session are kept in `folder`, if there is one.
    pub async fn connect(target: Target, folder: Option<StateFolder>) -> Result<Self, Failure> {
        let (place, line) = link::open(target, folder.clone()).await?;
        Ok(Self { folder, ..Self::new(place, line) })
    }

    /// Gives the id that the reply will carry.
    pub fn send(&mut self, request: Request) -> i64 {
        let id = self.post(&request);
        if request == Request::Leave || (matches!(request, Request::LeaveGroup(_)) && self.group().is_none())
        {
            self.state.go_out();
        }
        self.state.asked.insert(id, request);
        id
    }

    fn post(&mut self, request: &Request) -> i64 {
        self.send_json(entering::complete(request.clone(), self.place.info.server, self.folder.as_ref()))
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

    fn keep(&mut self, event: Event) {
        let update = self.digest(event);
        self.state.backlog.extend(update);
    }

    fn lost(&self) -> Failure {
        Failure::Lost(self.place.address.clone())
    }

    /// Sends a request and waits for its reply. [`Self::next`] later gives all else that came.
    pub async fn ask(&mut self, request: &Request) -> Result<Incoming, Failure> {
        let id = self.post(request);
        let reply = async {
            while self.state.backlog.len() < 1000 {
                match self.receive().await {
                    Event::Message(reply) if reply.id == Some(id) => return reply.accepted(),
                    Event::Unanswered(lost) if lost == id => break,
                    Event::Ended(failure) => return Err(failure),
                    event => self.keep(event),
                }
            }
            Err(self.lost())
        };
        timeout(PATIENCE, reply).await.unwrap_or_else(|_| Err(self.lost()))
    }

    /// Asks the way into a room or group, unless that is under way.
    pub fn begin(&mut self, entry: &Entry, name: Option<String>) {
        if !self.is_entering() {
            let (request, follow_ups) = entry.requests(&self.place.info, name);
            (self.state.awaits_snapshot, self.state.queued) = (true, matches!(request, Request::Quick(_)));
            self.state.entering = Some(Entering { id: self.send(request), follow_ups, is_second_try: false });
        }
    }

    /// Like [`Self::begin`], and waits for the answer. To be left at a group's door is no failure.
    pub async fn enter(&mut self, entry: &Entry, name: Option<String>) -> Result<(), Failure> {
        self.begin(entry, name);
        while self.is_entering() && self.state.backlog.len() < 1000 {
            let event = timeout(PATIENCE, self.receive()).await.map_err(|_| self.lost())?;
            match self.digest(event) {
                Some(Update { change: Change::NotEntered(failure) | Change::Ended(failure), .. }) => {
                    return Err(failure);
                }
                update => self.state.backlog.extend(update),
            }
        }
        Ok(())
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

    pub fn is_entering(&self) -> bool {
        self.state.entering.is_some()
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

    pub fn may_chat(&self) -> bool {
        self.has_chat() && self.room().is_some_and(|room| room.snapshot.you.is_some())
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
            && (table.rounds == Some(table.round)
                || !tables.any(|open| open.room == table.code && !open.finished))
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        self.room().is_some_and(Room::may_ask_for_rematch) && !self.table_is_over()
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
        (self.room, self.group, self.at_the_door, self.entering) = (None, None, None, None);
        (self.awaits_snapshot, self.queued) = (false, false);
    }
}

/// What a server could not take for now, and may take if it is sent again.
pub fn is_passing(code: ErrorCode) -> bool {
    matches!(code, ErrorCode::RateLimited | ErrorCode::Unavailable)
}
