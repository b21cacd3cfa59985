//! The flags, their environment variables, and the `Config` that they stand for.

use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{CommandFactory, FromArgMatches, value_parser};
use parlor_protocol::DEFAULT_PORT;

use super::logging::LogFormat;
use crate::wording::say;
use crate::{Config, WordChoices};

/// A server for small turn-based games. With no arguments it serves the LAN on port 7275.
#[derive(clap::Parser)]
#[command(name = "parlor-server", version, args_override_self = true)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// An address, a port or both [default: port 7275 on all interfaces]
    #[arg(long, env = "PARLOR_LISTEN", value_name = "ADDR", value_parser = listen_address, global = true)]
    pub listen: Option<SocketAddr>,
    /// Where games are stored [default: the platform's data folder]
    #[arg(long, env = "PARLOR_DATA", value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Store nothing, whatever --data says
    #[arg(long, env = "PARLOR_MEMORY", value_parser = BoolishValueParser::new())]
    memory: bool,
    /// Let in only those who know it
    #[arg(long, env = "PARLOR_PASSWORD", value_name = "TEXT", hide_env_values = true)]
    password: Option<String>,
    /// Open the browser on the page from which a group is started
    #[arg(long, env = "PARLOR_OPEN", value_parser = BoolishValueParser::new())]
    pub open: bool,
    /// Hangman words in place of the built-in lists: text, CSV, .xlsx or .ods
    #[arg(long, env = "PARLOR_WORDS", value_name = "FILE")]
    words: Option<PathBuf>,
    /// What the banner, links and QR code show [default: this machine's LAN address]
    #[arg(long, env = "PARLOR_PUBLIC_URL", value_name = "URL", global = true)]
    public_url: Option<String>,
    /// Believe X-Forwarded-For from this address or range; repeatable
    #[arg(long, env = "PARLOR_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    trusted_proxy: Vec<String>,
    /// Let a page from this origin connect; repeatable
    #[arg(long, env = "PARLOR_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<String>,
    /// Refuse chat
    #[arg(long, env = "PARLOR_NO_CHAT", value_parser = BoolishValueParser::new())]
    no_chat: bool,
    /// Delete rounds older than this [default: keep them for ever]
    #[arg(long, env = "PARLOR_KEEP_DAYS", value_name = "N")]
    keep_days: Option<u32>,
    /// Do not announce the server on the LAN
    #[arg(long, env = "PARLOR_NO_ANNOUNCE", value_parser = BoolishValueParser::new())]
    no_announce: bool,
    /// How the log on standard error is written; RUST_LOG sets its level
    #[arg(
        long,
        env = "PARLOR_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,

    /// How long an offline player is waited for before a bot stands in
    #[arg(long, env = "PARLOR_GRACE_SECONDS", value_name = "N", help_heading = "Times")]
    #[arg(default_value_t = Config::default().grace.as_secs())]
    grace_seconds: u64,
    /// How long a room lasts with nobody online; a tenth of it if no round began
    #[arg(long, env = "PARLOR_IDLE_SECONDS", value_name = "N", help_heading = "Times")]
    #[arg(default_value_t = Config::default().idle.as_secs())]
    idle_seconds: u64,
    /// How long a bot waits before it moves
    #[arg(long, env = "PARLOR_BOT_DELAY_MS", value_name = "N", help_heading = "Times")]
    #[arg(default_value_t = Config::default().bot_delay.as_millis() as u64)]
    bot_delay_ms: u64,
    /// How often a quiet connection is pinged; one silent for three times that is dropped
    #[arg(long, env = "PARLOR_HEARTBEAT_SECONDS", value_name = "N", help_heading = "Times")]
    #[arg(default_value_t = Config::default().heartbeat.as_secs(), value_parser = value_parser!(u64).range(1..))]
    heartbeat_seconds: u64,

    /// Requests a second for each connection, in bursts of twice that; 0 lifts it
    #[arg(long, env = "PARLOR_MAX_RATE", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_rate)]
    max_rate: u32,
    /// Connections for each client address, and ten times as many open rooms; 0 lifts it
    #[arg(long, env = "PARLOR_MAX_PER_ADDRESS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_per_address)]
    max_per_address: u32,
    /// Open rooms
    #[arg(long, env = "PARLOR_MAX_ROOMS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_rooms)]
    max_rooms: u32,
    /// Spectators in each room
    #[arg(long, env = "PARLOR_MAX_SPECTATORS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_spectators)]
    max_spectators: u32,

    #[command(flatten)]
    pub choices: WordChoices,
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
    BenchBots(parlor_games::bench::Args),
}

impl Flags {
    pub fn read() -> Result<Self, clap::Error> {
        Self::from_arg_matches(&without_empty_variables(Self::command()).try_get_matches()?)
    }

    pub fn config(&self) -> Result<Config, String> {
        Ok(Config {
            listen: self.listen,
            data: self.folder()?,
            password: self.password.clone(),
            words: self.words.clone(),
            word_choices: self.choices.clone(),
            grace: Duration::from_secs(self.grace_seconds),
            idle: Duration::from_secs(self.idle_seconds),
            bot_delay: Duration::from_millis(self.bot_delay_ms),
            heartbeat: Duration::from_secs(self.heartbeat_seconds),
            max_rate: self.max_rate,
            max_per_address: self.max_per_address,
            max_rooms: self.max_rooms,
            max_spectators: self.max_spectators,
            public_url: self.public_url.clone().filter(|url| !url.is_empty()),
            trusted_proxies: self.trusted_proxy.clone(),
            allowed_origins: self.allow_origin.clone(),
            chat: !self.no_chat,
            keep: self.keep_days.map(|days| Duration::from_secs(u64::from(days) * 86_400)),
            announce: !self.no_announce,
        })
    }

    /// `--memory` wins, so that it works where PARLOR_DATA is always set, as in the container.
    pub fn folder(&self) -> Result<Option<PathBuf>, String> {
        if self.memory {
            return Ok(None);
        }
        let platform = || Some(directories::BaseDirs::new()?.data_local_dir().join("parlor-server"));
        let folder = self.data.clone().or_else(platform);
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

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port =
        text.strip_prefix(':').unwrap_or(text).parse().map(|port| (Ipv6Addr::UNSPECIFIED, port).into());
    let address = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, DEFAULT_PORT).into());
    let both = || text.to_socket_addrs().ok()?.min();
    port.ok().or_else(|| address().ok()).or_else(both).ok_or("give it as 7275, 0.0.0.0:7275 or [::1]:7275")
}
