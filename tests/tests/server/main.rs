//! Plays against a server in this process, over real sockets.

mod absence;
mod contests;
mod entry;
mod games;
mod ghosts;
mod groups;
mod leading;
mod limits;
mod mangled;
mod offers;
mod quiz;
mod rooms;
mod rounds;
mod sockets;
mod storage;
mod turns;
