//! The `parlor-server` program: its flags, its subcommands and its signals.

mod banner;
mod bench;
mod data;
mod desktop;
mod flags;
mod forget;
mod health;
mod link;
mod logging;
mod signals;
mod words;

use std::io::Write;
use std::process::ExitCode;

use crate::store::Store;
use crate::wording::{self, say};
use crate::{Server, StartError};
pub use flags::without_empty_variables;
use flags::{Command, Flags};

pub fn main() -> ExitCode {
    wording::set_language(&wording::system_locale());
    let double_clicked = desktop::was_double_clicked();
    let code = match Flags::read() {
        Ok(flags) => run(&flags, double_clicked),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() {
                let _ = writeln!(std::io::stderr(), "{}", say!("server.usage"));
            }
            ExitCode::from(usage.exit_code() as u8)
        }
    };
    if double_clicked && code != ExitCode::SUCCESS {
        desktop::wait_until_read();
    }
    code
}

fn run(flags: &Flags, double_clicked: bool) -> ExitCode {
    let log = logging::start(flags.log_format);
    let outcome = match &flags.command {
        None => serve(flags, flags.open || double_clicked),
        Some(Command::Words { file, json, game, choices }) => {
            let mut choices = choices.or(&flags.config.word_choices);
            choices.game = *game;
            words::run(file, &choices, *json)
        }
        Some(Command::Link) => link::run(flags),
        Some(Command::Forget { name, group }) => forget::run(flags, name, group.as_deref()),
        Some(Command::Backup { file }) => data::run(flags, |folder| data::backup(folder, file)),
        Some(Command::Restore { file }) => data::run(flags, |folder| data::restore(folder, file)),
        Some(Command::Check) => data::run(flags, data::check),
        Some(Command::Repair) => data::run(flags, data::repair),
        Some(Command::Health) => health::run(flags.config.listen),
        Some(Command::BenchBots(args)) => bench::run(args),
    };
    log.finish(outcome.as_ref().err());
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn serve(flags: &Flags, open: bool) -> Result<(), String> {
    let config = flags.config()?;
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("the limit on open files cannot be raised: {error}");
    }
    // One thread serves every socket and room: a move then wakes no other thread but the store's, and the
    // waking is what would cost most.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| say!("server.cannot_start", cause = error))?;
    let outcome = runtime.block_on(async {
        let stop = signals::stop().map_err(|error| say!("server.cannot_start", cause = error))?;
        let server = match Server::bind(config.clone()).await {
            Err(StartError::PortInUse { .. })
                if open && health::is_parlor(health::reachable(config.listen)) =>
            {
                let page = link::local_page(config.listen);
                let _ = writeln!(std::io::stdout(), "{}", say!("server.running", page = page));
                let key = config.data.as_deref().and_then(|folder| Store::key_in(folder).ok());
                desktop::open_browser(&key.map(|key| link::with_key(&page, &key)).unwrap_or(page));
                return Ok(());
            }
            bound => bound.map_err(|error| error.to_string())?,
        };
        let page = open.then(|| link::local_page(Some(server.local_addr())));
        banner::print(&server, &config, page.as_deref());
        if let Some(page) = &page {
            desktop::open_browser(&link::with_key(page, server.key()));
        }
        server.run(stop).await;
        tracing::info!("stopped");
        Ok(())
    });
    // A query or a bot that is still at work must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
