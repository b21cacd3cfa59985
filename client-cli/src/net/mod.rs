//! The connection under a session: finding a server, staying connected, keeping seats.

pub mod discovery;
pub mod entering;
mod event;
pub mod link;
mod place;
mod saved;
mod socket;
mod target;

pub use event::{Backend, Event, Incoming, Line};
pub use place::{Place, Venue};
pub use saved::{Role, SavedSeat, StateFolder};
pub use socket::PATIENCE;
pub use target::{Target, challenge};
