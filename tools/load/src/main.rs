//! `parlor-load` measures a Parlor server by playing on it over real sockets.

mod args;
mod background;
mod bots;
mod entering;
mod fill;
mod groups;
mod member;
mod play;
mod process;
mod queries;
mod report;
mod socket;
mod spectators;
mod table;

use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;

use args::Args;
use report::Report;
use socket::{Failure, Server};

fn main() -> ExitCode {
    let args = Args::parse();
    // If this fails, so does the first socket too many, and says why.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let json = args.json;
    let printed = background::on_this_thread(measure(args)).and_then(|report| {
        writeln!(io::stdout(), "{}", if json { report.json() } else { report.text() })?;
        Ok(report.has_errors())
    });
    match printed {
        Ok(false) => ExitCode::SUCCESS,
        Ok(true) => ExitCode::FAILURE,
        Err(failure) => {
            eprintln!("parlor-load: {failure}");
            ExitCode::FAILURE
        }
    }
}

async fn measure(args: Args) -> Result<Report, Failure> {
    let server = Rc::new(Server::find(&args.server, args.password.clone())?);
    match (args.fill, args.queries, args.enter) {
        (Some(rounds), _, _) => fill::run(&args, server, rounds).await,
        (_, Some(count), _) => queries::run(&args, &server, count).await,
        (_, _, Some(count)) => entering::run(&args, &server, count).await,
        _ => play::run(&args, server).await,
    }
}
