//! Fills a server's store with finished rounds, as fast as it takes them.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::args::Args;
use crate::report::{Errors, Report};
use crate::socket::{Failure, Server, patiently};
use crate::table::{Names, Rounds, Table};

/// After so many rounds the players leave, and open another room under new names.
const ROUNDS_IN_A_ROOM: u64 = 10;

struct Fill {
    names: Names,
    wanted: u64,
    begun: Cell<u64>,
    finished: Cell<u64>,
}

pub async fn run(args: &Args, server: Rc<Server>, wanted: u64) -> Result<Report, Failure> {
    let fill =
        Rc::new(Fill { names: Names::new(args.names), wanted, begun: Cell::new(0), finished: Cell::new(0) });
    let start = Instant::now();
    let mut rooms = JoinSet::new();
    for table in Table::open_all(&server, &args.rooms(), Rounds::Shortest, &fill.names).await? {
        rooms.spawn_local(play(table, fill.clone()));
    }
    let mut errors = Errors::default();
    let mut seconds = tokio::time::interval(Duration::from_secs(1));
    while !rooms.is_empty() {
        tokio::select! {
            _ = seconds.tick() => {
                eprintln!("filling: {} of {wanted} rounds, {} errors", fill.finished.get(), errors.count());
            }
            Some(played) = rooms.join_next() => {
                errors.note(played.unwrap_or_else(|error| Err(Failure::Io(error.into()))));
            }
        }
    }
    let (rounds, seconds) = (fill.finished.get(), start.elapsed().as_secs_f64());
    let mut report = Report::default();
    report.add("rounds", rounds);
    report.add_rounded("seconds", seconds);
    report.add_rounded("rounds_per_second", rounds as f64 / seconds);
    report.add_errors(errors);
    Ok(report)
}

async fn play(mut table: Table, fill: Rc<Fill>) -> Result<(), Failure> {
    let mut played = 0;
    while fill.begun.get() < fill.wanted {
        fill.begun.update(|begun| begun + 1);
        patiently(round(&mut table, played, &fill.names)).await?;
        fill.finished.update(|finished| finished + 1);
        played += 1;
    }
    patiently(table.close()).await
}

async fn round(table: &mut Table, played: u64, names: &Names) -> Result<(), Failure> {
    if !played.is_multiple_of(ROUNDS_IN_A_ROOM) {
        table.rematch().await?;
    } else if played > 0 {
        table.stand_up().await?;
        table.sit_down(names).await?;
    }
    loop {
        table.play().await?;
        if table.round_is_over() {
            return Ok(());
        }
    }
}
