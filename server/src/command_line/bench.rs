//! `parlor-server bench-bots`: its flags.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use parlor_games::bench::Bench;
use parlor_games::words::{Dictionaries, Language};
use parlor_games::{GAMES, Material};

use crate::word_list;

#[derive(clap::Args)]
#[group(id = "bench")]
pub struct Args {
    /// Measure only this game
    #[arg(long, value_name = "GAME", value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.kind().to_string())))]
    game: Option<String>,
    /// Rounds for each figure
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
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

pub fn run(args: &Args) -> Result<(), String> {
    let mut dictionaries = Vec::new();
    for (language, file) in [(Language::En, &args.english), (Language::De, &args.german)] {
        let Some(path) = file else { continue };
        let list = word_list::open(path, &<_>::default())
            .map_err(|cause| format!("Cannot use {path:?}: {cause}."))?;
        dictionaries.push((language, parlor_games::words::Playable::among(&list.entries)));
    }
    let material = Material::new(Dictionaries(dictionaries));
    let mut chosen =
        GAMES.iter().filter(|game| args.game.as_ref().is_none_or(|kind| kind == game.kind().as_str()));
    let measured =
        chosen.try_for_each(|game| game.bench(&mut Bench::new(args.rounds, args.seed, material.clone())));
    measured.map_err(|error| error.to_string())
}
