//! The command line, which is also this tool's manual.

use std::sync::LazyLock;

use clap::{Parser, value_parser};

use crate::room;
use crate::socket::Server;

pub static ARGS: LazyLock<Args> = LazyLock::new(Args::parse);

const FIGURES: &str = "\
Start the server with --max-per-address 0 and --max-rate 0, and build both with --release.

Figures:
  latency_*     from when a move was due until every player in its room has seen it.
                A stall delays the moves behind it too, and they all count.
                Includes up to 2 ms by which this tool's timer is late.
  round_trip_*  the same, from when the move was sent
  watched_*     the spectators' room, which latency_* and round_trip_* leave out
  member_round_trip_*
                from when a group's member sent a move until they had its snapshot and its ok
  seating_*     from when a stage was due until the group's last member had their room
  latency_at_*  the part of latency_* within half a second of a seating, or of a stage's end
  *_bot_*       from when a move was sent until the bot had answered it
  *_stored_*    entering a room that nobody is in, so that the server reads it from its store
  *_loaded_*    entering a room that somebody is in
  moves_behind  moves that were due by the end and not yet sent
  rooms_refused with --arriving, the rooms for which the server was too busy
  rounds        all that were finished, the warm-up's too
  own_cpu_*     this tool's share of one core. Near 100 it is the limit, not the server.
  server_cpu_*  includes the rematches and the groups, and with --churn the opening and closing

A room that fails counts as one error and plays no more. The exit code is 1 if there was any error.";

/// Measures a Parlor server by playing on it over real sockets
#[derive(Parser)]
#[command(version, after_help = FIGURES)]
pub struct Args {
    /// host:port, or an http:// or ws:// URL
    #[arg(long, default_value = "127.0.0.1:7275", value_parser = Server::find)]
    pub server: Server,
    /// The server's password
    #[arg(long, env = "PARLOR_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// Play only this game in the rooms, and not all three
    #[arg(long, value_parser = room::GAMES)]
    pub game: Option<String>,
    /// Open rooms until this many players are seated: 2 for coins and hangman, 3 for tricks
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// Open this many rooms instead
    #[arg(long, value_name = "N", conflicts_with = "players", value_parser = value_parser!(u32).range(..=500_000))]
    rooms: Option<u32>,
    /// Moves a second, spread evenly over all rooms; with 0 each room moves as fast as it can
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub rate: u32,
    /// How long to measure
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub seconds: u32,
    /// Seconds of play before that, which are not measured
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub warm_up: u32,
    /// Open the rooms one by one during the warm-up, while the others play. One that is refused stays away
    #[arg(long, conflicts_with = "spectators")]
    pub arriving: bool,
    /// After each round the players leave and disconnect, and new ones open a new room
    #[arg(long)]
    pub churn: bool,
    /// How many different names the players have
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    pub names: u32,
    /// Add one room with this many spectators, on a thread of their own; with 0, the same room unwatched
    #[arg(long, value_name = "N")]
    pub spectators: Option<u32>,
    /// How many of the spectators never read. Their sockets are full after about 100 KB, and a server drops
    /// them after three of its --heartbeat-seconds
    #[arg(long, value_name = "N", default_value_t = 0, requires = "spectators")]
    pub deaf: u32,
    /// Moves a second in the spectators' room
    #[arg(long, value_name = "N", default_value_t = 25, requires = "spectators")]
    pub watched_rate: u32,
    /// Add this many groups, on a thread of their own. They take turns to play a Swiss contest of coins, a race
    /// and a league of tricks, and start one by one during the warm-up
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub groups: Option<u32>,
    /// Members of each group
    #[arg(long, value_name = "N", default_value_t = 30, requires = "groups", value_parser = value_parser!(u32).range(2..))]
    pub members: u32,
    /// How long a member thinks before a move, give or take a half
    #[arg(long, value_name = "MS", default_value_t = 2000, requires = "groups")]
    pub think_ms: u32,
    /// Add this many rooms in which a hard bot plays four in a row against a quick player, and one with an easy bot
    #[arg(long, value_name = "N")]
    pub hard_bots: Option<u32>,
    /// Report this process's CPU time and memory, from /proc. Memory for each player needs a fresh server
    #[arg(long, value_name = "PID")]
    pub server_pid: Option<u32>,
    /// Instead of measuring play, finish this many rounds as fast as possible. They are the shortest there
    /// are: 2 moves of hangman, 4 of coins, 12 of tricks
    #[arg(long, value_name = "ROUNDS", conflicts_with_all = PLAY_ONLY)]
    pub fill: Option<u64>,
    /// Instead of playing, time this many each of list, results and leaderboard, one at a time
    #[arg(long, value_name = "N", conflicts_with_all = PLAY_ONLY, conflicts_with_all = ["fill", "players", "rooms"])]
    pub queries: Option<u32>,
    /// Instead of playing, time this many each of join and watch, one at a time. Their rooms stay open
    #[arg(long, value_name = "N", conflicts_with_all = PLAY_ONLY, value_parser = value_parser!(u32).range(1..=100_000))]
    #[arg(conflicts_with_all = ["fill", "queries", "players", "rooms"])]
    pub enter: Option<u32>,
    /// Meanwhile this many clients ask for list, results and leaderboard without a pause
    #[arg(long, value_name = "N", default_value_t = 0, requires = "enter")]
    pub queriers: u32,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub json: bool,
}

const PLAY_ONLY: [&str; 9] =
    ["rate", "seconds", "warm_up", "arriving", "churn", "spectators", "groups", "hard_bots", "server_pid"];

impl Args {
    /// The game of each room.
    pub fn rooms(&self) -> Vec<&'static str> {
        let kinds = room::GAMES
            .into_iter()
            .filter(|&kind| self.game.as_ref().is_none_or(|game| game == kind))
            .cycle();
        let mut seated = 0;
        let needed = |kind: &&str| {
            seated += room::seats(kind);
            seated - room::seats(kind) < self.players as usize
        };
        match self.rooms {
            Some(rooms) => kinds.take(rooms as usize).collect(),
            None => kinds.take_while(needed).collect(),
        }
    }
}
