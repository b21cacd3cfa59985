//! `parlor`, the terminal client: one `session`, which `screen`, `line`, `json` and `bot` show.

mod address;
mod args;
mod bot;
mod clock;
mod connect;
mod entries;
mod failure;
mod games;
mod group;
mod json;
mod keyboard;
mod line;
mod net;
mod options;
mod plan;
mod profile;
mod qr;
mod run;
mod scene;
mod screen;
mod script;
mod session;
mod text;
mod typed;
mod usage;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use failure::Failure;
use parlor_protocol::Message;
#[cfg(windows)]
use tokio::signal::windows;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The client holds the whole server, for `parlor host`. So the image has just this file, and a link to it.
fn main() -> ExitCode {
    match std::env::args_os().next() {
        _ if let Some(code) = parlor_server::work_if_asked() => code,
        Some(program) if Path::new(&program).ends_with("parlor-server") => parlor_server::main(),
        _ => client(),
    }
}

#[tokio::main(flavor = "current_thread")]
async fn client() -> ExitCode {
    let args = usage::parse();
    let as_json = args.json;
    text::set(args.texts());
    // A signal drops the command, which restores the terminal and keeps the seat.
    let outcome = tokio::select! {
        biased;
        Ok(signal) = stop_signal() => Ok(128 + signal),
        outcome = run::run(args) => outcome.map(|()| 0),
    };
    let code = outcome.unwrap_or_else(|failure| {
        if let (Failure::Refused(refusal), true) = (&failure, as_json) {
            json::print(serde_json::json!(Message::Error(refusal.clone())), Default::default());
        }
        failure.sentences().iter().for_each(|line| json::remark(line));
        1
    });
    // Returning would wait for a name look-up that hangs.
    std::process::exit(code)
}

/// The number of the signal that asks the client to stop.
async fn stop_signal() -> io::Result<i32> {
    #[cfg(unix)]
    let [hang_up, interrupt, terminate] = [1, 2, 15].map(|number| tokio::signal::unix::signal(number.into()));
    #[cfg(windows)]
    let (hang_up, interrupt, terminate) = (windows::ctrl_close(), windows::ctrl_c(), windows::ctrl_break());
    let (mut hang_up, mut interrupt, mut terminate) = (hang_up?, interrupt?, terminate?);
    Ok(tokio::select! {
        _ = hang_up.recv() => 1,
        _ = interrupt.recv() => 2,
        _ = terminate.recv() => 15,
    })
}
