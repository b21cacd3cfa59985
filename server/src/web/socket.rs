//! One WebSocket from upgrade to close: its frames, its heartbeat, and the order in which it is written to.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::atomic::Ordering;
use std::task::{Poll, ready};
use std::time::Duration;

use parlor_protocol::{Envelope, ErrorCode, Message, Refusal, Request};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tungstenite::Message as Ws;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use super::headcount::Counted;
use super::parse::{bad_message, parse};
use super::rate::{Pace, Rate};
use super::session::{Ready, Session, unauthorized};
use super::wire::Wire;
use crate::live::{Failure, Frame, Parting, frame};

const MOST_READ_AHEAD: usize = 8;
const TIME_TO_AUTH: Duration = Duration::from_secs(10);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
/// A connection that is silent, or does not read, for this many heartbeats is dropped.
const HEARTBEATS: u32 = 3;
/// A group's members are pinged so much more often, so that it notices a failed network before their clocks run out.
const PINGS_IN_A_GROUP: u32 = 5;

/// Why a connection ends.
enum Goodbye {
    /// The client has gone, or is not listening.
    Silent,
    Close(CloseCode, &'static str),
}

const STOPPING: Goodbye = Goodbye::Close(CloseCode::Restart, "the server is stopping");
const GIVING_WAY: Goodbye = Goodbye::Close(CloseCode::Again, "too many connections from your address");
const UNSURE: Goodbye = Goodbye::Close(CloseCode::Error, "the store failed; resume to see what stands");
const NO_PASSWORD: Goodbye = Goodbye::Close(CloseCode::Policy, "no or a wrong password");

pub struct Connection {
    wire: Wire,
    session: Session,
    rate: Rate,
    counted: Counted,
    /// Cancelled when the server stops, or the connection must give way to another.
    end: CancellationToken,
    /// Both are steady times, so that a frozen server holds its silence against nobody.
    opened: Duration,
    heard: Duration,
    unanswered_pings: u8,
    /// What came while a guess waited in line.
    read_ahead: VecDeque<Ws>,
}

impl Connection {
    /// Boxed, so that the futures that hold it do not each hold a copy.
    pub fn new(wire: Wire, session: Session, counted: Counted) -> Box<Self> {
        let services = &session.site.services;
        let (now, end) = (services.clock.now().steady, services.stopping.child_token());
        let rate = Rate::new(session.site.max_rate, governor::clock::MonotonicClock);
        Box::new(Self {
            wire,
            session,
            rate,
            counted,
            end,
            opened: now,
            heard: now,
            unanswered_pings: 0,
            read_ahead: VecDeque::new(),
        })
    }

    pub async fn serve(mut self: Box<Self>) {
        let services = self.session.site.services.clone();
        let _running = services.tasks.token();
        services.metrics.connections.inc();
        let Err(goodbye) = self.converse().await;
        // When the server stops, a room stays stored as occupied, and gets its whole idle time after the restart.
        if !services.stopping.is_cancelled() {
            Box::pin(self.session.hang_up()).await;
        }
        if let Goodbye::Close(code, reason) = goodbye {
            let _ = Box::pin(timeout(TIME_TO_CLOSE, self.close(code, reason))).await;
        }
        services.metrics.connections.dec();
    }

    /// Each step's future is boxed. The task stays small, and the step works in memory that was just freed and
    /// is still in the cache, where the task's own has long left it.
    async fn converse(&mut self) -> Result<std::convert::Infallible, Goodbye> {
        let mut end = pin!(self.end.clone().cancelled_owned());
        // Not reset for each message: when it rings, it looks at when the client was last heard.
        let mut alarm = pin!(sleep(self.session.site.heartbeat.min(TIME_TO_AUTH)));
        loop {
            self.counted.set_role(self.session.role(), &self.end);
            if let Some(message) = self.read_ahead.pop_front() {
                Box::pin(self.receive(message)).await?;
                continue;
            }
            tokio::select! {
                biased;
                () = &mut end => {
                    return Err(if self.session.site.services.stopping.is_cancelled() { STOPPING } else { GIVING_WAY });
                }
                () = &mut alarm => {
                    let wait = Box::pin(self.beat()).await?;
                    alarm.as_mut().reset(Instant::now() + wait);
                }
                received = poll_fn(|cx| self.wire.poll_receive(cx)) => Box::pin(self.receive(received?)).await?,
                // Last, so that a slow viewer of a busy room is still heard.
                ready = poll_fn(|cx| self.session.poll_mail(cx)) => Box::pin(self.deliver(ready)).await?,
            }
        }
    }

    /// Pings a quiet client, ends an overdue one, and says how soon to look again.
    async fn beat(&mut self) -> Result<Duration, Goodbye> {
        let (now, heartbeat) = (self.session.site.services.clock.now().steady, self.session.site.heartbeat);
        let auth_by = (!self.session.authorised).then(|| self.opened + TIME_TO_AUTH);
        if auth_by.is_some_and(|deadline| deadline <= now) {
            self.reply(None, Err(unauthorized("The password was not sent in time.").into())).await?;
        }
        let pace = if self.session.membership().is_some() { heartbeat / PINGS_IN_A_GROUP } else { heartbeat };
        let mut next = self.heard + pace;
        if now >= self.heard + heartbeat * HEARTBEATS {
            return Err(Goodbye::Silent);
        } else if now >= next {
            self.set_unanswered(self.unanswered_pings.saturating_add(1)).await;
            self.wire.put_control(Ws::Ping(<_>::default()));
            self.flush().await?;
            next = (now + pace).min(self.heard + heartbeat * HEARTBEATS);
        }
        Ok(auth_by.map_or(next, |deadline| deadline.min(next)).saturating_sub(now))
    }

