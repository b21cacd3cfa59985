//! The command line. Its help texts are in the catalogue: see [`crate::usage`].

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::builder::{FalseyValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use parlor_protocol::{Kind, Level};
use uuid::Uuid;

use crate::failure::Failure;
use crate::net::{Hosting, StateFolder, WordFile};
use crate::plan::{Entry, Plan};
use crate::text::{Language, Texts, t};
use crate::{games, options, typed};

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
    #[arg(long, global = true, env = "PARLOR_PICTURE", ignore_case = true, value_name = "gallows|flower")]
    #[arg(value_parser = ["gallows", "flower"])]
    pub picture: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    Create(GameOptions),
    Join {
        #[arg(required = true)]
        code: Vec<String>,
    },
    Quick {
        #[arg(ignore_case = true, value_parser = game())]
        game: Kind,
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
        #[command(flatten)]
        hosting: Hosting,
    },
    Local {
        #[command(flatten)]
        options: GameOptions,
        #[command(flatten)]
        words: WordFile,
    },
    Group {
        #[arg(value_name = "COMMAND")]
        group_command: Vec<String>,
        #[arg(long = "code", value_name = "CODE")]
        group_code: Option<String>,
    },
    Bot(BotOptions),
    List,
    Results {
        #[arg(ignore_case = true, value_parser = game())]
        game: Option<Kind>,
        #[arg(long, value_name = "N")]
        limit: Option<i32>,
        #[arg(long, value_name = "ID")]
        before: Option<Uuid>,
    },
    Replay {
        id: Uuid,
    },
    Leaderboard {
        #[arg(ignore_case = true, value_parser = game())]
        game: Kind,
    },
    Discover,
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct GameOptions {
    #[arg(ignore_case = true, value_parser = game_or_group())]
    game: Kind,
    #[arg(long, value_name = "N")]
    seats: Option<i32>,
    #[arg(long, value_name = "N")]
    bots: Option<u8>,
    #[arg(long, value_name = "easy|medium|hard", value_parser = level)]
    level: Option<Level>,
    #[arg(long)]
    fast: bool,
    #[arg(long)]
    private: bool,
    #[arg(long, value_name = "N")]
    turn_seconds: Option<i32>,
    #[command(flatten)]
    flags: options::Flags,
}

impl GameOptions {
    /// What `create` or `host` opens.
    pub fn entry(&self, texts: Texts) -> Result<Entry, Failure> {
        if self.game.as_str() == GROUP {
            Ok(Entry::CreateGroup(None))
        } else {
            self.plan(texts).map(Entry::Create)
        }
    }

    pub fn plan(&self, texts: Texts) -> Result<Plan, Failure> {
        if self.game.as_str() == GROUP {
            return Err(Failure::Group(t!(texts, "group.not_local")));
        }
        let plan = Plan {
            game: games::offered(None).into_iter().find(|game| game.kind == self.game).unwrap_or_default(),
            seats: self.seats,
            bots: self.bots.unwrap_or(0),
            level: self.level.unwrap_or_default(),
            private: self.private,
            turn_seconds: self.turn_seconds,
            fast: self.fast,
            options: self.flags.0.clone(),
            language: Some(texts.language),
        };
        match plan.foreign_option() {
            Some(name) => {
                Err(Failure::ForeignOption { option: format!("--{}", options::flag(name)), game: self.game })
            }
            None => plan.check().map(|()| plan),
        }
    }
}

#[derive(clap::Args)]
pub struct BotOptions {
    #[arg(required_unless_present = "practise", conflicts_with = "practise")]
    pub link: Option<String>,
    #[arg(long, alias = "practice", value_name = "GAME", ignore_case = true, value_parser = game())]
    pub practise: Option<Kind>,
    #[arg(long = "level", value_name = "easy|medium|hard", value_parser = level, conflicts_with = "link")]
    pub practice_level: Option<Level>,
    #[arg(long = "rounds", value_name = "N", conflicts_with = "link")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub practice_rounds: Option<u32>,
    #[arg(long, value_name = "N", conflicts_with = "link")]
    pub seats: Option<u8>,
    #[arg(long)]
    pub simple: bool,
    #[arg(long = "seconds", value_name = "N", value_parser = clap::value_parser!(u64).range(1..=600))]
    pub move_seconds: Option<u64>,
    #[command(flatten)]
    pub flags: options::Flags,
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub program: Vec<OsString>,
}

/// Stands for the word `group` where a game is asked for.
const GROUP: &str = "group";

/// Reads any of a game's names.
pub fn game() -> impl TypedValueParser<Value = Kind> {
    game_or(None)
}

fn game_or_group() -> impl TypedValueParser<Value = Kind> {
    game_or(Some((PossibleValue::new("group").alias("gruppe"), Kind::new(GROUP))))
}

fn game_or(other: Option<(PossibleValue, Kind)>) -> impl TypedValueParser<Value = Kind> {
    let names = parlor_games::GAMES
        .iter()
        .map(|game| (PossibleValue::new(game.kind().to_string()).aliases(game.aliases()), game.kind()));
    let names: Vec<_> = names.chain(other).collect();
    PossibleValuesParser::new(names.iter().map(|(name, _)| name.clone())).map(move |typed| {
        names.iter().find(|(name, _)| name.matches(&typed, true)).map(|(_, kind)| *kind).unwrap_or_default()
    })
}

pub fn level(typed: &str) -> Result<Level, &'static str> {
    typed::level(typed).ok_or("choose easy, medium or hard")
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
    pub fn texts(&self) -> Texts {
        let variables = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter();
        let locale = variables.filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty());
        let legacy = locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"));
        let ascii = self.ascii || (legacy && io::stdout().is_terminal());
        let picture = self.picture.clone().or_else(|| StateFolder::of_user()?.read("picture"));
        let flower = picture.is_some_and(|picture| picture.trim().eq_ignore_ascii_case("flower"));
        Texts { language: self.lang.unwrap_or_else(Language::of_system), ascii, flower }
    }
}
