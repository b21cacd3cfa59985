//! How a server is set up. Each field is a flag of `parlor-server` too.

use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::value_parser;
use parlor_protocol::DEFAULT_PORT;

/// Start from `Config::default()`, and set fields. Unlike the program, that stores nothing and does not announce
/// itself. There is no `Debug`, since it would print the password.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Config {
    /// An address, a port or both [default: port 7275 on all interfaces]
    #[arg(long, env = "PARLOR_LISTEN", value_name = "ADDR", value_parser = listen_address, global = true)]
    pub listen: Option<SocketAddr>,
    /// Where games are stored [default: the platform's data folder]
    #[arg(long, env = "PARLOR_DATA", value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
    /// Let in only those who know it
    #[arg(long, env = "PARLOR_PASSWORD", value_name = "TEXT", hide_env_values = true)]
    pub password: Option<String>,
    /// Hangman words in place of the built-in lists: text, CSV, .xlsx or .ods
    #[arg(long, env = "PARLOR_WORDS", value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// Offer the Python games in this folder
    #[arg(long, env = "PARLOR_GAMES", value_name = "FOLDER")]
    pub games: Option<PathBuf>,

    /// With `off`, run no Python: no such games, and no studio
    #[arg(long, env = "PARLOR_SCRIPTS", value_name = "on|off", default_value = "on", action = clap::ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub scripts: bool,

    /// The program that runs scripts, if it is not this one. It must call [`work_if_asked`](crate::work_if_asked).
    #[arg(skip)]
    pub worker: Option<PathBuf>,

    /// What the banner, links and QR code show [default: this machine's LAN address]
    #[arg(long, env = "PARLOR_PUBLIC_URL", value_name = "URL", global = true)]
    pub public_url: Option<String>,
    /// Believe X-Forwarded-For from this address or range; repeatable
    #[arg(long = "trusted-proxy", env = "PARLOR_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    pub trusted_proxies: Vec<String>,
    /// Let a page from this origin connect; repeatable
    #[arg(long = "allow-origin", env = "PARLOR_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    pub allowed_origins: Vec<String>,
    /// Whether players may chat.
    #[arg(help = "Refuse chat")]
    #[arg(long = "no-chat", env = "PARLOR_NO_CHAT", value_parser = BoolishValueParser::new().map(|no| !no))]
    pub chat: bool,
    /// Delete rounds older than this [default: keep them for ever]
    #[arg(long = "keep-days", env = "PARLOR_KEEP_DAYS", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).map(|days| Duration::from_hours(24 * u64::from(days))))]
    pub keep: Option<Duration>,
    /// Whether the server announces itself on the LAN.
    #[arg(help = "Do not announce the server on the LAN")]
    #[arg(long = "no-announce", env = "PARLOR_NO_ANNOUNCE", value_parser = BoolishValueParser::new().map(|no| !no))]
    pub announce: bool,

    /// How long an offline player is waited for before a bot stands in
    #[arg(long = "grace-seconds", env = "PARLOR_GRACE_SECONDS", value_name = "N", help_heading = "Times")]
    #[arg(default_value = Config::default().grace.as_secs().to_string())]
    #[arg(value_parser = value_parser!(u64).map(Duration::from_secs))]
    pub grace: Duration,
    /// How long a room lasts with nobody online; a tenth of it if no round began
    #[arg(long = "idle-seconds", env = "PARLOR_IDLE_SECONDS", value_name = "N", help_heading = "Times")]
    #[arg(default_value = Config::default().idle.as_secs().to_string())]
    #[arg(value_parser = value_parser!(u64).map(Duration::from_secs))]
    pub idle: Duration,
    /// How long a bot waits before it moves
    #[arg(long = "bot-delay-ms", env = "PARLOR_BOT_DELAY_MS", value_name = "N", help_heading = "Times")]
    #[arg(default_value = Config::default().bot_delay.as_millis().to_string())]
    #[arg(value_parser = value_parser!(u64).map(Duration::from_millis))]
    pub bot_delay: Duration,
    /// How often a quiet connection is pinged; one silent for three times that is dropped
    #[arg(
        long = "heartbeat-seconds",
        env = "PARLOR_HEARTBEAT_SECONDS",
        value_name = "N",
        help_heading = "Times"
    )]
    #[arg(default_value = Config::default().heartbeat.as_secs().to_string())]
    #[arg(value_parser = value_parser!(u64).range(1..).map(Duration::from_secs))]
    pub heartbeat: Duration,

    /// Requests a second for each connection, in bursts of twice that; 0 lifts it
    #[arg(long, env = "PARLOR_MAX_RATE", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_rate)]
    pub max_rate: u32,
    /// Connections for each client address, and ten times as many open rooms; 0 lifts it
    #[arg(long, env = "PARLOR_MAX_PER_ADDRESS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_per_address)]
    pub max_per_address: u32,
    /// Open rooms
    #[arg(long, env = "PARLOR_MAX_ROOMS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_rooms)]
    pub max_rooms: u32,
    /// Spectators in each room
    #[arg(long, env = "PARLOR_MAX_SPECTATORS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Config::default().max_spectators)]
    pub max_spectators: u32,

    #[command(flatten)]
    pub word_choices: crate::word_list::WordChoices,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: None,
            data: None,
            password: None,
            words: None,
            games: None,
            scripts: true,
            worker: None,
            word_choices: Default::default(),
            grace: Duration::from_secs(60),
            idle: Duration::from_secs(86_400),
            bot_delay: Duration::from_millis(700),
            heartbeat: Duration::from_secs(20),
            max_rate: 50,
            max_per_address: 256,
            max_rooms: 100_000,
            max_spectators: 2000,
            public_url: None,
            trusted_proxies: Vec::new(),
            allowed_origins: Vec::new(),
            chat: true,
            keep: None,
            announce: false,
        }
    }
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port =
        text.strip_prefix(':').unwrap_or(text).parse().map(|port| (Ipv6Addr::UNSPECIFIED, port).into());
    let address = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, DEFAULT_PORT).into());
    let both = || text.to_socket_addrs().ok()?.min();
    port.ok().or_else(|| address().ok()).or_else(both).ok_or("give it as 7275, 0.0.0.0:7275 or [::1]:7275")
}
