//! The connections in a group, and what each of them is to it.

use std::cell::LazyCell;
use std::sync::Arc;

use parlor_protocol::group::Snapshot;
use parlor_protocol::request::Secret;
use parlor_protocol::{MemberId, Message, Removal};
use serde_json::json;

use crate::code::Code;
use crate::group::{Asking, Group, Roster, hides_standings, shown_to};
use crate::live::outbox::{End, Frame, Outbox, frame};
use crate::time::Now;
use crate::token::TokenHash;

#[derive(Default)]
pub struct Audience(pub Vec<Listener>);

#[derive(Default)]
pub struct Listener {
    pub outbox: Arc<Outbox>,
    /// `None` for a watcher. The server stores only hashes, so a leader's connection is where the lead is passed from.
    pub token: Option<(Secret, TokenHash)>,
    /// These two follow from the token.
    pub leads: bool,
    pub member: Option<MemberId>,
    /// The table to which the connection was last sent.
    pub table: Option<Code>,
    /// What the leader must type to pass the lead to this connection.
    pub lead_code: Option<Code>,
    pub sight: Sight,
    /// Its entry that waits for the leader, with the token that it will hold.
    pub asking: Option<(Asking, Secret)>,
    /// Whether it has stopped answering pings.
    pub is_silent: bool,
}

/// How much of the group a connection is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sight {
    /// It has only asked to get in.
    #[default]
    Nothing,
    /// It came while the group was closed.
    Title,
    All,
}

impl Listener {
    /// Makes it a member or the leader.
    pub fn hold(&mut self, token: Secret, hash: TokenHash) {
        (self.token, self.sight) = (Some((token, hash)), Sight::All);
        (self.asking, self.lead_code) = (None, None);
    }

    fn show(&self, shared: &Frame) {
        let own = frame(&json!({"leader": self.leads, "you": self.member}), 32);
        self.outbox.put(|mail| (mail.snapshot, mail.own_part) = (Some(shared.clone()), Some(own)));
    }
}

impl Audience {
    pub fn find(&mut self, outbox: &Arc<Outbox>) -> Option<&mut Listener> {
        self.0.iter_mut().find(|listener| Arc::ptr_eq(outbox, &listener.outbox))
    }

    pub fn find_or_add(&mut self, outbox: &Arc<Outbox>) -> &mut Listener {
        let index =
            self.0.iter().position(|listener| Arc::ptr_eq(outbox, &listener.outbox)).unwrap_or_else(|| {
                self.0.push(Listener { outbox: outbox.clone(), ..Listener::default() });
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    pub fn asking(&self) -> impl Iterator<Item = &Asking> {
        self.0.iter().filter_map(|listener| Some(&listener.asking.as_ref()?.0))
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.0.retain(|listener| !Arc::ptr_eq(outbox, &listener.outbox));
    }

    pub fn dismiss(&mut self, end: End, whom: impl Fn(&Listener) -> bool) {
        for listener in self.0.extract_if(.., |listener| whom(listener)) {
            listener.outbox.put(|mail| mail.end = Some(end));
        }
    }

    /// A snapshot is written only if someone gets it, and once for all of them. In a race of people it is written
    /// for each, since each has standings of their own.
    pub fn show(&self, group: &Group, now: Now, is_shown: impl Fn(&&Listener) -> bool) {
        let written = |message: &Message| frame(message, 512 + 256 * group.roster.members.len());
        let message = |snapshot| Message::Group(Box::new(snapshot));
        let title = LazyCell::new(|| written(&message(group.title_only())));
        let leaders = LazyCell::new(|| {
            let (waiting, field, lists) =
                (group.waiting(self.asking().collect()), group.available(now), group.lists.rows());
            written(&message(Snapshot { waiting, field, lists, ..group.snapshot(now) }))
        });
        let (mut others, mut shared) = (None, None);
        for listener in self.0.iter().filter(is_shown) {
            match listener.sight {
                Sight::Nothing => {}
                Sight::Title => listener.show(&title),
                Sight::All if listener.leads => listener.show(&leaders),
                Sight::All => {
                    let (message, standings) = others.get_or_insert_with(|| {
                        let snapshot = group.snapshot(now);
                        let race = snapshot.contest.as_ref().filter(|it| hides_standings(it));
                        let standings = race.map(|race| race.standings.clone());
                        (message(snapshot), standings)
                    });
                    if let (Message::Group(snapshot), Some(all)) = (&mut *message, standings) {
                        snapshot
                            .contest
                            .iter_mut()
                            .for_each(|race| race.standings = shown_to(listener.member, all));
                        shared = None;
                    }
                    listener.show(shared.get_or_insert_with(|| written(message)));
                }
            }
        }
    }

    /// Looks up what each token is now, and sends away those whose token is nothing any more.
    pub fn follow(&mut self, roster: &Roster) {
        for listener in &mut self.0 {
            let hash = listener.token.as_ref().map(|&(_, hash)| hash);
            listener.leads = hash == Some(roster.leader);
            listener.member = hash.and_then(|hash| roster.holder_of(hash));
        }
        let is_void =
            |listener: &Listener| listener.token.is_some() && !listener.leads && listener.member.is_none();
        let was_kicked = |listener: &Listener| {
            listener.token.as_ref().is_some_and(|token| roster.kicked.contains(token.1))
        };
        self.dismiss(End::Removed(Removal::Kicked), |listener| is_void(listener) && was_kicked(listener));
        self.dismiss(End::Removed(Removal::Replaced), is_void);
    }
}
