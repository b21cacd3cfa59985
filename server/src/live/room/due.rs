//! Lets a room do what is due, and its bots think.

use std::time::Duration;

use parlor_protocol::{Lapse, Level, Seat};
use tokio::sync::oneshot::{self, error::TryRecvError};

use super::state::LiveRoom;
use crate::live::handle::{Env, Machine};
use crate::live::outbox::End;
use crate::room::{Change, Clocks, Due};
use crate::store::StoreError;

impl Machine for LiveRoom {
    /// They must stand still while the room is out of memory, and not start over.
    type Kept = Box<Clocks>;

    async fn load(env: Env, kept: Option<&Self::Kept>) -> Result<Option<Self>, StoreError> {
        Self::load_room(env, kept.map(|clocks| &**clocks)).await
    }

    fn next_wait(&self) -> Option<Duration> {
        let is_table = self.room.conditions.is_some();
        let wait = match self.end {
            // The store still has the room as occupied. Unless it is loaded again to correct that, it never expires.
            Some(End::Unsure) if self.idle_since.is_none() && !is_table => Some(Duration::ZERO),
            Some(_) => return None,
            None if !self.is_idle_time_stored() => Some(Duration::ZERO),
            // It leaves memory, and the sweeper sees to its expiry.
            None if self.audience.is_empty() && !is_table => return None,
            None => match self.next_deadline() {
                // The bot rings the alarm when it is done.
                Some((_, Due::BotMove { seat, .. })) if self.is_thinking(seat) => None,
                Some((_, Due::Python(whose))) if self.is_python_busy(whose) => None,
                next => next.map(|(wait, _)| wait),
            },
        };
        let recount = self.recount_at.map(|at| at.saturating_sub(self.env.services.clock.now().steady));
        wait.into_iter().chain(recount).min()
    }

    async fn do_what_is_due(&mut self) -> Result<(), StoreError> {
        if self.recount_at.is_some_and(|at| at <= self.env.services.clock.now().steady) {
            self.show();
        }
        let change = match self.next_deadline() {
            _ if !self.is_idle_time_stored() => return self.store_idle_time().await,
            Some((Duration::ZERO, Due::BotMove { seat, level, lapse })) => {
                self.bot_move(seat, level, lapse)?
            }
            Some((Duration::ZERO, Due::Python(whose))) => self.run_python(whose)?,
            Some((Duration::ZERO, due)) => self.room.carry_out(due, &mut self.env.services.world()),
            _ => Change::Nothing,
        };
        self.commit_and_show(change).await
    }

    fn end(&self) -> Option<End> {
        self.end
    }

    fn kept(&self) -> Option<Self::Kept> {
        Some(Box::new(self.room.clocks.clone()))
    }
}

impl LiveRoom {
    fn next_deadline(&self) -> Option<(Duration, Due)> {
        match self.room.next_deadline(&self.env.services.settings.timing, self.env.services.clock.now())? {
            // A script's sleep only paces a display.
            (_, due @ Due::Python(_)) if self.room.state.fast || !self.audience.has_display() => {
                Some((Duration::ZERO, due))
            }
            next => Some(next),
        }
    }

    fn is_thinking(&self, seat: Seat) -> bool {
        self.thinking
            .as_ref()
            .is_some_and(|(turn, answer)| *turn == (self.room.state.turn, seat) && answer.is_empty())
    }

    /// `Nothing` while the bot still thinks, which it does without the room's lock.
    fn bot_move(&mut self, seat: Seat, level: Level, lapse: Option<Lapse>) -> Result<Change, StoreError> {
        let (services, state) = (&self.env.services, &self.room.state);
        let action = match self.thinking.as_mut().filter(|(turn, _)| *turn == (state.turn, seat)) {
            Some((_, answer)) => match answer.try_recv() {
                Err(TryRecvError::Empty) => return Ok(Change::Nothing),
                answer => answer.ok().flatten(),
            },
            None => match state.round.as_ref().map(|round| round.game().bot(seat, level, &services.material))
            {
                Some(bot) if bot.thinks_long() => {
                    let (done, answer) = oneshot::channel();
                    let (services, alarm) = (services.clone(), self.env.alarm.clone());
                    tokio::spawn(async move {
                        let action = services.bots.think(bot, || !done.is_closed()).await;
                        done.send(action).iter().for_each(|()| alarm.ring());
                    });
                    self.thinking = Some(((state.turn, seat), answer));
                    return Ok(Change::Nothing);
                }
                bot => bot.and_then(|bot| bot.action(&mut rand::rng())),
            },
        };
        self.thinking = None;
        action.and_then(|action| self.room.play(seat, &action, lapse, &mut services.world()).ok()).ok_or_else(
            || {
                tracing::error!(game = state.options.kind().as_str(), "a bot found no legal move");
                StoreError::Unavailable
            },
        )
    }
}
