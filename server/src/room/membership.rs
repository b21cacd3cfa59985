//! A connection's place in a room.

use std::sync::Arc;
use std::task::{Context, Poll};

use parlor_protocol::Seat;
use parlor_protocol::request::Secret;

use super::code::RoomCode;
use super::door::Door;
use super::driver::Order;
use super::failure::Failure;
use super::outbox::{Mail, Outbox};
use super::state::Ask;
use super::text::ChatLine;

/// Its futures write to the store, so they must be awaited to their end.
pub struct Membership {
    pub(super) door: Arc<Door>,
    pub(super) outbox: Arc<Outbox>,
}

/// A seat that a connection has taken.
pub struct Seating {
    pub membership: Membership,
    pub code: RoomCode,
    pub seat: Seat,
    pub token: Secret,
}

impl Membership {
    pub async fn ask(&self, ask: Ask) -> Result<(), Failure> {
        self.door.order(&self.outbox, Order::Ask(ask)).await
    }

    pub async fn chat(&self, line: ChatLine) -> Result<(), Failure> {
        self.door.order(&self.outbox, Order::Chat(line)).await
    }

    /// Goes offline, keeping the seat.
    pub async fn hang_up(self) {
        let _ = self.door.order(&self.outbox, Order::Drop).await;
    }

    pub fn poll_mail(&self, cx: &Context<'_>) -> Poll<()> {
        self.outbox.poll_mail(cx)
    }

    pub fn take_mail(&self) -> Mail {
        self.outbox.take()
    }
}
