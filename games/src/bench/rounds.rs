//! Plays rounds for a figure, and prints it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::PossibleValuesParser;
use parlor_protocol::{Action, Level, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;

use crate::{Context, Entry, Game, KINDS, Options, Outcome, TurnOrder, WordCursor, WordLists};

pub const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "easy"), (Level::Medium, "medium"), (Level::Hard, "hard")];

/// The seat of the bot that is measured. The opener rotates, so it plays from every position.
pub const MEASURED: Seat = Seat(1);

#[derive(Debug, clap::Args)]
#[group(id = "bench")]
pub struct Args {
    /// Measure only this game
    #[arg(long, value_name = "GAME", value_parser = PossibleValuesParser::new(KINDS.iter().map(|kind| kind.as_str())))]
    pub(super) game: Option<String>,
    /// Rounds for each figure
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) rounds: u32,
    /// The same seed plays the same rounds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also guess English words from this file that the bots do not know, as /usr/share/dict/american-english
    #[arg(long, value_name = "FILE")]
    pub(super) english: Option<PathBuf>,
    /// Also guess German words from this file that the bots do not know, as /usr/share/dict/ngerman
    #[arg(long, value_name = "FILE")]
    pub(super) german: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot use {path:?}: {cause}.")]
    Unusable { path: PathBuf, cause: String },
    #[error("A bot made no legal move. That is a fault in Parlor.")]
    Stuck,
    #[error("Cannot print the figures: {0}.")]
    Output(#[from] io::Error),
}

/// Reads a file of words, or says why it cannot.
pub type ReadWords = fn(&Path) -> Result<Vec<Entry>, String>;

pub struct Bench<'a> {
    pub args: &'a Args,
    pub read_words: ReadWords,
    pub rng: StdRng,
    /// How long each move of the measured bot took, since the last figure.
    thinking: Vec<Duration>,
}

impl<'a> Bench<'a> {
    pub fn new(args: &'a Args, read_words: ReadWords) -> Self {
        Self { args, read_words, rng: StdRng::seed_from_u64(args.seed), thinking: Vec::new() }
    }

    /// Plays `--rounds` rounds of a setup, given as it is sent, with a bot of one level against others.
    pub fn play(
        &mut self,
        setup: Value,
        seats: u8,
        level: Level,
        others: Level,
    ) -> Result<Vec<Outcome>, Error> {
        let (options, rounds) = (options(setup)?, 0..self.args.rounds);
        let round = |round: u32| {
            let order = TurnOrder::new(seats, Seat::at(round as usize % usize::from(seats)));
            let deal = options.deal(order, &WordLists::built_in(), &mut WordCursor::default(), &mut self.rng);
            self.finish(Game::begin(&deal).ok_or(Error::Stuck)?, level, others)
        };
        rounds.map(round).collect()
    }

    pub fn finish(&mut self, mut game: Game, level: Level, others: Level) -> Result<Outcome, Error> {
        while let Some(seat) = game.to_move() {
            let start = Instant::now();
            let bot = game.bot(if seat == MEASURED { level } else { others }, &WordLists::built_in());
            let action = bot.and_then(|bot| bot.action(&mut self.rng)).ok_or(Error::Stuck)?;
            if seat == MEASURED {
                self.thinking.push(start.elapsed());
            }
            make(&mut game, seat, &action).ok_or(Error::Stuck)?;
        }
        game.outcome().ok_or(Error::Stuck)
    }

    /// Prints a figure, and how long the measured bot thought for it.
    pub fn report(&mut self, figure: &str) -> Result<(), Error> {
        let mut times = std::mem::take(&mut self.thinking);
        times.sort_unstable();
        let p99 = times.get(times.len() * 99 / 100).copied().unwrap_or_default();
        Ok(writeln!(io::stdout(), "{figure} (99% of moves within {:.2} ms)", 1000.0 * p99.as_secs_f64())?)
    }
}

pub fn options(setup: Value) -> Result<Options, Error> {
    let setup = serde_json::from_value(setup).map_err(|_| Error::Stuck)?;
    Options::check(&setup, Context::default()).map_err(|_| Error::Stuck)
}

/// The share of the rounds that the measured bot won.
pub fn percent_won(outcomes: &[Outcome]) -> String {
    let won = outcomes.iter().filter(|outcome| outcome.winners.contains(&MEASURED)).count();
    format!("{:.1}%", 100.0 * won as f64 / outcomes.len() as f64)
}

fn make(game: &mut Game, seat: Seat, action: &Action) -> Option<()> {
    game.apply(&game.check(seat, action).ok()?, Duration::ZERO).ok()
}
