//! Who a connection is, and where.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parlor_protocol::{Message, Refusal};

use super::scripts::Desk;
use crate::code::Code;
use crate::live::{Client, Failure, InGroup, InRoom, Parting};
use crate::store::Named;
use crate::web::headcount::Role;
use crate::web::site::Site;

pub type Reply = Result<Message, Failure>;

pub struct Session {
    pub site: Arc<Site>,
    pub address: IpAddr,
    pub authorised: bool,
    /// Whether the last request is not to count against the connection's rate.
    pub was_free: bool,
    /// Set while a request waits among the guesses, or tries a script. It has stored nothing then.
    pub is_droppable: Arc<AtomicBool>,
    pub(super) wants_scenes: bool,
    /// In a group, this is a table.
    pub(super) room: Option<InRoom>,
    pub(super) group: Option<InGroup>,
    pub(super) role_in_group: Role,
    pub(super) desk: Option<Box<Desk>>,
}

impl Session {
    pub fn new(site: Arc<Site>, address: IpAddr) -> Self {
        let authorised = !site.access.has_password();
        let is_droppable = Arc::default();
        Self {
            authorised,
            site,
            address,
            is_droppable,
            was_free: false,
            wants_scenes: false,
            room: None,
            group: None,
            desk: None,
            role_in_group: Role::Watching,
        }
    }

    pub fn role(&self) -> Role {
        match (&self.group, &self.room) {
            (Some(_), _) => self.role_in_group,
            (_, Some(room)) if room.seat.is_some() => Role::Playing,
            (_, Some(_)) => Role::Watching,
            (None, None) => Role::Outside,
        }
    }

    /// The group in which it is a member or the leader.
    pub fn membership(&self) -> Option<&InGroup> {
        self.group.as_ref().filter(|_| self.role_in_group == Role::Playing)
    }

    /// Goes offline, and keeps its seat or membership.
    pub async fn hang_up(&mut self) {
        self.quit_room(Parting::Broken).await;
        if let Some(group) = self.group.take() {
            group.hang_up().await;
        }
    }

    pub async fn quit_room(&mut self, parting: Parting) {
        if let Some(room) = self.room.take() {
            room.hang_up(parting).await;
        }
    }

    pub(super) fn client(&self) -> Client {
        Client { address: self.address, wants_scenes: self.wants_scenes }
    }

    pub(super) async fn guess(&self, right: bool) -> Result<(), Refusal> {
        self.is_droppable.store(true, Ordering::Relaxed);
        let turn = self.site.access.guesses.take_turn(self.address, right).await;
        self.is_droppable.store(false, Ordering::Relaxed);
        turn
    }

    /// What a typed code names. A public room's code is no secret, so nobody is kept out of one for what others
    /// have guessed.
    pub(super) async fn look_up(
        &self,
        typed: &str,
        missing: fn() -> Refusal,
    ) -> Result<(Code, Named), Failure> {
        let code = Code::parse(typed).ok_or_else(missing)?;
        let named = self.site.services.store.look_up(code).await?;
        if named != Some(Named::Room { public: true }) {
            self.guess(named.is_some()).await?;
        }
        Ok((code, named.ok_or_else(missing)?))
    }

    /// A token cannot be found by timing, so the right one never waits; only a refusal does.
    pub(super) async fn count_wrong_token<T>(&self, outcome: Result<T, Failure>) -> Result<T, Failure> {
        use parlor_protocol::ErrorCode::{BadToken, NoSuchGroup, NoSuchRoom};
        if let Err(Failure::Refused(Refusal { code: NoSuchRoom | NoSuchGroup | BadToken, .. })) = outcome {
            self.guess(false).await?;
        }
        outcome
    }
}
