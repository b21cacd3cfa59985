//! Lets a group do what is due.

use std::time::Duration;

use super::state::LiveGroup;
use crate::group::{Draw, Drawn, Due, Group};
use crate::live::handle::{Env, Machine};
use crate::live::outbox::End;
use crate::store::StoreError;

impl Machine for LiveGroup {
    type Kept = ();

    async fn load(env: Env, _: Option<&()>) -> Result<Option<Self>, StoreError> {
        Self::load_group(env).await
    }

    fn next_wait(&self) -> Option<Duration> {
        let now = self.env.services.clock.now();
        let due = self.next_deadline().map(|(wait, _)| wait);
        let show = self.is_unshown.then(|| self.quiet_until.saturating_sub(now.steady));
        // These two are not stored, so the group stays in memory for as long as they matter.
        let (seated, open) = (self.group.attendance.next_expiry(now), Some(self.open_for(now)));
        // Its tables play on with nobody there, and need it for their next stage.
        let hosted = (self.group.attendance.has_hosted && !self.group.roster.paused)
            .then_some(Duration::from_secs(3600));
        let waits = [due, show, seated, hosted, open.filter(|wait| !wait.is_zero())];
        waits.into_iter().flatten().min().filter(|_| self.end.is_none())
    }

    async fn do_what_is_due(&mut self) -> Result<(), StoreError> {
        let now = self.env.services.clock.now();
        let field_size = self.group.available(now).len();
        self.is_unshown |= std::mem::replace(&mut self.field_size, field_size) != field_size;
        if let Some(keep) = self.env.services.store.keep {
            self.commit(self.group.prune(now.wall.saturating_sub(keep))).await?;
        }
        let outcome = self.settle().await;
        self.show(None);
        outcome
    }

    fn end(&self) -> Option<End> {
        self.end
    }

    fn kept(&self) -> Option<()> {
        None
    }
}

impl LiveGroup {
    /// Brings the tables up to date and does all that is due now. It must follow every change.
    pub(super) async fn settle(&mut self) -> Result<(), StoreError> {
        loop {
            let holds = |group: &Group| (group.attendance.time.is_running(), group.attendance.outage.is_on());
            let before = holds(&self.group);
            self.follow_tables().await?;
            self.is_unshown |= before != holds(&self.group);
            match self.next_deadline() {
                Some((Duration::ZERO, Due::Draw)) => {
                    let now = self.env.services.clock.now();
                    let draw = self.group.under_way().and_then(|contest| self.group.draw(contest, now).ok());
                    let draw = draw.ok_or(StoreError::Unavailable)?;
                    (self.group.next_stage, self.is_unshown) = (Some(run(draw).await?), true);
                }
                Some((Duration::ZERO, due)) => {
                    let change = self.group.carry_out(due, &mut self.env.services.world());
                    match self.commit(change).await {
                        // The next try draws other codes for its tables.
                        Err(StoreError::CodeTaken) => {}
                        outcome => outcome?,
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    fn next_deadline(&self) -> Option<(Duration, Due)> {
        self.group.next_deadline(self.env.services.settings.timing.grace, self.env.services.clock.now())
    }
}

/// Pairing hundreds takes a while, in which other rooms' moves must go on.
pub(super) async fn run(draw: Draw) -> Result<Drawn, StoreError> {
    tokio::task::spawn_blocking(|| draw.run(&mut rand::rng())).await.map_err(|_| StoreError::Unavailable)
}
