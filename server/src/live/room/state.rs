//! What a room has in memory besides its logic, and how it shows itself: to its connections, to quick matches and,
//! if it is a table, to its group.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use parlor_games::Viewer;
use parlor_protocol::{Action, Chat, MemberId, Seat, Setup, Status};
use tokio::sync::oneshot;

use super::audience::Audience;
use super::python::Python;
use crate::code::Code;
use crate::live::handle::{Alarm, Env};
use crate::live::outbox::{End, Outbox};
use crate::live::queue::{Place, Waiting};
use crate::room::{Opened, Room, Summary, TableRound};

type Thought = oneshot::Receiver<Option<Action>>;

pub struct LiveRoom {
    pub(super) env: Env,
    pub(super) room: Room,
    pub(super) audience: Audience,
    /// As it is shown, once it has been. It is kept so that no move has to write it.
    pub(super) setup: Option<Setup>,
    /// What the store has for this room.
    pub(super) records: u32,
    pub(super) summary: Summary,
    pub(super) idle_since: Option<Duration>,
    pub(super) chat: VecDeque<Chat>,
    pub(super) group: Option<ToGroup>,
    /// A bot that is thinking on another thread, and the turn and seat that it will answer for.
    pub(super) thinking: Option<((i64, Seat), Thought)>,
    pub(super) python: Option<Box<Python>>,
    /// The steady time at which to show a changed count of spectators, so that a crowd is not a snapshot each.
    pub(super) recount_at: Option<Duration>,
    /// The steady time until which quick matches still count on a player whose connection broke.
    pub(super) expected_until: Option<Duration>,
    pub(super) end: Option<End>,
    queued: Option<Place>,
    in_play: bool,
}

/// How a table reaches its group, without ever waiting for it.
#[derive(Clone)]
pub struct ToGroup {
    pub news: mpsc::Sender<News>,
    pub alarm: Alarm,
}

pub enum News {
    Round(TableRound),
    /// This table holds an answer to the question with this number.
    Answered(Code, u32),
    /// A member who was not waited for has asked something.
    Acted(MemberId),
    /// This table will play no further round.
    Done(Code),
    /// A table cannot tell whether its last change was stored.
    Unsure,
}

impl LiveRoom {
    pub(super) fn new(env: Env, room: Room, records: u32, idle_since: Option<Duration>) -> Self {
        env.services.metrics.rooms_in_memory.inc();
        let (audience, setup, chat, group, thinking, recount_at, expected_until, end) = Default::default();
        // It may still be in the queue from before it left memory.
        let (summary, queued, in_play) = (Summary::of(&room.state), place(&room), false);
        Self {
            env,
            room,
            audience,
            setup,
            records,
            summary,
            idle_since,
            chat,
            group,
            thinking,
            python: None,
            recount_at,
            expected_until,
            end,
            queued,
            in_play,
        }
    }

    /// Follows every change.
    pub(super) fn show(&mut self) {
        self.recount_at = None;
        self.end_unused_workers();
        self.audience.remove_kicked(&self.room.state);
        self.show_to(None);
        self.update_queue();
        self.set_in_play(self.room.state.status() == Status::Playing && !self.audience.is_empty());
        if self.room.state.held.is_some() {
            self.tell_group(News::Answered(self.env.code, self.room.state.rounds));
        }
        if self.room.is_done() {
            self.tell_group(News::Done(self.env.code));
            self.group = None;
        }
    }

    pub(super) fn show_to(&mut self, only: Option<&Arc<Outbox>>) {
        let services = &self.env.services;
        let grace = services.settings.timing.grace;
        let setup = self.setup.get_or_insert_with(|| self.room.setup(services.material.is_given())).clone();
        let snapshot = self.room.snapshot(setup, self.audience.spectators(), grace, services.clock.now());
        let spectator = Viewer { seat: None, sees_typing: self.allows_chat() };
        self.audience.show(&self.room, snapshot, spectator, only);
    }

    pub(super) fn allows_chat(&self) -> bool {
        self.env.services.settings.chat
            && self.room.conditions.as_ref().is_none_or(|conditions| conditions.chat)
    }

    pub(super) fn tell_group(&self, news: News) {
        if let Some(group) = self.group.as_ref().filter(|group| group.news.send(news).is_ok()) {
            group.alarm.ring();
        }
    }

    /// Sends everyone away.
    pub fn shut(&mut self, end: End) {
        (self.end, self.python) = (Some(end), None);
        std::mem::take(&mut self.audience).tell_all(|mail| mail.end = Some(end));
        self.update_queue();
    }

    /// A private room's code is its key, so it stays out of the log.
    pub(super) fn log(&self, event: &str) {
        let room = if self.room.state.private { "private" } else { self.env.code.as_str() };
        tracing::debug!(room, game = self.room.state.options.kind().as_str(), "{event}");
    }

    fn update_queue(&mut self) {
        let (state, services) = (&self.room.state, &self.env.services);
        let offered = place(&self.room).filter(|_| self.end.is_none()).and_then(|place| {
            let away_until = match self.room.clocks.idle_since() {
                Some(_) if state.opened != Opened::ByQuickMatch => return None,
                Some(_) => Some(self.expected_until?),
                None => None,
            };
            Some((place, Waiting { setup: self.room.setup(false), away_until }))
        });
        let before = std::mem::replace(&mut self.queued, offered.as_ref().map(|&(place, _)| place));
        if before.is_some() || offered.is_some() {
            services.queue.exchange(before, offered);
        }
    }

    fn set_in_play(&mut self, in_play: bool) {
        let before = std::mem::replace(&mut self.in_play, in_play);
        self.env.services.metrics.rounds_in_play.add(i64::from(in_play) - i64::from(before));
    }
}

/// Where the room stands in the queue for quick matches, if it is one that they may be seated in.
fn place(Room { code, state, .. }: &Room) -> Option<Place> {
    let waits = state.status() == Status::Waiting && !state.private && state.opened != Opened::ForFriends;
    waits.then(|| (state.options.kind(), state.waiting_since, *code))
}

impl Drop for LiveRoom {
    fn drop(&mut self) {
        self.env.services.metrics.rooms_in_memory.dec();
        self.set_in_play(false);
    }
}
