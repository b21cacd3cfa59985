//! What a room does by itself, and when: bots, stand-ins, forfeits, the host's hand-over, the next round, expiry.

use std::time::Duration;

use parlor_protocol::{Lapse, Level, Seat, Status};
use rand::Rng;

use super::log::Event;
use super::machine::{Change, Room, World};
use super::table::Presence;
use crate::time::{Now, Timing};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Due {
    /// With a `lapse`, the bot stands in for a human.
    BotMove {
        seat: Seat,
        level: Level,
        lapse: Option<Lapse>,
    },
    /// The round's script is to run, or the bot that a member has written for this seat.
    Python(Option<Seat>),
    /// A program has not moved, or a person in a game without stand-ins.
    Forfeit(Seat, Lapse),
    /// Members have left the group in mid-round.
    ForfeitGone,
    /// A seat's clock for the whole round has run out.
    Timeout(Seat),
    /// In a race, the clock has run out.
    OutOfTime,
    /// The question has closed, so the answer that was held is made.
    Release,
    /// A wait is over, which gives a new host or the next round.
    Settle,
    Expiry,
}

impl Room {
    /// The next thing that happens unless a request comes first, and the time until then.
    pub fn next_deadline(&self, timing: &Timing, now: Now) -> Option<(Duration, Due)> {
        if let Some(since) = self.clocks.idle_since() {
            // Time that the wall clock skipped is no time in which anyone could have come back.
            let idle = now.wall.saturating_sub(since.max(now.jumped_to));
            return Some((timing.idle_time(self.state.rounds > 0).saturating_sub(idle), Due::Expiry));
        }
        if let Some(due) = self.closing() {
            return Some((Duration::ZERO, due));
        } else if self.conditions.as_ref().is_some_and(|conditions| !conditions.running) {
            return None;
        }
        if !self.newly_gone().is_empty() {
            return Some((Duration::ZERO, Due::ForfeitGone));
        }
        let pause = self.state.round.as_ref().and_then(|round| round.game().needs_work());
        let next_round = self.next_round_in(&self.state, timing.grace, now);
        let settle = self.new_host_in(timing.grace, now).into_iter().chain(next_round);
        settle
            .map(|wait| (wait, Due::Settle))
            .chain(pause.map(|pause| (pause.saturating_sub(self.clocks.thinking(now)), Due::Python(None))))
            .chain(
                self.state
                    .waiting_for()
                    .iter()
                    .filter_map(|seat| Some((self.time_left(seat, now)?, Due::Timeout(seat)))),
            )
            .chain(self.state.waiting_for().iter().filter_map(|seat| self.next_move(seat, timing, now)))
            .min_by_key(|&(wait, _)| wait)
    }

    /// The change for anything due but what a bot or a script decides, which goes through `play` or `work`.
    pub fn carry_out(&self, due: Due, world: &mut World<impl Rng>) -> Change {
        match due {
            Due::BotMove { .. } | Due::Python(_) => Change::Nothing,
            Due::Forfeit(seat, cause) => self.forfeit(&[seat], cause, world),
            Due::ForfeitGone => self.forfeit(&self.newly_gone(), Lapse::Left, world),
            Due::OutOfTime => {
                self.change_round([Event::Stop { at: self.at(world) }], world).unwrap_or(Change::Nothing)
            }
            Due::Timeout(seat) => self
                .change_round([Event::Timeout { seat, at: self.at(world) }], world)
                .unwrap_or(Change::Nothing),
            Due::Release => self.release(world),
            Due::Settle => self.settle(self.state.clone(), world),
            Due::Expiry => Change::Close,
        }
    }

    /// The time left for the move under way, if the room has a clock.
    pub fn clock(&self, now: Now) -> Option<Duration> {
        if let Some(question) = self.question() {
            return question.time_left(now).filter(|_| !self.is_too_late());
        }
        let seat = self.state.waiting_for().first()?;
        if self.state.clock.is_some() {
            return self.time_left(seat, now);
        }
        Some(Duration::from_secs(self.state.turn_seconds?.into()).saturating_sub(self.clocks.thinking(now)))
    }

    /// Of a clock for the whole round.
    pub(super) fn time_left(&self, seat: Seat, now: Now) -> Option<Duration> {
        Some(self.state.round.as_ref()?.time_left(self.state.clock?, seat, self.clocks.thinking(now)))
    }

    fn newly_gone(&self) -> Vec<Seat> {
        let has_stand_ins = self.state.options.rules.facts().has_stand_ins;
        let players = self.state.players().filter(|_| self.state.status() == Status::Playing);
        let gone = players.filter(|&(seat, player)| {
            self.presence(seat) == Some(Presence::Gone) || player.holder.has_gone() && !has_stand_ins
        });
        gone.map(|(seat, _)| seat).filter(|&seat| !self.has_forfeited(seat)).collect()
    }

    /// What happens if a seat that is waited for does not move.
    fn next_move(&self, seat: Seat, timing: &Timing, now: Now) -> Option<(Duration, Due)> {
        let (holder, table) = (self.state.player(seat)?.holder, self.state.table());
        let bot = |lapse| Due::BotMove { seat, level: holder.level(), lapse };
        if let Some(cause) = self.state.round.as_ref()?.forfeit_of(seat) {
            return Some((Duration::ZERO, bot(Some(cause))));
        } else if self.hosted(seat).is_some() {
            return Some((Duration::ZERO, Due::Python(Some(seat))));
        }
        let is_followed = self
            .state
            .players()
            .any(|(seat, player)| player.holder.is_human() && self.presence(seat) != Some(Presence::Gone));
        let delay = if self.state.fast || !is_followed { Duration::ZERO } else { timing.bot_delay };
        // A bot's pause is for show, and must not lose it the round on time.
        let delay = self.time_left(seat, now).map_or(delay, |left| delay.min(left / 100));
        let pause = delay.saturating_sub(self.clocks.thinking(now));
        if !holder.is_human() {
            let pause = self.clock(now).map_or(pause, |clock| clock.min(pause));
            return Some((pause, bot(holder.has_gone().then_some(Lapse::Left))));
        }
        let is_race = table.is_some_and(|table| table.is_race());
        let has_stand_ins = self.state.options.rules.facts().has_stand_ins;
        let is_idle = matches!(self.presence(seat), Some(Presence::Idle { .. }));
        let just_runs = is_race || self.state.clock.is_some() && !has_stand_ins && !is_idle;
        let absent = self.grace_left(seat, timing.grace, now).filter(|_| !just_runs);
        let absent = absent.map(|grace| (grace.max(pause), Lapse::Absent));
        let timeout = self
            .clock(now)
            .filter(|_| self.question().is_none() && self.state.clock.is_none())
            .map(|left| (left, Lapse::Timeout));
        let (wait, lapse) = absent.into_iter().chain(timeout).min_by_key(|&(wait, _)| wait)?;
        let due = match table {
            Some(table) if table.programs => Due::Forfeit(seat, lapse),
            _ if is_race => Due::OutOfTime,
            _ if has_stand_ins => bot(Some(lapse)),
            _ => Due::Forfeit(seat, lapse),
        };
        Some((wait, due))
    }
}
