//! A group's shelf and drafts, as one member or the leader may use them.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::request::Secret;
use parlor_protocol::script::{Draft, DraftId, SaveDraft, ShareScript, Shelf};
use parlor_protocol::{ErrorCode, MemberId, Refusal};

use super::failure::{Failure, not_leader};
use super::groups::InGroup;
use super::scripts::no_such_script;
use super::services::Services;
use crate::range::bad_option;
use crate::script::{self, Author, LEADER, Version};
use crate::store::{ScriptWrite, drafts, scripts};
use crate::text;

const LONGEST_ID: usize = 64;

/// It asks the group for each request who its token is, since the leader may have taken the name away.
#[derive(Clone)]
pub struct Studio {
    pub services: Arc<Services>,
    pub group: InGroup,
    pub token: Secret,
    pub address: IpAddr,
}

impl Studio {
    pub async fn author(&self) -> Result<Author, Failure> {
        Ok(self.group.lock().await?.group()?.author(&self.token)?)
    }

    pub async fn shelf(&self) -> Result<Shelf, Failure> {
        let author = self.author().await?;
        let read = move |db: &_| Ok((drafts::list(db, author)?, scripts::shelf(db, author)?));
        let (mut drafts, mut scripts) = self.services.store.query(read).await?;
        let mut locked = self.group.lock().await?;
        let roster = locked.group()?.roster();
        let name = |member: Option<MemberId>| roster.name(member?);
        drafts.iter_mut().for_each(|draft| draft.name = name(draft.member));
        scripts.iter_mut().for_each(|script| script.name = name(script.member));
        Ok(Shelf {
            title: roster.title.clone(),
            you: Some(author.member).filter(|&you| you != LEADER),
            drafts,
            scripts,
        })
    }

    pub async fn hand_in(&self, mut version: Version, draft: Option<String>) -> Result<(), Failure> {
        draft.iter().try_for_each(|draft| check_id("draft", draft))?;
        self.write(|author| {
            (version.author, version.shared) =
                (Some(author), author.member == LEADER && version.bot.is_none());
            if author.member == LEADER && version.bot.is_some() {
                return Err(Refusal::new(ErrorCode::NotSeated, "Only a member can enter a bot."));
            }
            Ok(ScriptWrite::Save { version, draft, address: self.address })
        })
        .await
    }

    pub async fn share(&self, ShareScript { script, shared }: ShareScript) -> Result<(), Failure> {
        if self.author().await?.member != LEADER {
            return Err(not_leader().into());
        }
        self.overseen(&script).await?.bot.map_or(Ok(()), |_| Err(no_such_script()))?;
        self.write(|_| Ok(ScriptWrite::Share { script, shared })).await
    }

    pub async fn delete_script(&self, script: String) -> Result<(), Failure> {
        self.overseen(&script).await?;
        self.write(|_| Ok(ScriptWrite::Remove(script))).await
    }

    pub async fn save_draft(&self, mut draft: SaveDraft) -> Result<(), Failure> {
        check_id("draft", &draft.draft).and(check_id("revision", &draft.revision))?;
        script::check_length(&draft.source)?;
        draft.title = text::title(draft.title.as_deref().unwrap_or_default())?;
        self.write(|author| Ok(ScriptWrite::SaveDraft { author, draft, address: self.address })).await
    }

    pub async fn draft(&self, DraftId { draft, member }: DraftId) -> Result<Draft, Failure> {
        let reader = self.author().await?;
        let author = Author { member: member.unwrap_or(reader.member), ..reader };
        let found = self.services.store.query(move |db| drafts::get(db, author, &draft)).await?;
        Ok(found.filter(|_| reader.oversees(author)).ok_or_else(no_such_script)?)
    }

    pub async fn delete_draft(&self, draft: String) -> Result<(), Failure> {
        self.write(|author| Ok(ScriptWrite::DeleteDraft { author, draft })).await
    }

    async fn overseen(&self, id: &str) -> Result<Version, Failure> {
        let (reader, found) = (self.author().await?, self.services.script(id).await?);
        Ok(found
            .filter(|it| it.author.is_some_and(|author| reader.oversees(author)))
            .ok_or_else(no_such_script)?)
    }

    /// Under the group's lock, so that nothing is stored for a member who is being removed.
    async fn write(&self, write: impl FnOnce(Author) -> Result<ScriptWrite, Refusal>) -> Result<(), Failure> {
        let mut locked = self.group.lock().await?;
        let author = locked.group()?.author(&self.token)?;
        let write = write(author)?;
        if locked.group()?.roster().member(author.member).is_some_and(|member| !member.has_work) {
            locked.group()?.note_work(author.member).await?;
        }
        Ok(self.services.store.write_script(write).await?)
    }
}

fn check_id(field: &str, id: &str) -> Result<(), Refusal> {
    match (1..=LONGEST_ID).contains(&id.len()) {
        true => Ok(()),
        false => Err(bad_option(field, format!("`{field}` must have from 1 to {LONGEST_ID} characters."))),
    }
}
