//! A player who makes a legal move after some thought, and notes how long the server takes.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use anyhow::Result;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use crate::background::until_the_end;
use crate::socket::{Frame, Socket};

/// Group snapshots are large and of no use here, so they are told by their first bytes and not parsed.
const GROUP_SNAPSHOT: &str = r#"{"type":"group""#;
/// How often a player repeats the last move if that is legal. At random, most rounds against a bot would end
/// within its opening book.
const FOLLOWING: f64 = 0.7;

/// A player's time at one table.
pub struct Sitting {
    code: String,
    pub seated: Instant,
    /// When the table's latest round was seen to end.
    pub finished: Option<Instant>,
}

#[derive(Default)]
pub struct Player {
    pub sittings: Vec<Sitting>,
    /// From when each move was sent until its `ok` came.
    pub moves: Vec<Range<Instant>>,
    /// From when each move was sent until there was something to do again.
    pub answers: Vec<Duration>,
    unconfirmed: Option<Instant>,
    unanswered: Option<Instant>,
    /// The round and turn of the latest snapshot that asked for something, since it may come again.
    asked: Option<(u32, i64)>,
    /// The request that follows the thought under way.
    planned: Option<Value>,
}

impl Player {
    /// Plays until the run ends. With `goes_on`, the player also asks for each next round.
    pub async fn play(mut socket: Socket, thought: RangeInclusive<Duration>, goes_on: bool) -> Self {
        let (mut player, mut due) = (Self::default(), Instant::now());
        let playing = async {
            loop {
                tokio::select! {
                    text = socket.next() => if player.read(&text?, goes_on)? {
                        due = Instant::now() + rand::random_range(thought.clone());
                    },
                    () = sleep_until(due), if player.planned.is_some() => socket.send(&player.act()).await?,
                }
            }
        };
        until_the_end(playing).await;
        player
    }

    fn act(&mut self) -> Value {
        let request = self.planned.take().unwrap_or_default();
        if request["type"] == "move" {
            // The next thought can end before this move's `ok` is read, and the older move is then timed.
            self.unconfirmed.get_or_insert_with(Instant::now);
            self.unanswered = Some(Instant::now());
        }
        request
    }

    /// Whether a new thought begins.
    fn read(&mut self, text: &str, goes_on: bool) -> Result<bool> {
        let frame = if text.starts_with(GROUP_SNAPSHOT) { Frame::default() } else { Frame::parse(text)? };
        let now = Instant::now();
        if frame.r#type == "ok" {
            self.moves.extend(self.unconfirmed.take().map(|sent| sent..now));
        }
        if frame.r#type != "room" {
            return Ok(false);
        }
        if self.sittings.last().is_none_or(|sitting| sitting.code != frame.code) {
            self.sittings.push(Sitting { code: frame.code.to_owned(), seated: now, finished: None });
            self.asked = None;
        }
        let finished = frame.status == "finished";
        if let Some(sitting) = self.sittings.last_mut() {
            sitting.finished = finished.then(|| sitting.finished.unwrap_or(now));
        }
        if self.asked == Some((frame.round, frame.turn)) {
            return Ok(false);
        }
        self.planned = if frame.is_our_move() {
            let action = choose(&serde_json::from_str(text)?);
            action.map(|action| json!({"type": "move", "id": 0, "turn": frame.turn, "action": action}))
        } else {
            (finished && goes_on && Some(frame.round) != frame.rounds).then(|| json!({"type": "rematch"}))
        };
        self.asked = self.planned.as_ref().map(|_| (frame.round, frame.turn));
        self.answers.extend(self.unanswered.take_if(|_| self.planned.is_some()).map(|sent| now - sent));
        Ok(self.planned.is_some())
    }
}

fn choose(room: &Value) -> Option<Value> {
    let legal = room["legal"].as_array()?;
    let last = room["recent"].as_array().and_then(|recent| recent.last()).map(|made| &made["action"]);
    let following = last.filter(|last| legal.contains(last) && rand::random_bool(FOLLOWING));
    following.or_else(|| legal.choose(&mut rand::rng())).cloned()
}
