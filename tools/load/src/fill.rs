//! Fills a server's store with finished rounds, as fast as it takes them.

use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::task::JoinSet;

use crate::args::ARGS;
use crate::report;
use crate::room::Room;
use crate::socket::patiently;

/// After so many rounds the players leave, and open another room under new names.
const ROUNDS_IN_A_ROOM: u64 = 10;

static BEGUN: AtomicU64 = AtomicU64::new(0);

pub async fn run(wanted: u64) -> Result<()> {
    let (start, mut rooms) = (Instant::now(), JoinSet::new());
    for room in Room::open_all(&ARGS.rooms()).await? {
        rooms.spawn_local(async move { report::note(play(room, wanted).await) });
    }
    let mut filling = pin!(rooms.join_all());
    while tokio::time::timeout(Duration::from_secs(1), &mut filling).await.is_err() {
        eprintln!("filling: {} of {wanted} rounds, {} errors", report::count("rounds"), report::errors());
    }
    let seconds = start.elapsed().as_secs_f64();
    report::set_rounded("seconds", seconds);
    report::set_rounded("rounds_per_second", report::count("rounds") as f64 / seconds);
    Ok(())
}

async fn play(mut room: Room, wanted: u64) -> Result<()> {
    for played in (0_u64..).take_while(|_| BEGUN.fetch_add(1, Ordering::Relaxed) < wanted) {
        if !played.is_multiple_of(ROUNDS_IN_A_ROOM) {
            room.rematch().await?;
        } else if played > 0 {
            room.stand_up().await?;
            room.sit_down().await?;
        }
        while !room.play().await? {}
        report::add("rounds", 1);
    }
    patiently(room.close()).await
}
