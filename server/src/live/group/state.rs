//! What a group has in memory besides its logic: it stores a change, applies it, and passes it on to its tables and
//! its connections.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::Removal;

use super::audience::{Audience, Listener, Sight};
use super::tables::{self, Tables};
use crate::group::{Change, Group};
use crate::live::handle::Env;
use crate::live::outbox::{End, Outbox};
use crate::live::room::{LiveRoom, News};
use crate::room;
use crate::store::{GroupWrite, StoreError};
use crate::time::Now;

/// The least time between two snapshots, for a group of up to so many members and for a larger one.
const SMALL_GROUP: usize = 50;
const SMALL_PACE: Duration = Duration::from_millis(250);
const LARGE_PACE: Duration = Duration::from_secs(1);
/// A group stays open for this long after its leader has gone.
const STAYS_OPEN: Duration = Duration::from_secs(2 * 3600);

pub struct LiveGroup {
    pub(super) env: Env,
    pub(super) group: Group,
    pub(super) audience: Audience,
    pub(super) tables: Tables,
    /// The wall time that the store has for its last use.
    pub(super) used_at: Duration,
    /// The steady time before which no further snapshot goes to everyone, and whether one waits for it.
    pub(super) quiet_until: Duration,
    pub(super) is_unshown: bool,
    pub(super) end: Option<End>,
    /// When a leader was last known to be connected.
    pub(super) led_at: Option<Now>,
    /// The number of the newest entry that has waited.
    pub(super) requests: u32,
    /// How many could be seated when that was last looked at. It falls by time alone.
    pub(super) field_size: usize,
}

impl LiveGroup {
    pub(super) async fn load_group(env: Env) -> Result<Option<Self>, StoreError> {
        let Some(stored) = env.services.store.load_group(env.code).await? else { return Ok(None) };
        let used_at = stored.used_at;
        let group = Group::load(env.code, stored).ok_or(StoreError::Unavailable)?;
        let codes: Vec<_> = group
            .under_way()
            .iter()
            .flat_map(|contest| contest.tables())
            .filter_map(|table| table.code)
            .collect();
        let mut live = Self::new(env, group, used_at);
        for code in codes {
            let records = live.env.services.store.load_table(code).await?;
            match room::Record::replay(&records) {
                Ok(state) => live.tables.open(&live.env, code, state, records.len() as u32).await,
                Err(why) => {
                    tracing::error!(
                        "a damaged table counts as finished, with the rounds that it has played: {why}"
                    );
                    live.group.finish_table(code);
                }
            }
        }
        Ok(Some(live))
    }

