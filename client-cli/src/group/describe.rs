//! A group as sentences and lines of text.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::MemberId;
use parlor_protocol::group::{Contest, ContestStatus, Format, Member, Snapshot};
use parlor_protocol::report::Contests;

use super::{is_idle, is_stopped, is_under_way, own_name, pairings, question, standings, waiting};
use crate::net::Place;
use crate::text::{self, t};

pub(super) fn name(group: &Snapshot, id: MemberId) -> String {
    let member = group.members.iter().find(|member| member.id == id);
    member.map_or_else(|| t!("group.gone"), |member| member.name.clone())
}

fn names(group: &Snapshot, ids: impl Iterator<Item = MemberId>) -> String {
    text::list(ids.map(|id| name(group, id)))
}

/// Scores that stand together have the same number of decimals: as many as one of `all` needs, up to two.
pub(super) fn score(score: f64, all: impl Iterator<Item = f64>) -> String {
    let needed =
        |score: f64| format!("{score:.2}").trim_end_matches('0').rsplit('.').next().map_or(0, str::len);
    let decimals = all.map(needed).max().unwrap_or(0);
    format!("{score:.decimals$}").replace('.', &t!("group.decimal_mark"))
}

pub fn points(points: f64) -> String {
    score(points, [points].into_iter())
}

/// The local date of a time in RFC 3339.
pub fn date(time: Option<&str>) -> String {
    let time = time.and_then(|time| time.parse::<Timestamp>().ok());
    time.map(|time| TimeZone::system().to_datetime(time).date().to_string()).unwrap_or_default()
}

pub fn contests(list: &Contests) -> Vec<String> {
    let rows = list.contests.iter().map(|row| {
        let (started, title) = (date(row.started_at.as_deref()), row.title.clone().unwrap_or_default());
        [row.number.to_string(), started, played(row.format, row.kind.map(text::game)), title]
    });
    if list.contests.is_empty() { vec![t!("group.no_contests")] } else { text::lined_up(rows) }
}

fn played(format: Format, game: Option<String>) -> String {
    format!("{}, {}", text::named("format", format), game.unwrap_or_else(|| t!("pairing.on_boards")))
}

/// What a contest is, and how far it has come.
pub(super) fn heading(contest: &Contest) -> String {
    let key = match contest.status {
        ContestStatus::Finished => "group.finished",
        _ if contest.ending => "group.ending",
        ContestStatus::Break => "group.break",
        _ if contest.format == Format::Race => "group.racing",
        _ => "group.running",
    };
    let what = played(contest.format, contest.setup.as_ref().map(crate::options::title));
    let what = contest.title.as_ref().map_or(what.clone(), |title| format!("{title} ({what})"));
    let Contest { stage, stages, rounds, .. } = contest;
    t!(key, contest = what, stage = stage, stages = stages, count = rounds)
}

/// Why time stands still, if it does.
pub fn stop(group: &Snapshot) -> Option<String> {
    match &group.outage {
        Some(missing) if group.leader => {
            Some(t!("group.outage_leader", names = names(group, missing.iter().copied())))
        }
        _ if group.paused => Some(t!(if group.leader { "group.paused_leader" } else { "error.paused" })),
        outage => outage.as_ref().map(|_| t!("group.outage")),
    }
}

/// For the leader: who would play in a contest, or for whom a race waits.
pub fn field(group: &Snapshot) -> Option<String> {
    let Some(contest) = group.contest.as_ref().filter(|_| is_under_way(group)) else {
        let count = group.field.len();
        return (count > 0).then(|| t!("group.field", count = count, stages = count.next_multiple_of(2) - 1));
    };
    let racers = contest.tables.iter().filter(|table| !table.finished).flat_map(|table| &table.members);
    let is_away = |id: &MemberId| group.members.iter().any(|member| member.id == *id && !member.online);
    let missing = names(group, racers.copied().filter(is_away));
    let is_awaited = contest.format == Format::Race && !contest.programs && group.outage.is_none();
    (group.leader && is_awaited && !missing.is_empty()).then(|| t!("group.missing", names = missing))
}

pub fn title(group: &Snapshot) -> String {
    let title = group.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    t!("group.title", code = group.code) + &title
}

/// What is going on, and for a member their rank and whom they meet next. `waited` is the snapshot's age.
pub fn status(group: &Snapshot, waited: Option<u64>) -> Vec<String> {
    let mut said: Vec<String> =
        group.you.iter().map(|you| t!("group.you", name = name(group, *you))).collect();
    if group.closed {
        return vec![t!("group.closed")];
    }
    said.extend(stop(group));
    said.extend(is_idle(group).then(|| t!("group.idle")));
    let Some(contest) = &group.contest else {
        said.push(t!(if group.leader { "group.no_contest_yet" } else { "group.waiting" }));
        said.extend(field(group));
        return said;
    };
    said.push(heading(contest));
    said.extend(pairings::own(group, contest));
    let ranked = || contest.standings.iter().filter(|row| row.rank.is_some());
    if contest.status == ContestStatus::Finished {
        said.extend(ranked().next().is_none().then(|| t!("group.no_round")));
        let best: Vec<_> =
            ranked().filter(|row| row.rank == Some(1) && row.score > 0.0).map(|row| row.member).collect();
        let winners = names(group, best.iter().copied());
        said.extend((!best.is_empty()).then(|| t!("outcome.winners", names = winners, count = best.len())));
    }
    if let Some(own) = ranked().find(|row| Some(row.member) == group.you && row.played > 0) {
        let (rank, of) = (own.rank.unwrap_or(0), super::field_size(contest));
        said.push(t!("group.rank", rank = rank, of = of, score = points(own.score)));
    }
    if let Some(table) = contest.next.iter().find(|table| group.you.is_some_and(|you| table.contains(&you))) {
        let others = table.iter().copied().filter(|id| Some(*id) != group.you);
        said.push(t!("group.next", names = text::list(others.map(|id| standings::name(group, contest, id)))));
    }
    let left = contest.next_ms.zip(waited).map(|(left, waited)| left.saturating_sub(waited).div_ceil(1000));
    said.extend(left.filter(|_| !is_stopped(group)).map(|seconds| t!("group.next_in", count = seconds)));
    for other in &group.other_contests {
        said.extend(pairings::own(group, other).into_iter().flat_map(|own| [heading(other), own]));
    }
    said.extend(field(group).filter(|_| !contest.boards || contest.status == ContestStatus::Finished));
    said
}

