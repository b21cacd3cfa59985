//! The least that a game server on tokio and axum can do, for the peer benchmark: `floor IP:PORT`.
//!
//! It has no rules and no storage. Two sockets with the same path are a pair, and each text frame from
//! either is padded and sent to both. Like Parlor, it serves all sockets on one thread.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::Mutex;

/// About the length of a snapshot of coins.
const FRAME_OUT: usize = 450;
/// The default is 128 KiB for each socket, zeroed before every read.
const READ_BUFFER: usize = 1024;

/// Sockets that wait for a partner, by path.
type Waiting = Arc<Mutex<HashMap<String, WebSocket>>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let address = std::env::args().nth(1).ok_or_else(|| io::Error::other("name the IP:PORT to listen on"))?;
    let listener = TcpListener::bind(address).await?.tap_io(|tcp| tcp.set_nodelay(true).unwrap_or_default());
    let app = Router::new().route("/{room}", get(upgrade)).with_state(Waiting::default());
    // As a make-service, the router is shared and not rebuilt for each connection.
    axum::serve(listener, app.into_make_service()).await
}

async fn upgrade(Path(room): Path<String>, State(waiting): State<Waiting>, ws: WebSocketUpgrade) -> Response {
    ws.read_buffer_size(READ_BUFFER).write_buffer_size(0).on_upgrade(async move |socket| {
        let mut waiting = waiting.lock().await;
        let Some(first) = waiting.remove(&room) else {
            waiting.insert(room, socket);
            return;
        };
        drop(waiting);
        relay(first, socket).await;
    })
}

/// Runs until either socket closes or fails.
async fn relay(mut a: WebSocket, mut b: WebSocket) -> Option<()> {
    loop {
        let received = tokio::select! {
            message = a.recv() => message,
            message = b.recv() => message,
        };
        if let Message::Text(text) = received?.ok()? {
            let frame =
                Message::text([text.as_str(), &" ".repeat(FRAME_OUT.saturating_sub(text.len()))].concat());
            a.send(frame.clone()).await.ok()?;
            b.send(frame).await.ok()?;
        }
    }
}
