//! Who is online, and the room's own time, which runs only while a seated human is. None of it is stored.

use std::time::Duration;

use super::table::Table;
use super::token::TokenHash;

/// A reading of the server's two clocks.
#[derive(Debug, Clone, Copy, Default)]
pub struct Now {
    /// Never jumps, and stands still while the machine sleeps.
    pub steady: Duration,
    /// Since 1970; for what must mean the same after a restart.
    pub wall: Duration,
}

#[derive(Clone)]
pub struct Clocks {
    /// The room's time when it last stopped or started.
    banked: Duration,
    pace: Pace,
    move_began: Duration,
    /// The room's time at which each offline human went.
    offline: Vec<(TokenHash, Duration)>,
}

#[derive(Clone, Copy)]
enum Pace {
    Running { since_steady: Duration },
    Idle { since_wall: Duration },
}

impl Clocks {
    /// For a new room, whose creator is online.
    pub fn running(now: Now) -> Self {
        let pace = Pace::Running { since_steady: now.steady };
        Self { banked: Duration::ZERO, pace, move_began: Duration::ZERO, offline: Vec::new() }
    }

    /// For a room after a restart: everyone is offline, with a fresh grace time and a fresh move.
    pub fn restarted(table: &Table, idle_since: Duration) -> Self {
        let offline = table.humans().map(|(human, _)| (human, Duration::ZERO)).collect();
        let pace = Pace::Idle { since_wall: idle_since };
        Self { banked: Duration::ZERO, pace, move_began: Duration::ZERO, offline }
    }

    fn time(&self, now: Now) -> Duration {
        match self.pace {
            Pace::Running { since_steady } => self.banked + now.steady.saturating_sub(since_steady),
            Pace::Idle { .. } => self.banked,
        }
    }

    /// The wall time since which no human has been online.
    pub fn idle_since(&self) -> Option<Duration> {
        match self.pace {
            Pace::Running { .. } => None,
            Pace::Idle { since_wall } => Some(since_wall),
        }
    }

    /// How long the move under way has taken.
    pub fn thinking(&self, now: Now) -> Duration {
        self.time(now).saturating_sub(self.move_began)
    }

    pub fn begin_move(&mut self, now: Now) {
        self.move_began = self.time(now);
    }

    pub fn is_online(&self, human: TokenHash) -> bool {
        self.offline.iter().all(|&(absent, _)| absent != human)
    }

    /// What is left of a human's grace time; `None` while they are online.
    pub fn grace_left(&self, human: TokenHash, grace: Duration, now: Now) -> Option<Duration> {
        let &(_, since) = self.offline.iter().find(|&&(absent, _)| absent == human)?;
        Some(grace.saturating_sub(self.time(now).saturating_sub(since)))
    }

    pub fn set_online(&mut self, human: TokenHash, online: bool, table: &Table, now: Now) {
        if online {
            self.offline.retain(|&(absent, _)| absent != human);
        } else if self.is_online(human) {
            self.offline.push((human, self.time(now)));
        }
        self.follow(table, now);
    }

    /// Catches up with who is seated. A human who has just sat down is online.
    pub fn follow(&mut self, table: &Table, now: Now) {
        self.offline.retain(|&(absent, _)| table.seat_of(absent).is_some());
        let anyone_online = table.humans().count() > self.offline.len();
        if anyone_online == self.idle_since().is_some() {
            self.banked = self.time(now);
            self.pace = match anyone_online {
                true => Pace::Running { since_steady: now.steady },
                false => Pace::Idle { since_wall: now.wall },
            };
        }
    }
}
