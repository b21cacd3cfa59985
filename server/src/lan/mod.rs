//! The server's place on the network: its socket, and how other machines find it.

mod addresses;
mod announce;
mod listen;

pub use addresses::{in_container, urls};
pub use announce::announce;
pub use listen::listen;
