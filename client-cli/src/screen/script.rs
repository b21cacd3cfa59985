//! What keys do in a script's round. Every character is typed, and only Enter or a click answers.

use std::cell::Cell;
use std::collections::VecDeque;

use super::app::App;
use super::command::Command;
use crate::scene::Round;
use crate::session::{RoomNews, Session};
use crate::text::t;

/// Only drawing knows how far a view can scroll and how its choices are laid out, so it sets the cells.
#[derive(Default)]
pub struct ScriptView {
    /// By how many rows the console is scrolled back, and how many it shows.
    pub back: Cell<usize>,
    pub page: Cell<usize>,
    /// The board's first row and column that are in sight, and whether there are others.
    pub corner: Cell<(usize, usize)>,
    pub is_cut: Cell<bool>,
    /// How many choices stand in a column.
    pub rows: Cell<usize>,
    /// What a lone player has entered before it was asked for, as a console allows.
    ahead: VecDeque<String>,
}

impl App {
    /// Keeps what is being typed while lines arrive, but not for another player or after a bot has answered.
    pub(super) fn show_script(&mut self, news: &RoomNews) -> Option<()> {
        let room = self.session()?.room()?;
        let is_other = news.before.as_ref().is_none_or(|old| old.you != room.snapshot.you);
        let (types, is_asked) = (room.is_playing() && room.snapshot.you.is_some(), room.is_my_turn());
        if news.is_new_round || is_other || news.missed.is_some() || !types {
            self.interrupted = (!self.view.typed.is_empty()).then_some(self.now).or(self.interrupted);
            self.view.typed.clear();
            self.view.script.ahead.clear();
        }
        if news.calls || news.is_new_round || is_other {
            self.view.script.back.set(0);
        }
        self.view.field = types.then_some(false);
        let line = self.view.script.ahead.front().filter(|_| is_asked)?;
        match self.session()?.room()?.round()?.read(line) {
            Ok(action) => _ = self.play(action, None).then(|| self.view.script.ahead.pop_front()),
            Err(why) => {
                self.view.script.ahead.clear();
                self.tell(why);
            }
        }
        Some(())
    }

    /// Nothing is picked at first, so that a stray Enter chooses nothing, unless there is but one choice.
    pub(super) fn pick_in_script(&self, round: &Round) -> Option<parlor_protocol::Action> {
        match &round.scene.choices()[..] {
            [] => None,
            _ if !self.view.typed.is_empty() => round.completion(&self.view.typed),
            [only] => Some(only.action.clone()),
            _ => self.view.picked.clone(),
        }
    }

    pub(super) fn confirm_in_script(&mut self, round: Round) -> Option<Command> {
        let is_sent = self.session().is_some_and(Session::has_moved);
        let (room, typed) = (self.room().filter(|_| round.you.is_some())?, self.view.typed.clone());
        let action = match round.picked.clone() {
            _ if is_sent || !room.is_my_turn() => {
                let is_alone = room.snapshot.seats.len() == 1;
                let line = Some(std::mem::take(&mut self.view.typed)).filter(|line| !line.is_empty())?;
                self.view.script.ahead.extend(is_alone.then_some(line));
                return (!is_alone).then(|| Command::Tell(t!("error.not_your_turn")));
            }
            Some(action) => Ok(action),
            None => round.read(&typed),
        };
        Some(action.map_or_else(
            |why| {
                self.view.typed.clear();
                Command::Tell(why)
            },
            Command::Move,
        ))
    }

    /// The arrows choose if there is a choice, or else move over a board that is too large, or else scroll.
    pub(super) fn go_in_script(&mut self, round: &Round, down: i32, right: i32) {
        let view = &self.view.script;
        let moved = |from: usize, by: i32| from.saturating_add_signed(by as isize);
        if down.abs() <= 1 && !round.allowed().is_empty() {
            view.back.set(0);
            let next = round.step(down.into(), right.into(), view.rows.get());
            next.into_iter().for_each(|action| self.act(Command::Pick(action)));
        } else if down.abs() <= 1 && view.is_cut.get() {
            view.corner.update(|(y, x)| (moved(y, down), moved(x, right)));
        } else {
            let page = view.page.get().saturating_sub(1).max(1) as i32;
            view.back.update(|back| moved(back, -if down.abs() == 10 { down.signum() * page } else { down }));
        }
    }
}
