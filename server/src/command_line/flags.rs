//! The subcommands, and the flags that are no part of a server's `Config`.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{CommandFactory, FromArgMatches};

use super::logging::LogFormat;
use crate::word_list::Game;
use crate::wording::say;
use crate::{Config, WordChoices};

/// A server for small turn-based games. With no arguments it serves the LAN on port 7275.
#[derive(clap::Parser)]
#[command(name = "parlor-server", version, args_override_self = true)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Store nothing, whatever --data says
    #[arg(long, env = "PARLOR_MEMORY", value_parser = BoolishValueParser::new())]
    memory: bool,
    /// Open the browser on the page from which a group is started
    #[arg(long, env = "PARLOR_OPEN", value_parser = BoolishValueParser::new())]
    pub open: bool,
    /// How the log on standard error is written; RUST_LOG sets its level
    #[arg(
        long,
        env = "PARLOR_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,

    #[command(flatten)]
    pub config: Config,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the link with which you lead any group on this server
    Link,
    /// Show the words and clues that --words would read from a file
    Words {
        /// Text, CSV, .xlsx or .ods
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// The game to read it for; a quiz keeps any script, numbers and signs
        #[arg(long = "for", value_name = "GAME", default_value = "hangman", ignore_case = true)]
        game: Game,
        #[command(flatten)]
        choices: WordChoices,
    },
    /// Copy all that is stored into one file, also while the server runs
    Backup { file: PathBuf },
    /// Put a backup in the place of what is stored; stop the server first
    Restore { file: PathBuf },
    /// Read all that is stored, and exit with 0 if it is sound
    Check,
    /// Make a sound store from what can be read of a damaged one, and keep the old files
    Repair,
    /// Take a name out of rooms, past rounds and the leaderboard, and list the groups that have it
    Forget {
        /// In any letter case
        name: String,
        /// Take it out of this group, and of nothing else
        #[arg(long, value_name = "CODE")]
        group: Option<String>,
    },
    /// Exit with 0 if the server at --listen can take and store moves
    Health,
    /// Play the bots against each other and print how well they do
    BenchBots(super::bench::Args),
}

impl Flags {
    pub fn read() -> Result<Self, clap::Error> {
        Self::from_arg_matches(&without_empty_variables(Self::command()).try_get_matches()?)
    }

    pub fn config(&self) -> Result<Config, String> {
        let public_url = self.config.public_url.clone().filter(|url| !url.is_empty());
        Ok(Config { data: self.folder()?, public_url, ..self.config.clone() })
    }

    /// `--memory` wins, so that it works where PARLOR_DATA is always set, as in the container.
    pub fn folder(&self) -> Result<Option<PathBuf>, String> {
        if self.memory {
            return Ok(None);
        }
        let platform = || Some(directories::BaseDirs::new()?.data_local_dir().join("parlor-server"));
        let folder = self.config.data.clone().or_else(platform);
        folder.map(Some).ok_or_else(|| say!("server.no_home"))
    }
}

/// Makes a variable with nothing in it count as unset, since that is how Compose passes one that has no value.
/// An empty password is still refused: a secret that failed to load must not leave the server open.
pub fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_blank = |value: std::ffi::OsString| value.to_str().is_some_and(|text| text.trim().is_empty());
    let unset = |flag: clap::Arg| match flag.get_env().filter(|name| *name != "PARLOR_PASSWORD") {
        Some(name) if std::env::var_os(name).is_some_and(is_blank) => flag.env(None),
        _ => flag,
    };
    command.mut_args(unset).mut_subcommands(without_empty_variables)
}
