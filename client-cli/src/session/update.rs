//! Takes what the server sends into the session's state, and says what has changed.

use parlor_protocol::{Chat, ErrorCode, Message, Removal, Removed, Request, Snapshot, Status, group};
use serde_json::Value;

use super::{Room, RoomNews, Session};
use crate::failure::Failure;
use crate::net::{Event, Incoming};
use crate::text::{self, t};

#[derive(Default)]
pub struct Update {
    pub change: Change,
    /// Of the request that this answers.
    pub id: Option<i64>,
    /// That request, unless it was a script's own.
    pub request: Option<Request>,
    /// The message as it was sent.
    pub json: Option<Value>,
}

#[derive(Default)]
pub enum Change {
    #[default]
    Nothing,
    Room(Box<RoomNews>),
    /// With the snapshot before this one.
    Group(Option<Box<group::Snapshot>>),
    TableClosed,
    /// Only lines that the player has not heard yet.
    Chat(Vec<Chat>),
    /// What a command has done, and what one has asked to see.
    Confirmed(Vec<String>),
    Answered(Vec<String>),
    /// Why the round of the player's own script has failed.
    Traceback(String),
    /// A reply that changes nothing here, such as a list.
    Reply(Box<Message>),
    /// The player has to wait for a group's leader, as this sentence says.
    AtTheDoor(String),
    Refused(Failure),
    /// The connection broke before the reply came.
    Unanswered,
    /// It is lost or back, as this sentence says.
    Connection(String),
    /// Play goes on, but the player should know.
    Warning(Failure),
    /// The room that was entered cannot be shown by this client.
    Unshowable(Failure),
    /// The player is out of their group, as they asked.
    Left,
    /// The player is out of their room or group, and did not ask to be.
    Removed(Failure),
    /// Nothing more will come.
    Ended(Failure),
}

impl Change {
    /// Fails if there is no room or group to go on with.
    pub fn go_on(self) -> Result<Self, Failure> {
        match self {
            Self::Removed(failure) | Self::Ended(failure) => Err(failure),
            change => Ok(change),
        }
    }
}

impl Session {
    pub fn digest(&mut self, event: Event) -> Update {
        let (id, json) = match &event {
            Event::Message(incoming) => (incoming.id, Some(incoming.json.clone())),
            Event::Unanswered(id) => (Some(*id), None),
            _ => (None, None),
        };
        let state = &mut self.state;
        let request = id.and_then(|id| state.asked.remove(&id));
        let change = match event {
            Event::Message(incoming) => self.take_in(*incoming, request.as_ref()),
            Event::Unanswered(_) => Change::Unanswered,
            Event::Lost => {
                state.reconnecting = true;
                // Such a table ends with the connection.
                state.room.take_if(|room| room.snapshot.practice);
                Change::Connection(t!("link.lost"))
            }
            Event::Back(place) => {
                (state.reconnecting, self.place.target, self.place.info) = (false, place.target, place.info);
                if std::mem::take(&mut state.scripts.is_paced) {
                    self.ask_for_pauses();
                }
                Change::Connection(t!("link.back"))
            }
            Event::HandOver => {
                state.hands_over = true;
                Change::Nothing
            }
            Event::Warning(failure) => Change::Warning(failure),
            Event::Unseated(failure) => {
                state.reconnecting = false;
                self.go_out(Change::Removed(failure))
            }
            Event::Ended(failure) => Change::Ended(failure),
        };
        if let (Change::Refused(_) | Change::AtTheDoor(_) | Change::Unanswered, Some(_)) = (&change, &request)
        {
            self.state.confirmation.clear();
        }
        Update { change, id, request, json }
    }

