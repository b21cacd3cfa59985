//! Measures play. Each move has a time at which it is due, whether or not the server has kept up.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::OptionFuture;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::args::ARGS;
use crate::background::Background;
use crate::process::Meter;
use crate::room::{self, Room};
use crate::socket::{in_batches, patiently};
use crate::{bots, groups, report, spectators};

/// A room's place in the schedule: it is one of `rooms` that take turns to make `rate` moves a second.
struct Slot {
    index: usize,
    rooms: usize,
    rate: u32,
    watched: bool,
    start: Instant,
    /// From the warm-up's end.
    measured: Range<Instant>,
}

impl Slot {
    /// When each move is due. Without a rate it is due as soon as it is asked for.
    fn schedule(&self) -> impl Iterator<Item = Instant> {
        let due = |place: u64| match self.rate {
            0 => Instant::now(),
            rate => self.start + Duration::from_secs(place) / rate,
        };
        (self.index as u64..).step_by(self.rooms).map(due).take_while(|&due| due < self.measured.end)
    }
}

pub async fn run() -> Result<()> {
    let mut meter = Meter::new(ARGS.server_pid)?;
    let mut kinds = ARGS.rooms();
    let others = kinds.len();
    kinds.extend(ARGS.spectators.map(|_| ARGS.game.as_deref().unwrap_or("coins")));
    ensure!(!kinds.is_empty() || ARGS.groups.is_some(), "there must be a room or a group");
    ensure!(ARGS.deaf <= ARGS.spectators.unwrap_or(0), "there are more --deaf than --spectators");
    let opened = Room::open_all(if ARGS.arriving { &[] } else { &kinds }).await?;
    let audience = match (ARGS.spectators, opened.last()) {
        (Some(count), Some(room)) => Some(spectators::gather(room.code.clone(), count).await?),
        _ => None,
    };
    let contests = OptionFuture::from(ARGS.groups.map(groups::gather)).await.transpose()?;
    let bots = OptionFuture::from(ARGS.hard_bots.map(bots::gather)).await.transpose()?;

    let start = Instant::now();
    let warm = start + Duration::from_secs(ARGS.warm_up.into());
    let end = warm + Duration::from_secs(ARGS.seconds.into());
    let mut playing = JoinSet::new();
    let mut opened = opened.into_iter();
    for (index, &kind) in kinds.iter().enumerate() {
        let room = opened.next();
        let watched = index == others;
        let (index, rooms, rate) =
            if watched { (0, 1, ARGS.watched_rate) } else { (index, others, ARGS.rate) };
        let slot = Slot { index, rooms, rate, watched, start, measured: warm..end };
        playing.spawn_local(async move {
            let (room, since) = match room {
                Some(room) => (room, slot.start),
                None => (Box::pin(arrive(kind, &slot)).await?, Instant::now()),
            };
            report::note(play(room, slot, since).await)
        });
    }
    follow(start, &mut meter, kinds.len()).await;
    let (opened, waits): (Vec<_>, Vec<_>) = playing.join_all().await.into_iter().flatten().unzip();
    if let Some(audience) = audience {
        spectators::report(&audience.finish()?);
    }
    if let Some(contests) = contests {
        groups::report(&contests.finish()?, &(warm..end), &waits.concat());
    }
    bots.map(Background::finish).transpose()?;
    // Or the server would keep the rooms for a day.
    report::note(in_batches(opened.into_iter().map(async |mut room| room.close().await)).await);

    let players: usize = kinds.iter().copied().map(room::seats).sum();
    report::set("rooms", kinds.len());
    report::set("players", players);
    report::set("seconds", ARGS.seconds);
    report::set("moves_per_second", report::count("moves") / u64::from(ARGS.seconds));
    let guests =
        ARGS.groups.unwrap_or(0) as usize * ARGS.members as usize + ARGS.spectators.unwrap_or(0) as usize;
    meter.report(report::count("moves") + report::count("member_moves"), players + guests);
    Ok(())
}

/// Opens a room at its place in the warm-up.
async fn arrive(kind: &'static str, slot: &Slot) -> Option<Room> {
    let share = slot.index as f64 / slot.rooms as f64;
    sleep_until(slot.start + (slot.measured.start - slot.start).mul_f64(share)).await;
    let room = Room::open(kind).await;
    let is_refused = room.as_ref().is_err_and(room::is_too_busy);
    report::add("rooms_refused", is_refused.into());
    if is_refused { None } else { report::note(room) }
}

/// Unless the room is watched, also gives the time from when each move was due until it was seen.
async fn play(mut room: Room, slot: Slot, since: Instant) -> Result<(Room, Vec<Range<Instant>>)> {
    let (latency, round_trip) =
        if slot.watched { ("watched_latency", "watched_round_trip") } else { ("latency", "round_trip") };
    let (mut schedule, mut waits) = (slot.schedule().skip_while(|&due| due < since), Vec::new());
    while Instant::now() < slot.measured.end
        && let Some(due) = schedule.next()
    {
        room.idle_until(due).await?;
        let sent = Instant::now();
        let ended_round = room.play().await?;
        let seen = Instant::now();
        report::add("moves_with_warm_up", 1);
        report::add("rounds", ended_round.into());
        if seen >= slot.measured.start {
            // A move that a stall holds up past the end adds its delay, but nothing to the throughput.
            report::add("moves", slot.measured.contains(&seen).into());
            report::time(latency, seen - due);
            report::time(round_trip, seen - sent);
            waits.extend((!slot.watched).then_some(due..seen));
        }
        if ended_round && ARGS.churn && !slot.watched {
            // Boxed, so that its size is not that of every room's task.
            Box::pin(patiently(room.reopen())).await?;
        } else if ended_round {
            room.rematch().await?;
        }
    }
    report::add("moves_behind", schedule.count() as u64);
    room.idle_until(slot.measured.end).await?;
    Ok((room, waits))
}

/// Shows progress and reads the meter each second, until the end or until every room has failed.
async fn follow(start: Instant, meter: &mut Meter, rooms: usize) {
    let (warm_up, mut before) = (u64::from(ARGS.warm_up), 0);
    let total = warm_up + u64::from(ARGS.seconds);
    for second in 0..=total {
        sleep_until(start + Duration::from_secs(second)).await;
        if second >= warm_up {
            meter.sample();
        }
        let (moves, errors) = (report::count("moves_with_warm_up"), report::errors());
        if second > 0 {
            let phase = if second <= warm_up { "warming up" } else { "measuring" };
            eprintln!("{phase}: {second} of {total} s, {} moves, {errors} errors", moves - before);
        }
        if rooms > 0 && errors >= rooms as u64 {
            break;
        }
        before = moves;
    }
}
