//! Carries out what connections ask of a room.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Chat, ErrorCode, Message, Refusal, Seat};
use tokio::time::Instant;

use super::Driver;
use crate::room::audience::{Audience, Role};
use crate::room::failure::{Failure, not_in_room};
use crate::room::outbox::{Outbox, frame};
use crate::room::state::{Ask, Change};
use crate::room::text::{ChatLine, Name};
use crate::room::token::TokenHash;

/// The protocol lets `spectators` lag by a second.
const RECOUNT: Duration = Duration::from_millis(500);

pub enum Order {
    Join(TokenHash, Name),
    Resume {
        human: TokenHash,
        only_if_offline: bool,
    },
    Watch,
    Ask(Ask),
    Chat(ChatLine),
    /// The connection has dropped.
    Drop,
}

/// The seat that an order led to, if it led to one.
type Answer = Result<Option<Seat>, Failure>;

impl Driver {
    pub async fn obey(&mut self, from: &Arc<Outbox>, order: Order) -> Answer {
        match order {
            Order::Join(human, name) => return Box::pin(self.join(from, human, &name)).await,
            Order::Resume { human, only_if_offline } => return self.resume(from, human, only_if_offline),
            Order::Ask(ask) => return self.ask(from, &ask).await,
            Order::Watch => self.watch(from)?,
            Order::Chat(line) => self.chat(from, line)?,
            Order::Drop => self.hang_up(from),
        }
        Ok(None)
    }

    async fn join(&mut self, from: &Arc<Outbox>, human: TokenHash, name: &Name) -> Answer {
        let change = self.room.join(human, name, &mut self.lobby.world())?;
        self.commit(change).await?;
        Ok(self.admit(from, human))
    }

    fn resume(&mut self, from: &Arc<Outbox>, human: TokenHash, only_if_offline: bool) -> Answer {
        if self.room.table.seat_of(human).is_none() {
            return Err(
                Refusal::new(ErrorCode::BadToken, "This token belongs to no seat in the room.").into()
            );
        }
        if only_if_offline && self.room.clocks.is_online(human) {
            return Err(
                Refusal::new(ErrorCode::SeatInUse, "This seat is in use on another connection.").into()
            );
        }
        self.room.clocks.set_online(human, true, &self.room.table, self.lobby.now());
        Ok(self.admit(from, human))
    }

    pub(super) fn admit(&mut self, from: &Arc<Outbox>, human: TokenHash) -> Option<Seat> {
        self.audience.add(Role::Player(human), from.clone());
        self.show();
        self.room.table.seat_of(human)
    }

    fn watch(&mut self, from: &Arc<Outbox>) -> Result<(), Refusal> {
        if self.audience.spectators() >= self.lobby.settings.max_spectators {
            return Err(Refusal::new(ErrorCode::RoomFull, "This room has as many spectators as it allows.")
                .with(|details| details.cause = Some("spectators".into())));
        }
        self.audience.add(Role::Spectator, from.clone());
        let snapshot = self.room.snapshot(self.code, self.audience.spectators(), self.lobby.now());
        Audience::show_spectator(&self.room, snapshot, from);
        self.recount();
        Ok(())
    }

    async fn ask(&mut self, from: &Arc<Outbox>, ask: &Ask) -> Answer {
        let leaves = matches!(ask, Ask::Leave);
        if leaves && matches!(self.audience.role(from), Some(Role::Spectator)) {
            self.hang_up(from);
            return Ok(None);
        }
        let change = self.room.decide(self.seat(from)?, ask, &mut self.lobby.world())?;
        if matches!(change, Change::Nothing) {
            return Ok(None);
        }
        self.commit(change).await?;
        if leaves {
            self.audience.remove(from);
        }
        self.show();
        Ok(None)
    }

    fn chat(&self, from: &Arc<Outbox>, line: ChatLine) -> Result<(), Refusal> {
        let mut chat = Chat::default();
        chat.seat = self.seat(from)?;
        chat.name = self.room.table.player(chat.seat).and_then(|player| player.name.clone());
        chat.text = line.into_text();
        self.audience.chat(&frame(&Message::Chat(chat), 128), &self.lobby.crowd);
        Ok(())
    }

    fn hang_up(&mut self, from: &Arc<Outbox>) {
        let role = self.audience.role(from);
        self.audience.remove(from);
        match role {
            Some(Role::Player(human)) => {
                self.room.clocks.set_online(human, false, &self.room.table, self.lobby.now());
                self.show();
            }
            Some(Role::Spectator) => self.recount(),
            None => {}
        }
    }

    fn recount(&mut self) {
        self.recount_at.get_or_insert_with(|| Instant::now() + RECOUNT);
    }

    fn seat(&self, from: &Arc<Outbox>) -> Result<Seat, Refusal> {
        match self.audience.role(from) {
            Some(Role::Player(human)) => self.room.table.seat_of(human).ok_or_else(not_in_room),
            Some(Role::Spectator) => Err(Refusal::new(ErrorCode::NotSeated, "A spectator cannot do that.")),
            None => Err(not_in_room()),
        }
    }
}
