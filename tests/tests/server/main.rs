//! Plays against a server in this process, over real sockets.

mod absence;
mod chess;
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
mod review;
mod rooms;
mod rounds;
mod sockets;
mod storage;
mod turns;
