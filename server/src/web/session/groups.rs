//! The requests that enter a group, or are made in one.

use parlor_protocol::group::{Entered, Groups};
use parlor_protocol::request::{CreateGroup, JoinGroup, LeadGroup, Progress, Report, ResumeGroup, Secret};
use parlor_protocol::{ErrorCode, Message, Refusal, Request};

use super::state::{Reply, Session};
use crate::code::Code;
use crate::group::{Dialect, Roster};
use crate::live::{Failure, InGroup, Parting, no_such_group, not_in_group};
use crate::store::{Named, groups};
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
        let place = self.find_group(&join.group).await?;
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
        Ok(Message::Groups(Groups { groups: self.site.services.store.query(groups::list).await? }))
    }

    pub(super) async fn lead_group(&mut self, lead: LeadGroup) -> Reply {
        self.require_key(&lead.key).await?;
        let place = self.approach(&lead.group)?;
        let token = place.lock().await?.group()?.key_token();
        self.come_back(place, token, false).await
    }

    pub(super) async fn resume_group(&mut self, resume: ResumeGroup) -> Reply {
        let place = self.approach(&resume.group)?;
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
            self.quit_room(Parting::Broken).await;
        }
        Ok(Message::Ok)
    }

    pub(super) async fn ask_group(&mut self, request: Request) -> Reply {
        let place = self.place()?;
        let reply = place.lock().await?.group()?.answer(&place.outbox, request).await?;
        Ok(if let Message::Entered(entered) = reply { self.note_entered(entered) } else { reply })
    }

    pub(super) async fn report(&self, wanted: Report) -> Reply {
        let (place, dialect) = (self.place()?, Dialect::check(&wanted)?);
        self.site.groups.report(place, wanted.contest, dialect).await.map(Message::Report)
    }

    pub(super) async fn progress(
        &self,
        Progress { member, separator, decimal, utc_offset, language }: Progress,
    ) -> Reply {
        let dialect = Dialect::check(&Report { contest: None, separator, decimal, utc_offset, language })?;
        self.site.groups.progress(self.place()?, member, dialect).await.map(Message::Progress)
    }

    pub(super) async fn ratings(&self, kind: Option<String>) -> Reply {
        self.site.groups.ratings(self.place()?, kind).await.map(Message::Ratings)
    }

    pub(super) async fn practise(&mut self) -> Reply {
        let table = self.site.groups.practise(self.place()?, self.wants_scenes).await?;
        self.quit_room(Parting::Meant).await;
        self.room = Some(table);
        Ok(Message::Ok)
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
        let wrong = Refusal::new(ErrorCode::BadToken, "This is not the server's key.").cause("key");
        self.count_wrong_token(if is_right { Ok(()) } else { Err(wrong.into()) }).await
    }

    fn place(&self) -> Result<&InGroup, Refusal> {
        self.group.as_ref().ok_or_else(not_in_group)
    }

    /// A connection that is in any other group or room is refused.
    fn approach(&self, typed: &str) -> Result<InGroup, Refusal> {
        let code = Code::parse(typed);
        if let Some(place) = self.group.as_ref().filter(|place| code == Some(place.code())) {
            return Ok(place.clone());
        }
        self.require_outside()?;
        Ok(self.site.groups.approach(code.ok_or_else(no_such_group)?))
    }

    /// Like `approach`, for someone who has nothing but the code, which may be a guess.
    async fn find_group(&self, typed: &str) -> Result<InGroup, Failure> {
        let place = self.approach(typed)?;
        if self.group.is_none() && self.look_up(typed, no_such_group).await?.1 != Named::Group {
            return Err(no_such_group().into());
        }
        Ok(place)
    }
}
