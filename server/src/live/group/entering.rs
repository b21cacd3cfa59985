//! The ways into a group: watching, joining, waiting for the leader, and coming back.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::group::Entered;
use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Refusal, Removal};

use super::audience::{Listener, Sight};
use super::state::LiveGroup;
use crate::code::Code;
use crate::group::{Asking, Change, Entry};
use crate::live::failure::{Failure, already_in_group, in_use, too_many_spectators};
use crate::live::outbox::{End, Outbox};
use crate::script::{Author, LEADER};
use crate::store::{GroupWrite, StoreError};
use crate::text::Name;
use crate::token::TokenHash;

/// Coming back counts as a use of the group, but is stored at most this often.
const USE_STORED: Duration = Duration::from_secs(3600);
/// Twice a full group, and fewer than there are marks.
const MOST_WAITING: usize = 600;

impl LiveGroup {
    pub fn watch(&mut self, outbox: &Arc<Outbox>) -> Result<(), Refusal> {
        let is_watcher = |listener: &&Listener| listener.token.is_none() && listener.sight != Sight::Nothing;
        if self.audience.0.iter().filter(is_watcher).count() >= self.env.services.settings.max_spectators {
            return Err(too_many_spectators());
        }
        self.audience.find_or_add(outbox).sight = if self.is_open() { Sight::All } else { Sight::Title };
        self.show(Some(outbox));
        Ok(())
    }

    /// A token that is a member's already brings that member back. A leader plays under their own token. After
    /// `needs_approval`, the connection is in the group too.
    pub async fn join(
        &mut self,
        outbox: &Arc<Outbox>,
        name: Name,
        again: bool,
        token: Secret,
        address: IpAddr,
    ) -> Result<Entered, Failure> {
        let token = match self.audience.find(outbox) {
            Some(Listener { member: Some(_), .. }) => return Err(already_in_group().into()),
            Some(Listener { token: Some((own, _)), .. }) => own.clone(),
            _ => token,
        };
        let entry = Entry { name, again, token: self.identify(&token), address };
        if self.group.roster.holder_of(entry.token).is_none() {
            if let Some(waits) = self.group.check_entry(&entry, self.is_open())? {
                let mark = self.queue(outbox, entry, token)?;
                return Err(waits.with(|details| details.mark = Some(mark)).into());
            }
            self.commit(self.group.admit([&entry])?).await?;
        }
        self.let_in(outbox, token, false).await
    }

    pub async fn resume(
        &mut self,
        outbox: &Arc<Outbox>,
        token: Secret,
        only_if_offline: bool,
    ) -> Result<Entered, Failure> {
        if self.audience.find(outbox).is_some_and(|listener| listener.token.is_some()) {
            return Err(already_in_group().into());
        }
        self.let_in(outbox, token, only_if_offline).await
    }

    /// Makes members of the connections that waited with a token that the roster has now.
    pub(super) fn enter_admitted(&mut self) {
        for listener in &mut self.audience.0 {
            let Some((Asking { entry, .. }, token)) = &listener.asking else { continue };
            if let Some(member) = self.group.roster.holder_of(entry.token) {
                let (token, hash) = (token.clone(), entry.token);
                let group = self.env.code.into();
                let entered =
                    Entered { group, token: token.clone(), member: Some(member), link: String::new() };
                listener.outbox.put(|mail| mail.entered = Some(Box::new(entered)));
                listener.hold(token, hash);
                // The snapshot belongs to the `entered`, and does not wait for the pace.
                self.quiet_until = Duration::ZERO;
            }
        }
    }

    /// The leader's token for whoever has the server's key. It follows from the leader's own, so it needs no
    /// storing, and signing out voids both.
    pub fn key_token(&self) -> Secret {
        let key = TokenHash::of(&self.env.services.settings.key);
        Secret(key.proof(self.env.code.as_str(), &String::from(self.group.roster.leader)))
    }

    /// Whose scripts and drafts the token's holder has.
    pub fn author(&self, token: &Secret) -> Result<Author, Refusal> {
        let (roster, hash) = (&self.group.roster, self.identify(token));
        let member = if hash == roster.leader { Some(LEADER) } else { roster.holder_of(hash) };
        Ok(Author { group: self.env.code, member: member.ok_or_else(|| roster.kicked.refuse(hash))? })
    }

    /// Of every token that the group can tell something about.
    pub fn token_hashes(&self) -> Vec<TokenHash> {
        let roster = &self.group.roster;
        let members = roster.members.iter().filter_map(|member| member.token).chain(roster.kicked.all());
        members.chain([roster.leader, TokenHash::of(&self.key_token())]).collect()
    }

