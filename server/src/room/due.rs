//! What a room does by itself, and when: bots, stand-ins, the host's hand-over, a rematch, expiry.

use std::time::Duration;

use parlor_protocol::{Level, Seat};

use super::clocks::Now;
use super::state::Room;

#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub grace: Duration,
    pub idle: Duration,
    pub bot_delay: Duration,
}

impl Timing {
    /// How long a room lasts with no human online.
    pub fn idle_time(&self, begun: bool) -> Duration {
        if begun { self.idle } else { self.idle / 10 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Due {
    BotMove {
        seat: Seat,
        level: Level,
        stood_in: bool,
    },
    /// Someone's grace time has run out, which gives a new host or the rematch.
    Settle,
    Expiry,
}

impl Room {
    /// The next thing that happens unless a request comes first, and the time until then.
    pub fn next_deadline(&self, timing: &Timing, now: Now) -> Option<(Duration, Due)> {
        if let Some(since) = self.clocks.idle_since() {
            let lasts = timing.idle_time(self.table.rounds > 0);
            return Some((lasts.saturating_sub(now.wall.saturating_sub(since)), Due::Expiry));
        }
        let new_host = self.clocks.grace_left(self.table.host, timing.grace, now);
        let rematch = self.rematch_in(&self.table, timing.grace, now);
        let settle = new_host.into_iter().chain(rematch).map(|wait| (wait, Due::Settle));
        settle.chain(self.bot_move(timing, now)).min_by_key(|&(wait, _)| wait)
    }

    /// The time left for the move under way, if the room has a clock.
    pub fn clock(&self, now: Now) -> Option<Duration> {
        self.table.to_move()?;
        Some(Duration::from_secs(self.table.turn_seconds?.into()).saturating_sub(self.clocks.thinking(now)))
    }

    fn bot_move(&self, timing: &Timing, now: Now) -> Option<(Duration, Due)> {
        let seat = self.table.to_move()?;
        let holder = self.table.player(seat)?.holder;
        let pause = timing.bot_delay.saturating_sub(self.clocks.thinking(now));
        let absent = match holder.human() {
            Some(human) => self.clocks.grace_left(human, timing.grace, now).map(|grace| grace.max(pause)),
            None => Some(pause),
        };
        let wait = absent.into_iter().chain(self.clock(now)).min()?;
        Some((wait, Due::BotMove { seat, level: holder.level(), stood_in: !holder.is_added_bot() }))
    }
}
