//! Tells a failure of the network from players who go one by one. None of it is stored.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use parlor_protocol::MemberId;

/// Those who drop within this time have dropped together.
const TOGETHER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Outage {
    reachable: HashSet<MemberId>,
    /// The steady time at which each of the others was lost, while that was lately.
    lost: HashMap<MemberId, Duration>,
    /// Those who dropped together. While there are any, time stands still.
    awaited: BTreeSet<MemberId>,
}

impl Outage {
    /// A restart has dropped everyone at once.
    pub fn restarted(seated: impl Iterator<Item = MemberId>) -> Self {
        Self { awaited: seated.collect(), ..Self::default() }
    }

    pub fn set_reachable(&mut self, member: MemberId, reachable: bool, steady: Duration) {
        if reachable {
            self.reachable.insert(member);
            self.lost.remove(&member);
        } else if self.reachable.remove(&member) {
            self.lost.insert(member, steady);
        }
    }

    pub fn is_reachable(&self, member: MemberId) -> bool {
        self.reachable.contains(&member)
    }

    /// It begins when more than half of those who were `playing` are lost, and ends when most of them are back.
    pub fn follow(&mut self, playing: &HashSet<MemberId>, steady: Duration) {
        self.lost.retain(|member, at| playing.contains(member) && steady.saturating_sub(*at) <= TOGETHER);
        self.awaited.retain(|member| playing.contains(member));
        if self.is_on() || self.lost.len() > playing.intersection(&self.reachable).count().max(1) {
            self.awaited.extend(self.lost.keys());
            let missing = self.missing().count();
            if missing < 2 || 2 * missing < self.awaited.len() {
                self.end();
            }
        }
    }

    pub fn end(&mut self) {
        self.awaited.clear();
        self.lost.clear();
    }

    pub fn is_on(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn missing(&self) -> impl Iterator<Item = MemberId> {
        self.awaited.iter().copied().filter(|&member| !self.is_reachable(member))
    }
}
