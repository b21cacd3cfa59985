//! The requests that enter a group, or are made in one.

use std::sync::Arc;

use parlor_protocol::group::{Entered, Groups};
use parlor_protocol::request::{
    CreateGroup, JoinGroup, LeadGroup, Report, ResumeGroup, Secret, StartContest,
};
use parlor_protocol::{ErrorCode, Message, Refusal};

use super::state::{Reply, Session};
use crate::code::Code;
use crate::group::{Command, Dialect, Roster};
use crate::live::{Failure, InGroup, LiveGroup, Outbox, no_such_group, not_in_group};
use crate::store::Named;
use crate::text::{self, Name};
use crate::token::{self, TokenHash};
use crate::web::headcount::Role;

impl Session {
    pub(super) async fn create_group(&mut self, create: CreateGroup) -> Reply {
        self.require_outside()?;
        let (title, token) = (text::title(&create.title.unwrap_or_default())?, token::fresh());
        let place = self.site.groups.create(Roster::new(title, TokenHash::of(&token)), self.address).await?;
        self.come_back(place, token, false).await
    }

    pub(super) async fn join_group(&mut self, join: JoinGroup) -> Reply {
        let (name, token) = (Name::check(Some(&join.name))?, token::given_or_fresh(join.token)?);
        let place = match self.own_group(&join.group)? {
            Some(place) => place,
            None => self.find_group(&join.group).await?,
        };
        let again = join.again == Some(true);
        match place.lock().await?.group()?.join(&place.outbox, name, again, token, self.address).await {
            Ok(entered) => {
                self.group = Some(place.clone());
                Ok(self.note_entered(entered))
            }
            Err(Failure::Refused(waits @ Refusal { code: ErrorCode::NeedsApproval, .. })) => {
                (self.group, self.role_in_group) = (Some(place.clone()), Role::Asking);
                Err(waits.into())
            }
            Err(failure) => Err(failure),
        }
    }

    pub(super) async fn list_groups(&self, key: &Secret) -> Reply {
        self.require_key(key).await?;
        Ok(Message::Groups(Groups { groups: self.site.services.store.list_groups().await? }))
    }

    pub(super) async fn lead_group(&mut self, lead: LeadGroup) -> Reply {
        self.require_key(&lead.key).await?;
        let place = match self.own_group(&lead.group)? {
            Some(place) => place,
            None => self.site.groups.approach(Code::parse(&lead.group).ok_or_else(no_such_group)?),
        };
        let token = place.lock().await?.group()?.key_token();
        self.come_back(place, token, false).await
    }

    pub(super) async fn resume_group(&mut self, resume: ResumeGroup) -> Reply {
        let place = match self.own_group(&resume.group)? {
            Some(place) => place,
            None => self.site.groups.approach(Code::parse(&resume.group).ok_or_else(no_such_group)?),
        };
        let outcome = self.come_back(place, resume.token, resume.only_if_offline == Some(true)).await;
        self.count_wrong_token(outcome).await
    }

    pub(super) async fn watch_group(&mut self, typed: &str) -> Reply {
        self.require_outside()?;
        let place = self.find_group(typed).await?;
        place.lock().await?.group()?.watch(&place.outbox)?;
        (self.group, self.role_in_group) = (Some(place), Role::Watching);
        Ok(Message::Ok)
    }

    pub(super) async fn leave_group(&mut self, undo: bool) -> Reply {
        let place = self.place()?;
        let stays = place.lock().await?.group()?.leave(&place.outbox, undo).await?;
        if !stays {
            self.group = None;
            self.quit_room().await;
        }
        Ok(Message::Ok)
    }

    pub(super) async fn command(&self, command: Command) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.command(&place.outbox, &command).await.map(|()| Message::Ok)
    }

    pub(super) async fn start_contest(&self, start: &StartContest) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.start_contest(&place.outbox, start).await.map(|()| Message::Ok)
    }

    pub(super) async fn pass_lead(&self, code: &str) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.pass_lead(&place.outbox, code).await.map(|()| Message::Ok)
    }

    pub(super) async fn admit(&self, requests: &[i64]) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.admit(&place.outbox, requests).await.map(|()| Message::Ok)
    }

    pub(super) async fn turn_away(&self, requests: &[i64]) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.turn_away(&place.outbox, requests).await.map(|()| Message::Ok)
    }

    pub(super) async fn sign_out_others(&mut self, token: Option<Secret>) -> Reply {
        let (place, token) = (self.place()?, token::given_or_fresh(token)?);
        let entered = place.lock().await?.group()?.sign_out_others(&place.outbox, token).await?;
        Ok(self.note_entered(entered))
    }

    pub(super) async fn delete_group(&self) -> Reply {
        let place = self.place()?;
        place.lock().await?.group()?.erase(&place.outbox).await.map(|()| Message::Ok)
    }

    pub(super) async fn report(&self, wanted: Report) -> Reply {
        let (place, dialect) = (self.place()?, Dialect::check(&wanted)?);
        self.site.groups.report(place, wanted.contest, dialect).await.map(Message::Report)
    }

    /// For a request that changes nothing that is stored.
    pub(super) async fn query(
        &self,
        ask: fn(&mut LiveGroup, &Arc<Outbox>) -> Result<Message, Refusal>,
    ) -> Reply {
        let place = self.place()?;
        Ok(ask(place.lock().await?.group()?, &place.outbox)?)
    }

    /// Takes in that the connection is a member or the leader, and completes the message that says so.
    pub(super) fn note_entered(&mut self, mut entered: Entered) -> Message {
        self.role_in_group = Role::Playing;
        entered.link = format!("{}/g/{}", self.site.public_url(), entered.group);
        Message::Entered(entered)
    }

    async fn come_back(&mut self, place: InGroup, token: Secret, only_if_offline: bool) -> Reply {
        let entered = place.lock().await?.group()?.resume(&place.outbox, token, only_if_offline).await?;
        self.group = Some(place);
        Ok(self.note_entered(entered))
    }

    async fn require_key(&self, key: &Secret) -> Result<(), Failure> {
        let is_right = TokenHash::of(key) == TokenHash::of(&self.site.services.settings.key);
        let wrong = Refusal::new(ErrorCode::BadToken, "This is not the server's key.");
        let wrong = wrong.with(|details| details.cause = Some("key".into()));
        self.count_wrong_token(if is_right { Ok(()) } else { Err(wrong.into()) }).await
    }

    fn place(&self) -> Result<&InGroup, Refusal> {
        self.group.as_ref().ok_or_else(not_in_group)
    }

    /// The group that the connection is in, if this is its code. It is refused if it is anywhere else.
    fn own_group(&self, typed: &str) -> Result<Option<InGroup>, Refusal> {
        match &self.group {
            Some(place) if Code::parse(typed) == Some(place.code()) => Ok(Some(place.clone())),
            _ => self.require_outside().map(|()| None),
        }
    }

    async fn find_group(&self, typed: &str) -> Result<InGroup, Failure> {
        match self.look_up(typed, no_such_group).await? {
            (code, Named::Group) => Ok(self.site.groups.approach(code)),
            _ => Err(no_such_group().into()),
        }
    }
}
