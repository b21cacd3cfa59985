//! The command line. Its help texts are in the catalogue: see [`crate::usage`].

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::builder::FalseyValueParser;
use clap::{Parser, Subcommand};
use parlor_protocol::{GameInfo, Level};
use uuid::Uuid;

use crate::net::StateFolder;
use crate::plan::Plan;
use crate::session::{Hosting, WordFile};
use crate::text::{self, Language, PICTURES, Texts};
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
    #[arg(long, global = true, env = "PARLOR_LANG", ignore_case = true, value_name = tags().join("|"))]
    #[arg(value_parser = tags())]
    pub lang: Option<String>,
    #[arg(long, global = true, env = "PARLOR_PLAIN", value_parser = FalseyValueParser::new())]
    pub plain: bool,
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true, env = "PARLOR_ASCII", value_parser = FalseyValueParser::new())]
    pub ascii: bool,
    #[arg(long, global = true, env = "PARLOR_PICTURE", ignore_case = true, value_name = PICTURES.join("|"))]
    #[arg(value_parser = PICTURES)]
    pub picture: Option<String>,
}

fn tags() -> Vec<&'static str> {
    Language::all().map(|language| language.0).collect()
}

#[derive(Subcommand)]
pub enum Command {
    Create(Plan),
    Join {
        #[arg(required = true)]
        code: Vec<String>,
    },
    Quick {
        #[arg(ignore_case = true, value_parser = games::parser())]
        game: GameInfo,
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
        plan: Plan,
        #[command(flatten)]
        hosting: Hosting,
    },
    Local {
        #[command(flatten)]
        plan: Plan,
        #[command(flatten)]
        words: WordFile,
    },
    Group {
        #[arg(value_name = "COMMAND")]
        group_command: Vec<String>,
        #[arg(long = "code", value_name = "CODE")]
        group_code: Option<String>,
        #[arg(long, value_name = "MINUTES+SECONDS")]
        clock: Option<String>,
    },
    Bot(BotOptions),
    List,
    Results {
        #[arg(ignore_case = true, value_parser = games::parser())]
        game: Option<GameInfo>,
        #[arg(long, value_name = "N")]
        limit: Option<i32>,
        #[arg(long, value_name = "ID")]
        before: Option<Uuid>,
    },
    Replay {
        id: Uuid,
        #[arg(long)]
        pgn: bool,
    },
    Leaderboard {
        #[arg(ignore_case = true, value_parser = games::parser())]
        game: GameInfo,
    },
    Discover,
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct BotOptions {
    #[arg(required_unless_present = "practise", conflicts_with = "practise")]
    pub link: Option<String>,
    #[arg(long, alias = "practice", value_name = "GAME", ignore_case = true, value_parser = games::parser())]
    pub practise: Option<GameInfo>,
    #[arg(long = "level", value_name = "easy|medium|hard", value_parser = typed::level_flag, conflicts_with = "link")]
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

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FrontEnd {
    #[default]
    Screen,
    Line,
    Json,
}

/// Whether the output goes to a terminal that can move its cursor.
pub fn obeys_codes() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

impl Args {
    pub fn front_end(&self) -> FrontEnd {
        match (self.json, self.plain) {
            (true, _) => FrontEnd::Json,
            (_, false) if obeys_codes() && io::stdin().is_terminal() => FrontEnd::Screen,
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
        let gentle = picture.is_some_and(|picture| picture.trim().eq_ignore_ascii_case(PICTURES[1]));
        Texts { ascii, gentle, ..text::current() }
    }
}
