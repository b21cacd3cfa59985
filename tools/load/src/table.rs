//! One room and all its players, who make legal moves without thinking.

use std::cell::Cell;
use std::task::Poll;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::request::{Create, Join, Move};
use parlor_protocol::{Action, Request, Setup};
use serde_json::json;
use tokio::time::Instant;

use crate::socket::{Failure, Frame, Game, OPENING_AT_ONCE, Server, Socket, patiently};

/// A fixed mix, so that a new game does not change what the figures mean.
pub type Kind = &'static str;

pub fn setup(kind: Kind) -> Setup {
    Setup::of(&json!({ "kind": kind }))
}

pub const GAMES: [Kind; 3] = ["coins", "hangman", "tricks"];

const WORD: &str = "garden";
/// Finds the word with ten guesses.
const GUESSES: &str = "etaoinsrdg";
/// About the length of a usual round of any game.
const USUAL_MOVES: usize = 11;

pub fn seats(kind: Kind) -> usize {
    if kind == "tricks" { 3 } else { 2 }
}

/// How long the rounds are.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounds {
    Usual,
    Shortest,
}

/// Hands out "Player 1" to "Player N", over and over.
pub struct Names {
    count: u32,
    last: Cell<u32>,
}

impl Names {
    pub fn new(count: u32) -> Self {
        Self { count, last: Cell::new(0) }
    }

    fn next(&self) -> Option<String> {
        self.last.set(self.last.get() % self.count + 1);
        Some(format!("Player {}", self.last.get()))
    }
}

pub struct Table {
    kind: Kind,
    rounds: Rounds,
    players: Vec<Socket>,
    pub code: String,
    round: u32,
    turn: i64,
    /// Which player moves next, and how. `None` between rounds.
    next: Option<(usize, Action)>,
}

impl Table {
    /// Connects the players and seats them in a new room, whose first round then begins.
    pub async fn open(server: &Server, kind: Kind, rounds: Rounds, names: &Names) -> Result<Self, Failure> {
        let mut players = Vec::with_capacity(seats(kind));
        for _ in 0..seats(kind) {
            players.push(patiently(server.connect()).await?);
        }
        let mut table = Self { kind, rounds, players, code: String::new(), round: 0, turn: 0, next: None };
        patiently(table.sit_down(names)).await?;
        Ok(table)
    }

    pub async fn open_all(
        server: &Server,
        kinds: &[Kind],
        rounds: Rounds,
        names: &Names,
    ) -> Result<Vec<Self>, Failure> {
        let opened = stream::iter(kinds).enumerate().map(|(index, &kind)| async move {
            let mut table = Self::open(server, kind, rounds, names).await?;
            if rounds == Rounds::Usual {
                patiently(table.head_start(index % USUAL_MOVES)).await?;
            }
            Ok(table)
        });
        let progress = |(index, table)| {
            if index % 1000 == 0 {
                eprintln!("opening rooms: {index} of {}", kinds.len());
            }
            table
        };
        opened.buffered(OPENING_AT_ONCE).enumerate().map(progress).try_collect().await
    }

    /// Rooms that all began at move one would end no round in a short run, and those ends cost the most.
    async fn head_start(&mut self, moves: usize) -> Result<(), Failure> {
        for _ in 0..moves {
            self.play().await?;
            if self.round_is_over() {
                self.rematch().await?;
            }
        }
        Ok(())
    }

    pub async fn sit_down(&mut self, names: &Names) -> Result<(), Failure> {
        let game =
            json!({"kind": self.kind, "max_pile": matches!(self.rounds, Rounds::Shortest).then_some(10)});
        let create = Create { game: Setup::of(&game), name: names.next(), ..Create::default() };
        let seated = self.players[0].ask(Request::Create(create)).await?;
        self.code = Frame::parse(&seated)?.room.to_owned();
        for player in &mut self.players[1..] {
            let mut join = Join { room: self.code.to_string(), ..Join::default() };
            join.name = names.next();
            player.ask(Request::Join(join)).await?;
        }
        (self.round, self.turn) = (1, 0);
        self.catch_up().await
    }

    pub fn round_is_over(&self) -> bool {
        self.next.is_none()
    }

    /// Makes the next move, and returns when every player has seen it.
    pub async fn play(&mut self) -> Result<(), Failure> {
        let (player, action) =
            self.next.take().ok_or_else(|| Failure::Unexpected("nobody is to move".into()))?;
        // With an id, as the real clients send it, a move also costs the server an `ok`.
        let id = Some(self.turn).filter(|_| self.rounds == Rounds::Usual);
        self.players[player].send(Request::Move(Move { turn: self.turn, action, room: None }), id).await?;
        self.turn += 1;
        // A refusal would come to the mover alone, so that socket is read first.
        self.players.swap(0, player);
        self.catch_up().await
    }

    pub async fn rematch(&mut self) -> Result<(), Failure> {
        for player in &mut self.players {
            player.send(Request::Rematch, None).await?;
        }
        self.round += 1;
        self.catch_up().await
    }

    /// Reads until every player has a snapshot of the expected round and turn.
    async fn catch_up(&mut self) -> Result<(), Failure> {
        for (index, player) in self.players.iter_mut().enumerate() {
            loop {
                let text = player.next().await?;
                let frame = Frame::parse(&text)?;
                let Some(game) = frame.game.filter(|_| (frame.round, frame.turn) == (self.round, self.turn))
                else {
                    continue;
                };
                if frame.status == "playing" && frame.you == frame.to_move {
                    self.next =
                        choose(self.kind, self.rounds, self.turn, &game).map(|action| (index, action));
                }
                break;
            }
        }
        Ok(())
    }

    /// Keeps reading meanwhile, or a server would drop the players of a slow room for ignoring its pings.
    pub async fn idle_until(&mut self, due: Instant) -> Result<(), Failure> {
        let listen = std::future::poll_fn(|cx| {
            for player in &mut self.players {
                while let Poll::Ready(text) = player.poll_next(cx) {
                    Frame::parse(&text?)?;
                }
            }
            Poll::Pending
        });
        tokio::select! {
            biased;
            () = tokio::time::sleep_until(due) => Ok(()),
            failed = listen => failed,
        }
    }

    /// Closes the room, and keeps the connections.
    pub async fn stand_up(&mut self) -> Result<(), Failure> {
        for player in &mut self.players {
            player.ask(Request::Leave).await?;
        }
        Ok(())
    }

    pub async fn close(&mut self) -> Result<(), Failure> {
        self.stand_up().await?;
        for player in self.players.drain(..) {
            player.close().await?;
        }
        Ok(())
    }

    pub async fn reopen(&mut self, server: &Server, names: &Names) -> Result<(), Failure> {
        self.close().await?;
        *self = Self::open(server, self.kind, self.rounds, names).await?;
        Ok(())
    }
}

fn choose(kind: Kind, rounds: Rounds, turn: i64, game: &Game) -> Option<Action> {
    Some(Action::of(&match (kind, rounds) {
        ("coins", Rounds::Usual) => {
            json!({"kind": "take", "count": game.max_take.min(1 + (turn % 3) as i32)})
        }
        ("coins", Rounds::Shortest) => json!({"kind": "take", "count": game.max_take}),
        ("hangman", _) if game.pattern.is_none() => json!({"kind": "set_word", "word": WORD}),
        ("hangman", Rounds::Usual) => {
            json!({"kind": "letter", "letter": GUESSES.chars().nth(game.letters.len())?})
        }
        ("hangman", Rounds::Shortest) => json!({"kind": "word", "word": WORD}),
        _ => json!({"kind": "play", "card": game.playable.first()?}),
    }))
}
