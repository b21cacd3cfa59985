//! The bot's place in a room or group: the newest snapshots, and requests that outlast a lost connection.

use std::time::Duration;

use parlor_protocol::{ErrorCode, Message, Refusal, Removal, Request, Snapshot, group};

use super::commentary::{Commentary, say};
use crate::failure::Failure;
use crate::json;
use crate::net::{Event, Session};
use crate::text::{Texts, t};

pub struct Player {
    pub session: Session,
    pub commentary: Option<Commentary>,
    texts: Texts,
    /// The newest snapshot, until it is taken.
    room: Option<Box<Snapshot>>,
    group: Option<Box<group::Snapshot>>,
}

impl Player {
    pub fn new(session: Session, texts: Texts) -> Self {
        Self { session, commentary: None, texts, room: None, group: None }
    }

    /// The newest snapshot of the room or table that has not been given out yet.
    pub async fn next_snapshot(&mut self) -> Result<Box<Snapshot>, Failure> {
        loop {
            if let Some(room) = self.room.take() {
                return Ok(room);
            }
            self.next_event().await?;
        }
    }

    /// Whether a newer snapshot shows that this one's turn is over.
    pub fn has_moved_on(&self, room: &Snapshot) -> bool {
        let turn = |room: &Snapshot| (room.code.clone(), room.round, room.turn, room.status);
        self.room.as_ref().is_some_and(|newer| turn(newer) != turn(room))
    }

    /// The server numbers a name that is taken, and a group's leader may have changed it.
    pub async fn own_name(&mut self) -> Result<Option<String>, Failure> {
        loop {
            if let Some(group) = &self.group {
                let member = group.members.iter().find(|member| Some(member.id) == group.you);
                return Ok(member.map(|member| member.name.clone()));
            }
            if let Some(room) = &self.room {
                return Ok(room.you.and_then(|you| room.seats.get(you.index())?.as_ref()?.name.clone()));
            }
            self.next_event().await?;
        }
    }

    /// Gives the refusal, if there is one. What the server could not take for now is sent again.
    pub async fn ask(&mut self, request: &Request) -> Result<Option<Refusal>, Failure> {
        let mut id = self.session.send(request);
        loop {
            match self.next_event().await? {
                Event::Message(reply) if reply.id == Some(id) => match reply.message {
                    Message::Error(refusal)
                        if matches!(refusal.code, ErrorCode::RateLimited | ErrorCode::Unavailable) => {}
                    Message::Error(refusal) => return Ok(Some(refusal)),
                    _ => return Ok(None),
                },
                Event::Unanswered(lost) if lost == id => {}
                _ => continue,
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
            id = self.session.send(request);
        }
    }

    async fn next_event(&mut self) -> Result<Event, Failure> {
        let (event, texts) = (self.session.next().await, self.texts);
        match &event {
            Event::Message(incoming) => {
                if let Some(failure) = incoming.trouble() {
                    return Err(failure);
                }
                self.note(&incoming.message)?;
            }
            Event::Lost => json::remark(texts, &t!(texts, "bot.lost")),
            Event::Back(_) => json::remark(texts, &t!(texts, "bot.back")),
            Event::Unseated(failure) | Event::Ended(failure) => return Err(failure.clone()),
            Event::Warning(_) | Event::Unanswered(_) => {}
        }
        Ok(event)
    }

    fn note(&mut self, message: &Message) -> Result<(), Failure> {
        let texts = self.texts;
        match message {
            Message::Room(room) => self.room = Some(room.clone()),
            Message::Group(group) => self.group = Some(group.clone()),
            // Only a table has closed.
            Message::Removed(removed) if self.group.is_some() && removed.group.is_none() => self.room = None,
            Message::Removed(removed) if removed.reason == Removal::Replaced => {
                return Err(Failure::Bot(t!(texts, "bot.replaced")));
            }
            Message::Removed(removed) if removed.reason == Removal::TurnedAway => {
                return Err(Failure::Removed(removed.reason));
            }
            Message::Error(refusal) if refusal.code == ErrorCode::NeedsApproval => {
                say(texts, &texts.refusal(refusal))
            }
            Message::Removed(_) => return Err(Failure::Bot(t!(texts, "bot.removed"))),
            _ => {}
        }
        if let Some(commentary) = &mut self.commentary {
            commentary.hear(message);
        }
        Ok(())
    }
}
