//! The connection layer, which every front end uses: finding a server, staying connected, keeping seats.

mod address;
pub mod discovery;
mod hosted;
pub mod hot_seat;
mod link;
mod saved;
mod session;
mod socket;

pub use address::{Address, Invitation};
pub use hosted::Hosted;
pub use saved::{SavedSeat, StateFolder};
pub use session::{Event, Place, Session, Target, Venue};
pub use socket::Incoming;
