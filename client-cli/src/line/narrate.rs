//! Decides what to print when a snapshot arrives.

use parlor_protocol::{Snapshot, Status};

use super::describe;
use crate::failure::Failure;

use crate::net::Place;
use crate::text::{Texts, names, news, t};
use crate::{games, options};

pub struct Scene<'a> {
    pub texts: Texts,
    pub place: &'a Place,
    pub before: Option<&'a Snapshot>,
    pub room: &'a Snapshot,
}

impl Scene<'_> {
    /// What has happened. `bots` will take free seats, so nobody need be invited to those.
    pub fn news(&self, bots: usize) -> Vec<String> {
        let Self { texts, place, room, .. } = *self;
        let mut lines = Vec::new();
        let free = room.seats.iter().filter(|seat| seat.is_none()).count();
        match self.before {
            None if !place.is_local() && room.group.is_none() => {
                lines.push(t!(texts, "line.room", code = room.code, game = texts.game(room.kind)))
            }
            Some(before) if !place.is_local() => lines.extend(news::comings_and_goings(texts, before, room)),
            _ => {}
        }
        let began_waiting =
            room.status == Status::Waiting && self.before.is_none_or(|old| old.status != Status::Waiting);
        if began_waiting && !place.is_local() && (free > bots || self.before.is_some()) {
            lines.extend(describe::invitation(texts, place, room));
            lines.extend(describe::players(texts, place, room));
            lines.push(t!(
                texts,
                "waiting.for",
                count = if self.before.is_some() { free } else { free - bots }
            ));
            lines.push(t!(texts, if room.you == Some(room.host) { "line.hint_host" } else { "line.hint" }));
        }
        if let (Some(before), Some((game, round))) = (self.before, games::live(texts, room)) {
            for made in games::moves_since(before, room) {
                lines.extend(games::tell(game, &round, made));
                lines.extend(made.action.iter().flat_map(|action| game.recap(&round, action)));
            }
        }
        let asked =
            self.before.is_some_and(|old| !names::asked_for_rematch(old)) && names::asked_for_rematch(room);
        if asked && room.status == Status::Finished && !place.is_local() && room.group.is_none() {
            lines.push(t!(texts, "waiting.rematch"));
        }
        lines
    }

    /// How things stand after a move or at the start of a round.
    pub fn state(&self) -> Vec<String> {
        let Self { texts, place, room, .. } = *self;
        if room.status == Status::Unknown {
            return vec![Failure::Unreadable.sentence(texts)];
        }
        let Some((game, round)) = games::live(texts, room) else { return Vec::new() };
        let mut lines = vec![String::new()];
        let fresh = self.before.is_none_or(|old| old.round != room.round);
        if fresh {
            lines.push(format!(
                "{}, {}. {}",
                texts.game(room.kind),
                t!(texts, "round", round = room.round),
                options::explain(texts, "tagline", &room.setup)
            ));
            lines.extend(describe::players(texts, place, room));
        }
        lines.extend(game.state(&round));
        if room.status == Status::Finished {
            return [lines, games::ending(game, &round, room), vec![describe::score(texts, room)]].concat();
        }
        if !place.is_shared() && (fresh || round.is_your_turn()) {
            lines.extend(game.hand(&round));
        }
        if room.paused {
            return [lines, vec![format!("{}.", t!(texts, "group.paused"))]].concat();
        }
        let offline =
            names::taken(room).any(|(seat, holder)| room.waiting_for.contains(&seat) && !holder.online);
        let notes = [
            offline.then(|| t!(texts, "seat.offline")),
            room.clock_ms
                .filter(|_| !room.time_stopped)
                .map(|left| t!(texts, "line.time_left", count = left.div_ceil(1000))),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        lines.extend(games::turn(game, &round, place.is_shared()).map(|turn| format!("{turn}{notes}.")));
        lines
    }
}