    fn take_in(&mut self, incoming: Incoming, request: Option<&Request>) -> Change {
        if let Some(change) = request.and_then(|request| self.take_script_reply(&incoming.message, request)) {
            return change;
        }
        let asked = self.group().zip(request);
        if let Some(answer) =
            asked.and_then(|(group, request)| crate::group::answer(group, request, &incoming))
        {
            return answer.map_or_else(Change::Warning, Change::Answered);
        }
        let leads = self.group().is_some_and(|group| group.leader);
        let ends_membership = |request: &Request| {
            *request == Request::DeleteGroup || (matches!(request, Request::LeaveGroup(_)) && !leads)
        };
        let in_group = self.group().is_some();
        let is_going = self.asked().any(ends_membership);
        let is_leaving = self.asked().any(|asked| *asked == Request::Leave);
        let has_left = !in_group && (is_going || is_leaving);
        let is_snapshot = incoming.json["type"] == "room" || incoming.json["type"] == "group";
        let state = &mut self.state;
        match incoming.message {
            // These were on their way when the player left.
            Message::Room(_) | Message::Group(_) | Message::Removed(_) if has_left => Change::Nothing,
            Message::Room(room) if room.practice && is_leaving => Change::Nothing,
            Message::Ok if in_group && request.is_some_and(ends_membership) => self.go_out(Change::Left),
            Message::Removed(_) if is_going => self.go_out(Change::Left),
            Message::Ok if state.asked.is_empty() && !state.confirmation.is_empty() => {
                Change::Confirmed(std::mem::take(&mut state.confirmation))
            }
            Message::Seated(_) => {
                (state.room, state.group, state.awaits_snapshot) = (None, None, true);
                Change::Nothing
            }
            Message::Room(snapshot) => self.take_room(*snapshot),
            Message::Group(group) => {
                state.at_the_door.take_if(|_| group.you.is_some());
                state.awaits_snapshot = false;
                Change::Group(state.group.replace(group))
            }
            Message::Chat(chat) => {
                Change::Chat(state.room.as_mut().map_or(vec![], |room| room.hear(&[chat])))
            }
            Message::RecentChat(recent) => {
                Change::Chat(state.room.as_mut().map_or(vec![], |room| room.catch_up(&recent.lines)))
            }
            Message::Removed(Removed { group: None, .. }) if in_group => {
                state.room = None;
                Change::TableClosed
            }
            Message::Removed(Removed { reason: Removal::Kicked | Removal::Expired, .. }) if in_group => {
                self.go_out(Change::Removed(t!("group.removed").into()))
            }
            Message::Removed(removed) => self.go_out(Change::Removed(Failure::Removed(removed.reason))),
            Message::Error(refusal) if refusal.code == ErrorCode::NeedsApproval => {
                Change::AtTheDoor(state.at_the_door.insert(text::refusal(&refusal)).clone())
            }
            Message::Error(refusal) => Change::Refused(Failure::Refused(refusal)),
            Message::Unknown if incoming.id.is_some() || is_snapshot => {
                let is_first = std::mem::take(&mut state.awaits_snapshot);
                (if is_first { Change::Unshowable } else { Change::Warning })(t!("fail.unreadable").into())
            }
            message => Change::Reply(Box::new(message)),
        }
    }

    fn go_out(&mut self, change: Change) -> Change {
        self.state.go_out();
        change
    }

    fn take_room(&mut self, snapshot: Snapshot) -> Change {
        let offered = self
            .asked()
            .find_map(|asked| if let Request::Offer(offer) = asked { Some(offer.what) } else { None });
        let is_played_for =
            self.group().filter(|_| !snapshot.practice).is_some_and(crate::group::has_own_bot);
        let (state, is_known) = (&mut self.state, parlor_games::find(snapshot.kind).is_some());
        state.queued &= snapshot.status == Status::Waiting;
        state.awaits_snapshot = false;
        // A group moves its members from room to room.
        state.room.take_if(|room| room.snapshot.code != snapshot.code);
        let room = state.room.get_or_insert(Room { venue: self.place.venue, ..Room::default() });
        room.is_played_for = is_played_for;
        let mut news = room.update(snapshot, offered);
        if std::mem::take(&mut state.hands_over) {
            (room.handing_over, news.hides_hand) = (room.is_my_turn(), news.before.is_some());
        }
        self.follow_script(&news);
        match (is_known, &self.state.group) {
            (true, _) => Change::Room(Box::new(news)),
            (false, None) => Change::Unshowable(t!("fail.unknown_game").into()),
            (false, Some(_)) => Change::Warning(t!("fail.unknown_game").into()),
        }
    }
}