pub fn members(group: &Snapshot) -> Vec<String> {
    let people: Vec<&Member> = group.members.iter().filter(|member| !member.bot).collect();
    let online = people.iter().filter(|member| member.online).count();
    let mut facts = vec![t!("group.online", online = online, count = people.len())];
    facts.extend(group.locked.then(|| t!("group.locked")));
    facts.extend(group.public.then(|| t!("group.public")));
    facts.extend((group.word_count > 0).then(|| t!("group.words", count = group.word_count)));
    let line = |member: &&Member| {
        let note = match (member.claimed, member.online) {
            (false, _) => Some("group.unclaimed"),
            (_, false) if group.field.contains(&member.id) && !is_under_way(group) => Some("group.in_field"),
            (_, online) => (!online).then_some("seat.offline"),
        };
        text::with_notes(format!("  {}", member.name), Vec::from_iter(note.map(|key| t!(key))))
    };
    [facts.join(" · ")].into_iter().chain(people.iter().map(line)).collect()
}

/// Who waits, each contest's standings and tables, the members and the word lists, with a blank line between them.
pub fn lists(group: &Snapshot) -> Vec<String> {
    let mut parts = vec![waiting::lines(group)];
    for contest in super::contests(group) {
        let (ranks, tables) = (standings::lines(group, contest), pairings::lines(group, contest));
        let is_latest = group.contest.as_ref().is_some_and(|latest| latest.number == contest.number);
        parts.extend((!is_latest).then(|| vec![heading(contest)]));
        // On real boards people come to find their place, and a knock-out's ranks say little before its end.
        let bracket = pairings::bracket(group, contest);
        parts.extend(if contest.boards || !bracket.is_empty() {
            [tables, bracket, ranks]
        } else {
            [ranks, tables, bracket]
        });
    }
    parts.extend([standings::overall(group), members(group), super::lists::lines(group)]);
    parts.retain(|part| !part.is_empty() && !group.closed);
    parts.join(&String::new())
}

/// What line mode prints for a snapshot. It is silent about the many that only change a score.
pub fn news(place: &Place, before: Option<&Snapshot>, now: &Snapshot) -> Vec<String> {
    let Some(before) = before.filter(|before| before.closed == now.closed) else {
        let [link, command] = place.invitation(&now.code, true).map(|way| format!("  {way}"));
        let invitation = if now.leader { vec![t!("group.invite"), link, command] } else { Vec::new() };
        let hint = vec![t!("line.hint")];
        return [
            vec![title(now)],
            invitation,
            lists(now),
            status(now, Some(0)),
            hint,
            question::news(None, now),
        ]
        .concat();
    };
    let mut told = Vec::new();
    let is_new = |member: &&Member| {
        member.claimed && !before.members.iter().any(|old| old.id == member.id && old.claimed)
    };
    let joined = now.members.iter().filter(|member| now.leader && !member.bot).filter(is_new);
    told.extend(joined.map(|member| t!("news.joined", name = member.name)));
    told.extend(waiting::news(before, now));
    told.extend((is_stopped(before) && !is_stopped(now) && is_under_way(now)).then(|| t!("group.going_on")));
    let stage = |group: &Snapshot| {
        group.contest.as_ref().map(|contest| (contest.number, contest.stage, contest.status))
    };
    let own = |group: &Snapshot| (group.paused, group.outage.is_some(), group.leader, own_name(group));
    if stage(before) != stage(now) {
        told.push(String::new());
        told.extend(now.contest.iter().flat_map(|contest| {
            match contest.status {
                ContestStatus::Running => pairings::lines(now, contest),
                _ => {
                    [pairings::bracket(now, contest), standings::lines(now, contest), standings::overall(now)]
                        .concat()
                }
            }
        }));
    }
    told.extend(pairings::news(before, now, stage(before) != stage(now)));
    told.extend((is_idle(before) && !is_idle(now) && is_under_way(now)).then(|| t!("group.ready")));
    if stage(before) != stage(now) || own(before) != own(now) || (is_idle(now) && !is_idle(before)) {
        told.extend(status(now, Some(0)));
    } else {
        told.extend(field(now).filter(|line| field(before).as_ref() != Some(line)));
    }
    [told, question::news(Some(before), now)].concat()
}
