//! Carries out what connections, and a table's group, ask of a room.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Chat, ErrorCode, MemberId, Message, RecentChat, Refusal, Removal, Seat, Status};

use super::audience::Listener;
use super::state::{LiveRoom, News};
use crate::live::failure::{Failure, in_use, not_in_room, too_many_spectators};
use crate::live::outbox::{Outbox, frame};
use crate::room::{Ask, Change, Conditions, Holder, Opened, Room, Stop};
use crate::store::StoreError;
use crate::text::{ChatLine, Name};
use crate::token::TokenHash;

/// The protocol lets `spectators` lag by a second.
const RECOUNT: Duration = Duration::from_millis(500);
/// How many lines of chat a room has for those who come back. They are never stored.
const RECENT_CHAT: usize = 20;
/// A player who waits for a quick match keeps their place for this long when their connection breaks.
const QUICK_MATCH_GRACE: Duration = Duration::from_secs(10);

/// How a connection comes into a room.
pub enum Entry {
    Join {
        human: TokenHash,
        name: Name,
        by_quick_match: bool,
    },
    Resume {
        human: TokenHash,
        only_if_offline: bool,
    },
    /// At a table, where the group has checked who this is.
    Member(MemberId),
    Watch,
}

/// How a connection goes out of a room in which it keeps its seat.
#[derive(PartialEq)]
pub enum Parting {
    /// The client closed it, as when its player goes back or quits.
    Meant,
    Broken,
}

pub struct Answer {
    pub outcome: Result<(), Failure>,
    /// Whether the request took a table or a fast room on, which is what they are for and so is not rationed.
    pub is_free: bool,
}

impl Answer {
    pub fn refused(refusal: Refusal) -> Self {
        Self { outcome: Err(refusal.into()), is_free: false }
    }
}

impl LiveRoom {
    /// Gives the seat that it led to, if it led to one.
    pub async fn enter(
        &mut self,
        outbox: &Arc<Outbox>,
        entry: Entry,
        wants_scenes: bool,
    ) -> Result<Option<Seat>, Failure> {
        let human = match entry {
            Entry::Join { human, name, by_quick_match } => {
                Some(self.join(human, &name, by_quick_match).await?)
            }
            Entry::Resume { human, only_if_offline } => Some(self.resume(human, only_if_offline)?),
            Entry::Member(member) => Some(Holder::Member(member)),
            Entry::Watch if self.audience.spectators() >= self.env.services.settings.max_spectators => {
                return Err(too_many_spectators().into());
            }
            Entry::Watch => None,
        };
        self.audience.add(Listener::new(outbox, human, wants_scenes));
        if human.is_some() {
            self.show();
        } else {
            self.show_to(Some(outbox));
            self.recount();
        }
        if !self.chat.is_empty() {
            let recent = RecentChat { lines: self.chat.iter().cloned().collect() };
            outbox.put(|mail| mail.add_chat(frame(&Message::RecentChat(recent), 1024)));
        }
        Ok(human.and_then(|human| self.room.state.seat_of(human)))
    }

    /// A token that holds a seat already takes that one again.
    async fn join(&mut self, token: TokenHash, name: &Name, by_quick_match: bool) -> Result<Holder, Failure> {
        if self.room.state.seat_of(Holder::Human(token)).is_some() {
            return Ok(self.resume(token, false)?);
        }
        if by_quick_match && self.room.state.kicked.contains(token) {
            return Err(Refusal::new(ErrorCode::RoomFull, "You were removed from this room.").into());
        }
        if by_quick_match {
            self.free_deserted_seats().await?;
        }
        let change = self.room.join(token, name, &mut self.env.services.world())?;
        self.commit(change).await?;
        Ok(Holder::Human(token))
    }

    /// Whoever has backed out of a quick match while others waited on is not dealt in when it fills up.
    async fn free_deserted_seats(&mut self) -> Result<(), Failure> {
        let Room { state, clocks, .. } = &self.room;
        let is_expected = self.expected_until > Some(self.env.services.clock.now().steady);
        let waits = state.opened == Opened::ByQuickMatch && state.status() == Status::Waiting;
        if !waits || is_expected || clocks.idle_since().is_some() {
            return Ok(());
        }
        let offline = state.players().filter(|(_, player)| !clocks.is_online(player.holder));
        for seat in offline.map(|(seat, _)| seat).collect::<Vec<_>>() {
            let change = self.room.decide(seat, &Ask::Leave, &mut self.env.services.world())?;
            self.commit(change).await?;
        }
        Ok(())
    }

    fn resume(&mut self, token: TokenHash, only_if_offline: bool) -> Result<Holder, Refusal> {
        let human = Holder::Human(token);
        if self.room.state.seat_of(human).is_none() {
            return Err(self.room.state.kicked.refuse(token));
        }
        if only_if_offline && self.room.clocks.is_online(human) {
            return Err(in_use());
        }
        self.audience.remove_players(Removal::Replaced, |other| other == human);
        self.set_online(token, true);
        Ok(human)
    }