    fn new(env: Env, group: Group, used_at: Duration) -> Self {
        env.services.metrics.groups_in_memory.inc();
        let (audience, quiet_until, is_unshown, end, led_at, field_size) = Default::default();
        // A leader's page may outlive a restart, and its old numbers must not admit someone else.
        let (tables, requests) = (Tables::new(&env), rand::random_range(0..1 << 30));
        Self {
            tables,
            env,
            group,
            audience,
            used_at,
            quiet_until,
            is_unshown,
            end,
            led_at,
            requests,
            field_size,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        let is_led = self.audience.0.iter().any(|listener| listener.leads);
        is_led || self.group.roster.public || !self.open_for(self.env.services.clock.now()).is_zero()
    }

    /// The wall clock counts too, since steady time stands still in a laptop that sleeps for a week.
    pub(super) fn open_for(&self, now: Now) -> Duration {
        let since = |led: Now| now.steady.saturating_sub(led.steady).max(now.wall.saturating_sub(led.wall));
        self.led_at.map_or(Duration::ZERO, |led| STAYS_OPEN.saturating_sub(since(led)))
    }

    /// On an error the group is as it was or, if the store cannot tell, has ended, to be loaded afresh.
    pub(super) async fn commit(&mut self, change: Change) -> Result<(), StoreError> {
        if change.records.is_empty() && change.erases.is_empty() && change.accepted.is_empty() {
            return Ok(());
        }
        // Erasing old contests is no use of the group.
        let used_at = (!change.records.is_empty()).then(|| self.env.services.clock.now().wall);
        self.write(GroupWrite::Change { change: change.clone(), used_at }).await?;
        self.used_at = used_at.unwrap_or(self.used_at);
        change.records.into_iter().for_each(|record| self.group.apply(record));
        self.group.erase(&change.erases);
        change.accepted.iter().for_each(|accepted| self.group.count_accepted(accepted));
        // A finished contest's tables stay in memory, so that those who sit at them can look at the end.
        let are_replaced = change.closes_tables && !change.new_tables.is_empty();
        let closed = if are_replaced
            || self.group.contest.as_ref().is_none_or(|latest| latest.terms.boards.is_some())
        {
            self.tables.take()
        } else {
            Vec::new()
        };
        for (code, state) in change.new_tables {
            self.tables.open(&self.env, code, state, 1).await;
        }
        // Members are sent to their new tables first, so that only those who get none hear of the old ones' end.
        self.follow_connections();
        tables::each(&closed, |table| table.shut(End::Removed(Removal::Expired))).await;
        Ok(())
    }

    pub(super) async fn write(&mut self, write: GroupWrite) -> Result<(), StoreError> {
        let outcome = self.env.services.store.write_group(self.env.code, write).await;
        if outcome == Err(StoreError::Unsure) {
            self.shut(End::Unsure).await;
        }
        outcome
    }

    /// Erases the group. If that fails its tables are shut already, so it is loaded afresh.
    pub(super) async fn delete(&mut self) -> Result<(), StoreError> {
        // No table may store a round after the group's rounds are gone.
        let tables = self.tables.take();
        tables::each(&tables, LiveRoom::halt).await;
        let outcome = self.env.services.store.write_group(self.env.code, GroupWrite::Delete).await;
        let end = if outcome.is_ok() { End::Removed(Removal::Expired) } else { End::Unsure };
        self.shut(end).await;
        tables::each(&tables, |table| table.shut(end)).await;
        outcome.map_err(|_| StoreError::Unsure)
    }

    async fn shut(&mut self, end: End) {
        self.end = Some(end);
        self.audience.dismiss(end, |_| true);
        tables::each(&self.tables.take(), |table| table.shut(end)).await;
    }

    /// Works out who each connection is, which members are online, and who must go to another table.
    pub(super) fn follow_connections(&mut self) {
        self.enter_admitted();
        self.audience.follow(&self.group.roster);
        let (is_open, group, now) = (self.is_open(), &mut self.group, self.env.services.clock.now());
        let members =
            || self.audience.0.iter().filter_map(|listener| Some((listener.member?, listener.is_silent)));
        let online: HashSet<_> = members().map(|(member, _)| member).collect();
        // A program answers no ping while it thinks.
        let programs = group.under_way().is_some_and(|contest| contest.terms.programs);
        let answering: HashSet<_> =
            members().filter(|one| programs || !one.1).map(|(member, _)| member).collect();
        for id in group.roster.members.iter().map(|member| member.id) {
            group.attendance.set_online(id, online.contains(&id), answering.contains(&id), now);
        }
        let tables = group.contest.iter().flat_map(|contest| contest.tables());
        let seated: HashMap<_, _> =
            tables.flat_map(|table| table.members().map(|member| (member, table.code))).collect();
        for listener in &mut self.audience.0 {
            if is_open && listener.sight == Sight::Title {
                listener.sight = Sight::All;
            }
            let table = listener.member.and_then(|member| *seated.get(&member)?);
            // Nobody is brought to a table of a contest that is over.
            if table != listener.table && (table.is_none() || group.under_way().is_some()) {
                listener.table = table;
                listener.outbox.put(|mail| mail.new_table = true);
            }
        }
        self.is_unshown = true;
    }

    /// Takes in what the tables have said and tells them what has changed, until neither has more to say.
    pub(super) async fn follow_tables(&mut self) -> Result<(), StoreError> {
        loop {
            self.group.follow(self.env.services.settings.timing.grace, self.env.services.clock.now());
            self.tables.tell(self.group.conditions().collect()).await;
            let mut has_news = false;
            while let Some(news) = self.tables.take_news() {
                match news {
                    News::Round(round) => {
                        let forfeits = round.seats.iter().filter(|seat| seat.forfeit.is_some()).count();
                        self.env.services.metrics.forfeits.inc_by(forfeits as u64);
                        self.group.count(&round);
                    }
                    News::Answered(table, question) => self.group.note_answer(table, question),
                    News::Acted(member) => _ = self.group.attendance.idle.remove(&member),
                    News::Done(table) => self.group.finish_table(table),
                    News::Unsure => {
                        self.shut(End::Unsure).await;
                        return Err(StoreError::Unsure);
                    }
                }
                (has_news, self.is_unshown) = (true, true);
            }
            if !has_news {
                return Ok(());
            }
        }
    }

    /// Shows everyone the group if it has changed and it is time to, or else just the `sender` of a request.
    pub(super) fn show(&mut self, sender: Option<&Arc<Outbox>>) {
        let now = self.env.services.clock.now();
        let to_all = self.is_unshown && self.quiet_until <= now.steady;
        if to_all {
            let is_small = self.group.roster.people().count() <= SMALL_GROUP;
            (self.is_unshown, self.quiet_until) =
                (false, now.steady + if is_small { SMALL_PACE } else { LARGE_PACE });
        }
        let is_shown =
            |listener: &&Listener| to_all || sender.is_some_and(|it| Arc::ptr_eq(it, &listener.outbox));
        self.audience.show(&self.group, now, is_shown);
    }
}

impl Drop for LiveGroup {
    fn drop(&mut self) {
        self.env.services.metrics.groups_in_memory.dec();
    }
}
