//! One room and all its players, who make legal moves without thinking.

use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};

use crate::args::ARGS;
use crate::socket::{Frame, Game, Socket, in_batches, patiently};

/// A fixed mix, so that a new game does not change what the figures mean.
pub const GAMES: [&str; 3] = ["coins", "hangman", "tricks"];

const WORD: &str = "garden";
/// Finds the word with ten guesses.
const GUESSES: &str = "etaoinsrdg";
/// About the length of a usual round of any game.
const USUAL_MOVES: usize = 11;

pub fn seats(kind: &str) -> usize {
    if kind == "tricks" { 3 } else { 2 }
}

/// The rounds are then the shortest that there are.
fn is_filling() -> bool {
    ARGS.fill.is_some()
}

pub fn is_too_busy(error: &anyhow::Error) -> bool {
    error.to_string().contains("too busy")
}

/// "Player 1" to "Player N", over and over.
fn next_name() -> String {
    static GIVEN: AtomicU32 = AtomicU32::new(0);
    format!("Player {}", GIVEN.fetch_add(1, Ordering::Relaxed) % ARGS.names + 1)
}

#[derive(Default)]
pub struct Room {
    kind: &'static str,
    players: Vec<Socket>,
    pub code: Value,
    round: u32,
    turn: i64,
    /// Which player moves next, and how. `None` between rounds.
    next: Option<(usize, Value)>,
}

impl Room {
    /// Connects the players and seats them in a new room, whose first round then begins.
    pub async fn open(kind: &'static str) -> Result<Self> {
        let mut room = Self { kind, ..Self::default() };
        for _ in 0..seats(kind) {
            room.players.push(Socket::connect().await?);
        }
        room.sit_down().await.map(|()| room)
    }

    pub async fn open_all(kinds: &[&'static str]) -> Result<Vec<Self>> {
        let open = async |index: usize| {
            if index.is_multiple_of(1000) {
                eprintln!("opening rooms: {index} of {}", kinds.len());
            }
            let mut room = Self::open(kinds[index]).await?;
            // Rooms that all began at move one would end no round in a short run, and those ends cost the most.
            for _ in 0..if is_filling() { 0 } else { index % USUAL_MOVES } {
                if room.play().await? {
                    room.rematch().await?;
                }
            }
            Ok(room)
        };
        in_batches((0..kinds.len()).map(open)).await
    }

    pub async fn sit_down(&mut self) -> Result<()> {
        let mut create = json!({"type": "create", "game": {"kind": self.kind}, "name": next_name()});
        if self.kind == "coins" && is_filling() {
            create["game"]["max_pile"] = 10.into();
        }
        self.code = loop {
            match self.players[0].ask_for("room", create.clone()).await {
                // Opening thousands of rooms at once keeps a server busy by itself.
                Err(error) if is_too_busy(&error) && !ARGS.arriving => sleep(Duration::from_secs(1)).await,
                outcome => break outcome?,
            }
        };
        for player in &mut self.players[1..] {
            player.ask(json!({"type": "join", "room": self.code, "name": next_name()})).await?;
        }
        (self.round, self.turn) = (1, 0);
        patiently(self.catch_up()).await
    }

    /// Makes the next move, waits until every player has seen it, and says whether it has ended the round.
    pub async fn play(&mut self) -> Result<bool> {
        let (player, action) = self.next.take().context("nobody is to move")?;
        // With an id, as the real clients send it, a move also costs the server an `ok`.
        let id = (!is_filling()).then_some(self.turn);
        self.players[player]
            .send(&json!({"type": "move", "id": id, "turn": self.turn, "action": action}))
            .await?;
        self.turn += 1;
        // A refusal would come to the mover alone, so that socket is read first.
        self.players.swap(0, player);
        patiently(self.catch_up()).await.map(|()| self.next.is_none())
    }

    pub async fn rematch(&mut self) -> Result<()> {
        for player in &mut self.players {
            player.send(&json!({"type": "rematch"})).await?;
        }
        self.round += 1;
        patiently(self.catch_up()).await
    }

    /// Reads until every player has a snapshot of the expected round and turn.
    async fn catch_up(&mut self) -> Result<()> {
        for (index, player) in self.players.iter_mut().enumerate() {
            loop {
                let text = player.next().await?;
                let frame = Frame::parse(&text)?;
                if let Some(game) = &frame.game
                    && (frame.round, frame.turn) == (self.round, self.turn)
                {
                    if frame.is_our_move() {
                        self.next = choose(self.kind, self.turn, game).map(|action| (index, action));
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps reading meanwhile, or a server would drop the players of a slow room for ignoring its pings.
    pub async fn idle_until(&mut self, due: Instant) -> Result<()> {
        let listen = std::future::poll_fn(|cx| {
            for player in &mut self.players {
                while let Poll::Ready(text) = player.poll_next(cx) {
                    Frame::parse(&text?)?;
                }
            }
            Poll::Pending
        });
        // A timer would wait for its next millisecond.
        if Instant::now() < due { timeout_at(due, listen).await.unwrap_or(Ok(())) } else { Ok(()) }
    }

    /// Closes the room, and keeps the connections.
    pub async fn stand_up(&mut self) -> Result<()> {
        for player in &mut self.players {
            player.ask(json!({"type": "leave"})).await?;
        }
        Ok(())
    }

    pub async fn close(&mut self) -> Result<()> {
        self.stand_up().await?;
        for player in self.players.drain(..) {
            player.close().await?;
        }
        Ok(())
    }

    pub async fn reopen(&mut self) -> Result<()> {
        self.close().await?;
        *self = Self::open(self.kind).await?;
        Ok(())
    }
}

fn choose(kind: &str, turn: i64, game: &Game) -> Option<Value> {
    Some(match kind {
        "coins" if is_filling() => json!({"kind": "take", "count": game.max_take}),
        "coins" => json!({"kind": "take", "count": game.max_take.min(1 + turn % 3)}),
        "hangman" if game.pattern.is_none() => json!({"kind": "set_word", "word": WORD}),
        "hangman" if is_filling() => json!({"kind": "word", "word": WORD}),
        "hangman" => json!({"kind": "letter", "letter": GUESSES.chars().nth(game.letters.len())?}),
        _ => json!({"kind": "play", "card": game.playable.first()?}),
    })
}
