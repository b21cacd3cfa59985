//! Groups, as every front end needs them: what to say of one, the commands in it, and its reports.

mod arguments;
pub mod commands;
mod cross_table;
pub mod describe;
pub mod lists;
mod pairings;
mod progress;
pub mod question;
pub mod report;
mod standings;
pub mod waiting;

use parlor_protocol::group::{Contest, ContestStatus, Format, Member, Snapshot};
use parlor_protocol::request::LeaveGroup;
use parlor_protocol::{Message, Request};

use crate::failure::Failure;
use crate::net::Incoming;
use crate::text::t;

/// Whether a contest has tables to call its members to. One on real boards has none, and may be open for months.
pub fn is_under_way(group: &Snapshot) -> bool {
    group.contest.as_ref().is_some_and(|contest| contest.status != ContestStatus::Finished && !contest.boards)
}

/// The latest contest, and then those on real boards that are still open.
pub fn contests(group: &Snapshot) -> impl Iterator<Item = &Contest> {
    group.contest.iter().chain(&group.other_contests)
}

/// Whether nobody waits for the viewer's moves, since they made none at their last table.
pub fn is_idle(group: &Snapshot) -> bool {
    group.contest.as_ref().zip(group.you).is_some_and(|(contest, you)| contest.idle.contains(&you))
}

pub fn named<'a>(group: &'a Snapshot, name: &str) -> Option<&'a Member> {
    group.members.iter().find(|member| member.name.to_lowercase() == name.trim().to_lowercase())
}

pub fn own_name(group: &Snapshot) -> Option<String> {
    group.members.iter().find(|member| Some(member.id) == group.you).map(|member| member.name.clone())
}

/// Whether the server plays the viewer's own bot for them in this contest.
pub fn has_own_bot(group: &Snapshot) -> bool {
    group.contest.as_ref().zip(group.you).is_some_and(|(contest, you)| contest.hosted.contains(&you))
}

/// Whether time stands still, by the leader's wish or after an outage.
pub fn is_stopped(group: &Snapshot) -> bool {
    group.paused || group.outage.is_some()
}

/// What the reply to a command has to say, if anything. One that was asked for as a file is saved first.
pub fn answer(group: &Snapshot, request: &Request, reply: &Incoming) -> Option<Result<Vec<String>, Failure>> {
    let saved = |said: Result<String, String>| said.map(|line| vec![line]).map_err(Failure::from);
    Some(match &reply.message {
        Message::Report(_) if is_for_file(request) => saved(report::save(group, &reply.json)),
        Message::Report(report) => Ok(progress::wrong_answers(&serde_json::json!(report))),
        Message::Progress(_) if is_for_file(request) => saved(report::save_progress(group, &reply.json)),
        Message::Progress(progress) => Ok(progress::lines(progress)),
        Message::Contests(list) => Ok(describe::contests(list)),
        Message::Meetings(meetings) => Ok(cross_table::lines(group, meetings)),
        Message::Ratings(ratings) => Ok(standings::ratings(ratings)),
        Message::LeadCode(lead) => Ok(vec![t!("group.lead_code", code = lead.code)]),
        _ => return None,
    })
}

/// Only a file has a separator.
pub fn is_for_file(request: &Request) -> bool {
    match request {
        Request::Report(report) => report.separator.is_some(),
        Request::Progress(progress) => progress.separator.is_some(),
        _ => false,
    }
}

/// How many have a rank. In a race, members are sent only some of the standings.
pub fn field_size(contest: &Contest) -> usize {
    let ranked = contest.standings.iter().filter(|row| row.rank.is_some()).count();
    if contest.format == Format::Race { ranked.max(contest.tables.len()) } else { ranked }
}

/// The names of the members other than the viewer who are online.
pub fn others_online(group: &Snapshot) -> Vec<String> {
    let others =
        group.members.iter().filter(|member| member.online && !member.bot && Some(member.id) != group.you);
    others.map(|member| member.name.clone()).collect()
}

/// With `undo`, the name was a mistake and nothing is forfeited.
pub fn leave(undo: bool) -> Request {
    Request::LeaveGroup(LeaveGroup { undo: undo.then_some(true) })
}
