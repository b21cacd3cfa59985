//! Carries out what only a group's leader may ask, and passes the lead to another device.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_protocol::group::{Entered, Format, LeadCode, WordList};
use parlor_protocol::request::{Secret, StartContest};
use parlor_protocol::{MemberId, Message, Refusal, Removal, Request};

use super::audience::Listener;
use super::due::run;
use super::state::LiveGroup;
use crate::code::Code;
use crate::group::{Contest, Terms};
use crate::live::failure::{Failure, already_in_group, not_in_group, not_leader};
use crate::live::groups::ratings;
use crate::live::outbox::Outbox;
use crate::range::bad_option;
use crate::room::Hosted;
use crate::store::{StoreError, groups};
use crate::token::{self, TokenHash};

impl LiveGroup {
    pub(super) async fn answer_leader(
        &mut self,
        from: &Arc<Outbox>,
        request: Request,
    ) -> Result<Message, Failure> {
        self.leader(from)?;
        let mut reply = Message::Ok;
        match request {
            Request::GetContests => return Ok(Message::Contests(self.group.contests())),
            Request::GetWords(wanted) => {
                let words = self.group.lists.get(wanted.list.as_deref())?.entries;
                return Ok(Message::Words(WordList { words }));
            }
            Request::AcceptAnswer(wanted) => {
                let (contest, code) = (self.group.wanted_contest(wanted.contest)?.number, self.env.code);
                let stored =
                    self.env.services.store.query(move |db| groups::load(db, code, Some(contest))).await?;
                let rounds = stored.map(|stored| stored.rounds).unwrap_or_default();
                self.commit(self.group.accept(contest, &rounds, &wanted)?).await?;
            }
            Request::DeleteGroup => return Ok(self.delete().await.map(|()| reply)?),
            Request::PassLead(pass) => return self.pass_lead(from, &pass.code).await.map(|()| reply),
            Request::SignOutOthers(new) => {
                reply =
                    Message::Entered(self.sign_out_others(from, token::given_or_fresh(new.token)?).await?);
            }
            Request::StartContest(start) => self.start_contest(start).await?,
            Request::NextStage(which) => self.next_stage(which.contest).await?,
            Request::Admit(chosen) => {
                let chosen =
                    self.audience.asking().filter(|asking| chosen.requests.contains(&asking.number.into()));
                self.commit(self.group.admit(chosen.map(|asking| &asking.entry))?).await?;
            }
            Request::TurnAway(chosen) => {
                self.send_away(Removal::TurnedAway, |asking| chosen.requests.contains(&asking.number.into()));
            }
            command => self.command(&command).await?,
        }
        self.finish_request(from).await.map(|()| reply)
    }

    async fn command(&mut self, command: &Request) -> Result<(), Failure> {
        let (change, code) = (self.group.decide(command)?, self.env.code);
        // Read before the write, after which there would be no way back.
        let latest = match self.group.contest_before(change.erases.start) {
            None => None,
            number => self.env.services.store.query(move |db| groups::load(db, code, number)).await?,
        };
        self.commit(change).await?;
        latest.into_iter().for_each(|stored| self.group.bring_back(stored));
        self.group.follow_command(command);
        self.is_unshown = true;
        Ok(())
    }

    async fn start_contest(&mut self, mut start: StartContest) -> Result<(), Failure> {
        let (services, format) = (self.env.services.clone(), start.format);
        services.capacity.require_some()?;
        let mut hosted = Hosted::default();
        if let Some(game) = &mut start.game {
            *game = services.complete(game.clone()).await?;
            if start.programs == Some(true) {
                hosted = services.bots(self.env.code, game).await?;
            }
        }
        let wish = self.group.wish(start, hosted, &services.world())?;
        let terms = tokio::task::spawn_blocking(move || Terms::check(&wish, &mut rand::rng())).await;
        let terms = terms.map_err(|_| StoreError::Unavailable)??;
        let rated = self.seeding(&terms).await?;
        let contest = self.group.plan(terms, &rated, &mut services.world())?;
        self.begin_stage(&contest).await?;
        services.metrics.contests.with_label_values(&[format!("{format:?}").to_lowercase()]).inc();
        Ok(())
    }

