//! The WebSocket itself, byte by byte, as clients of our readers' own making may speak it.

use futures_util::{SinkExt, StreamExt};
use parlor_tests::{TestServer, get};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

const UPGRADE: &str = "GET /v1/ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
const CLOSE: [u8; 8] = [0x88, 0x82, 0, 0, 0, 0, 3, 232];

/// With a mask of zeros, which leaves the text as it is.
fn ping(id: u32) -> Vec<u8> {
    let text = format!(r#"{{"type":"ping","id":{id}}}"#);
    [&[0x81, 0x80 | text.len() as u8, 0, 0, 0, 0], text.as_bytes()].concat()
}

#[tokio::test]
async fn requests_are_answered_in_order_however_their_bytes_are_cut_up() {
    let server = TestServer::start().await;
    let sent = [UPGRADE.into(), (0..400).flat_map(ping).collect(), CLOSE.to_vec()].concat();
    let pongs = (0..400).map(|id| format!(r#"{{"type":"pong","id":{id}}}"#));
    let pongs = pongs.flat_map(|text| [&[0x81, text.len() as u8], text.as_bytes()].concat());
    let wanted: Vec<u8> = b"\r\n\r\n".iter().copied().chain(pongs).chain([0x88, 2, 3, 232]).collect();

    for piece in [1, 7, 1000, sent.len()] {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        for bytes in sent.chunks(piece) {
            stream.write_all(bytes).await.unwrap();
            tokio::task::yield_now().await;
        }
        let mut received = Vec::new();
        stream.read_to_end(&mut received).await.unwrap();
        assert!(received.starts_with(b"HTTP/1.1 101") && received.ends_with(&wanted), "pieces of {piece}");
    }
}

#[tokio::test]
async fn a_ping_frame_is_answered_at_once() {
    let server = TestServer::start().await;
    let mut socket = server.client().await.socket;
    socket.send(Message::Ping("there?".into())).await.unwrap();
    assert_eq!(socket.next().await.unwrap().unwrap(), Message::Pong("there?".into()));
}

#[tokio::test]
async fn a_request_that_is_no_upgrade_is_told_so() {
    let server = TestServer::start().await;
    let (status, why) = get(server.address, "/v1/ws").await;
    assert!(status == 400 && why.contains("upgrade"), "{status} {why}");
}
