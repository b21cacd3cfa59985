//! Starts the binary on loopback.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const BINARY: &str = env!("CARGO_BIN_EXE_parlor-server");

pub fn server(data: &Path) -> Command {
    configured(Command::new(BINARY), data)
}

/// Uses the environment, so that a shell in between passes it on.
pub fn configured(mut command: Command, data: &Path) -> Command {
    command.env("PARLOR_DATA", data).env("PARLOR_LISTEN", "127.0.0.1:0").env("PARLOR_LANG", "en");
    command.envs([("PARLOR_MAX_RATE", "0"), ("PARLOR_MAX_PER_ADDRESS", "0"), ("PARLOR_BOT_DELAY_MS", "0")]);
    command.stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
    command
}

pub async fn start(command: &mut Command) -> (Child, SocketAddr) {
    let mut child = command.spawn().unwrap();
    let mut line = String::new();
    // Byte by byte, which leaves the rest of the banner to be read.
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).await.unwrap();
    (
        child,
        line.trim().strip_prefix("listening on http://").expect("the server did not start").parse().unwrap(),
    )
}

/// Whether the command succeeded, and all that it printed.
pub async fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().await.unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
