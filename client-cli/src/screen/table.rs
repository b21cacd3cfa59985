//! The state of the room that the player is in.

use parlor_protocol::{Action, Kind, Snapshot, Status, View};

use crate::net::Place;
use crate::text::{Words, names, story};

const LOG_LINES: usize = 200;

/// A line in the chat: what someone said, or news of the room.
pub struct Remark {
    pub speaker: Option<String>,
    pub text: String,
}

pub struct Table {
    pub place: Place,
    pub room: Snapshot,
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
    /// Which of [`Self::offers`] is picked.
    pub cursor: usize,
    /// Whether the hand is hidden until its owner has the keyboard.
    pub curtain: bool,
}

impl Table {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            room: Snapshot::default(),
            deadline: None,
            moves: Vec::new(),
            log: Vec::new(),
            scrolled: 0,
            chatting: false,
            chat: String::new(),
            typed: String::new(),
            cursor: 0,
            curtain: false,
        }
    }

    /// Takes the newest snapshot. `true` if it gives the player the move.
    pub fn update(&mut self, words: Words, room: Snapshot, now: i64) -> bool {
        let (had_the_move, was_setting) = (self.is_my_turn(), self.is_setting());
        let before = std::mem::replace(&mut self.room, room);
        self.deadline = self.room.clock_ms.map(|left| now.saturating_add_unsigned(left));
        if before.round != self.room.round {
            self.moves.clear();
        }
        let moves = story::room_moves(words, &before, &self.room);
        self.moves.extend(moves.clone());
        self.moves.drain(..self.moves.len().saturating_sub(2));
        // At one keyboard nobody comes, goes or chats, which leaves the space to the moves.
        for text in
            if self.place.is_local() { moves } else { story::comings_and_goings(words, &before, &self.room) }
        {
            self.note(Remark { speaker: None, text });
        }
        // Half a secret must not show when the field stops being masked.
        if was_setting != self.is_setting() || before.round != self.room.round || before.you != self.room.you
        {
            self.typed.clear();
        }
        let moved_on = (before.round, before.turn) != (self.room.round, self.room.turn);
        if moved_on {
            let same_hands = had_the_move && before.you == self.room.you && !self.curtain;
            self.cursor = 0;
            self.curtain =
                self.place.is_shared() && self.room.kind == Kind::Tricks && self.is_my_turn() && !same_hands;
        }
        // Two turns at once are the player's own move and an answer too quick to have been seen.
        self.is_my_turn() && (!had_the_move || self.room.turn.saturating_sub(before.turn) > 1)
    }

    pub fn note(&mut self, remark: Remark) {
        self.log.push(remark);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub fn is_my_turn(&self) -> bool {
        self.room.status == Status::Playing && self.room.you.is_some() && self.room.to_move == self.room.you
    }

    pub fn is_host(&self) -> bool {
        self.room.you == Some(self.room.host) && !self.place.is_local()
    }

    pub fn may_chat(&self) -> bool {
        self.place.info.chat && self.room.you.is_some()
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        self.room.status == Status::Finished
            && self.room.you.is_some()
            && !names::asked_for_rematch(&self.room)
    }

    pub fn is_setting(&self) -> bool {
        self.is_my_turn() && matches!(&self.room.game, Some(View::Hangman(view)) if view.pattern.is_none())
    }

    /// Whether letters go into the word or a guess. A guesser may type ahead of their turn.
    pub fn takes_letters(&self) -> bool {
        let Some(View::Hangman(view)) = &self.room.game else { return false };
        let guessing = view.pattern.is_some() && self.room.you.is_some() && self.room.you != view.setter;
        self.room.status == Status::Playing && (self.is_setting() || guessing)
    }

    /// The moves that the arrow keys choose between.
    pub fn offers(&self) -> Vec<Action> {
        match self.room.game.as_ref().filter(|_| self.is_my_turn() && !self.curtain) {
            Some(View::Coins(view)) => {
                (1..=view.max_take.min(3)).map(|count| Action::Take { count: count.into() }).collect()
            }
            Some(View::Tricks(view)) => {
                view.playable.iter().map(|card| Action::Play { card: *card }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// At a shared keyboard a hand shows only while its owner is choosing a card.
    pub fn shows_hand(&self) -> bool {
        !self.place.is_shared() || (self.is_my_turn() && !self.curtain)
    }
}
