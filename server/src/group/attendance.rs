//! Which members are there, and the group's own time, which stands still for a pause or an outage. None of it is
//! stored.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use parlor_protocol::MemberId;

use super::outage::Outage;
use crate::room::Presence;
use crate::time::{Now, Stopwatch};

/// Phones sleep between stages, so a member is still seated for this long after their connection dropped.
const STILL_SEATED: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Attendance {
    pub time: Stopwatch,
    pub outage: Outage,
    /// Whether the server runs some members' bots, which are always there.
    pub has_hosted: bool,
    /// Those who made no move at their last table, and have done nothing since.
    pub idle: BTreeSet<MemberId>,
    seen: HashMap<MemberId, Seen>,
    hold: Hold,
}

#[derive(Clone, Copy)]
enum Seen {
    Online,
    Dropped {
        steady: Duration,
        /// The group's.
        time: Duration,
        has_forfeited: bool,
    },
}

/// Why nothing runs, apart from a pause.
#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    NobodyOnline,
    /// The first came back at this steady time, and the others may be about to.
    Returning(Duration),
    None,
}

impl Attendance {
    /// Those who were `seated` count as having dropped when the server started.
    pub fn restarted(seated: impl Iterator<Item = MemberId> + Clone) -> Self {
        let dropped = Seen::Dropped { steady: Duration::ZERO, time: Duration::ZERO, has_forfeited: false };
        let outage = Outage::restarted(seated.clone());
        Self { seen: seated.map(|member| (member, dropped)).collect(), outage, ..Self::default() }
    }

    /// One who is online and not `answering` may be behind a network that has failed, which closes no connection.
    pub fn set_online(&mut self, member: MemberId, online: bool, answering: bool, now: Now) {
        self.outage.set_reachable(member, online && answering, now.steady);
        if online != self.is_online(member) {
            self.idle.retain(|&other| other != member || !online);
            let dropped =
                Seen::Dropped { steady: now.steady, time: self.time.read(now), has_forfeited: false };
            self.seen.insert(member, if online { Seen::Online } else { dropped });
        }
    }

    pub fn note_forfeit(&mut self, member: MemberId) {
        if let Some(Seen::Dropped { has_forfeited, .. }) = self.seen.get_mut(&member) {
            *has_forfeited = true;
        }
    }

    pub fn retain(&mut self, keep: impl Fn(MemberId) -> bool) {
        self.seen.retain(|&member, _| keep(member));
    }

    pub fn presence(&self, member: MemberId) -> Presence {
        match self.seen.get(&member) {
            Some(Seen::Online) => Presence::Online,
            Some(Seen::Dropped { has_forfeited: true, .. }) => Presence::Missing,
            _ => Presence::Offline,
        }
    }

    pub fn is_online(&self, member: MemberId) -> bool {
        self.presence(member) == Presence::Online
    }

    pub fn is_anyone_online(&self) -> bool {
        self.has_hosted || self.seen.values().any(|seen| matches!(seen, Seen::Online))
    }

    /// Waits no longer for those who are missing.
    pub fn go_on(&mut self) {
        self.outage.end();
        if matches!(self.hold, Hold::Returning(_)) {
            self.hold = Hold::None;
        }
    }

    /// What is left of a member's grace time, by the group's time; `None` while they are online.
    pub fn grace_left(&self, member: MemberId, grace: Duration, now: Now) -> Option<Duration> {
        match self.seen.get(&member) {
            Some(Seen::Online) => None,
            Some(&Seen::Dropped { time, has_forfeited: false, .. }) => {
                Some(grace.saturating_sub(self.time.read(now).saturating_sub(time)))
            }
            _ => Some(Duration::ZERO),
        }
    }

    pub fn can_be_seated(&self, member: MemberId, now: Now) -> bool {
        self.seen.get(&member).is_some_and(|seen| !seen.seated_for(now).is_zero())
    }

    /// How long it is at least until someone can no longer be seated; `None` if nobody can.
    pub fn next_expiry(&self, now: Now) -> Option<Duration> {
        self.seen.values().map(|seen| seen.seated_for(now)).filter(|wait| !wait.is_zero()).min()
    }

    /// Lets time run or not. `seated` are those who are waited for after a time with nobody online.
    pub fn follow(
        &mut self,
        mut seated: impl Iterator<Item = MemberId>,
        paused: bool,
        grace: Duration,
        now: Now,
    ) {
        if !self.is_anyone_online() {
            self.hold = Hold::NobodyOnline;
        } else if self.hold == Hold::NobodyOnline {
            self.hold = Hold::Returning(now.steady);
        }
        let is_awaited = |member| self.grace_left(member, grace, now).is_some_and(|left| !left.is_zero());
        if self.hold_left(grace, now).is_some_and(|left| left.is_zero() || !seated.any(is_awaited)) {
            self.hold = Hold::None;
        }
        self.time.set_running(self.hold == Hold::None && !paused && !self.outage.is_on(), now);
    }

    /// How much longer those who have not come back are waited for.
    pub fn hold_left(&self, grace: Duration, now: Now) -> Option<Duration> {
        let Hold::Returning(since) = self.hold else { return None };
        Some(grace.saturating_sub(now.steady.saturating_sub(since)))
    }
}

impl Seen {
    fn seated_for(self, now: Now) -> Duration {
        match self {
            Seen::Online => STILL_SEATED,
            Seen::Dropped { steady, .. } => STILL_SEATED.saturating_sub(now.steady.saturating_sub(steady)),
        }
    }
}
