//! A group's member, who makes a legal move after some thought, and notes when each table begins and ends.

use std::time::Duration;

use parlor_protocol::request::{JoinGroup, Move};
use parlor_protocol::{Action, Request};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use crate::socket::{Failure, Frame, Server, Socket};

/// Group snapshots are large and of no use here, so they are told by their first bytes and not parsed.
const GROUP_SNAPSHOT: &str = r#"{"type":"group""#;

#[derive(Deserialize)]
struct Legal {
    legal: Vec<Action>,
}

/// A member's time at one table.
pub struct Sitting {
    code: String,
    pub seated: Instant,
    /// When the table's latest round was seen to end.
    pub finished: Option<Instant>,
}

pub struct Member {
    socket: Socket,
    pub sittings: Vec<Sitting>,
    /// When each move was sent, and when its `ok` came.
    pub moves: Vec<(Instant, Instant)>,
    /// The request that follows the thought under way.
    planned: Option<(Instant, Request)>,
    /// The round and turn of the latest snapshot that asked for something, since it may come again.
    answered: Option<(u32, i64)>,
    sent: Option<Instant>,
}

impl Member {
    pub async fn join(server: &Server, group: &str, name: String) -> Result<Self, Failure> {
        let mut join = JoinGroup::default();
        (join.group, join.name) = (group.to_owned(), name);
        let mut socket = server.connect().await?;
        socket.ask(Request::JoinGroup(join)).await?;
        Ok(Self {
            socket,
            sittings: Vec::new(),
            moves: Vec::new(),
            planned: None,
            answered: None,
            sent: None,
        })
    }

    /// Ends only by failing. In a race the member also asks for each next word.
    pub async fn play(&mut self, thought: Duration, racing: bool) -> Result<(), Failure> {
        loop {
            let due = self.planned.as_ref().map(|(due, _)| *due);
            tokio::select! {
                text = self.socket.next() => self.read(&text?, thought, racing)?,
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => self.send().await?,
            }
        }
    }

    async fn send(&mut self) -> Result<(), Failure> {
        match self.planned.take() {
            Some((_, request @ Request::Move(_))) => {
                // The next thought can end before this move's `ok` is read, and the older move is then timed.
                self.sent.get_or_insert_with(Instant::now);
                self.socket.send(request, Some(0)).await
            }
            Some((_, request)) => self.socket.send(request, None).await,
            None => Ok(()),
        }
    }

    fn read(&mut self, text: &str, thought: Duration, racing: bool) -> Result<(), Failure> {
        if text.starts_with(GROUP_SNAPSHOT) {
            return Ok(());
        }
        let (frame, now) = (Frame::parse(text)?, Instant::now());
        if frame.r#type == "ok" {
            self.moves.extend(self.sent.take().map(|sent| (sent, now)));
        }
        if frame.r#type != "room" {
            return Ok(());
        }
        if self.sittings.last().is_none_or(|sitting| sitting.code != frame.code) {
            self.sittings.push(Sitting { code: frame.code.to_owned(), seated: now, finished: None });
            (self.planned, self.answered) = (None, None);
        }
        let finished = frame.status == "finished";
        if let Some(sitting) = self.sittings.last_mut() {
            sitting.finished = finished.then(|| sitting.finished.unwrap_or(now));
        }
        let moment = Some((frame.round, frame.turn));
        let request = match (finished, frame.you == frame.to_move) {
            _ if moment == self.answered => return Ok(()),
            (true, _) if racing && Some(frame.round) != frame.rounds => Some(Request::Rematch),
            (false, true) => {
                let Legal { legal } = serde_json::from_str(text)?;
                legal.choose(&mut rand::rng()).map(|action| {
                    Request::Move(Move { turn: frame.turn, action: action.clone(), room: None })
                })
            }
            _ => None,
        };
        let due = now + thought.mul_f64(rand::rng().random_range(0.5..1.5));
        self.planned = request.map(|request| (due, request));
        self.answered = moment.filter(|_| self.planned.is_some());
        Ok(())
    }
}
