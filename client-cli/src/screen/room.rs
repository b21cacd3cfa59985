//! What the full screen keeps of a room beside its snapshot, and what keys do at its board.

use parlor_games::scene::{Choice, Part};
use parlor_protocol::request::Chat;
use parlor_protocol::{Action, Request, Status};

use super::app::{App, Effect, Screen};
use super::command::Command;
use super::dialog::Dialog;
use super::script::ScriptView;
use crate::scene::Round;
use crate::scene::chess::Square;
use crate::session::{RoomNews, Session};

const LOG_LINES: usize = 200;
/// How long a secret shows when its owner asks, once it is set.
const PEEK_MS: i64 = 3000;
/// How long a table's last round stays on show before its group's standings.
const ENDING_MS: i64 = 4000;
/// How long a solution stays on show whatever is pressed, so that a second Enter does not skip it.
const FEEDBACK_MS: i64 = 500;

#[derive(Default)]
pub struct RoomView {
    /// When the mover's time is up.
    pub deadline: Option<i64>,
    /// When the snapshot came.
    pub since: i64,
    /// The latest moves of this round, in words.
    pub moves: Vec<String>,
    /// What someone said, with their name, and news of the room.
    pub log: Vec<(Option<String>, String)>,
    /// How many lines the chat is scrolled back.
    pub scrolled: usize,
    pub chatting: bool,
    pub chat: String,
    /// If the game has a text field: whether that is for a secret.
    pub field: Option<bool>,
    /// What stands in that field, or else the beginning of a choice's name.
    pub typed: String,
    /// The move that Enter would make.
    pub picked: Option<Action>,
    /// As in [`Round`].
    pub cursor: Option<Square>,
    pub lifted: Option<Square>,
    pub script: ScriptView,
    /// Whether the round was over when the player came in, so that it was not theirs to win or lose.
    pub came_after_round: bool,
    /// Since when the player has asked to see their secret.
    pub peeking: Option<i64>,
    /// Since when a group's table has had no round left to play.
    over_since: Option<i64>,
    /// When the latest move was made, or the round began or ended.
    moved_at: i64,
}

impl RoomView {
    pub fn note(&mut self, speaker: Option<String>, text: String) {
        self.log.push((speaker, text));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}

impl App {
    pub fn show_room(&mut self, news: RoomNews) -> Option<()> {
        let room = self.local.as_ref().or(self.server.as_ref())?.room()?;
        let (now, round, view) = (&room.snapshot, room.round(), &mut self.view);
        let field = round.as_ref().and_then(Round::field);
        let starts_anew = news.is_new_round || news.before.as_ref().is_some_and(|old| old.you != now.you);
        // Half a secret must not show when the field stops being masked.
        let is_script = room.is_script();
        if !is_script && (field != view.field || starts_anew || (field.is_none() && news.moved_on)) {
            self.interrupted =
                (view.field.is_some() && !view.typed.is_empty()).then_some(self.now).or(self.interrupted);
            (view.typed, view.peeking) = (String::new(), None);
        }
        if news.before.is_none() {
            let (chatting, chat) = (view.chatting, std::mem::take(&mut view.chat));
            *view = RoomView { came_after_round: true, chatting, chat, ..RoomView::default() };
        }
        let is_question = room.is_question();
        (view.field, view.since) = (field, self.now);
        view.chatting &= !is_question;
        view.moved_at = if news.moved_on { self.now } else { view.moved_at };
        view.came_after_round &= now.status == Status::Finished;
        view.deadline = room.time_left().map(|left| self.now.saturating_add_unsigned(left));
        view.lifted.take_if(|_| news.moved_on || starts_anew);
        view.cursor.take_if(|_| starts_anew || field.is_none());
        view.picked.take_if(|_| news.moved_on || starts_anew);
        let moves: Vec<_> =
            round.iter().flat_map(|round| news.moves.iter().flat_map(|made| round.tell(made))).collect();
        view.moves.retain(|_| !news.is_new_round && !news.is_undone);
        view.moves.extend(moves.clone());
        view.moves.drain(..view.moves.len().saturating_sub(2));
        // At one keyboard nobody comes, goes or chats, which leaves the space to the moves.
        let is_local = room.venue.is_local();
        let more = if is_local { moves } else { Vec::from_iter(news.missed.clone()) };
        news.remarks.iter().cloned().chain(more).for_each(|text| view.note(None, text));
        // An answer that was meant for another round or offer must not be given to this one.
        let is_stale = news.is_new_round
            || !room.is_playing()
            || news.before.as_ref().is_some_and(|old| old.offer != now.offer);
        self.dialog.take_if(|dialog| is_stale && dialog.is_about_the_round());
        if room.venue.is_shared() && room.open_offer().is_some() && news.calls {
            self.dialog = Dialog::offers(room);
        }
        let is_table = now.group.is_some();
        let follows_own_answer = (is_question && !now.together) || (is_script && now.seats.len() == 1);
        let was_asked_for = follows_own_answer && news.before.is_some();
        let rings = news.calls && !is_local && !was_asked_for && (is_table || news.before.is_some());
        self.effects.extend(rings.then_some(Effect::Bell));
        news.missed.iter().for_each(|text| self.tell(text.clone()));
        if is_table && (news.calls || news.before.is_none()) {
            self.call_to_table();
        } else if news.before.is_none() {
            (self.screen, self.dialog) = (Screen::Room, None);
        }
        is_script.then(|| self.show_script(&news))?
    }

