//! `parlor-server bench-bots`: plays the bots against each other and prints how they did.
//! This is the one module here that reads files, prints and looks at a clock.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parlor_protocol::{Action, Kind, Level, Seat, Setup, View, hangman};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::words::Language;
use super::words::spelling::Word;
use super::{Game, Options, Words, WordsError, bot_action};

const LEVELS: [(Level, &str); 2] = [(Level::Easy, "easy"), (Level::Hard, "hard")];

#[derive(Debug, clap::Args)]
#[group(id = "bench")]
pub struct Args {
    /// Rounds for each figure
    #[arg(long, value_name = "N", default_value_t = 6000, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The same seed plays the same rounds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also guess English words from this file that the bots do not know, as /usr/share/dict/american-english
    #[arg(long, value_name = "FILE")]
    english: Option<PathBuf>,
    /// Also guess German words from this file that the bots do not know, as /usr/share/dict/ngerman
    #[arg(long, value_name = "FILE")]
    german: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot read {path:?}: {cause}.")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("Cannot use {path:?}: {cause}.")]
    Unusable { path: PathBuf, cause: WordsError },
    #[error("Cannot use {path:?}: the bots know all its words.")]
    AllKnown { path: PathBuf },
    #[error("A bot made no legal move. That is a fault in Parlor.")]
    Stuck,
    #[error("Cannot print the figures: {0}.")]
    Output(#[from] io::Error),
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mut out = io::stdout();
    let mut rng = StdRng::seed_from_u64(args.seed);
    let mut lists = Vec::new();
    for (language, name, file) in
        [(Language::En, "English", &args.english), (Language::De, "German", &args.german)]
    {
        lists.push((language, format!("built-in {name}"), language.built_in().all().to_vec()));
        if let Some(path) = file {
            let sample =
                unknown_words(path, language)?.sample(&mut rng, args.rounds as usize).cloned().collect();
            lists.push((language, format!("unknown {name}"), sample));
        }
    }
    let mut bench = Bench { rng, words: Words::built_in(), thinking: Vec::new() };
    for (level, name) in LEVELS {
        let won = bench.coins(level, args.rounds)?.percent();
        writeln!(out, "coins, {name} against easy: wins {won} {}", bench.thinking_time())?;
        for (language, list, secrets) in &lists {
            let solved = bench.hangman(level, *language, secrets)?.percent();
            let count = secrets.len();
            writeln!(
                out,
                "hangman, {name}, {count} {list} words: solves {solved} {}",
                bench.thinking_time()
            )?;
        }
        for seats in [3, 4] {
            let (mean, margin) = bench.tricks(level, seats, args.rounds)?.mean();
            let (others, time) = (seats - 1, bench.thinking_time());
            writeln!(
                out,
                "tricks, {name} against {others} random: {mean:.3} ± {margin:.3} penalty points {time}"
            )?;
        }
    }
    Ok(())
}

fn unknown_words(path: &Path, language: Language) -> Result<Vec<Word>, Error> {
    let bytes = std::fs::read(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
    let (words, _) = Words::read(&bytes).map_err(|cause| Error::Unusable { path: path.into(), cause })?;
    let is_unknown =
        |word: &&Word| language.built_in().of_length(word.as_str().len()).binary_search(word).is_err();
    let unknown: Vec<Word> = words.list(language).all().iter().filter(is_unknown).cloned().collect();
    if unknown.is_empty() { Err(Error::AllKnown { path: path.into() }) } else { Ok(unknown) }
}

/// One number for each round.
struct Scores(Vec<f64>);

impl Scores {
    /// The mean and its 95% margin.
    fn mean(&self) -> (f64, f64) {
        let count = self.0.len() as f64;
        let mean = self.0.iter().sum::<f64>() / count;
        (mean, 1.96 * self.0.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / count)
    }

    fn percent(&self) -> String {
        format!("{:.1}%", 100.0 * self.mean().0)
    }
}

struct Bench {
    rng: StdRng,
    words: Words,
    /// How long each move of the measured bot took.
    thinking: Vec<Duration>,
}

impl Bench {
    /// The seat of the bot that is measured. The opener rotates, so it plays from every position.
    const MEASURED: Seat = Seat(2);

    fn coins(&mut self, level: Level, rounds: u32) -> Result<Scores, Error> {
        let round = |round: u32| {
            let game = self.begin(&Setup::of(Kind::Coins), 2, round)?;
            self.won(game, level)
        };
        (0..rounds).map(round).collect::<Option<_>>().map(Scores).ok_or(Error::Stuck)
    }

    fn hangman(&mut self, level: Level, language: Language, secrets: &[Word]) -> Result<Scores, Error> {
        let mut setup = hangman::Setup::default();
        setup.language = Some(language.into());
        let round = |secret: &Word| {
            let mut game = self.begin(&Setup::Hangman(setup.clone()), 2, 0)?;
            make(&mut game, &Action::SetWord { word: secret.as_str().to_owned() })?;
            self.won(game, level)
        };
        secrets.iter().map(round).collect::<Option<_>>().map(Scores).ok_or(Error::Stuck)
    }

    /// The opponents are easy bots, which play any legal card with the same chance.
    fn tricks(&mut self, level: Level, seats: u8, rounds: u32) -> Result<Scores, Error> {
        let round = |round: u32| {
            let game = self.begin(&Setup::of(Kind::Tricks), seats, round)?;
            let View::Tricks(view) = self.finish(game, level)?.view(None) else { return None };
            view.penalties.get(Self::MEASURED.index()).map(|&penalty| f64::from(penalty))
        };
        (0..rounds).map(round).collect::<Option<_>>().map(Scores).ok_or(Error::Stuck)
    }

    fn begin(&mut self, setup: &Setup, seats: u8, round: u32) -> Option<Game> {
        let opener = Seat::at(round as usize % usize::from(seats));
        Game::begin(&Options::check(setup).ok()?.deal(seats, opener, &self.words, &mut self.rng))
    }

    fn won(&mut self, game: Game, level: Level) -> Option<f64> {
        Some(self.finish(game, level)?.outcome()?.winners.contains(&Self::MEASURED).into())
    }

    fn finish(&mut self, mut game: Game, measured: Level) -> Option<Game> {
        while let Some(seat) = game.to_move() {
            let level = if seat == Self::MEASURED { measured } else { Level::Easy };
            let (view, start) = (game.view(Some(seat)), Instant::now());
            let action = bot_action(level, seat, &view, &self.words, &mut self.rng)?;
            if seat == Self::MEASURED {
                self.thinking.push(start.elapsed());
            }
            make(&mut game, &action)?;
        }
        Some(game)
    }

    /// Sums up the moves since it was last asked.
    fn thinking_time(&mut self) -> String {
        let mut times = std::mem::take(&mut self.thinking);
        times.sort_unstable();
        let p99 = times.get(times.len() * 99 / 100).copied().unwrap_or_default();
        format!("(99% of moves within {:.2} ms)", 1000.0 * p99.as_secs_f64())
    }
}

fn make(game: &mut Game, action: &Action) -> Option<()> {
    game.apply(&game.check(action).ok()?, Duration::ZERO).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_the_bots_know_do_not_count_as_unknown() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "Apple\nquokka\nquokka's\n").unwrap();
        assert_eq!(unknown_words(file.path(), Language::En).unwrap(), [Word::spell("quokka").unwrap()]);
        std::fs::write(&file, "apple\n").unwrap();
        assert!(matches!(unknown_words(file.path(), Language::En), Err(Error::AllKnown { .. })));
    }

    #[test]
    fn the_margin_is_about_two_standard_errors() {
        assert_eq!(Scores(vec![0.0, 2.0, 0.0, 2.0]).mean(), (1.0, 0.98));
    }
}
