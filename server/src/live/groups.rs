//! The ways into a group, and a connection's place in one.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::club::Ratings;
use parlor_protocol::progress::Progress;
use parlor_protocol::report::Report;

use super::failure::{Failure, no_such_group, not_in_group};
use super::group::LiveGroup;
use super::handle::{Guard, Handle, Handles};
use super::opening::under_new_code;
use super::outbox::Outbox;
use super::room::{Entry, LiveRoom};
use super::rooms::InRoom;
use super::services::Services;
use crate::code::Code;
use crate::group::{self, Dialect, Record, Roster, Season};
use crate::store::{GroupWrite, Scope, StoreError, answers, groups};

#[derive(Clone)]
pub struct Groups {
    services: Arc<Services>,
    handles: Arc<Handles<LiveGroup>>,
}

/// A connection's way to a group. It is in the group once the group has its outbox.
#[derive(Clone)]
pub struct InGroup {
    handle: Arc<Handle<LiveGroup>>,
    pub outbox: Arc<Outbox>,
}

/// The lock on a group that is loaded.
pub struct Locked<'a>(Guard<'a, LiveGroup>);

impl Locked<'_> {
    pub fn group(&mut self) -> Result<&mut LiveGroup, Failure> {
        Ok(self.0.get().ok_or_else(no_such_group)?)
    }
}

impl Groups {
    pub fn new(services: Arc<Services>) -> Self {
        Self { services, handles: Handles::<LiveGroup>::new() }
    }

    pub fn approach(&self, code: Code) -> InGroup {
        InGroup { handle: Handle::of(&self.handles, &self.services, code), outbox: Arc::default() }
    }

    pub async fn create(&self, roster: Roster, address: IpAddr) -> Result<InGroup, Failure> {
        let open = |code| self.open(code, roster.clone(), address);
        Ok(under_new_code(open, |scope| self.make_space(address, scope)).await?)
    }

    /// It is made without the group's lock, since it can be large.
    pub async fn report(
        &self,
        place: &InGroup,
        wanted: Option<i32>,
        dialect: Dialect,
    ) -> Result<Report, Failure> {
        let mut locked = place.lock().await?;
        let (terms, see_items) = locked.group()?.order_report(&place.outbox, wanted)?;
        let (code, contest, has_pgn) = (place.code(), terms.number, terms.has_pgn());
        drop(locked);
        let load = move |db: &_| {
            Ok((
                groups::load(db, code, Some(contest))?,
                has_pgn.then(|| groups::logs(db, code, contest)).transpose()?,
            ))
        };
        let (stored, logs) = self.services.store.query(load).await?;
        let (stored, logs) = (stored.ok_or_else(no_such_group)?, logs.unwrap_or_default());
        let report =
            tokio::task::spawn_blocking(move || group::report(code, stored, logs, see_items, dialect)).await;
        Ok(report.ok().flatten().ok_or(StoreError::Unavailable)?)
    }

    /// Like a report, it is made without the group's lock.
    pub async fn progress(
        &self,
        place: &InGroup,
        member: Option<i64>,
        dialect: Dialect,
    ) -> Result<Progress, Failure> {
        let (term, code) =
            (place.lock().await?.group()?.order_progress(&place.outbox, member)?, place.code());
        let make =
            move |db: &_| answers::read(db, code, term.member).map(|memory| term.progress(&memory, &dialect));
        Ok(self.services.store.query(make).await?)
    }

    pub async fn ratings(&self, place: &InGroup, kind: Option<String>) -> Result<Ratings, Failure> {
        let season = place.lock().await?.group()?.order_season(&place.outbox)?;
        Ok(ratings(&self.services, place.code(), season, kind).await?)
    }

    /// Seats a member at a table that nothing holds but their connection.
    pub async fn practise(&self, place: &InGroup, wants_scenes: bool) -> Result<InRoom, Failure> {
        let (practice, code) = (place.lock().await?.group()?.order_practice(&place.outbox)?, place.code());
        let member = practice.member;
        let make =
            move |db: &_| Ok(practice.table(&answers::read(db, code, Some(member))?, &mut rand::rng()));
        let (state, conditions) = self.services.store.query(make).await??;
        place.lock().await?.group()?.begin_practice(member).await?;
        let table = Handle::unlisted(&self.services, Code::random(&mut rand::rng()));
        table.lock().await.put(LiveRoom::table(table.env(), state, 1, None)).set_conditions(conditions);
        InRoom::enter(table, Entry::Member(member), wants_scenes).await
    }

    /// A group that is loaded erases what is overdue itself, so that no sweep can race with a return.
    pub(super) async fn erase_overdue(&self) -> Result<(), StoreError> {
        let (store, wall) = (&self.services.store, self.services.clock.now().wall);
        let Some(keep) = store.keep else { return Ok(()) };
        for code in store.query(move |db| groups::overdue(db, wall.saturating_sub(keep))).await? {
            drop(self.approach(code).handle.load().await);
        }
        Ok(())
    }

    async fn open(&self, code: Code, roster: Roster, address: IpAddr) -> Result<InGroup, StoreError> {
        let (first, at) = (Box::new(Record::Roster(roster)), self.services.clock.now().wall);
        self.services.store.write_group(code, GroupWrite::Open { first, address, at }).await?;
        Ok(self.approach(code))
    }

    /// Erases an empty group, and says whether there was one.
    async fn make_space(&self, address: IpAddr, scope: Scope) -> Result<bool, StoreError> {
        let address = (scope == Scope::Address).then_some(address);
        for code in self.services.store.query(move |db| groups::empty(db, address)).await? {
            if let Some(group) = self.approach(code).handle.load().await?.get()
                && group.delete_if_empty().await?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl InGroup {
    pub fn code(&self) -> Code {
        self.handle.code
    }

    /// The futures of a locked group write to the store, so they must be awaited to their end.
    pub async fn lock(&self) -> Result<Locked<'_>, Failure> {
        Ok(Locked(self.handle.load().await?))
    }

    /// Takes the member's seat at their table, if they have one.
    pub async fn sit_down(&self, wants_scenes: bool) -> Option<InRoom> {
        let (table, member) = self.handle.lock().await.get()?.own_table(&self.outbox)?;
        InRoom::enter(table, Entry::Member(member), wants_scenes).await.ok()
    }

    pub async fn watch_table(&self, code: Code, wants_scenes: bool) -> Result<InRoom, Failure> {
        let table =
            self.lock().await?.0.get().ok_or_else(not_in_group)?.table_to_watch(&self.outbox, code)?;
        InRoom::enter(table, Entry::Watch, wants_scenes).await
    }

    pub async fn set_silent(&self, silent: bool) {
        if let Some(group) = self.handle.lock().await.get() {
            group.set_silent(&self.outbox, silent).await;
        }
    }

    /// Goes offline, and stays a member.
    pub async fn hang_up(&self) {
        if let Some(group) = self.handle.lock().await.get() {
            group.hang_up(&self.outbox).await;
        }
    }
}

pub(super) async fn ratings(
    services: &Services,
    code: Code,
    season: Season,
    kind: Option<String>,
) -> Result<Ratings, StoreError> {
    let contests = season.contests();
    let rounds = services.store.query(move |db| groups::rounds(db, code, &contests)).await?;
    tokio::task::spawn_blocking(move || season.ratings(&rounds, kind.as_deref()))
        .await
        .map_err(|_| StoreError::Unavailable)
}