    /// Brings the group's table to the front, once the player has answered any question.
    pub fn call_to_table(&mut self) {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Text(..)));
        self.called = self.dialog.is_some();
        if !self.called && self.session().and_then(Session::room).is_some() {
            (self.screen, self.view.over_since) = (Screen::Room, None);
        }
    }

    pub fn tick_room(&mut self) {
        // The last solution stays until its player has read it.
        let may_go = self.room().is_some_and(|room| !room.is_question() || room.snapshot.you.is_none());
        let (now, is_over) = (self.now, may_go && self.session().is_some_and(Session::table_is_over));
        if matches!(self.screen, Screen::Room) && self.room().is_none() && self.group().is_some() {
            self.screen = Screen::Group(0);
        }
        let view = &mut self.view;
        view.peeking.take_if(|since| view.field != Some(true) && now - *since > PEEK_MS);
        view.over_since = is_over.then(|| view.over_since.unwrap_or(now));
        if view.over_since.is_some_and(|since| now - since > ENDING_MS) && !view.chatting {
            self.screen = Screen::Group(0);
        }
    }

    /// The round that is on show, with what the player has picked and typed.
    pub fn round(&self) -> Option<Round> {
        let (room, view) = (self.room()?, &self.view);
        let mut round = room.round()?;
        // At a shared keyboard a hand shows only while its owner is choosing from it.
        if room.venue.is_shared() && (!room.is_my_turn() || room.handing_over) {
            round.scene.parts.iter_mut().for_each(|part| {
                if let Part::Hand { cards } = part {
                    cards.clear()
                }
            });
        }
        if room.snapshot.held.is_none() {
            (round.picked, round.typed) = (view.picked.clone().or(round.picked), view.typed.clone());
        }
        if room.is_script() {
            round.picked = self.pick_in_script(&round);
        }
        (round.cursor, round.lifted) = (view.cursor, view.lifted);
        round.revealed = view.peeking.map(|_| room.secret.clone().unwrap_or(view.typed.clone()));
        Some(round)
    }

    /// `false` if the move was not sent.
    pub fn play(&mut self, action: Action, secret: Option<&str>) -> bool {
        let played = self.session_mut().map_or(Ok(false), |session| session.play(action, secret));
        played.map_err(|why| self.tell(why)).unwrap_or(false)
    }

    /// What Enter does in a room.
    pub fn confirm_in_room(&mut self) -> Option<Command> {
        // The chat keeps the keys, since whoever types on is still writing.
        if self.view.chatting {
            let text = std::mem::take(&mut self.view.chat);
            return (!text.trim().is_empty()).then_some(Command::Send(Request::Chat(Chat { text })));
        }
        let is_read = self.now - self.view.moved_at >= FEEDBACK_MS;
        let (round, session) = (self.round()?, self.session_mut()?);
        if round.is_question() && !round.is_your_turn() {
            let goes_on = session.may_ask_for_rematch() && session.asked().all(|it| *it != Request::Rematch);
            let next = goes_on.then_some(Command::Send(Request::Rematch));
            return next.or(session.table_is_over().then_some(Command::Back)).filter(|_| is_read);
        } else if session.group().is_some() && session.may_ask_for_rematch() {
            return Some(Command::Send(Request::Rematch));
        } else if std::mem::take(&mut session.state.room.as_mut()?.handing_over) {
            self.view.typed.clear();
            return None;
        } else if round.console().is_some() {
            return self.confirm_in_script(round);
        } else if round.is_chess() && round.you.is_some() {
            return self.confirm_on_board(&round);
        }
        let Some(is_secret) = round.field() else { return round.picked.map(Command::Move) };
        match round.read(Some(&round.typed).filter(|typed| !typed.trim().is_empty())?) {
            Ok(action) if self.play(action.clone(), is_secret.then_some(&round.typed)) => {
                (self.view.typed, self.view.peeking) = (String::new(), None);
            }
            Ok(_) => {}
            Err(why) => self.tell(why),
        }
        None
    }

    /// A key for a game without a text field. The beginning of a name, such as the d of d3, picks a move.
    pub fn type_name(&mut self, key: char) -> Option<Command> {
        self.room().filter(|room| !room.handing_over)?;
        let round = self.round().filter(|round| round.you.is_some());
        let round = round.filter(|round| round.is_your_turn() || !round.is_question())?;
        let begun = std::mem::take(&mut self.view.typed);
        for typed in [format!("{begun}{key}"), key.to_string()] {
            let begins_so = |choice: &&Choice| choice.name.to_lowercase().starts_with(&typed);
            if let Some(action) = round.named(&typed) {
                return Some(Command::Move(action));
            } else if let Some(choice) = round.allowed().into_iter().find(begins_so) {
                (self.view.picked, self.view.typed) = (Some(choice.action.clone()), typed);
                return None;
            }
        }
        // The server says what is wrong with a number.
        let read = round.read(&key.to_digit(10)?.to_string());
        Some(read.map_or_else(Command::Tell, Command::Move))
    }
}
