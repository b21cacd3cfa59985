//! Who leads a group, who is in it, and its settings. This is a stored format.

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, MemberId, Refusal};
use serde::{Deserialize, Serialize};

use crate::stored::is_default;
use crate::text::{Name, Taken, folded, likenesses};
use crate::token::{Kicked, TokenHash};

const MOST_MEMBERS: usize = 300;
const MOST_FORMER_NAMES: usize = 600;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub title: Option<String>,
    pub leader: TokenHash,
    pub locked: bool,
    pub paused: bool,
    pub chat: bool,
    /// By ascending id. One who was removed is not here, so that nothing holds their name.
    pub members: Vec<Member>,
    pub next_id: MemberId,
    /// How many contests have begun, also those that were erased since.
    pub contests: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kicked: Kicked,
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// The names that the leader has taken from members. They are hashed, so that no text outlives its member.
    #[serde(default, skip_serializing_if = "is_default")]
    former_names: Vec<[TokenHash; 2]>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// `None` while the name is unclaimed.
    #[serde(skip_serializing_if = "is_default")]
    pub token: Option<TokenHash>,
    #[serde(skip_serializing_if = "is_default")]
    pub bot: bool,
    /// Whether the leader wrote the name, so that it stays when its holder leaves.
    #[serde(skip_serializing_if = "is_default")]
    pub listed: bool,
    /// Whether they left, and nobody has claimed the name since.
    #[serde(skip_serializing_if = "is_default")]
    pub left: bool,
    /// Whether they have practised, or written something in the studio.
    #[serde(alias = "practised", skip_serializing_if = "is_default")]
    pub has_work: bool,
    /// Whether they are left out of contests on real boards.
    #[serde(skip_serializing_if = "is_default")]
    pub absent: bool,
}

impl Roster {
    pub fn new(title: Option<String>, leader: TokenHash) -> Self {
        Self { title, leader, next_id: 1, ..Self::default() }
    }

    /// All but the house bots.
    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.bot)
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.get(self.members.binary_search_by_key(&id, |member| member.id).ok()?)
    }

    pub fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub fn name(&self, id: MemberId) -> Option<String> {
        self.member(id).map(|member| member.name.clone())
    }

    pub fn holder_of(&self, token: TokenHash) -> Option<MemberId> {
        self.members.iter().find(|member| member.token == Some(token)).map(|member| member.id)
    }

    pub fn is_bot(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|member| member.bot)
    }

    /// Whether they left or were removed.
    pub fn is_gone(&self, id: MemberId) -> bool {
        self.member(id).is_none_or(|member| member.left)
    }

    /// Whom an entry under this name would become: an unclaimed member or, with `again`, any.
    pub fn asked_for(&self, name: &Name, again: bool) -> Option<MemberId> {
        let key = folded(name.as_str()?);
        let mut people = self.people().filter(|member| again || member.token.is_none());
        people.find(|member| folded(&member.name) == key).map(|member| member.id)
    }

    /// Refuses a name that no new member may have.
    pub fn check_new(&self, name: &Name) -> Result<(), Refusal> {
        let [folded, look] = hashed(require(name)?);
        if self.former_names.iter().any(|former| former[0] == folded || former[1] == look) {
            let message = "The leader has changed this name. Use the new one, or choose another.";
            return Err(Refusal::new(ErrorCode::BadName, message).cause("renamed"));
        }
        Ok(())
    }

    /// Gives `token` the member who is `asked_for`, or else a new one.
    pub fn join(&mut self, name: &Name, again: bool, token: TokenHash) -> Result<(), Refusal> {
        if let Some(member) = self.asked_for(name, again).and_then(|id| self.member_mut(id)) {
            (member.token, member.left) = (Some(token), false);
            return Ok(());
        }
        let name = name.first_free(&self.names(None)).unwrap_or_default();
        self.add(Member { name, token: Some(token), ..Member::default() })
    }

    /// Adds a class list. Namesakes in it are numbered, and pasting it again adds nobody.
    pub fn add_list(&mut self, typed: &[String]) -> Result<(), Refusal> {
        let (present, mut in_list) = (self.names(None), Taken::default());
        for (typed, index) in typed.iter().zip(0..) {
            let name = Name::check(Some(typed)).map_err(|refusal| refusal.with(|d| d.index = Some(index)))?;
            let Some(name) = name.first_free(&in_list) else { continue };
            in_list.add(&name);
            let key = folded(&name);
            if !present.contains(&name) {
                self.add(Member { name, listed: true, ..Member::default() })?;
            } else if let Some(member) = self.members.iter_mut().find(|member| folded(&member.name) == key) {
                member.listed = true;
            }
        }
        Ok(())
    }

    pub fn add_bot(&mut self) {
        let number = 1 + self.members.iter().filter(|member| member.bot).count();
        let name = Name::check(Some(&format!("Bot {number}"))).unwrap_or_default();
        let name = name.first_free(&self.names(None)).unwrap_or_default();
        self.push(Member { name, bot: true, ..Member::default() });
    }

    pub fn rename(&mut self, id: MemberId, name: &Name) -> Result<(), Refusal> {
        require(name)?;
        let name = name.first_free(&self.names(Some(id))).unwrap_or_default();
        let member = self.member_mut(id).ok_or_else(no_such_member)?;
        let (was_chosen, new) = (!member.listed, hashed(&name));
        let former = hashed(&std::mem::replace(&mut member.name, name));
        let is_retired = was_chosen || member.token.is_some();
        member.listed = true;
        self.former_names.extend(is_retired.then_some(former));
        self.former_names.retain(|former| former[0] != new[0]);
        self.former_names.drain(..self.former_names.len().saturating_sub(MOST_FORMER_NAMES));
        Ok(())
    }

    pub fn remove(&mut self, id: MemberId) {
        self.members.retain(|member| member.id != id);
    }

    fn names(&self, but: Option<MemberId>) -> Taken {
        self.members.iter().filter(|member| Some(member.id) != but).map(|member| &*member.name).collect()
    }

    fn add(&mut self, member: Member) -> Result<(), Refusal> {
        if self.people().count() >= MOST_MEMBERS {
            let message = format!("A group holds at most {MOST_MEMBERS} members.");
            return Err(
                Refusal::new(ErrorCode::GroupFull, message).with(|d| d.max = MOST_MEMBERS.try_into().ok())
            );
        }
        self.push(member);
        Ok(())
    }

    fn push(&mut self, member: Member) {
        self.members.push(Member { id: self.next_id, ..member });
        self.next_id = self.next_id.saturating_add(1);
    }
}

fn hashed(name: &str) -> [TokenHash; 2] {
    likenesses(name).map(|likeness| TokenHash::of(&Secret(likeness)))
}

fn require(name: &Name) -> Result<&str, Refusal> {
    let refusal = || Refusal::new(ErrorCode::BadName, "A member of a group needs a name.");
    name.as_str().ok_or_else(|| refusal().cause("empty"))
}

pub fn no_such_member() -> Refusal {
    Refusal::new(ErrorCode::NoSuchMember, "The group has no such member.")
}

/// A roster without the members whose name is `folded` to `key`, if it has any.
pub fn without_name(mut roster: Roster, key: &str) -> Option<Roster> {
    let erased = roster.members.extract_if(.., |member| !member.bot && folded(&member.name) == key).count();
    (erased > 0).then_some(roster)
}
