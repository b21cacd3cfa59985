//! One WebSocket from upgrade to close: its frames, its heartbeat, and the order in which it is written to.

use std::error::Error;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Poll, ready};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message as Ws, WebSocket, WebSocketUpgrade, close_code};
use futures_util::SinkExt;
use parlor_protocol::{Envelope, ErrorCode, Message, Refusal, Removed};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite;

use super::parse::{bad_message, parse};
use super::rate::{Pace, Rate};
use super::session::{Session, unauthorized};
use crate::room::{End, Failure, Frame, frame};

const LARGEST_MESSAGE: usize = 16 * 1024;
/// tungstenite's default is 128 KiB for each connection, zeroed before every read. A move fits into this.
const READ_BUFFER: usize = 128;
const TIME_TO_AUTH: Duration = Duration::from_secs(10);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
/// A connection that is silent, or does not read, for this many heartbeats is dropped.
const HEARTBEATS: u32 = 3;

pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.read_buffer_size(READ_BUFFER).max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE)
}

/// Why a connection ends.
enum Goodbye {
    /// The client has gone, or is not listening.
    Silent,
    Close(u16, &'static str),
}

const STOPPING: Goodbye = Goodbye::Close(close_code::RESTART, "the server is stopping");
const UNSURE: Goodbye = Goodbye::Close(close_code::ERROR, "the store failed; resume to see what stands");
const NO_PASSWORD: Goodbye = Goodbye::Close(close_code::POLICY, "no or a wrong password");

pub struct Connection {
    socket: WebSocket,
    session: Session,
    rate: Rate,
    opened: Instant,
    heard: Instant,
}

impl Connection {
    /// Boxed, so that the futures that hold it do not each hold a copy.
    pub fn new(socket: WebSocket, session: Session) -> Box<Self> {
        let now = Instant::now();
        Box::new(Self {
            socket,
            rate: Rate::new(session.site.max_rate, now),
            session,
            opened: now,
            heard: now,
        })
    }

    pub async fn serve(mut self: Box<Self>) {
        let lobby = self.session.site.lobby.clone();
        let _running = lobby.tasks.token();
        lobby.metrics.connections.inc();
        let Err(goodbye) = self.converse().await;
        // When the server stops, a room stays stored as occupied, and gets its whole idle time after the restart.
        if let Some(room) = self.session.room.take().filter(|_| !lobby.stopping.is_cancelled()) {
            Box::pin(room.hang_up()).await;
        }
        if let Goodbye::Close(code, reason) = goodbye {
            let _ = Box::pin(timeout(TIME_TO_CLOSE, self.close(code, reason))).await;
        }
        lobby.metrics.connections.dec();
    }

    /// Each step's future is boxed. The task stays small, and the step works in memory that was just freed and
    /// is still in the cache, where the task's own has long left it.
    async fn converse(&mut self) -> Result<std::convert::Infallible, Goodbye> {
        let stopping = self.session.site.lobby.stopping.clone();
        let mut stopping = pin!(stopping.cancelled());
        // Not reset for each message: when it rings, it looks at when the client was last heard.
        let mut alarm = pin!(sleep_until(self.opened + self.session.site.heartbeat.min(TIME_TO_AUTH)));
        loop {
            let room = self.session.room.as_ref();
            tokio::select! {
                biased;
                () = &mut stopping => return Err(STOPPING),
                () = &mut alarm => alarm.as_mut().reset(Box::pin(self.beat()).await?),
                received = self.socket.recv() => match received {
                    Some(Ok(message)) => Box::pin(self.receive(message)).await?,
                    Some(Err(error)) => return Err(goodbye_for(&error)),
                    None => return Err(Goodbye::Silent),
                },
                // Last, so that a slow viewer of a busy room is still heard.
                () = poll_fn(|cx| room.map_or(Poll::Pending, |room| room.poll_mail(cx))) => {
                    Box::pin(self.write(None, None)).await?;
                }
            }
        }
    }

    /// Pings a quiet client, ends an overdue one, and says when to look again.
    async fn beat(&mut self) -> Result<Instant, Goodbye> {
        let (now, heartbeat) = (Instant::now(), self.session.site.heartbeat);
        let auth_by = (!self.session.authorised).then(|| self.opened + TIME_TO_AUTH);
        if auth_by.is_some_and(|deadline| deadline <= now) {
            self.reply(None, Err(unauthorized("The password was not sent in time.").into())).await?;
        }
        let mut next = self.heard + heartbeat;
        if now >= self.heard + heartbeat * HEARTBEATS {
            return Err(Goodbye::Silent);
        } else if now >= next {
            self.send(std::iter::once(Ws::Ping(<_>::default()))).await?;
            next = (now + heartbeat).min(self.heard + heartbeat * HEARTBEATS);
        }
        Ok(auth_by.map_or(next, |deadline| deadline.min(next)))
    }

