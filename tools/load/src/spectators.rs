//! The spectators of one room.

use std::io;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::Request;
use parlor_protocol::request::Watch;
use tokio::net::TcpSocket;
use tokio::task::JoinSet;

use crate::background::{Background, Stop};
use crate::report::{Errors, Report};
use crate::socket::{Failure, OPENING_AT_ONCE, Server, Socket, patiently};

/// How it went for each spectator who reads.
pub struct Heard(Vec<Result<Received, Failure>>);

#[derive(Default)]
struct Received {
    frames: u64,
    bytes: u64,
}

/// Returns when all are watching.
pub async fn gather(
    server: &Server,
    code: &str,
    count: u32,
    deaf: u32,
) -> Result<Background<Heard>, Failure> {
    let (server, code) = (server.clone(), code.to_owned());
    Background::start(async move |stop: Stop| {
        let entering = stream::iter(0..count).map(|index| patiently(enter(&server, &code, index < deaf)));
        let mut sockets: Vec<Socket> = entering.buffered(OPENING_AT_ONCE).try_collect().await?;
        let mut readers = JoinSet::new();
        for socket in sockets.split_off(deaf as usize) {
            readers.spawn_local(read(socket, stop.clone()));
        }
        Ok(async move {
            // The deaf stay until the end, even if nobody reads.
            let _ = stop.until(std::future::pending()).await;
            let heard = readers.join_all().await;
            drop(sockets);
            Heard(heard)
        })
    })
    .await
}

impl Heard {
    /// The bytes tell whether the deaf, who were due the same, had their sockets filled.
    pub fn report(self, report: &mut Report, errors: &mut Errors) {
        let readers: Vec<Received> = self.0.into_iter().filter_map(|reader| errors.note(reader)).collect();
        report.add("reading_spectators", readers.len());
        report.add("fewest_frames_read", readers.iter().map(|reader| reader.frames).min());
        report.add("fewest_bytes_read", readers.iter().map(|reader| reader.bytes).min());
    }
}

async fn enter(server: &Server, code: &str, deaf: bool) -> Result<Socket, Failure> {
    let mut socket = if deaf { server.connect_with(fill_soon).await? } else { server.connect().await? };
    socket.ask(Request::Watch(Watch { room: code.to_string() })).await?;
    Ok(socket)
}

/// Loopback's huge segments would make the server's kernel buffer megabytes, so this takes Ethernet's.
fn fill_soon(socket: &TcpSocket) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(socket).set_tcp_mss(1460)?;
    socket.set_recv_buffer_size(4096)
}

async fn read(mut socket: Socket, stop: Stop) -> Result<Received, Failure> {
    let mut received = Received::default();
    let reading = async {
        loop {
            received.bytes += socket.next().await?.len() as u64;
            received.frames += 1;
        }
    };
    stop.until(reading).await.map(|()| received)
}
