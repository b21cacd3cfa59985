//! Why an order was not carried out.

use parlor_protocol::{ErrorCode, Refusal};

use crate::store::StoreError;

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

pub fn not_in_room() -> Refusal {
    Refusal::new(ErrorCode::NotInRoom, "You are not in a room.")
}
