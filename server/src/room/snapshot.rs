//! A room as one viewer may see it.

use std::time::Duration;

use parlor_games::{Context, Viewer};
use parlor_protocol::{Offered, Seat, SeatView, Setup, Snapshot};

use super::machine::Room;
use super::replay::{name_or_word, scene};
use super::state::Player;
use super::table::Presence;
use crate::time::{Now, whole_millis};

/// Enough for a client that skipped a snapshot for each seat of a full room, twice over.
const RECENT_MOVES: usize = 8;

/// Whom a snapshot is for.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub viewer: Viewer,
    pub wants_scenes: bool,
    /// The turn of the last snapshot that the viewer is known to have been sent.
    pub since: i64,
}

impl Room {
    /// It changes only with the seats. `has_material` is whether the server has any.
    pub fn setup(&self, has_material: bool) -> Setup {
        let race = self.conditions.as_ref().and_then(|conditions| conditions.race.as_ref());
        let has_material = race.map_or(has_material, |race| race.is_given);
        self.state.options.setup(Context {
            seats: self.state.seat_count(),
            has_material,
            race: race.is_some(),
        })
    }

    /// The part of a snapshot that is the same for everyone. `address` completes it.
    pub fn snapshot(&self, setup: Setup, spectators: usize, grace: Duration, now: Now) -> Snapshot {
        let (state, table) = (&self.state, self.state.table().zip(self.conditions.as_ref()));
        let (course, seats) =
            (state.round.as_ref().map(|round| &round.course), state.seats.iter().enumerate());
        let ending = state.round.as_ref().and_then(|round| round.ending.as_ref());
        let names = |stored: &Vec<_>| match table {
            Some((_, conditions)) => conditions.seats.iter().map(|sitter| sitter.name.clone()).collect(),
            None => stored.clone(),
        };
        let result = ending.and_then(|ending| ending.result);
        Snapshot {
            code: self.code.into(),
            kind: state.options.kind(),
            setup,
            status: state.status(),
            round: state.rounds,
            turn: state.turn,
            host: state.host_seat().unwrap_or(Seat(0)),
            to_move: state.waiting_for().first(),
            waiting_for: state.waiting_for().iter().collect(),
            spectators: spectators.try_into().unwrap_or(u32::MAX),
            private: state.private,
            fast: state.fast,
            seats: seats.map(|(index, seat)| Some(self.seat_view(Seat::at(index), seat.as_ref()?))).collect(),
            turn_seconds: state.turn_seconds,
            clock_ms: self.clock(now).map(whole_millis),
            clock: state.clock,
            clocks_ms: [1, 2]
                .into_iter()
                .map(|seat| self.time_left(Seat(seat), now).map(whole_millis))
                .collect(),
            out_of_time: course.and_then(|course| course.out_of_time),
            stood_in: state.stood_in,
            forfeits: course.map(|course| course.forfeits.clone()).unwrap_or_default(),
            resigned: course.and_then(|course| course.resigned),
            agreed: course.is_some_and(|course| course.agreed),
            offer: course.and_then(|course| course.offer),
            winners: ending.map(|ending| ending.winners.clone()).unwrap_or_default(),
            uncounted: ending.map(|ending| ending.uncounted.clone()).unwrap_or_default(),
            places: result.and_then(|_| Some(state.round.as_ref()?.outcome()?.places)),
            names: ending.map(|ending| names(&ending.names)),
            result,
            group: table.map(|(table, _)| table.group.into()),
            rounds: table.map(|(table, _)| table.rounds).filter(|_| !self.is_practice()),
            practice: self.is_practice(),
            together: self.question().is_some(),
            held: None,
            next_ms: table.and_then(|_| self.next_round_in(state, grace, now)).map(whole_millis),
            paused: table.is_some_and(|(_, conditions)| conditions.paused),
            time_stopped: table.is_some_and(|(_, conditions)| !conditions.running),
            you: None,
            game: None,
            scene: None,
            legal: Vec::new(),
            recent: Vec::new(),
            may_offer: Vec::new(),
        }
    }

    /// A whole snapshot, for one viewer who is no connection in the room.
    pub fn snapshot_for(&self, viewer: Viewer, wants_scenes: bool, has_material: bool, now: Now) -> Snapshot {
        let mut snapshot = self.snapshot(self.setup(has_material), 0, Duration::ZERO, now);
        self.address(&mut snapshot, Viewpoint { viewer, wants_scenes, since: 0 });
        snapshot
    }

    /// Fills in the part that is the viewer's own, in place of the last viewer's.
    pub fn address(&self, snapshot: &mut Snapshot, Viewpoint { viewer, wants_scenes, since }: Viewpoint) {
        snapshot.you = viewer.seat;
        snapshot.held = viewer.seat.and_then(|_| self.state.held.clone());
        let Some(round) = &self.state.round else { return };
        let (game, plays) = (round.game(), viewer.seat.filter(|_| round.ending.is_none()));
        let acts = plays.filter(|&seat| !snapshot.paused && self.moves_itself(seat));
        let moves = acts.filter(|&seat| self.state.waiting_for().contains(seat));
        snapshot.legal = moves.map(|seat| game.legal(seat)).unwrap_or_default();
        let offers =
            [Offered::Draw, Offered::Undo].into_iter().take(if snapshot.group.is_some() { 1 } else { 2 });
        snapshot.may_offer =
            offers.filter(|&what| acts.is_some_and(|seat| round.may_offer(seat, what))).collect();
        snapshot.recent = round.known_moves(self.state.turn, since, RECENT_MOVES, viewer);
        let name = |seat: Seat, language: &str| {
            let (player, own) =
                (self.state.player(seat), snapshot.names.as_ref().map(|names| names.get(seat.index())));
            let name = own.map_or_else(|| self.name(seat), |own| own?.clone());
            name_or_word(name, seat, player.is_some_and(|player| player.holder.is_added_bot()), language)
        };
        let has_played =
            |seat: &Seat| round.ending.as_ref().is_none_or(|ending| !ending.newcomers.contains(seat));
        let view = game.named_view(Viewer { seat: viewer.seat.filter(has_played), ..viewer }, &name);
        let view = snapshot.game.insert(view);
        snapshot.scene =
            wants_scenes.then(|| scene(game, view, plays, &snapshot.legal, snapshot.recent.last())).flatten();
    }

    fn seat_view(&self, seat: Seat, &Player { holder, wins, rematch, .. }: &Player) -> SeatView {
        let bot = !holder.is_human();
        SeatView {
            name: self.name(seat),
            bot,
            online: bot || self.clocks.is_online(holder),
            wins,
            rematch,
            level: bot.then_some(holder.level()),
            left: holder.has_gone() || self.presence(seat) == Some(Presence::Gone),
            member: self.state.table().and_then(|table| table.members.get(seat.index()).copied()),
        }
    }
}
