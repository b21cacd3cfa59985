//! Carries out what anyone in a group may ask: to leave, and to be shown a table.

use std::sync::Arc;

use parlor_protocol::report::Meetings;
use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, MemberId, Message, Refusal, Request};

use super::audience::{Listener, Sight};
use super::state::LiveGroup;
use crate::code::Code;
use crate::group::{
    Contest, Group, Practice, Roster, Season, Term, hides_standings, no_such_member, shown_to,
};
use crate::live::failure::{Failure, no_such_room, not_in_group};
use crate::live::handle::Handle;
use crate::live::outbox::Outbox;
use crate::live::room::LiveRoom;
use crate::store::{StoreError, groups};

impl LiveGroup {
    pub async fn answer(&mut self, from: &Arc<Outbox>, request: Request) -> Result<Message, Failure> {
        match request {
            Request::GetMeetings(which) if which.contest.is_none() && self.group.contest.is_none() => {
                Ok(self.viewer(from).map(|_| Message::Meetings(Meetings::default()))?)
            }
            Request::GetMeetings(which) => {
                self.look_at(from, which.contest, |group, it| Message::Meetings(group.meetings(it))).await
            }
            Request::GetContest(which) => {
                let (now, &mut Listener { leads, member, .. }) =
                    (self.env.services.clock.now(), self.viewer(from)?);
                let view = |group: &Group, contest: &Contest| {
                    let mut view = group.contest_view(contest, now);
                    if hides_standings(&view) && !leads {
                        view.standings = shown_to(member, &view.standings);
                    }
                    Message::Contest(view.into())
                };
                self.look_at(from, which.contest, view).await
            }
            Request::Ready => {
                let member = self.viewer(from)?.member;
                self.is_unshown |= member.is_some_and(|member| self.group.attendance.idle.remove(&member));
                self.finish_request(from).await.map(|()| Message::Ok)
            }
            Request::AskLead => Ok(Message::LeadCode(self.ask_lead(from)?)),
            other => self.answer_leader(from, other).await,
        }
    }

    /// Only the latest contest's stages are in memory.
    async fn look_at(
        &mut self,
        from: &Arc<Outbox>,
        wanted: Option<i32>,
        make: impl FnOnce(&Group, &Contest) -> Message,
    ) -> Result<Message, Failure> {
        self.viewer(from)?;
        let (number, code) = (self.group.wanted_contest(wanted)?.number, self.env.code);
        if let Some(latest) = self.group.contest.as_ref().filter(|latest| latest.terms.number == number) {
            return Ok(make(&self.group, latest));
        }
        let load = move |db: &_| {
            Ok(groups::load(db, code, Some(number))?.and_then(|stored| Group::load(code, stored)))
        };
        let then = self.env.services.store.query(load).await?;
        Ok(then
            .as_ref()
            .and_then(|then| Some(make(then, then.contest.as_ref()?)))
            .ok_or(StoreError::Unavailable)?)
    }

    pub fn order_season(&mut self, from: &Arc<Outbox>) -> Result<Season, Refusal> {
        self.viewer(from).map(drop).map(|()| self.group.season())
    }

    /// Says whether the connection stays in the group, as that of a leader who stops playing does.
    pub async fn leave(&mut self, outbox: &Arc<Outbox>, undo: bool) -> Result<bool, Failure> {
        let &mut Listener { leads, member, .. } = self.audience.find(outbox).ok_or_else(not_in_group)?;
        if let Some(member) = member {
            self.commit(self.group.leave(member, undo)?).await?;
        }
        let stays = leads && member.is_some();
        if !stays {
            self.drop_connection(outbox);
        }
        self.finish_request(outbox).await.map(|()| stays)
    }

    pub async fn hang_up(&mut self, outbox: &Arc<Outbox>) {
        if self.drop_connection(outbox) {
            // Whatever fails here is still due, and the alarm tries it again.
            let _ = self.settle().await;
        }
    }

    pub async fn set_silent(&mut self, outbox: &Arc<Outbox>, silent: bool) {
        if let Some(listener) = self.audience.find(outbox).filter(|listener| listener.member.is_some()) {
            listener.is_silent = silent;
            self.follow_connections();
            let _ = self.settle().await;
        }
    }

    /// Says whether that changes what anyone sees.
    fn drop_connection(&mut self, outbox: &Arc<Outbox>) -> bool {
        let Some(listener) = self.audience.find(outbox) else { return false };
        if listener.leads {
            self.led_at = Some(self.env.services.clock.now());
        }
        let is_news = listener.member.is_some() || listener.asking.is_some();
        self.audience.remove(outbox);
        if is_news {
            self.follow_connections();
        }
        is_news
    }

