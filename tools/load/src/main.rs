//! `parlor-load` measures a Parlor server by playing on it over real sockets.

mod args;
mod background;
mod bots;
mod fill;
mod groups;
mod play;
mod player;
mod process;
mod reading;
mod report;
mod room;
mod socket;
mod spectators;

use std::process::ExitCode;

use args::ARGS;

fn main() -> ExitCode {
    // If this fails, so does the first socket too many, and says why.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let measured = background::on_this_thread(async {
        match (ARGS.fill, ARGS.queries, ARGS.enter) {
            (Some(rounds), _, _) => fill::run(rounds).await,
            (_, Some(count), _) => reading::time_queries(count).await,
            (_, _, Some(count)) => reading::time_entering(count).await,
            _ => play::run().await,
        }
    });
    if let Err(failure) = measured.and_then(|()| Ok(report::print(ARGS.json)?)) {
        eprintln!("parlor-load: {failure:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::from(u8::from(report::errors() > 0))
}
