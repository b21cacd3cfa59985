//! Measures play. Each move has a time at which it is due, whether or not the server has kept up.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::args::Args;
use crate::background::Background;
use crate::process::Meter;
use crate::report::{Errors, Report, Times};
use crate::socket::{Failure, OPENING_AT_ONCE, Server, patiently};
use crate::table::{self, Names, Rounds, Table};
use crate::{bots, groups, spectators};

/// What all rooms share.
struct Run {
    server: Rc<Server>,
    names: Names,
    churn: bool,
    start: Instant,
    warm: Instant,
    end: Instant,
    tally: RefCell<Tally>,
}

#[derive(Default)]
struct Tally {
    /// With the warm-up's.
    all_moves: u64,
    measured_moves: u64,
    moves_behind: u64,
    rounds: u64,
    others: Delays,
    watched: Delays,
    errors: Errors,
}

#[derive(Default)]
struct Delays {
    /// From when each move was due until it was seen.
    waits: Vec<Range<Instant>>,
    since_sent: Times,
}

impl Delays {
    fn since_due(&self) -> Times {
        self.waits.iter().map(|wait| wait.end - wait.start).collect()
    }
}

/// A room's place in the schedule: it is one of `rooms` that take turns to make `rate` moves a second.
#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    rooms: usize,
    rate: u32,
    watched: bool,
}

impl Slot {
    /// When each move is due. Without a rate it is due as soon as it is asked for.
    fn schedule(self, run: &Run) -> impl Iterator<Item = Instant> {
        let due = move |place: u64| match self.rate {
            0 => Instant::now(),
            rate => run.start + Duration::from_secs(place) / rate,
        };
        (self.index as u64..).step_by(self.rooms).map(due).take_while(|&due| due < run.end)
    }
}

pub async fn run(args: &Args, server: Rc<Server>) -> Result<Report, Failure> {
    let mut meter = Meter::new(args.server_pid)?;
    let (names, mut kinds) = (Names::new(args.names), args.rooms());
    let others = kinds.len();
    kinds.extend(args.spectators.map(|_| args.game.unwrap_or("coins")));
    if (kinds.is_empty() && args.groups.is_none()) || args.deaf > args.spectators.unwrap_or(0) {
        return Err(Failure::Usage(
            "there must be a room or a group, and no more --deaf than --spectators".into(),
        ));
    }
    let tables = Table::open_all(&server, &kinds, Rounds::Usual, &names).await?;
    let audience = match (args.spectators, tables.last()) {
        (Some(count), Some(table)) => Some(spectators::gather(&server, &table.code, count, args.deaf).await?),
        _ => None,
    };
    let contests = match args.groups {
        Some(count) => Some(groups::gather(args, &server, count).await?),
        None => None,
    };
    let bots = match args.hard_bots {
        Some(count) => Some(bots::gather(&server, count).await?),
        None => None,
    };

    let start = Instant::now();
    let warm = start + Duration::from_secs(args.warm_up.into());
    let end = warm + Duration::from_secs(args.seconds.into());
    let run = Rc::new(Run { server, names, churn: args.churn, start, warm, end, tally: RefCell::default() });
    let mut rooms = JoinSet::new();
    for (index, mut table) in tables.into_iter().enumerate() {
        let slot = match index < others {
            true => Slot { index, rooms: others, rate: args.rate, watched: false },
            false => Slot { index: 0, rooms: 1, rate: args.watched_rate, watched: true },
        };
        let run = run.clone();
        rooms.spawn_local(async move {
            let played = play(&mut table, slot, &run).await;
            run.tally.borrow_mut().errors.note(played).map(|()| table)
        });
    }
    follow(args, &run, &mut meter, kinds.len()).await;
    let tables = rooms.join_all().await;
    let heard = audience.map(Background::finish).transpose()?;
    let contests = contests.map(Background::finish).transpose()?;
    let answers = bots.map(Background::finish).transpose()?;
    close(tables.into_iter().flatten(), &run).await;

    let players: usize = kinds.iter().map(|&kind| table::seats(kind)).sum();
    let mut tally = run.tally.take();
    let mut report = Report::default();
    report.add("rooms", kinds.len());
    report.add("players", players);
    report.add("seconds", args.seconds);
    report.add("moves", tally.measured_moves);
    report.add("moves_per_second", tally.measured_moves / u64::from(args.seconds));
    report.add("moves_behind", tally.moves_behind);
    report.add("rounds", tally.rounds);
    report.add_times("latency", tally.others.since_due());
    report.add_times("round_trip", tally.others.since_sent);
    report.add_times("watched_latency", tally.watched.since_due());
    report.add_times("watched_round_trip", tally.watched.since_sent);
    if let Some(heard) = heard {
        heard.report(&mut report, &mut tally.errors);
    }
    if let Some(answers) = answers {
        answers.report(&mut report, &mut tally.errors);
    }
    let mut moves = tally.measured_moves;
    if let Some(contests) = contests {
        moves += contests.moves(&(warm..end)).count() as u64;
        contests.report(&(warm..end), &tally.others.waits, &mut report, &mut tally.errors);
    }
    let members = args.groups.unwrap_or(0) as usize * args.members as usize;
    meter.report(&mut report, moves, players + members + args.spectators.unwrap_or(0) as usize);
    report.add_errors(tally.errors);
    Ok(report)
}

