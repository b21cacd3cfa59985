//! How a connection talks to the task that owns its room.

use std::sync::Arc;
use std::task::{Context, Poll};

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Refusal, Seat};
use tokio::sync::{mpsc, oneshot};

use super::code::RoomCode;
use super::outbox::{Mail, Outbox};
use super::state::Ask;
use super::text::{ChatLine, Name};
use super::token::TokenHash;
use crate::store::StoreError;

/// Each connection has at most one command under way, so a full inbox only makes senders take turns.
const INBOX: usize = 32;

#[derive(Debug)]
pub enum Failure {
    Refused(Refusal),
    /// The change may or may not have been stored.
    Unsure,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Failure::Refused(refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let full = |cause: &str, message: &str| {
            Refusal::new(ErrorCode::ServerFull, message).with(|details| details.cause = Some(cause.into()))
        };
        Failure::Refused(match error {
            StoreError::Unsure => return Failure::Unsure,
            StoreError::TooManyRooms => full("rooms", "The server has as many rooms as it allows."),
            StoreError::TooManyRoomsForAddress => full("address", "Your address has too many open rooms."),
            StoreError::Unavailable | StoreError::CodeTaken => Refusal::new(
                ErrorCode::Unavailable,
                "The server cannot use its storage just now, so nothing was changed. Try again later.",
            ),
        })
    }
}

pub fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::NoSuchRoom, "There is no room with this code.")
}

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
    /// Only makes the room look at its deadlines.
    Wake,
}

/// The seat that an order led to, if it led to one.
pub type Answer = Result<Option<Seat>, Failure>;

pub struct Command {
    pub from: Arc<Outbox>,
    pub order: Order,
    pub answer: oneshot::Sender<Answer>,
}

/// Commands are boxed, because a channel holds memory for 32 of them even when it is empty.
pub type Inbox = mpsc::Receiver<Box<Command>>;

/// A connection's line to a room.
pub struct Membership {
    pub(super) outbox: Arc<Outbox>,
    door: Door,
}

/// A seat that a connection has taken.
pub struct Seating {
    pub membership: Membership,
    pub code: RoomCode,
    pub seat: Seat,
    pub token: Secret,
}

#[derive(Clone)]
pub struct Door(mpsc::Sender<Box<Command>>);

impl Door {
    pub fn new() -> (Self, Inbox) {
        let (sender, inbox) = mpsc::channel(INBOX);
        (Self(sender), inbox)
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    pub fn membership(self) -> Membership {
        Membership { outbox: Arc::default(), door: self }
    }
}

impl Membership {
    /// `None` if the room's task ended without looking at the order.
    pub(super) async fn order(&self, order: Order) -> Option<Answer> {
        let (answer, answered) = oneshot::channel();
        self.door.0.send(Box::new(Command { from: self.outbox.clone(), order, answer })).await.ok()?;
        answered.await.ok()
    }

    async fn as_member(&self, order: Order) -> Result<(), Failure> {
        self.order(order).await.unwrap_or_else(|| Err(Self::lacking().into())).map(drop)
    }

    pub async fn ask(&self, ask: Ask) -> Result<(), Failure> {
        self.as_member(Order::Ask(ask)).await
    }

    pub async fn chat(&self, line: ChatLine) -> Result<(), Failure> {
        self.as_member(Order::Chat(line)).await
    }

    /// Goes offline, keeping the seat.
    pub async fn hang_up(self) {
        self.order(Order::Drop).await;
    }

    pub fn poll_mail(&self, cx: &Context<'_>) -> Poll<()> {
        self.outbox.poll_mail(cx)
    }

    pub fn take_mail(&self) -> Mail {
        self.outbox.take()
    }

    /// The refusal for a connection that has no membership.
    pub fn lacking() -> Refusal {
        Refusal::new(ErrorCode::NotInRoom, "You are not in a room.")
    }
}
