//! HTTP and the WebSocket.

pub mod page;
