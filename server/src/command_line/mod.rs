//! The `parlor-server` program: its flags, its subcommands and its signals.

mod banner;
mod flags;
mod forget;
mod health;
mod logging;
mod signals;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::Server;
use flags::{Command, Flags};

pub fn main() -> ExitCode {
    let flags = Flags::parse();
    logging::start(flags.log_format);
    let outcome = match &flags.command {
        None => serve(&flags),
        Some(Command::Forget { name }) => forget::run(&flags, name),
        Some(Command::Health) => health::run(flags.listen),
        Some(Command::BenchBots(args)) => crate::games::bench::run(args).map_err(|error| error.to_string()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(sentence) if matches!(flags.log_format, logging::LogFormat::Json) => {
            tracing::error!("{sentence}");
            ExitCode::FAILURE
        }
        Err(sentence) => {
            let _ = writeln!(std::io::stderr(), "{sentence}");
            ExitCode::FAILURE
        }
    }
}

fn serve(flags: &Flags) -> Result<(), String> {
    let config = flags.config()?;
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("the limit on open files cannot be raised: {error}");
    }
    // One thread serves every socket and room: a move then wakes no other thread but the store's, and the
    // waking is what would cost most.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| format!("The server cannot start ({error})."))?;
    let outcome = runtime.block_on(async {
        let stop =
            signals::stop().map_err(|error| format!("The server cannot listen for signals ({error})."))?;
        let server = Server::bind(config.clone()).await.map_err(|error| error.to_string())?;
        banner::print(&server, &config);
        server.run(stop).await;
        tracing::info!("stopped");
        Ok(())
    });
    // A query or a bot that is still at work must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