async fn play(table: &mut Table, slot: Slot, run: &Run) -> Result<(), Failure> {
    let mut schedule = slot.schedule(run);
    while let Some(due) = schedule.next() {
        let now = Instant::now();
        if now < due {
            table.idle_until(due).await?;
        } else if now >= run.end {
            run.tally.borrow_mut().moves_behind += 1 + schedule.count() as u64;
            break;
        }
        let sent = Instant::now();
        patiently(table.play()).await?;
        note_move(run, slot, due, sent, table.round_is_over());
        match table.round_is_over() {
            // Boxed, so that its size is not that of every room's task.
            true if run.churn && !slot.watched => {
                Box::pin(patiently(table.reopen(&run.server, &run.names))).await?
            }
            true => patiently(table.rematch()).await?,
            false => {}
        }
    }
    table.idle_until(run.end).await
}

fn note_move(run: &Run, slot: Slot, due: Instant, sent: Instant, ended_round: bool) {
    let (seen, mut tally) = (Instant::now(), run.tally.borrow_mut());
    tally.all_moves += 1;
    tally.rounds += u64::from(ended_round);
    if seen >= run.warm {
        // A move that a stall holds up past the end adds its delay, but nothing to the throughput.
        tally.measured_moves += u64::from(seen < run.end);
        let delays = if slot.watched { &mut tally.watched } else { &mut tally.others };
        delays.waits.push(due..seen);
        delays.since_sent.add(seen - sent);
    }
}

/// Shows progress and reads the meter each second, until the end or until every room has failed.
async fn follow(args: &Args, run: &Run, meter: &mut Meter, rooms: usize) {
    let (warm_up, mut before) = (u64::from(args.warm_up), 0);
    let total = warm_up + u64::from(args.seconds);
    for second in 0..=total {
        sleep_until(run.start + Duration::from_secs(second)).await;
        if second >= warm_up {
            meter.sample();
        }
        let tally = run.tally.borrow();
        let (moves, errors) = (tally.all_moves - before, tally.errors.count());
        if second > 0 {
            let phase = if second <= warm_up { "warming up" } else { "measuring" };
            eprintln!("{phase}: {second} of {total} s, {moves} moves, {errors} errors");
        }
        if rooms > 0 && errors >= rooms as u64 {
            break;
        }
        before = tally.all_moves;
    }
}

/// Leaves every room, or the server would keep them for a day.
async fn close(tables: impl Iterator<Item = Table>, run: &Run) {
    let closing = stream::iter(tables).map(|mut table| async move { patiently(table.close()).await });
    let closed = closing.buffer_unordered(OPENING_AT_ONCE).try_collect::<()>().await;
    run.tally.borrow_mut().errors.note(closed);
}
