//! Groups in contests. Every stage is one round at each table, so that many stages end in a short run.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::args::ARGS;
use crate::background::{Background, until_the_end};
use crate::player::Player;
use crate::report;
use crate::socket::{Frame, Socket, in_batches, patiently};

/// The format, game and rounds that the groups take in turn.
const CONTESTS: [(&str, &str, u32); 3] =
    [("swiss", "coins", 1), ("race", "hangman", 100), ("league", "tricks", 1)];
/// The server's wait between two stages.
const BREAK: Duration = Duration::from_secs(10);
/// What the server does this long before and after a stage's end or beginning is put down to it.
const AROUND: Duration = Duration::from_millis(500);

/// What one group went through.
pub struct Played {
    asked_to_start: Option<Instant>,
    members: Vec<Player>,
}

/// Returns when every member has joined. The contests then start one by one, the last after the warm-up.
pub async fn gather(count: u32) -> Result<Background<Played>> {
    Background::start(async move |groups| {
        let thought = Duration::from_millis(ARGS.think_ms.into());
        // Its sender is dropped when all have gathered.
        let (_gathering, gathered) = watch::channel(());
        for (number, (format, kind, rounds)) in (1..=count).zip(CONTESTS.into_iter().cycle()) {
            let mut leader = Socket::connect().await?;
            let group = leader.ask_for("group", json!({"type": "create_group"})).await?;
            let join = async |member| {
                let mut socket = Socket::connect().await?;
                let name = format!("Member {member}");
                socket.ask(json!({"type": "join_group", "group": group, "name": name})).await.map(|_| socket)
            };
            let mut members = JoinSet::new();
            for socket in in_batches((1..=ARGS.members).map(join)).await? {
                members.spawn_local(Player::play(socket, thought / 2..=thought * 3 / 2, format == "race"));
            }
            let mut gathered = gathered.clone();
            let time_to_start = async move {
                let _ = gathered.changed().await;
                sleep(Duration::from_secs(ARGS.warm_up.into()) * number / count).await;
            };
            let contest =
                json!({"type": "start_contest", "format": format, "game": {"kind": kind}, "rounds": rounds});
            groups.spawn_local(lead(leader, contest, time_to_start, members));
        }
        Ok(())
    })
    .await
}

async fn lead(
    mut leader: Socket,
    contest: Value,
    time_to_start: impl Future<Output = ()>,
    members: JoinSet<Player>,
) -> Played {
    let mut asked_to_start = None;
    let leading = async {
        tokio::select! {
            failed = listen(&mut leader) => failed?,
            () = time_to_start => {}
        }
        asked_to_start = Some(Instant::now());
        leader.ask(contest).await?;
        listen(&mut leader).await
    };
    until_the_end(leading).await;
    let members = members.join_all().await;
    // Or the server would keep the group for ever.
    report::note(leader.send(&json!({"type": "delete_group"})).await);
    report::note(patiently(leader.close()).await);
    Played { asked_to_start, members }
}

async fn listen(socket: &mut Socket) -> Result<()> {
    loop {
        Frame::parse(&socket.next().await?)?;
    }
}

impl Played {
    /// For each stage at which all were seated: from when it was due until the last had their table, and when
    /// the last saw their table finish.
    fn stages(&self) -> Vec<(Range<Instant>, Option<Instant>)> {
        let (mut stages, mut due) = (Vec::new(), self.asked_to_start);
        while let Some(start) = due {
            let sittings = self.members.iter().map(|member| member.sittings.get(stages.len()));
            let Some(sittings) = sittings.collect::<Option<Vec<_>>>() else { break };
            let seated = sittings.iter().map(|sitting| sitting.seated).max().unwrap_or(start);
            let ends: Option<Vec<_>> = sittings.iter().map(|sitting| sitting.finished).collect();
            let finished = ends.and_then(|ends| ends.into_iter().max());
            stages.push((start..seated, finished));
            due = finished.map(|finished| finished + BREAK);
        }
        stages
    }
}

/// `others` has, for each move in an ordinary room, the time from when it was due until it was seen.
pub fn report(groups: &[Played], measured: &Range<Instant>, others: &[Range<Instant>]) {
    let members = || groups.iter().flat_map(|group| &group.members);
    report::set("groups", groups.len());
    report::set("members", members().count());
    for made in members().flat_map(|member| &member.moves).filter(|made| measured.contains(&made.end)) {
        report::add("member_moves", 1);
        report::time("member_round_trip", made.end - made.start);
    }
    let (seatings, ends): (Vec<_>, Vec<_>) = groups.iter().flat_map(Played::stages).unzip();
    let ends: Vec<_> = ends.into_iter().flatten().map(|end| end..end).collect();
    report::set("stages_begun", seatings.len());
    report::set("stages_ended", ends.len());
    seatings.iter().for_each(|seating| report::time("seating", seating.end - seating.start));
    for (figure, events) in [("latency_at_seating", seatings), ("latency_at_stage_end", ends)] {
        for wait in others {
            if events.iter().any(|event| wait.start < event.end + AROUND && event.start < wait.end + AROUND) {
                report::time(figure, wait.end - wait.start);
            }
        }
    }
}