    async fn next_stage(&mut self, wanted: Option<i32>) -> Result<(), Failure> {
        let mut contest = self.group.after_results(wanted)?;
        if !contest.has_next_stage() {
            return Ok(self.commit(self.group.finish_boards(wanted)?).await?);
        } else if contest.stages.is_empty() {
            let rated = self.seeding(&contest.terms).await?;
            contest = self.group.with_field(contest, &rated, &mut self.env.services.world())?;
        }
        self.begin_stage(&contest).await
    }

    async fn begin_stage(&mut self, contest: &Contest) -> Result<(), Failure> {
        let services = self.env.services.clone();
        let drawn = run(self.group.draw(contest, services.clock.now())?).await?;
        loop {
            let change = self.group.begin_stage(contest, &drawn.tables, &mut services.world());
            match self.commit(change).await {
                // The next try draws other codes for its tables.
                Err(StoreError::CodeTaken) => {}
                outcome => return Ok(outcome?),
            }
        }
    }

    /// The members' ratings in what is played, if the format has seeds.
    async fn seeding(&mut self, terms: &Terms) -> Result<HashMap<MemberId, f64>, StoreError> {
        if !matches!(terms.format, Format::Swiss | Format::Knockout) || terms.programs {
            return Ok(HashMap::new());
        }
        let all =
            ratings(&self.env.services, self.env.code, self.group.season(), Some(terms.rated_as())).await?;
        Ok(all.ratings.into_iter().map(|row| (row.member, row.rating)).collect())
    }

    /// The contest whose report the leader may have, and whether she may see its items.
    pub fn order_report(
        &mut self,
        from: &Arc<Outbox>,
        wanted: Option<i32>,
    ) -> Result<(&Terms, bool), Refusal> {
        let member = self.leader(from)?.member;
        let terms = self.group.wanted_contest(wanted)?;
        // An earlier race may have had the same words.
        Ok((terms, !member.is_some_and(|member| self.group.is_racing(member))))
    }

    /// The code is no secret: it only tells the leader's device which watcher is meant.
    pub(super) fn ask_lead(&mut self, from: &Arc<Outbox>) -> Result<LeadCode, Refusal> {
        let listener = self.audience.find(from).ok_or_else(not_in_group)?;
        if listener.token.is_some() {
            return Err(already_in_group());
        }
        let code = listener.lead_code.get_or_insert_with(|| Code::random(&mut rand::rng()));
        Ok(LeadCode { code: (*code).into() })
    }

    async fn pass_lead(&mut self, from: &Arc<Outbox>, typed: &str) -> Result<(), Failure> {
        let token = self.leader(from)?.token.clone().ok_or_else(not_in_group)?;
        let (entered, code) = (self.entered(&token.0), Code::parse(typed));
        let asker = self.audience.0.iter_mut().find(|listener| code.is_some() && listener.lead_code == code);
        let asker = asker.ok_or_else(|| bad_option("code", "No device in this group shows that code."))?;
        asker.hold(token.0, token.1);
        let outbox = asker.outbox.clone();
        outbox.put(|mail| mail.entered = Some(Box::new(entered)));
        self.follow_connections();
        self.finish_request(&outbox).await
    }

    async fn sign_out_others(&mut self, from: &Arc<Outbox>, token: Secret) -> Result<Entered, Failure> {
        let hash = TokenHash::of(&token);
        let change = self.group.change_leader_token(hash)?;
        // The commit sends away every connection whose token is void, so this one has the new token first.
        let before = self.leader(from)?.token.replace((token.clone(), hash));
        if let Err(error) = self.commit(change).await {
            self.audience.find(from).into_iter().for_each(|listener| listener.token.clone_from(&before));
            return Err(error.into());
        }
        Ok(self.entered(&token))
    }

    fn leader(&mut self, from: &Arc<Outbox>) -> Result<&mut Listener, Refusal> {
        let listener = Some(self.audience.find(from).ok_or_else(not_in_group)?).filter(|it| it.leads);
        listener.ok_or_else(not_leader)
    }
}
