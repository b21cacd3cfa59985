//! Shows a session to the bot's author, and makes requests that outlast a lost connection.

use std::time::Duration;

use parlor_protocol::{Refusal, Removal, Request, Snapshot};

use super::commentary::{Commentary, say};
use crate::failure::Failure;
use crate::json;
use crate::session::{Change, Room, Session};
use crate::text::t;

/// The pause before a request is repeated that the server could not take for now.
pub const RETRY: Duration = Duration::from_millis(200);

pub struct Player {
    pub session: Session,
    pub commentary: Option<Commentary>,
    /// Whether a snapshot has come since the room was last given out.
    pub is_fresh: bool,
}

impl Player {
    /// The room or table, once its newest snapshot is one that has not been given out yet.
    pub async fn next_room(&mut self) -> Result<Room, Failure> {
        loop {
            if let Some(room) = self.session.room().filter(|_| std::mem::take(&mut self.is_fresh)) {
                self.commentary.iter_mut().for_each(|commentary| commentary.hear(&self.session));
                return Ok(room.clone());
            }
            self.next().await?;
        }
    }

    /// Whether a newer snapshot shows that this one's turn is over.
    pub fn has_moved_on(&self, room: &Snapshot) -> bool {
        let turn = |room: &Snapshot| (room.code.clone(), room.round, room.turn, room.status);
        self.session.room().is_some_and(|newer| turn(&newer.snapshot) != turn(room))
    }

    /// Gives the refusal, if there is one. What the server could not take for now is sent again.
    pub async fn ask(&mut self, request: Request) -> Result<Option<Refusal>, Failure> {
        let mut id = self.session.send(request.clone());
        loop {
            match self.next().await? {
                (answered, _) if answered != Some(id) => continue,
                (_, Change::Refused(why)) if why.is_passing() => tokio::time::sleep(RETRY).await,
                (_, Change::Refused(Failure::Refused(refusal))) => return Ok(Some(refusal)),
                (_, Change::Unanswered) => tokio::time::sleep(RETRY).await,
                _ => return Ok(None),
            }
            id = self.session.send(request.clone());
        }
    }

    pub async fn next(&mut self) -> Result<(Option<i64>, Change), Failure> {
        let update = self.session.next().await;
        self.is_fresh |= matches!(update.change, Change::Room(_));
        if matches!(update.change, Change::Group(_)) {
            self.session.say_ready();
        }
        match &update.change {
            Change::Removed(Failure::Removed(Removal::Replaced)) => return Err(t!("bot.replaced").into()),
            Change::Removed(Failure::Removed(Removal::Kicked | Removal::Expired) | Failure::Other(_)) => {
                return Err(t!("bot.removed").into());
            }
            Change::Unshowable(failure) | Change::Warning(failure) => return Err(failure.clone()),
            Change::AtTheDoor(sentence) => say(sentence),
            Change::Connection(sentence) => json::remark(sentence),
            _ => self.commentary.iter_mut().for_each(|commentary| commentary.hear(&self.session)),
        }
        Ok((update.id, update.change.go_on()?))
    }
}
