//! What a group makes of a request: a refusal, or a change.

use parlor_protocol::group::Format;
use parlor_protocol::request::{Members, RenameMember};
use parlor_protocol::{ErrorCode, MemberId, Refusal, Request};

use super::machine::Group;
use super::record::{Change, Record};
use super::roster::{Roster, no_such_member};
use super::terms::Terms;
use crate::room::Stop;
use crate::text::{self, Name};
use crate::token::TokenHash;

impl Group {
    /// With `undo`, the name was taken by mistake.
    pub fn leave(&self, id: MemberId, undo: bool) -> Result<Change, Refusal> {
        self.change_roster(|roster| {
            let member = roster.member_mut(id).ok_or_else(no_such_member)?;
            (member.token, member.left) = (None, !undo);
            if !member.listed && !member.has_work && !self.has_taken_part(id) {
                roster.remove(id);
            }
            Ok(())
        })
    }

    /// A leader who plays stays that member.
    pub fn change_leader_token(&self, new: TokenHash) -> Result<Change, Refusal> {
        self.change_roster(|roster| {
            let old = Some(std::mem::replace(&mut roster.leader, new));
            roster
                .members
                .iter_mut()
                .filter(|member| member.token == old)
                .for_each(|own| own.token = Some(new));
            Ok(())
        })
    }

    /// What only the leader may change. Starting a contest takes two steps, which `stage` has.
    pub fn decide(&self, command: &Request) -> Result<Change, Refusal> {
        match command {
            Request::AddMembers(add) => self.change_roster(|roster| roster.add_list(&add.names)),
            Request::RenameMember(RenameMember { member: id, name }) => self.change_roster(|roster| {
                roster.rename((*id).try_into().map_err(|_| no_such_member())?, &Name::check(Some(name))?)
            }),
            Request::ReleaseMember(ids) => self.change_people(ids, |roster, id| {
                roster.member_mut(id).into_iter().for_each(|member| member.token = None);
            }),
            Request::RemoveMember(ids) => self.change_people(ids, |roster, id| {
                roster.kicked.add(roster.member(id).and_then(|member| member.token));
                roster.remove(id);
            }),
            Request::SetGroup(set) => self.change_roster(|roster| {
                if let Some(title) = &set.title {
                    roster.title = text::title(title)?;
                }
                roster.locked = set.locked.unwrap_or(roster.locked);
                roster.paused = set.paused.unwrap_or(roster.paused);
                roster.chat = set.chat.unwrap_or(roster.chat);
                roster.public = set.public.unwrap_or(roster.public);
                Ok(())
            }),
            Request::SetWords(set) => Ok(Change::of(Record::List(self.lists.set(set)?))),
            Request::OpenList(open) => Ok(Change::of(Record::List(self.lists.open(open)?))),
            Request::NextQuestion(seen) => self.next_question(seen),
            Request::SetResult(result) => self.set_result(result),
            Request::UndoStage(which) => self.undo_stage(which.contest),
            Request::SetAbsent(absent) => self.set_absent(absent),
            Request::SwapMembers(two) => self.swap_members(two),
            Request::EndContest(end) if self.wanted_contest(end.contest)?.boards.is_some() => {
                self.finish_boards(end.contest)
            }
            Request::EndContest(end) if self.wanted_contest(end.contest)?.end.is_some() => Err(no_contest()),
            Request::EndContest(end) => {
                // With nobody online no time passes, so the rounds under way would never be played out.
                let now = end.now == Some(true) || !self.attendance.is_anyone_online();
                Ok(self.unpaused(self.stop(if now { Stop::Now } else { Stop::AfterThisRound })?))
            }
            Request::DeleteContest(one) => match self.kept_contest(one.contest)? {
                &Terms { number, end: Some(_), .. } => {
                    Ok(Change { erases: number..number + 1, ..<_>::default() })
                }
                _ => Err(Refusal::new(ErrorCode::WrongStatus, "This contest is under way; end it first.")),
            },
            _ => Ok(Change::default()),
        }
    }

    /// What a command changes besides what is stored.
    pub fn follow_command(&mut self, command: &Request) {
        if matches!(command, Request::GoOn | Request::EndContest(_)) {
            self.attendance.go_on();
        }
    }

    /// A pause belongs to the contest, and ends with it.
    pub(super) fn unpaused(&self, mut change: Change) -> Change {
        let mut roster = self.roster.clone();
        if std::mem::take(&mut roster.paused) {
            change.records.push(Record::Roster(roster));
        }
        change
    }

    pub(super) fn stop(&self, stop: Stop) -> Result<Change, Refusal> {
        let terms = &self.under_way().ok_or_else(no_contest)?.terms;
        Ok(if stop > terms.stop {
            Change::of(Record::Contest(Terms { stop, ..terms.clone() }))
        } else {
            Change::default()
        })
    }

    pub(super) fn change_roster(
        &self,
        edit: impl FnOnce(&mut Roster) -> Result<(), Refusal>,
    ) -> Result<Change, Refusal> {
        let mut roster = self.roster.clone();
        edit(&mut roster)?;
        Ok(if roster == self.roster { Change::default() } else { Change::of(Record::Roster(roster)) })
    }

    /// Those who have gone meanwhile are passed over, unless that is all of them.
    fn change_people(&self, ids: &Members, edit: impl Fn(&mut Roster, MemberId)) -> Result<Change, Refusal> {
        let people = self.roster.people().map(|member| member.id);
        let is_meant = |id: i64| ids.members.iter().flatten().chain(&ids.member).any(|&meant| meant == id);
        let mut people = people.filter(|&id| is_meant(id.into())).peekable();
        people.peek().ok_or_else(no_such_member)?;
        self.change_roster(|roster| {
            people.for_each(|id| edit(roster, id));
            Ok(())
        })
    }

    /// A table in a race is nothing to anyone else until it has played.
    fn has_taken_part(&self, member: MemberId) -> bool {
        let mut ranked = self.all_terms().flat_map(|terms| &terms.end).flat_map(|end| &end.ranks);
        let on_boards =
            self.open_contests().flat_map(|terms| &terms.boards).flat_map(|boards| boards.tables());
        ranked.any(|&(other, _)| other == member)
            || self
                .open_contests()
                .any(|terms| terms.format == Format::Knockout && terms.field.contains(&member))
            || on_boards.flatten().any(|table| table.has(member))
            || self.contest.iter().any(|contest| {
                let mut own = contest.all_tables().filter(|table| table.has(member));
                own.any(|table| table.played > 0 || !contest.is_race())
            })
    }
}

fn no_contest() -> Refusal {
    Refusal::new(ErrorCode::WrongStatus, "No contest is under way.")
}