    async fn receive(&mut self, message: Ws) -> Result<(), Goodbye> {
        self.heard = Instant::now();
        let pace = self.rate.count(self.heard);
        if pace == Pace::Flooding {
            crate::notice::rarely!(address = %self.session.address, "closing a connection that floods");
            return Err(Goodbye::Close(close_code::POLICY, "too many messages"));
        }
        let (id, request) = match message {
            Ws::Text(text) => parse(&text),
            Ws::Binary(_) => (None, Err(bad_message("A message must be a text frame."))),
            // tungstenite has queued the answer. Waiting until it is out keeps answers from piling up.
            Ws::Ping(_) | Ws::Pong(_) | Ws::Close(_) => return self.send(std::iter::empty()).await,
        };
        let reply = if pace == Pace::TooFast {
            Err(Refusal::new(ErrorCode::RateLimited, "You are sending too fast.")
                .with(|details| details.cause = Some("requests".into()))
                .into())
        } else {
            self.session.answer(request).await
        };
        self.reply(id, reply).await
    }

    async fn reply(&mut self, id: Option<i64>, reply: Result<Message, Failure>) -> Result<(), Goodbye> {
        let lobby = &self.session.site.lobby;
        let (mut before, mut after, mut outcome) = (None, None, Ok(()));
        let serialise = |body| Some(frame(&Envelope { body, id }, 32));
        match reply {
            Err(Failure::Unsure) => return Err(UNSURE),
            Err(Failure::Refused(refusal)) => {
                lobby.metrics.refusals.with_label_values(&[refusal.code.to_string()]).inc();
                match refusal.code {
                    ErrorCode::Unauthorized => outcome = Err(NO_PASSWORD),
                    ErrorCode::ServerFull => {
                        crate::notice::rarely!(address = %self.session.address, "{refusal}")
                    }
                    _ => {}
                }
                after = serialise(Message::Error(refusal));
            }
            Ok(Message::Ok) if id.is_none() => {}
            Ok(seated @ Message::Seated(_)) => before = serialise(seated),
            Ok(message) => after = serialise(message),
        }
        self.write(before, after).await.and(outcome)
    }

    /// Writes the room's mail between `before` and `after`, with one system call.
    async fn write(&mut self, before: Option<Frame>, after: Option<Frame>) -> Result<(), Goodbye> {
        let mail = self.session.room.as_ref().map(|room| room.take_mail()).unwrap_or_default();
        let removed = match mail.end {
            None => None,
            Some(End::Unsure) => return Err(UNSURE),
            Some(End::Removed(reason)) => {
                self.session.room = None;
                let mut removed = Removed::default();
                removed.reason = reason;
                Some(frame(&Message::Removed(removed), 64))
            }
        };
        let frames = before.into_iter().chain(mail.snapshot).chain(mail.chat).chain(removed).chain(after);
        self.send(frames.map(Ws::Text)).await
    }

    /// While a client does not read, nothing more is read from it, so its backlog cannot grow.
    async fn send(&mut self, mut messages: impl Iterator<Item = Ws>) -> Result<(), Goodbye> {
        let (socket, site) = (&mut self.socket, &self.session.site);
        let written = poll_fn(|cx| {
            loop {
                ready!(socket.poll_ready_unpin(cx))?;
                match messages.next() {
                    Some(message) => socket.start_send_unpin(message)?,
                    None => return socket.poll_flush_unpin(cx),
                }
            }
        });
        let given_up =
            async { Box::pin(timeout(site.heartbeat * HEARTBEATS, site.lobby.stopping.cancelled())).await };
        tokio::select! {
            biased;
            written = written => written.map_err(|_| Goodbye::Silent),
            _ = given_up => Err(Goodbye::Silent),
        }
    }

    /// Waits for the client's own close: dropping a socket with unread data resets it, and the code is lost.
    async fn close(&mut self, code: u16, reason: &'static str) {
        let _ = self.socket.send(Ws::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        while let Some(Ok(_)) = self.socket.recv().await {}
        if code == close_code::SIZE {
            // Nothing can be read after a message that was too long, so all that is left is to give it time.
            sleep(TIME_TO_CLOSE).await;
        }
    }
}

fn goodbye_for(error: &axum::Error) -> Goodbye {
    use tungstenite::Error::{Capacity, Protocol, Utf8};
    match error.source().and_then(|source| source.downcast_ref()) {
        Some(Capacity(_)) => Goodbye::Close(close_code::SIZE, "a message may be at most 16 KiB"),
        Some(Utf8(_)) => Goodbye::Close(close_code::INVALID, "a text frame must be UTF-8"),
        Some(Protocol(_)) => Goodbye::Close(close_code::PROTOCOL, "not a valid WebSocket frame"),
        _ => Goodbye::Silent,
    }
}