    /// It has no link yet, since only the web layer knows the server's address.
    pub(super) fn entered(&self, token: &Secret) -> Entered {
        let member = self.group.roster.holder_of(self.identify(token));
        Entered { group: self.env.code.into(), token: token.clone(), member, link: String::new() }
    }

    /// The hash by which the roster knows the token's holder.
    fn identify(&self, token: &Secret) -> TokenHash {
        let hash = TokenHash::of(token);
        if hash == TokenHash::of(&self.key_token()) { self.group.roster.leader } else { hash }
    }

    /// Lets an entry wait, and gives its mark.
    fn queue(&mut self, outbox: &Arc<Outbox>, entry: Entry, token: Secret) -> Result<String, Refusal> {
        let before = self.audience.find(outbox).and_then(|listener| listener.asking.take());
        // A device that has reconnected asks again, perhaps before its old connection is seen to be dead.
        self.send_away(Removal::Replaced, |asking| asking.entry.token == entry.token);
        if self.audience.asking().count() >= MOST_WAITING {
            self.make_space(entry.address)?;
        }
        let same = |(asking, _): &(Asking, _)| {
            (asking.entry.name.as_str(), asking.entry.again) == (entry.name.as_str(), entry.again)
        };
        // What the leader has read must be what she admits, so another name is another request.
        let (number, mark) =
            before.filter(same).map_or_else(|| self.new_request(), |(old, _)| (old.number, old.mark));
        self.audience.find_or_add(outbox).asking =
            Some((Asking { entry, number, mark: mark.clone() }, token));
        Ok(mark)
    }

    fn new_request(&mut self) -> (u32, String) {
        self.requests = self.requests.wrapping_add(1);
        loop {
            let mark: String = Code::random(&mut rand::rng()).as_str().chars().take(2).collect();
            if self.audience.asking().all(|asking| asking.mark != mark) {
                return (self.requests, mark);
            }
        }
    }

    /// The newest entry of the address that has the most gives way, unless that is the asker's own address.
    fn make_space(&mut self, own: IpAddr) -> Result<(), Refusal> {
        let count = |address| self.audience.asking().filter(|asking| asking.entry.address == address).count();
        let most = self.audience.asking().map(|asking| (count(asking.entry.address), asking.number)).max();
        let (_, number) = most.filter(|&(most, _)| most > count(own) + 1).ok_or_else(|| {
            Refusal::new(ErrorCode::GroupFull, "Too many are waiting for the leader. Try again later.")
                .cause("waiting")
        })?;
        self.send_away(Removal::TurnedAway, |asking| asking.number == number);
        Ok(())
    }

    pub(super) fn send_away(&mut self, reason: Removal, whom: impl Fn(&Asking) -> bool) {
        let is_meant = |listener: &Listener| listener.asking.as_ref().is_some_and(|(asking, _)| whom(asking));
        self.audience.dismiss(End::Removed(reason), is_meant);
        self.is_unshown = true;
    }

    async fn let_in(
        &mut self,
        outbox: &Arc<Outbox>,
        token: Secret,
        only_if_offline: bool,
    ) -> Result<Entered, Failure> {
        let (roster, hash) = (&self.group.roster, self.identify(&token));
        if hash != roster.leader {
            let member = roster.holder_of(hash).ok_or_else(|| roster.kicked.refuse(hash))?;
            let is_other = |one: &Listener| one.member == Some(member) && !Arc::ptr_eq(outbox, &one.outbox);
            if only_if_offline && self.audience.0.iter().any(is_other) {
                return Err(in_use().into());
            }
            self.audience.dismiss(End::Removed(Removal::Replaced), is_other);
        }
        self.note_use().await?;
        let entered = self.entered(&token);
        let listener = self.audience.find_or_add(outbox);
        listener.hold(token, hash);
        listener.table = None;
        // An entry of this connection may have been waiting, and the reply is its `entered`.
        outbox.put(|mail| mail.entered = None);
        self.follow_connections();
        self.finish_request(outbox).await?;
        Ok(entered)
    }

    async fn note_use(&mut self) -> Result<(), Failure> {
        let wall = self.env.services.clock.now().wall;
        if wall.saturating_sub(self.used_at) >= USE_STORED {
            match self.write(GroupWrite::Change { change: Change::default(), used_at: Some(wall) }).await {
                Ok(()) => self.used_at = wall,
                Err(StoreError::Unsure) => return Err(Failure::Unsure),
                // A full disk keeps nobody from looking at their group.
                Err(_) => {}
            }
        }
        Ok(())
    }
}