    pub async fn ask(&mut self, from: &Arc<Outbox>, ask: &Ask) -> Answer {
        let leaves = matches!(ask, Ask::Leave);
        let seat = match self.seat(from) {
            Err(Refusal { code: ErrorCode::NotSeated, .. }) if leaves => None,
            Err(refusal) => return Answer::refused(refusal),
            Ok(seat) => Some(seat).filter(|_| !(leaves && (self.room.is_done() || self.room.is_practice()))),
        };
        let Some(seat) = seat else {
            self.hang_up(from, Parting::Meant);
            return Answer { outcome: Ok(()), is_free: false };
        };
        if let Some(member) = self.room.idle_member(seat) {
            self.tell_group(News::Acted(member));
        }
        let decision = self.room.decide(seat, ask, &mut self.env.services.world());
        let (change, outcome) = match decision {
            Ok(change) => (change, Ok(())),
            Err(refusal) => {
                (self.room.penalty(seat, ask, &refusal, &mut self.env.services.world()), Err(refusal.into()))
            }
        };
        if matches!(change, Change::Nothing) {
            return Answer { outcome, is_free: false };
        }
        if let Err(error) = self.commit(change).await {
            return Answer { outcome: Err(error.into()), is_free: false };
        }
        if leaves {
            self.audience.remove(from);
        }
        self.show();
        let plays_on =
            matches!(ask, Ask::Move(..) | Ask::Forfeit(..) | Ask::Rematch) && !self.room.is_practice();
        Answer { outcome, is_free: plays_on && (self.room.state.fast || self.room.state.table().is_some()) }
    }

    pub fn chat(&mut self, from: &Arc<Outbox>, line: ChatLine) -> Result<(), Refusal> {
        let seat = self.seat(from)?;
        if !self.allows_chat() {
            return Err(Refusal::new(ErrorCode::ChatOff, "Chat is switched off here."));
        }
        let chat = Chat { seat, name: self.room.name(seat), text: line.into_text() };
        if self.chat.len() == RECENT_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back(chat.clone());
        let line = frame(&Message::Chat(chat), 128);
        self.audience.tell_all(|mail| mail.add_chat(line.clone()));
        Ok(())
    }

    pub fn send_scenes(&mut self, from: &Arc<Outbox>) {
        self.audience.find(from).into_iter().for_each(|listener| listener.wants_scenes = true);
        self.show_to(Some(from));
    }

    pub fn hang_up(&mut self, from: &Arc<Outbox>, parting: Parting) {
        match self.audience.remove(from).map(|listener| listener.human) {
            Some(Some(Holder::Human(token))) => {
                if parting == Parting::Broken {
                    let services = &self.env.services;
                    let grace = QUICK_MATCH_GRACE.min(services.settings.timing.grace);
                    self.expected_until = Some(services.clock.now().steady + grace);
                }
                self.set_online(token, false);
                self.show();
            }
            Some(None) => self.recount(),
            // Whether a member is online is for the group to say.
            _ => {}
        }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        let services = &self.env.services;
        // The lines that are kept must not bring back a name that the leader has changed.
        for line in &mut self.chat {
            line.name = conditions.seats.get(line.seat.index()).and_then(|sitter| sitter.name.clone());
        }
        self.setup = None;
        self.room.set_conditions(conditions, services.settings.timing.grace, services.clock.now());
        self.show();
    }

    /// Drops a table's round and lets no other begin.
    pub fn halt(&mut self) {
        let told = self.room.conditions.as_deref().cloned().unwrap_or_default();
        self.set_conditions(Conditions { stop: Stop::Now, question: None, ..told });
    }

    /// Gives way to a new room if nobody is here, and says whether it did.
    pub async fn close_if_deserted(&mut self) -> Result<bool, StoreError> {
        if self.room.clocks.idle_since().is_none() {
            return Ok(false);
        }
        self.commit(Change::Close).await.map(|()| true)
    }

    fn set_online(&mut self, token: TokenHash, online: bool) {
        let services = &self.env.services;
        self.room.set_online(token, online, services.settings.timing.grace, services.clock.now());
    }

    fn recount(&mut self) {
        self.recount_at.get_or_insert_with(|| self.env.services.clock.now().steady + RECOUNT);
    }

    fn seat(&mut self, from: &Arc<Outbox>) -> Result<Seat, Refusal> {
        let human = self.audience.find(from).ok_or_else(not_in_room)?.human;
        let human = human.ok_or_else(|| Refusal::new(ErrorCode::NotSeated, "A spectator cannot do that."))?;
        self.room.state.seat_of(human).ok_or_else(not_in_room)
    }
}
