//! `parlor-server bench-bots`: plays the bots against each other and prints how they did. Only this prints, or looks
//! at a clock.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use parlor_protocol::{Level, Seat, Setup};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{Context, Dealer, Game, Material, Options, Outcome, TurnOrder};

pub const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "easy"), (Level::Medium, "medium"), (Level::Hard, "hard")];

/// The seat of the bot that is measured. The opener rotates, so it plays from every position.
pub const MEASURED: Seat = Seat(1);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unusable(String),
    #[error("A bot made no legal move. That is a fault in Parlor.")]
    Stuck,
    #[error("Cannot print the figures: {0}.")]
    Output(#[from] io::Error),
}

pub struct Bench {
    /// For each figure.
    pub rounds: u32,
    pub material: Material,
    pub rng: StdRng,
    /// How long each move of the measured bot took, since the last figure.
    thinking: Vec<Duration>,
}

impl Bench {
    pub fn new(rounds: u32, seed: u64, material: Material) -> Self {
        Self { rounds, material, rng: StdRng::seed_from_u64(seed), thinking: Vec::new() }
    }

    /// How often each bot of a game of two seats beats the easy and the medium one.
    pub fn levels_against_each_other(&mut self, kind: &str) -> Result<(), Error> {
        for (other, other_name) in &LEVELS[..2] {
            for (level, name) in LEVELS {
                let won = percent_won(&self.play(json!({"kind": kind}), 2, level, *other)?);
                self.report(&format!("{kind}, {name} against {other_name}: wins {won}"))?;
            }
        }
        Ok(())
    }

    /// Plays `--rounds` rounds of a setup, given as it is sent, with a bot of one level against others.
    pub fn play(
        &mut self,
        setup: Value,
        seats: u8,
        level: Level,
        others: Level,
    ) -> Result<Vec<Outcome>, Error> {
        let (options, rounds) = (options(setup)?, 0..self.rounds);
        let round = |round: u32| {
            let order = TurnOrder::new(seats, Seat::at(round as usize % usize::from(seats)));
            let dealer =
                &mut Dealer { material: &Material::default(), memory: &mut Value::Null, rng: &mut self.rng };
            let game = options.deal(order, dealer).and_then(|deal| Game::begin(&deal));
            self.finish(game.ok_or(Error::Stuck)?, level, others)
        };
        rounds.map(round).collect()
    }

    pub fn finish(&mut self, mut game: Game, level: Level, others: Level) -> Result<Outcome, Error> {
        while let Some(seat) = game.waiting_for().first() {
            let start = Instant::now();
            let bot = game.bot(seat, if seat == MEASURED { level } else { others }, &Material::default());
            let action = bot.action(&mut self.rng).ok_or(Error::Stuck)?;
            if seat == MEASURED {
                self.thinking.push(start.elapsed());
            }
            game = game.after(seat, &action, Duration::ZERO).map_err(|_| Error::Stuck)?.0;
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
    Options::check(&Setup::of(&setup), Context::default()).map_err(|_| Error::Stuck)
}

/// The share of the rounds that the measured bot won.
pub fn percent_won(outcomes: &[Outcome]) -> String {
    let won = outcomes.iter().filter(|outcome| outcome.winners.contains(&MEASURED)).count();
    format!("{:.1}%", 100.0 * won as f64 / outcomes.len() as f64)
}