    /// A connection that may see more than the title.
    fn viewer(&mut self, outbox: &Arc<Outbox>) -> Result<&mut Listener, Refusal> {
        self.audience.find(outbox).filter(|listener| listener.sight == Sight::All).ok_or_else(not_in_group)
    }

    /// The table to which this connection was sent, and whom it sits there as.
    pub fn own_table(&mut self, outbox: &Arc<Outbox>) -> Option<(Arc<Handle<LiveRoom>>, MemberId)> {
        let listener = self.audience.find(outbox)?;
        self.tables.get(listener.table?).zip(listener.member)
    }

    pub fn table_to_watch(
        &mut self,
        outbox: &Arc<Outbox>,
        code: Code,
    ) -> Result<Arc<Handle<LiveRoom>>, Refusal> {
        let &mut Listener { leads, member, .. } = self.viewer(outbox)?;
        member.map_or(Ok(()), |member| self.group.check_not_playing(member))?;
        let table = self.tables.get(code).ok_or_else(no_such_room)?;
        if !leads && self.group.contest.as_ref().is_some_and(|contest| contest.is_race()) {
            return Err(Refusal::new(ErrorCode::NotLeader, "In a race, only the leader may watch."));
        }
        Ok(table)
    }

    /// What the progress is made from that this connection may have.
    pub fn order_progress(&mut self, from: &Arc<Outbox>, wanted: Option<i64>) -> Result<Term, Refusal> {
        let &mut Listener { leads, member, .. } = self.viewer(from)?;
        if !leads && (member.is_none() || wanted.is_some_and(|wanted| Some(wanted) != member.map(Into::into)))
        {
            return Err(Refusal::new(ErrorCode::NotLeader, "Only the leader sees the progress of others."));
        } else if !leads || member.is_some_and(|member| self.group.is_racing(member)) {
            self.group.check_no_race()?;
        }
        let known = |id: i64| id.try_into().ok().filter(|&id| self.group.roster.member(id).is_some());
        let wanted = wanted.map(|id| known(id).ok_or_else(no_such_member)).transpose()?;
        Ok(self.group.term(if leads { wanted } else { member }))
    }

    pub fn order_practice(&mut self, from: &Arc<Outbox>) -> Result<Practice, Refusal> {
        let refusal = || Refusal::new(ErrorCode::NotSeated, "Only a member can practise.");
        let member = self.viewer(from)?.member.ok_or_else(refusal)?;
        self.group.practice(member, &mut rand::rng())
    }

    /// A race may have begun while the questions were made.
    pub async fn begin_practice(&mut self, member: MemberId) -> Result<(), Failure> {
        self.group.check_no_race()?;
        self.note_work(member).await
    }

    pub async fn note_work(&mut self, member: MemberId) -> Result<(), Failure> {
        Ok(self.commit(self.group.note_work(member)?).await?)
    }

    /// The token of a connection that is a member's or the leader's.
    pub fn token_of(&mut self, outbox: &Arc<Outbox>) -> Option<Secret> {
        Some(self.audience.find(outbox)?.token.as_ref()?.0.clone())
    }

    pub fn roster(&self) -> &Roster {
        &self.group.roster
    }

    /// Whether this room is a table that has rounds left to play.
    pub fn is_table_playing(&self, room: Code) -> bool {
        let mut tables = self.group.under_way().into_iter().flat_map(|contest| contest.all_tables());
        tables.any(|table| table.code == Some(room) && !table.finished)
    }

    /// Gives way to a new group if nobody is here and nothing is in it, and says whether it did.
    pub async fn delete_if_empty(&mut self) -> Result<bool, StoreError> {
        let Group { roster, lists, .. } = &self.group;
        if !(self.audience.0.is_empty() && roster.members.is_empty() && lists.all().is_empty()) {
            return Ok(false);
        }
        self.delete().await.map(|()| true)
    }

    /// Does what follows from a request that has been carried out, and shows its sender the result.
    pub(super) async fn finish_request(&mut self, sender: &Arc<Outbox>) -> Result<(), Failure> {
        // The request itself is stored. Any other failure of what follows leaves that due, for the alarm.
        if self.settle().await == Err(StoreError::Unsure) {
            return Err(Failure::Unsure);
        }
        self.show(Some(sender));
        Ok(())
    }
}
