//! HTTP and the WebSocket: who may connect, how fast, and what their frames mean.

mod accept;
mod access;
mod address;
mod guesses;
mod headcount;
mod origin;
mod page;
mod parse;
mod rate;
mod routes;
mod schema;
mod session;
mod site;
mod socket;
#[cfg(test)]
mod tests;
mod wire;
mod words;

pub use accept::accept;
pub use access::Access;
pub use site::Site;
