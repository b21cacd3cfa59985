//! The command line. Its help texts are in the catalogue: see [`crate::usage`].

use std::io::{self, IsTerminal};
use std::net::SocketAddr;

use clap::builder::{FalseyValueParser, PossibleValue};
use clap::{Parser, Subcommand, ValueEnum};
use parlor_protocol::{Kind, Level};
use uuid::Uuid;

use crate::failure::Failure;
use crate::plan::Plan;
use crate::text::{Language, Words};

#[derive(Parser)]
#[command(name = "parlor", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, short, global = true, env = "PARLOR_SERVER", value_name = "ADDRESS")]
    pub server: Option<String>,
    #[arg(long, short, global = true, env = "PARLOR_NAME")]
    pub name: Option<String>,
    #[arg(long, global = true, env = "PARLOR_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    #[arg(long, global = true, env = "PARLOR_LANG", ignore_case = true, value_name = "en|de")]
    pub lang: Option<Language>,
    #[arg(long, global = true, env = "PARLOR_PLAIN", value_parser = FalseyValueParser::new())]
    pub plain: bool,
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true, env = "PARLOR_ASCII", value_parser = FalseyValueParser::new())]
    pub ascii: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Create(GameOptions),
    Join {
        #[arg(required = true)]
        code: Vec<String>,
    },
    Quick {
        #[arg(ignore_case = true)]
        game: Game,
    },
    Watch {
        #[arg(required = true)]
        code: Vec<String>,
    },
    Resume {
        code: Vec<String>,
    },
    Host {
        #[command(flatten)]
        options: GameOptions,
        #[arg(long, value_name = "IP:PORT")]
        listen: Option<SocketAddr>,
        #[arg(long)]
        no_announce: bool,
    },
    Local(GameOptions),
    List,
    Results {
        #[arg(ignore_case = true)]
        game: Option<Game>,
        #[arg(long, value_name = "N")]
        limit: Option<i32>,
        #[arg(long, value_name = "ID")]
        before: Option<Uuid>,
    },
    Replay {
        id: Uuid,
    },
    Leaderboard {
        #[arg(ignore_case = true)]
        game: Game,
    },
    Discover,
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct GameOptions {
    #[arg(ignore_case = true)]
    game: Game,
    #[arg(long, value_name = "N")]
    seats: Option<i32>,
    #[arg(long, value_name = "N")]
    bots: Option<u8>,
    #[arg(long, ignore_case = true, value_name = "easy|hard")]
    level: Option<Strength>,
    #[arg(long)]
    private: bool,
    #[arg(long, value_name = "N")]
    turn_seconds: Option<i32>,
    #[arg(long, value_name = "N", conflicts_with_all = ["min_pile", "max_pile"])]
    pile: Option<i32>,
    #[arg(long, value_name = "N")]
    min_pile: Option<i32>,
    #[arg(long, value_name = "N")]
    max_pile: Option<i32>,
    #[arg(long, value_name = "N")]
    max_misses: Option<i32>,
    #[arg(long, ignore_case = true, value_name = "en|de")]
    language: Option<Language>,
}

impl GameOptions {
    /// The words of hangman are in the player's language unless they say otherwise.
    pub fn plan(&self, words: Words) -> Result<Plan, Failure> {
        let game = self.game.0;
        let owners = [
            ("--pile", self.pile.is_some(), Kind::Coins),
            ("--min-pile", self.min_pile.is_some(), Kind::Coins),
            ("--max-pile", self.max_pile.is_some(), Kind::Coins),
            ("--max-misses", self.max_misses.is_some(), Kind::Hangman),
            ("--language", self.language.is_some(), Kind::Hangman),
        ];
        if let Some((option, ..)) = owners.into_iter().find(|(_, given, owner)| *given && *owner != game) {
            return Err(Failure::ForeignOption { option, game });
        }
        let plan = Plan {
            kind: game,
            seats: self.seats,
            bots: self.bots.unwrap_or(0),
            level: if self.level == Some(Strength::Easy) { Level::Easy } else { Level::Hard },
            private: self.private,
            turn_seconds: self.turn_seconds,
            min_pile: self.pile.or(self.min_pile),
            max_pile: self.pile.or(self.max_pile),
            max_misses: self.max_misses,
            language: self.language.or(Some(words.language)),
        };
        plan.check().map(|()| plan)
    }
}

#[derive(Clone, Copy)]
pub struct Game(pub Kind);

impl ValueEnum for Game {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Kind::Coins), Self(Kind::Hangman), Self(Kind::Tricks)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let german: &[&str] = match self.0 {
            Kind::Coins => &["münzenspiel", "muenzenspiel", "münzen", "muenzen"],
            Kind::Hangman => &["galgenraten", "galgen"],
            _ => &["stichspiel", "stiche"],
        };
        Some(PossibleValue::new(self.0.as_str()).aliases(german))
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Strength {
    #[value(alias = "leicht")]
    Easy,
    #[value(alias = "schwer")]
    Hard,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Screen,
    Line,
    Json,
}

impl Args {
    pub fn front_end(&self) -> FrontEnd {
        let capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        match (self.json, self.plain) {
            (true, _) => FrontEnd::Json,
            (_, false) if capable && io::stdin().is_terminal() && io::stdout().is_terminal() => {
                FrontEnd::Screen
            }
            _ => FrontEnd::Line,
        }
    }

    /// A terminal gets ASCII if the locale names another encoding than UTF-8. A pipe gets UTF-8.
    pub fn words(&self) -> Words {
        let variables = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter();
        let locale = variables.filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty());
        let legacy = locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"));
        let ascii = self.ascii || (legacy && io::stdout().is_terminal());
        Words { language: self.lang.unwrap_or_else(Language::of_system), ascii }
    }
}
