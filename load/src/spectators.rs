//! The spectators of one room. They have a thread of their own, so that reading their thousand copies of a
//! move is not taken for a delay of the players'.

use std::io;
use std::thread::{self, JoinHandle};

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::Request;
use parlor_protocol::request::Watch;
use tokio::net::TcpSocket;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;

use crate::report::{Errors, Report};
use crate::socket::{Failure, OPENING_AT_ONCE, Server, Socket, patiently};

pub struct Audience {
    stop: watch::Sender<()>,
    thread: JoinHandle<Result<Heard, Failure>>,
}

/// How it went for each spectator who reads.
pub struct Heard(Vec<Result<Received, Failure>>);

#[derive(Default)]
struct Received {
    frames: u64,
    bytes: u64,
}

impl Audience {
    /// Returns when all are watching.
    pub async fn gather(server: &Server, code: &str, count: u32, deaf: u32) -> Result<Self, Failure> {
        let (server, code) = (server.clone(), code.to_owned());
        let (tell_gathered, gathered) = oneshot::channel();
        let (stop, stopped) = watch::channel(());
        let attend = async move {
            let entering = stream::iter(0..count).map(|index| patiently(enter(&server, &code, index < deaf)));
            let mut sockets: Vec<Socket> = entering.buffered(OPENING_AT_ONCE).try_collect().await?;
            let mut readers = JoinSet::new();
            for socket in sockets.split_off(deaf as usize) {
                readers.spawn_local(read(socket, stopped.clone()));
            }
            let _ = tell_gathered.send(());
            let _ = stopped.clone().changed().await;
            Ok(Heard(readers.join_all().await))
        };
        let audience = Self { stop, thread: thread::Builder::new().spawn(|| crate::on_this_thread(attend))? };
        match gathered.await {
            Ok(()) => Ok(audience),
            Err(_) => Err(audience.dismiss().0.into_iter().find_map(Result::err).unwrap_or(Failure::Closed)),
        }
    }

    pub fn dismiss(self) -> Heard {
        drop(self.stop);
        let heard = self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        heard.unwrap_or_else(|failure| Heard(vec![Err(failure)]))
    }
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
    socket.ask(Request::Watch(Watch::new(code))).await?;
    Ok(socket)
}

/// Loopback's huge segments would make the server's kernel buffer megabytes, so this takes Ethernet's.
fn fill_soon(socket: &TcpSocket) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(socket).set_tcp_mss(1460)?;
    socket.set_recv_buffer_size(4096)
}

async fn read(mut socket: Socket, mut stopped: watch::Receiver<()>) -> Result<Received, Failure> {
    let mut received = Received::default();
    let mut stop = std::pin::pin!(stopped.changed());
    loop {
        tokio::select! {
            text = socket.next() => {
                received.bytes += text?.len() as u64;
                received.frames += 1;
            }
            _ = &mut stop => return Ok(received),
        }
    }
}
