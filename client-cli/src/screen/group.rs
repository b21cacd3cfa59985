//! What a group's messages and commands do to the state.

use parlor_protocol::{Request, Snapshot, group};

use super::app::{App, Effect, Screen};
use super::dialog::Dialog;
use super::room::Room;
use crate::group::{commands, describe, waiting};
use crate::net::Place;
use crate::text::t;

impl App {
    pub fn show_group(&mut self, snapshot: group::Snapshot) {
        if matches!(self.screen, Screen::Entering) || self.entering.take().is_some() {
            (self.screen, self.dialog) = (Screen::Group(0), None);
        } else if self.group.is_none() {
            return;
        }
        if let (Screen::Room(room), Some(place)) = (&mut self.screen, &self.place) {
            room.place.info.chat = place.info.chat && snapshot.chat;
        }
        if let Some(before) = self.group() {
            let mut news = waiting::news(self.texts, before, &snapshot);
            news.extend(
                describe::stop(self.texts, &snapshot)
                    .filter(|_| before.outage.is_none() && snapshot.outage.is_some()),
            );
            self.effects.extend((!news.is_empty()).then_some(Effect::Bell));
            // At a table the group is not on show.
            if !news.is_empty() && self.room().is_some() {
                self.tell(news.join(" "));
            }
        }
        self.at_the_door.take_if(|_| snapshot.you.is_some());
        self.group = Some((snapshot, self.now));
    }

    /// A new table or the player's turn brings the table to the front, once they have answered any question.
    pub fn show_table(&mut self, mut place: Place, snapshot: Snapshot) {
        place.info.chat &= self.group().is_some_and(|group| group.chat);
        let in_front = self.park_table();
        let mut table = self.table.take().unwrap_or_else(|| Box::new(Room::new(self.texts, place.clone())));
        let is_new = table.snapshot.code != snapshot.code;
        table.place = place;
        let rings = table.update(snapshot, self.now);
        self.effects.extend(rings.then_some(Effect::Bell));
        table.missed.take().into_iter().for_each(|text| self.tell(text));
        self.table = Some(table);
        self.called |= is_new || rings;
        if self.called {
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Text(..)));
        }
        if in_front || (self.called && self.dialog.is_none()) {
            self.unpark_table();
        }
    }

    /// Shows the group in place of its table; `false` if no table was on show.
    pub fn park_table(&mut self) -> bool {
        let was_on_show = self.room().is_some();
        match std::mem::replace(&mut self.screen, Screen::Group(0)) {
            Screen::Room(table) => self.table = Some(table),
            other => self.screen = other,
        }
        was_on_show
    }

    pub fn unpark_table(&mut self) {
        self.called = false;
        if let Some(table) = self.table.take() {
            self.screen = Screen::Room(table);
        }
    }

    /// The error is a sentence.
    pub fn command_group(&mut self, line: &str) -> Result<(), String> {
        let (texts, Some(group)) = (self.texts, self.group()) else { return Ok(()) };
        let order =
            commands::parse(texts, group, line).unwrap_or_else(|| Err(t!(texts, "group.unknown_command")))?;
        // The group is on the screen, so only what it does not show needs saying.
        if order.requests.iter().any(|request| {
            matches!(request, Request::SetWords(_) | Request::SignOutOthers(_) | Request::DeleteContest(_))
        }) {
            self.tell(order.lines.join(" "));
        }
        self.table.take_if(|table| table.snapshot.you.is_none());
        order.requests.into_iter().for_each(|request| self.send(request));
        Ok(())
    }

    pub fn group_status(&self) -> Vec<String> {
        let status = |(group, since): &(_, i64)| {
            describe::status(self.texts, group, Some((self.now - since).max(0) as u64))
        };
        self.at_the_door.iter().cloned().chain(self.group.iter().flat_map(status)).collect()
    }
}