    /// A member is silent from their second ping on, since the first has had its time by then.
    async fn set_unanswered(&mut self, pings: u8) {
        let was_silent = std::mem::replace(&mut self.unanswered_pings, pings) > 1;
        if let Some(group) = self.session.membership().filter(|_| was_silent != (pings > 1)) {
            Box::pin(group.set_silent(pings > 1)).await;
        }
    }

    async fn deliver(&mut self, ready: Ready) -> Result<(), Goodbye> {
        if ready == Ready::Onlooker {
            self.session.site.onlookers_turn().await;
        }
        self.write(None, None).await
    }

    async fn receive(&mut self, message: Ws) -> Result<(), Goodbye> {
        self.heard = self.session.site.services.clock.now().steady;
        self.set_unanswered(0).await;
        let pace = self.rate.count();
        if pace == Pace::Flooding {
            crate::notice::rarely!(address = %self.session.address, "closing a connection that floods");
            return Err(Goodbye::Close(CloseCode::Policy, "too many messages"));
        }
        let (id, request) = match message {
            Ws::Text(text) => parse(&text),
            Ws::Binary(_) => (None, Err(bad_message("A message must be a text frame."))),
            Ws::Close(_) => {
                Box::pin(self.session.quit_room(Parting::Meant)).await;
                return self.flush().await;
            }
            // Waiting until the answer to a ping is out keeps answers from piling up.
            _ => return self.flush().await,
        };
        let reply = if pace == Pace::TooFast {
            Err(Refusal::new(ErrorCode::RateLimited, "You are sending too fast.").cause("requests").into())
        } else {
            self.answer(request).await?
        };
        self.rate.is_paid = std::mem::take(&mut self.session.was_free);
        self.reply(id, reply).await
    }

    /// Drops a guess whose sender hangs up while it waits, so that it keeps nobody else waiting.
    async fn answer(
        &mut self,
        request: Result<Request, Refusal>,
    ) -> Result<Result<Message, Failure>, Goodbye> {
        let is_droppable = self.session.is_droppable.clone();
        let mut answer = pin!(self.session.answer(request));
        poll_fn(|cx| {
            let reply = answer.as_mut().poll(cx);
            while reply.is_pending()
                && is_droppable.load(Ordering::Relaxed)
                && self.read_ahead.len() < MOST_READ_AHEAD
            {
                match ready!(self.wire.poll_receive(cx))? {
                    Ws::Close(_) => return Poll::Ready(Err(Goodbye::Close(CloseCode::Normal, ""))),
                    message => self.read_ahead.push_back(message),
                }
            }
            reply.map(Ok)
        })
        .await
    }

    async fn reply(&mut self, id: Option<i64>, reply: Result<Message, Failure>) -> Result<(), Goodbye> {
        let metrics = &self.session.site.services.metrics;
        let (mut before, mut after, mut outcome) = (None, None, Ok(()));
        let serialise = |body| Some(frame(&Envelope { body, id }, 32));
        match reply {
            Err(Failure::Unsure) => return Err(UNSURE),
            Err(Failure::Refused(refusal)) => {
                metrics.refusals.with_label_values(&[refusal.code.to_string()]).inc();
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
            Ok(first @ (Message::Seated(_) | Message::Entered(_))) => before = serialise(first),
            Ok(message) => after = serialise(message),
        }
        self.write(before, after).await.and(outcome)
    }

    /// Writes the mail between `before` and `after`, with one system call.
    async fn write(&mut self, before: Option<Frame>, after: Option<Frame>) -> Result<(), Goodbye> {
        let mut frames = Vec::with_capacity(4);
        frames.extend(before);
        self.session.take_mail(&mut frames).await.map_err(|_| UNSURE)?;
        frames.extend(after);
        self.wire.put_texts(&frames);
        self.flush().await
    }

    /// While a client does not read, nothing more is read from it, so its backlog cannot grow.
    async fn flush(&mut self) -> Result<(), Goodbye> {
        let heartbeat = self.session.site.heartbeat;
        let given_up = async { Box::pin(timeout(heartbeat * HEARTBEATS, self.end.cancelled())).await };
        tokio::select! {
            biased;
            written = poll_fn(|cx| self.wire.poll_flush(cx)) => written.map_err(|_| Goodbye::Silent),
            _ = given_up => Err(Goodbye::Silent),
        }
    }

    /// Waits for the client's own close: dropping a socket with unread data resets it, and the code is lost.
    async fn close(&mut self, code: CloseCode, reason: &'static str) {
        self.wire.put_control(Ws::Close(Some(CloseFrame { code, reason: reason.into() })));
        let _ = poll_fn(|cx| self.wire.poll_flush(cx)).await;
        while poll_fn(|cx| self.wire.poll_receive(cx)).await.is_ok() {}
        if code == CloseCode::Size {
            // Nothing can be read after a message that was too long, so all that is left is to give it time.
            sleep(TIME_TO_CLOSE).await;
        }
    }
}

impl From<tungstenite::Error> for Goodbye {
    fn from(error: tungstenite::Error) -> Self {
        use tungstenite::Error::{Capacity, Protocol, Utf8};
        match error {
            Capacity(_) => Goodbye::Close(CloseCode::Size, "a message may be at most 16 KiB"),
            Utf8(_) => Goodbye::Close(CloseCode::Invalid, "a text frame must be UTF-8"),
            Protocol(_) => Goodbye::Close(CloseCode::Protocol, "not a valid WebSocket frame"),
            _ => Goodbye::Silent,
        }
    }
}
