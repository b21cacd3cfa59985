//! Groups, as every front end needs them: what to say of one, the commands in it, and its reports.

pub mod commands;
pub mod describe;
pub mod report;
pub mod waiting;

use parlor_protocol::group::{ContestStatus, Member, Snapshot};
use parlor_protocol::request::LeaveGroup;
use parlor_protocol::{Request, Status};

pub fn is_under_way(group: &Snapshot) -> bool {
    group.contest.as_ref().is_some_and(|contest| contest.status != ContestStatus::Finished)
}

pub fn named<'a>(group: &'a Snapshot, name: &str) -> Option<&'a Member> {
    group.members.iter().find(|member| member.name.to_lowercase() == name.trim().to_lowercase())
}

/// Whether time stands still, by the leader's wish or after an outage.
pub fn is_stopped(group: &Snapshot) -> bool {
    group.paused || group.outage.is_some()
}

/// Whether this table will play no further round.
pub fn is_over(group: &Snapshot, table: &parlor_protocol::Snapshot) -> bool {
    let mut tables = group.contest.iter().flat_map(|contest| &contest.tables);
    table.status == Status::Finished
        && (table.rounds == Some(table.round)
            || !tables.any(|open| open.room == table.code && !open.finished))
}

/// The names of the members other than the viewer who are online.
pub fn others_online(group: &Snapshot) -> Vec<String> {
    let others =
        group.members.iter().filter(|member| member.online && !member.bot && Some(member.id) != group.you);
    others.map(|member| member.name.clone()).collect()
}

/// With `undo`, the name was a mistake and nothing is forfeited.
pub fn leave(undo: bool) -> Request {
    let mut leave = LeaveGroup::default();
    leave.undo = undo.then_some(true);
    Request::LeaveGroup(leave)
}
