//! The state of the room that the player is in.

use parlor_protocol::{Chat, Snapshot, Status};

use crate::games;
use crate::net::Place;
use crate::scene::{Controls, Game, Round};
use crate::text::{Texts, names, news};

const LOG_LINES: usize = 200;
/// How long a secret shows when its owner asks, once it is set.
const PEEK_MS: i64 = 3000;

/// A line in the chat: what someone said, or news of the room.
pub struct Remark {
    pub speaker: Option<String>,
    pub text: String,
}

pub struct Room {
    texts: Texts,
    pub place: Place,
    pub snapshot: Snapshot,
    /// When the mover's time is up.
    pub deadline: Option<i64>,
    /// The latest moves of this round, in words.
    pub moves: Vec<String>,
    pub log: Vec<Remark>,
    /// How many lines the chat is scrolled back.
    pub scrolled: usize,
    pub chatting: bool,
    pub chat: String,
    /// The word or the guess that is being typed.
    pub typed: String,
    /// Which of the legal moves is picked.
    pub cursor: usize,
    /// Whether the hand is hidden until its owner has the keyboard.
    pub handing_over: bool,
    /// Whether the round was over when the player came in, so that it was not theirs to win or lose.
    pub came_after_round: bool,
    /// Whether a move has been sent and not yet answered.
    pub moving: bool,
    /// The secret that the player set in this round, as they typed it.
    pub secret: Option<String>,
    /// Since when the player has asked to see their secret.
    pub peeking: Option<i64>,
    /// Whether the field has just gone from under the player's fingers.
    pub interrupted: bool,
    /// That a bot has just moved for the player, until they have been told.
    pub missed: Option<String>,
    /// Since when a group's table has had no round left to play.
    pub over_since: Option<i64>,
    heard: Vec<Chat>,
}

impl Room {
    pub fn new(texts: Texts, place: Place) -> Self {
        Self {
            texts,
            place,
            snapshot: Snapshot::default(),
            deadline: None,
            moves: Vec::new(),
            log: Vec::new(),
            scrolled: 0,
            chatting: false,
            chat: String::new(),
            typed: String::new(),
            cursor: 0,
            handing_over: false,
            came_after_round: false,
            moving: false,
            secret: None,
            peeking: None,
            interrupted: false,
            missed: None,
            over_since: None,
            heard: Vec::new(),
        }
    }

    /// Takes the newest snapshot. `true` if it gives the player the move.
    pub fn update(&mut self, snapshot: Snapshot, now: i64) -> bool {
        let texts = self.texts;
        // A group moves its members from room to room.
        if snapshot.code != self.snapshot.code {
            let (chatting, chat, interrupted) =
                (self.chatting, std::mem::take(&mut self.chat), !self.typed.is_empty());
            *self = Self {
                came_after_round: true,
                chatting,
                chat,
                interrupted,
                ..Self::new(texts, self.place.clone())
            };
        }
        self.came_after_round &= snapshot.status == Status::Finished;
        let (had_the_move, was_secret) = (self.is_my_turn(), self.takes_secret());
        let before = std::mem::replace(&mut self.snapshot, snapshot);
        self.deadline = self
            .snapshot
            .clock_ms
            .filter(|_| !self.snapshot.time_stopped)
            .map(|left| now.saturating_add_unsigned(left));
        if before.round != self.snapshot.round {
            self.moves.clear();
        }
        let (mut moves, mut missed) = (Vec::new(), None);
        if let Some((game, round)) = self.round() {
            for made in games::moves_since(&before, &self.snapshot) {
                moves.extend(games::tell(game, &round, made));
                missed = missed.or(games::stand_in(&round, made).filter(|_| Some(made.seat) == before.you));
            }
        }
        self.moves.extend(moves.clone());
        self.moves.drain(..self.moves.len().saturating_sub(2));
        // At one keyboard nobody comes, goes or chats, which leaves the space to the moves.
        for text in if self.place.is_local() {
            moves
        } else {
            news::comings_and_goings(texts, &before, &self.snapshot)
        } {
            self.note(Remark { speaker: None, text });
        }
        if let Some(text) = missed {
            self.missed = Some(text.clone());
            if !self.place.is_local() {
                self.note(Remark { speaker: None, text });
            }
        }
        let starts_anew = before.round != self.snapshot.round || before.you != self.snapshot.you;
        self.secret.take_if(|_| starts_anew);
        // Half a secret must not show when the field stops being masked.
        if was_secret != self.takes_secret() || starts_anew || !self.takes_text() {
            self.interrupted |= !self.typed.is_empty();
            (self.typed, self.peeking) = (String::new(), None);
        }
        let moved_on = (before.round, before.turn) != (self.snapshot.round, self.snapshot.turn);
        if moved_on {
            self.moving = false;
            let same_hands = had_the_move && before.you == self.snapshot.you && !self.handing_over;
            self.cursor = self.round().map_or(0, |(game, round)| game.first_pick(&round));
            self.handing_over = self.place.is_shared()
                && self.round().is_some_and(|(game, round)| game.hand(&round).is_some())
                && self.is_my_turn()
                && !same_hands;
        }
        // Two turns at once are the player's own move and an answer too quick to have been seen.
        self.is_my_turn() && (!had_the_move || self.snapshot.turn.saturating_sub(before.turn) > 1)
    }

