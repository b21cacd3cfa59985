//! A room as one viewer may see it.

use std::time::Duration;

use parlor_games::{Context, Viewer};
use parlor_protocol::{Level, Seat, SeatView, Snapshot};

use super::machine::Room;
use super::state::Player;
use super::table::Presence;
use crate::time::{Now, whole_millis};

/// Whom a snapshot is for.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub viewer: Viewer,
    pub revision: u32,
    /// Whether the server has a word list of its own.
    pub own_words: bool,
    /// The turn of the last snapshot that the viewer is known to have been sent.
    pub since: i64,
}

impl Room {
    /// The part of a snapshot that is the same for everyone. `address` completes it.
    pub fn snapshot(&self, spectators: usize, grace: Duration, now: Now) -> Snapshot {
        let state = &self.state;
        let mut snapshot = Snapshot::default();
        snapshot.code = self.code.into();
        snapshot.kind = state.options.kind();
        snapshot.status = state.status();
        snapshot.round = state.rounds;
        snapshot.turn = state.turn;
        snapshot.host = state.host_seat().unwrap_or(Seat(0));
        snapshot.to_move = state.to_move();
        snapshot.spectators = spectators.try_into().unwrap_or(u32::MAX);
        snapshot.private = state.private;
        snapshot.fast = state.fast;
        let seats = state.seats.iter().enumerate();
        snapshot.seats =
            seats.map(|(index, seat)| Some(self.seat_view(Seat::at(index), seat.as_ref()?))).collect();
        snapshot.turn_seconds = state.turn_seconds;
        snapshot.clock_ms = self.clock(now).map(whole_millis);
        snapshot.stood_in = state.stood_in;
        if let Some(round) = &state.round {
            snapshot.forfeits = round.forfeits().to_vec();
            if let Some(ending) = &round.ending {
                snapshot.winners = ending.winners.iter().copied().map(Seat).collect();
                snapshot.uncounted = ending.uncounted.clone();
                snapshot.places = ending.result.and_then(|_| round.outcome()).map(|outcome| outcome.places);
                snapshot.names = Some(ending.names.clone());
                snapshot.result = ending.result;
            }
        }
        if let Some((table, conditions)) = state.table.as_ref().zip(self.conditions.as_ref()) {
            snapshot.group = Some(table.group.into());
            snapshot.rounds = Some(table.rounds);
            snapshot.next_ms = self.next_round_in(state, grace, now).map(whole_millis);
            snapshot.paused = conditions.paused;
            snapshot.time_stopped = !conditions.running;
            snapshot.names =
                snapshot.names.map(|_| conditions.seats.iter().map(|s| s.name.clone()).collect());
        }
        snapshot
    }

    /// Fills in the part that is the viewer's own, in place of the last viewer's.
    pub fn address(
        &self,
        snapshot: &mut Snapshot,
        Viewpoint { viewer, revision, own_words, since }: Viewpoint,
    ) {
        let state = &self.state;
        let race = self.conditions.as_ref().and_then(|conditions| conditions.race.as_ref());
        let own_words = race.map_or(own_words, |words| words.own);
        let context = Context { revision, seats: state.seat_count(), own_words, race: race.is_some() };
        snapshot.setup = state.options.setup(context);
        snapshot.you = viewer.seat();
        for (view, player) in snapshot.seats.iter_mut().flatten().zip(state.seats.iter().flatten()) {
            let level = player.holder.level();
            view.level =
                view.bot.then_some(if level == Level::Medium && revision < 2 { Level::Hard } else { level });
        }
        let Some(round) = &state.round else { return };
        snapshot.game = Some(round.game().view(viewer));
        let may_move = viewer.seat().filter(|&seat| !snapshot.paused && !self.has_forfeited(seat));
        snapshot.legal = may_move.map(|seat| round.game().legal(seat)).unwrap_or_default();
        snapshot.recent = if revision < 2 { Vec::new() } else { round.recent(since, state.turn, viewer) };
    }

    fn seat_view(&self, seat: Seat, player: &Player) -> SeatView {
        let mut view = SeatView::default();
        view.name = self.name(seat);
        view.bot = !player.holder.is_human();
        view.online = view.bot || self.clocks.is_online(player.holder);
        view.wins = player.wins;
        view.rematch = player.rematch;
        view.left = player.holder.has_gone() || self.presence(seat) == Some(Presence::Gone);
        view.member = self.state.table.as_ref().and_then(|table| table.members.get(seat.index()).copied());
        view
    }
}
