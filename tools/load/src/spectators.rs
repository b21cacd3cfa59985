//! The spectators of one room.

use std::io;

use anyhow::Result;
use serde_json::{Value, json};
use tokio::net::TcpSocket;

use crate::args::ARGS;
use crate::background::{Background, until_the_end};
use crate::report;
use crate::socket::{Socket, in_batches};

/// The frames and the bytes that a spectator has read, unless it is deaf or has failed.
type Heard = Option<(u64, u64)>;

/// Returns when all are watching.
pub async fn gather(room: Value, count: u32) -> Result<Background<Heard>> {
    Background::start(async move |spectators| {
        let enter = async |deaf| {
            let mut socket = Socket::connect_with(|tcp| if deaf { fill_soon(tcp) } else { Ok(()) }).await?;
            socket.ask(json!({"type": "watch", "room": room})).await.map(|_| (socket, deaf))
        };
        for (socket, deaf) in in_batches((0..count).map(|index| enter(index < ARGS.deaf))).await? {
            spectators.spawn_local(watch(socket, deaf));
        }
        Ok(())
    })
    .await
}

/// The bytes tell whether the deaf, who were due the same, had their sockets filled.
pub fn report(heard: &[Heard]) {
    let readers = || heard.iter().flatten();
    report::set("reading_spectators", readers().count());
    report::set("fewest_frames_read", readers().map(|&(frames, _)| frames).min());
    report::set("fewest_bytes_read", readers().map(|&(_, bytes)| bytes).min());
}

/// Loopback's huge segments would make the server's kernel buffer megabytes, so this takes Ethernet's.
fn fill_soon(socket: &TcpSocket) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(socket).set_tcp_mss(1460)?;
    socket.set_recv_buffer_size(4096)
}

async fn watch(mut socket: Socket, deaf: bool) -> Heard {
    let (mut frames, mut bytes) = (0, 0);
    let reading = async {
        if deaf {
            return std::future::pending().await;
        }
        loop {
            bytes += socket.next().await?.len() as u64;
            frames += 1;
        }
    };
    (until_the_end(reading).await && !deaf).then_some((frames, bytes))
}
