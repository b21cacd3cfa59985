//! The connection layer, which every front end uses: finding a server, staying connected, keeping seats.

pub mod discovery;
mod entering;
mod event;
mod hosted;
pub mod hot_seat;
mod link;
mod place;
mod saved;
mod session;
mod socket;
mod target;

pub use entering::{namesake, new_token};
pub use event::{Event, Incoming};
pub use hosted::{Hosted, Hosting, WordFile};
pub use place::{Place, Venue};
pub use saved::{Role, SavedSeat, StateFolder};
pub use session::Session;
pub use target::{Target, challenge};
