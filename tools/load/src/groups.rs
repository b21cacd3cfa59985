//! Groups in contests. Every stage is one round at each table, so that many stages end in a short run.

use std::ops::Range;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parlor_protocol::Request;
use parlor_protocol::group::Format;
use parlor_protocol::request::{CreateGroup, StartContest};
use serde::Deserialize;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::args::Args;
use crate::background::{Background, Stop};
use crate::member::Member;
use crate::report::{Errors, Report, Times};
use crate::socket::{Failure, Frame, OPENING_AT_ONCE, Server, Socket, patiently};
use crate::table::Kind;

/// The groups take these in turn.
const CONTESTS: [(Format, Kind); 3] =
    [(Format::Swiss, "coins"), (Format::Race, "hangman"), (Format::League, "tricks")];
/// The server's wait between two stages.
const BREAK: Duration = Duration::from_secs(10);
/// What the server does this long before and after a stage's end or beginning is put down to it.
const AROUND: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Entered {
    group: String,
}

/// What one group went through.
struct Played {
    asked_to_start: Option<Instant>,
    members: Vec<Member>,
    failures: Vec<Failure>,
}

pub struct Contests(Vec<Played>);

/// Returns when every member has joined. The contests then start one by one, the last after the warm-up.
pub async fn gather(args: &Args, server: &Server, count: u32) -> Result<Background<Contests>, Failure> {
    let (server, size) = (server.clone(), args.members);
    let (thought, warm_up) =
        (Duration::from_millis(args.think_ms.into()), Duration::from_secs(args.warm_up.into()));
    Background::start(async move |stop: Stop| {
        let (tell_gathered, gathered) = watch::channel(());
        let mut groups = JoinSet::new();
        for (number, (format, kind)) in (1..=count).zip(CONTESTS.into_iter().cycle()) {
            let mut leader = patiently(server.connect()).await?;
            let entered = patiently(leader.ask(Request::CreateGroup(CreateGroup::default()))).await?;
            let Entered { group } = serde_json::from_str(&entered)?;
            let names = stream::iter(1..=size).map(|member| format!("Member {member}"));
            let joining = names.map(|name| patiently(Member::join(&server, &group, name)));
            let mut joining = joining.buffer_unordered(OPENING_AT_ONCE);
            let mut members = JoinSet::new();
            while let Some(member) = joining.next().await {
                let (mut member, stop) = (member?, stop.clone());
                members.spawn_local(async move {
                    (stop.until(member.play(thought, format == Format::Race)).await, member)
                });
            }
            let (mut gathered, stop) = (gathered.clone(), stop.clone());
            let time_to_start = async move {
                let _ = gathered.changed().await;
                sleep_until(Instant::now() + warm_up * number / count).await;
            };
            groups.spawn_local(lead(leader, contest(format, kind), time_to_start, members, stop));
        }
        drop(tell_gathered);
        Ok(async { Contests(groups.join_all().await) })
    })
    .await
}

fn contest(format: Format, kind: Kind) -> Request {
    let mut contest = StartContest::default();
    (contest.format, contest.game) = (format, crate::table::setup(kind));
    contest.rounds = Some(if format == Format::Race { 100 } else { 1 });
    Request::StartContest(contest)
}

async fn lead(
    mut leader: Socket,
    contest: Request,
    time_to_start: impl Future<Output = ()>,
    members: JoinSet<(Result<(), Failure>, Member)>,
    stop: Stop,
) -> Played {
    let mut asked_to_start = None;
    let leading = async {
        tokio::select! {
            failed = listen(&mut leader) => failed?,
            () = time_to_start => {}
        }
        asked_to_start = Some(Instant::now());
        patiently(leader.ask(contest)).await?;
        listen(&mut leader).await
    };
    let led = stop.until(leading).await;
    let (mut outcomes, members): (Vec<_>, Vec<_>) = members.join_all().await.into_iter().unzip();
    // Or the server would keep the group for half a year.
    let deleted = match patiently(leader.ask(Request::DeleteGroup)).await {
        Ok(_) | Err(Failure::Removed) => Ok(()),
        Err(failure) => Err(failure),
    };
    outcomes.extend([led, deleted]);
    Played { asked_to_start, members, failures: outcomes.into_iter().filter_map(Result::err).collect() }
}

async fn listen(socket: &mut Socket) -> Result<(), Failure> {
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

impl Contests {
    /// The members' moves that were made within this time.
    pub fn moves(&self, measured: &Range<Instant>) -> impl Iterator<Item = Duration> {
        let moves = self.0.iter().flat_map(|group| &group.members).flat_map(|member| &member.moves);
        moves.filter(|(_, seen)| measured.contains(seen)).map(|&(sent, seen)| seen - sent)
    }

    /// `others` has, for each move in an ordinary room, the time from when it was due until it was seen.
    pub fn report(
        self,
        measured: &Range<Instant>,
        others: &[Range<Instant>],
        report: &mut Report,
        errors: &mut Errors,
    ) {
        let stages: Vec<_> = self.0.iter().flat_map(Played::stages).collect();
        let ends: Vec<_> = stages.iter().filter_map(|(_, finished)| finished.map(|end| end..end)).collect();
        let seatings: Vec<_> = stages.into_iter().map(|(seating, _)| seating).collect();
        let latency_near = |events: &[Range<Instant>]| -> Times {
            let is_near = |wait: &&Range<Instant>| {
                events.iter().any(|event| wait.start < event.end + AROUND && event.start < wait.end + AROUND)
            };
            others.iter().filter(is_near).map(|wait| wait.end - wait.start).collect()
        };
        report.add("groups", self.0.len());
        report.add("members", self.0.iter().map(|group| group.members.len()).sum::<usize>());
        report.add("member_moves", self.moves(measured).count());
        report.add_times("member_round_trip", self.moves(measured).collect());
        report.add("stages_begun", seatings.len());
        report.add("stages_ended", ends.len());
        report.add_times("seating", seatings.iter().map(|seating| seating.end - seating.start).collect());
        report.add_times("latency_at_seating", latency_near(&seatings));
        report.add_times("latency_at_stage_end", latency_near(&ends));
        for failure in self.0.into_iter().flat_map(|group| group.failures) {
            errors.note::<()>(Err(failure));
        }
    }
}
