//! Who gets in at once, who waits for the leader, and what she is shown of those who wait.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;

use parlor_protocol::group::{Doubt, Waiting};
use parlor_protocol::{ErrorCode, Refusal};

use super::machine::Group;
use super::record::Change;
use crate::text::{Name, folded};
use crate::token::TokenHash;

/// More new names than this from one address are a flood.
const FEW_NEW_NAMES: usize = 8;

/// Someone's wish to be a member.
#[derive(Clone)]
pub struct Entry {
    pub name: Name,
    pub again: bool,
    pub token: TokenHash,
    pub address: IpAddr,
}

/// An entry that waits.
pub struct Asking {
    pub entry: Entry,
    pub number: u32,
    pub mark: String,
}

impl Group {
    /// `None` if the entry needs nobody's approval, or else the refusal that says why it waits.
    pub fn check_entry(&self, entry: &Entry, is_open: bool) -> Result<Option<Refusal>, Refusal> {
        let is_new = self.roster.asked_for(&entry.name, entry.again).is_none();
        if is_new {
            self.roster.check_new(&entry.name)?;
        }
        // A second name would show a pupil the words of the race.
        let is_race = self.under_way().is_some_and(|contest| contest.is_race() && !contest.terms.programs);
        let cause = match () {
            () if entry.token == self.roster.leader => return Ok(None),
            () if !is_open => "closed",
            () if entry.again => "again",
            () if is_race => "race",
            () if is_new && self.roster.locked => {
                let message = "This group is locked: only a name on its list that nobody has taken can join.";
                return Err(Refusal::new(ErrorCode::GroupLocked, message));
            }
            () => return Ok(None),
        };
        let waits = Refusal::new(ErrorCode::NeedsApproval, "The leader has to let you in. Please wait.");
        Ok(Some(waits.cause(cause)))
    }

    /// Of several entries for one member, only the first gets in.
    pub fn admit<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Result<Change, Refusal> {
        self.change_roster(|roster| {
            for Entry { name, again, token, .. } in entries {
                let member = roster.asked_for(name, *again);
                let is_just_taken = member.is_some_and(|id| roster.member(id) != self.roster.member(id));
                if !is_just_taken && roster.holder_of(*token).is_none() {
                    roster.join(name, *again, *token)?;
                }
            }
            Ok(())
        })
    }

    /// Those without a doubt come first, and the addresses take turns, so that a flood buries nobody.
    pub fn waiting(&self, mut all: Vec<&Asking>) -> Vec<Waiting> {
        all.sort_by_key(|asking| asking.number);
        let key = |asking: &Asking| folded(asking.entry.name.as_str().unwrap_or_default());
        let people: HashMap<_, _> = self.roster.people().map(|one| (folded(&one.name), one)).collect();
        let member = |asking: &Asking| {
            people.get(&key(asking)).filter(|one| asking.entry.again || one.token.is_none()).map(|one| one.id)
        };
        let names = counted(all.iter().map(|asking| key(asking)));
        let new = counted(all.iter().filter(|one| member(one).is_none()).map(|one| one.entry.address));
        let mut turns = HashMap::new();
        let rows = all.iter().map(|&asking @ Asking { entry, number, mark }| {
            let member = member(asking);
            let doubt = match member {
                None if new[&entry.address] > FEW_NEW_NAMES => Some(Doubt::Flood),
                Some(member) if self.attendance.is_online(member) => Some(Doubt::Online),
                _ => (names[&key(asking)] > 1).then_some(Doubt::Twice),
            };
            let name = member.and_then(|id| self.roster.name(id)).or(entry.name.as_str().map(Into::into));
            let turn = *turns.entry(entry.address).and_modify(|turn| *turn += 1).or_insert(0);
            (
                turn,
                Waiting {
                    request: *number,
                    name: name.unwrap_or_default(),
                    member,
                    mark: mark.clone(),
                    doubt,
                },
            )
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|(turn, row)| (row.doubt, row.member.is_none(), *turn));
        rows.into_iter().map(|(_, row)| row).collect()
    }
}

fn counted<T: Hash + Eq>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