    pub fn tick(&mut self, now: i64) {
        let typing = self.takes_secret();
        self.peeking.take_if(|since| !typing && now - *since > PEEK_MS);
    }

    pub fn hear(&mut self, chat: Chat) {
        self.note(Remark { speaker: Some(names::speaker(self.texts, &chat)), text: chat.text.clone() });
        self.heard.push(chat);
        self.heard.drain(..self.heard.len().saturating_sub(LOG_LINES));
    }

    /// Adds what was said while the player was away.
    pub fn catch_up(&mut self, recent: &[Chat]) {
        news::unheard(&self.heard, recent).iter().for_each(|chat| self.hear(chat.clone()));
    }

    pub fn note(&mut self, remark: Remark) {
        self.log.push(remark);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub fn is_my_turn(&self) -> bool {
        self.snapshot.you.is_some_and(|you| self.snapshot.waiting_for.contains(&you))
    }

    pub fn is_host(&self) -> bool {
        self.snapshot.you == Some(self.snapshot.host) && !self.place.is_local()
    }

    pub fn may_chat(&self) -> bool {
        self.place.info.chat && self.snapshot.you.is_some()
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        self.snapshot.status == Status::Finished
            && self.snapshot.you.is_some()
            && self.snapshot.rounds != Some(self.snapshot.round)
            && self.over_since.is_none()
            && !self.snapshot.paused
            && !names::asked_for_rematch(&self.snapshot)
    }

    /// `None` in the waiting room.
    pub fn round(&self) -> Option<(Game<'_>, Round<'_>)> {
        let (game, mut round): (_, Round) = games::live(self.texts, &self.snapshot)?;
        round.legal.retain(|_| !self.handing_over);
        // At a shared keyboard a hand shows only while its owner is choosing from it.
        round.hides_hand = self.place.is_shared() && (!self.is_my_turn() || self.handing_over);
        (round.picked, round.typed) = (round.legal.get(self.cursor).cloned(), &self.typed);
        round.revealed = self.peeking.map(|_| self.secret.as_deref().unwrap_or(&self.typed));
        Some((game, round))
    }

    pub fn controls(&self) -> Controls {
        let playing = self.round().filter(|(_, round)| round.you.is_some() && !self.handing_over);
        playing.map_or(Controls::Nothing, |(game, round)| game.controls(&round))
    }

    pub fn takes_secret(&self) -> bool {
        matches!(self.controls(), Controls::Type { secret: true, .. })
    }

    pub fn has_secret(&self) -> bool {
        self.takes_secret() || (self.secret.is_some() && self.snapshot.status == Status::Playing)
    }

    pub fn takes_text(&self) -> bool {
        matches!(self.controls(), Controls::Type { .. })
    }
}
