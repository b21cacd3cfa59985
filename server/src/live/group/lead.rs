//! Carries out what only a group's leader may ask, and passes the lead to another device.

use std::sync::Arc;

use parlor_protocol::group::{Entered, Entry, LeadCode, WordList};
use parlor_protocol::report::Contests;
use parlor_protocol::request::{Secret, StartContest};
use parlor_protocol::{ErrorCode, Refusal};

use super::audience::Listener;
use super::due::run;
use super::state::LiveGroup;
use crate::code::Code;
use crate::group::Command;
use crate::live::failure::{Failure, already_in_group, not_in_group};
use crate::live::outbox::Outbox;
use crate::store::StoreError;
use crate::token::TokenHash;

/// Which report the leader may have. It is made without the group's lock, since it can be large.
pub struct ReportOrder {
    pub contest: u32,
    pub see_items: bool,
}

impl LiveGroup {
    pub async fn command(&mut self, from: &Arc<Outbox>, command: &Command) -> Result<(), Failure> {
        self.leader(from)?;
        let change = self.group.decide(command)?;
        // Read before the write, after which there would be no way back.
        let latest = match self.group.contest_before(change.erases.start) {
            Some(number) => self.env.services.store.load_contest(self.env.code, number).await?,
            None => None,
        };
        self.commit(change).await?;
        latest.into_iter().for_each(|stored| self.group.bring_back(stored));
        self.group.follow_command(command);
        self.is_unshown = true;
        self.finish_request(from).await
    }

    pub async fn start_contest(&mut self, from: &Arc<Outbox>, start: &StartContest) -> Result<(), Failure> {
        self.leader(from)?;
        let services = self.env.services.clone();
        let contest = self.group.plan(start, &mut services.world())?;
        let drawn = run(self.group.draw(&contest, services.clock.now())).await?;
        loop {
            let change = self.group.begin_stage(&contest, &drawn.tables, &mut services.world());
            match self.commit(change).await {
                // The next try draws other codes for its tables.
                Err(StoreError::CodeTaken) => {}
                outcome => break outcome?,
            }
        }
        services.metrics.contests.with_label_values(&[format!("{:?}", start.format).to_lowercase()]).inc();
        self.finish_request(from).await
    }

    pub fn words(&mut self, from: &Arc<Outbox>) -> Result<WordList, Refusal> {
        self.leader(from)?;
        let entry = |word: &parlor_games::words::Entry| Entry {
            word: word.word().into(),
            clue: word.clue().map(Into::into),
        };
        Ok(WordList { words: self.group.words.iter().map(entry).collect() })
    }

    pub fn contests(&mut self, from: &Arc<Outbox>) -> Result<Contests, Refusal> {
        self.leader(from)?;
        Ok(self.group.contests())
    }

    pub fn order_report(&mut self, from: &Arc<Outbox>, wanted: Option<i32>) -> Result<ReportOrder, Refusal> {
        let member = self.leader(from)?.member;
        let no_contest = || Refusal::new(ErrorCode::WrongStatus, "This group has had no contest.");
        let latest = self.group.contest.as_ref().ok_or_else(no_contest)?;
        let contest = wanted.map_or(Ok(&latest.terms), |wanted| self.group.kept_contest(wanted))?.number;
        // An earlier race may have had the same words.
        Ok(ReportOrder { contest, see_items: !member.is_some_and(|member| self.group.is_racing(member)) })
    }

    pub async fn erase(&mut self, from: &Arc<Outbox>) -> Result<(), Failure> {
        self.leader(from)?;
        Ok(self.delete().await?)
    }

    /// The code is no secret: it only tells the leader's device which watcher is meant.
    pub fn ask_lead(&mut self, from: &Arc<Outbox>) -> Result<LeadCode, Refusal> {
        let listener = self.audience.find(from).ok_or_else(not_in_group)?;
        if listener.token.is_some() {
            return Err(already_in_group());
        }
        Ok(LeadCode {
            code: (*listener.lead_code.get_or_insert_with(|| Code::random(&mut rand::rng()))).into(),
        })
    }

    pub async fn pass_lead(&mut self, from: &Arc<Outbox>, typed: &str) -> Result<(), Failure> {
        let token = self.leader(from)?.token.clone().ok_or_else(not_in_group)?;
        let (entered, code) = (self.entered(&token.0), Code::parse(typed));
        let asker = self.audience.0.iter_mut().find(|listener| code.is_some() && listener.lead_code == code);
        let asker = asker.ok_or_else(|| {
            Refusal::new(ErrorCode::BadOptions, "No device in this group shows that code.")
                .with(|details| details.field = Some("code".into()))
        })?;
        asker.hold(token.0, token.1);
        let outbox = asker.outbox.clone();
        outbox.put(|mail| mail.entered = Some(Box::new(entered)));
        self.follow_connections();
        self.finish_request(&outbox).await
    }

    pub async fn sign_out_others(&mut self, from: &Arc<Outbox>, token: Secret) -> Result<Entered, Failure> {
        let hash = TokenHash::of(&token);
        let change = self.group.change_leader_token(hash)?;
        // The commit sends away every connection whose token is void, so this one has the new token first.
        let before = self.leader(from)?.token.replace((token.clone(), hash));
        if let Err(error) = self.commit(change).await {
            self.audience.find(from).into_iter().for_each(|listener| listener.token.clone_from(&before));
            return Err(error.into());
        }
        self.finish_request(from).await.map(|()| self.entered(&token))
    }

    pub(super) fn leader(&mut self, from: &Arc<Outbox>) -> Result<&mut Listener, Refusal> {
        let listener = self.audience.find(from).ok_or_else(not_in_group)?;
        if listener.leads {
            Ok(listener)
        } else {
            Err(Refusal::new(ErrorCode::NotLeader, "Only the leader can do that."))
        }
    }
}
