//! Plays against a server in this process, over real sockets.

mod absence;
mod games;
mod limits;
mod mangled;
mod rooms;
mod rounds;
mod storage;
