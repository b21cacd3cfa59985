//! Decides what to print when a snapshot arrives.

use parlor_protocol::{Snapshot, Status};

use super::describe;
use crate::net::Place;
use crate::text::names::{self, Names};
use crate::text::{Words, story, t};

pub struct Scene<'a> {
    pub words: Words,
    pub place: &'a Place,
    pub before: Option<&'a Snapshot>,
    pub room: &'a Snapshot,
}

impl Scene<'_> {
    /// What has happened. `bots` will take free seats, so nobody need be invited to those.
    pub fn news(&self, bots: usize) -> Vec<String> {
        let Self { words, place, room, .. } = *self;
        let mut lines = Vec::new();
        let free = room.seats.iter().filter(|seat| seat.is_none()).count();
        match self.before {
            None if !place.is_local() => {
                lines.push(t!(words, "line.room", code = room.code, game = words.game(room.kind)))
            }
            Some(before) if !place.is_local() => lines.extend(story::comings_and_goings(words, before, room)),
            _ => {}
        }
        let began_waiting =
            room.status == Status::Waiting && self.before.is_none_or(|old| old.status != Status::Waiting);
        if began_waiting && !place.is_local() && (free > bots || self.before.is_some()) {
            lines.extend(describe::invitation(words, place, room));
            lines.extend(describe::players(words, place, room));
            lines.push(t!(
                words,
                "waiting.for",
                count = if self.before.is_some() { free } else { free - bots }
            ));
            lines.push(t!(words, if room.you == Some(room.host) { "line.hint_host" } else { "line.hint" }));
        }
        if let (Some(before), Some(view)) = (self.before.filter(|old| old.round == room.round), &room.game) {
            lines.extend(story::room_moves(words, before, room));
            lines.extend(describe::finished_trick(
                words,
                &Names::of_round(words, room),
                before.game.as_ref(),
                view,
            ));
        }
        let asked =
            self.before.is_some_and(|old| !names::asked_for_rematch(old)) && names::asked_for_rematch(room);
        if asked && room.status == Status::Finished && !place.is_local() {
            lines.push(t!(words, "waiting.rematch"));
        }
        lines
    }

    /// How things stand after a move or at the start of a round.
    pub fn state(&self) -> Vec<String> {
        let Self { words, place, room, .. } = *self;
        let Some(view) = &room.game else { return Vec::new() };
        let names = Names::of_round(words, room);
        let mut lines = vec![String::new()];
        let fresh = self.before.is_none_or(|old| old.round != room.round);
        if fresh {
            lines.push(format!(
                "{}, {}. {}",
                words.game(room.kind),
                t!(words, "round", round = room.round),
                words.tagline(room.kind)
            ));
            lines.extend(describe::players(words, place, room));
        }
        if room.status == Status::Finished {
            lines.extend(describe::ending(words, &names, view, &room.winners));
            lines.push(describe::score(words, room));
            return lines;
        }
        lines.extend(describe::table(words, &names, view));
        if !place.is_shared() && (fresh || room.to_move == room.you) {
            lines.extend(describe::hand(words, view));
        }
        let offline = names::taken(room).any(|(seat, holder)| Some(seat) == room.to_move && !holder.online);
        let notes = [
            offline.then(|| t!(words, "seat.offline")),
            room.clock_ms.map(|left| t!(words, "line.time_left", count = left.div_ceil(1000))),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        lines.extend(story::turn(words, room, place.is_shared()).map(|turn| format!("{turn}{notes}.")));
        lines
    }
}
