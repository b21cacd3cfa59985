//! A room as one viewer may see it.

use parlor_protocol::{Seat, SeatView, Snapshot};

use super::clocks::Now;
use super::code::RoomCode;
use super::state::Room;
use super::table::Player;

impl Room {
    /// The part of a snapshot that is the same for everyone: it lacks `you` and `game`.
    pub fn snapshot(&self, code: RoomCode, spectators: usize, now: Now) -> Snapshot {
        let table = &self.table;
        let mut snapshot = Snapshot::default();
        snapshot.code = code.as_str().into();
        snapshot.kind = table.options.kind();
        snapshot.status = table.status();
        snapshot.round = table.rounds;
        snapshot.turn = table.turn;
        snapshot.host = table.seat_of(table.host).unwrap_or_default();
        snapshot.to_move = table.to_move();
        snapshot.spectators = spectators.try_into().unwrap_or(u32::MAX);
        snapshot.private = table.private;
        snapshot.setup = table.options.setup();
        snapshot.seats = table.seats.iter().map(|seat| seat.as_ref().map(|p| self.seat_view(p))).collect();
        snapshot.turn_seconds = table.turn_seconds;
        snapshot.clock_ms = self.clock(now).and_then(|left| left.as_millis().try_into().ok());
        snapshot.stood_in = table.stood_in;
        if let Some(ending) = table.round.as_ref().and_then(|round| round.ending.as_ref()) {
            snapshot.winners = ending.winners.iter().copied().map(Seat).collect();
            snapshot.names = Some(ending.names.clone());
            snapshot.result = Some(ending.result);
        }
        snapshot
    }

    /// Fills in the part that is the viewer's own, in place of the last viewer's.
    pub fn address(&self, snapshot: &mut Snapshot, viewer: Option<Seat>) {
        snapshot.you = viewer;
        snapshot.game = self.table.round.as_ref().map(|round| round.game().view(viewer));
    }

    fn seat_view(&self, player: &Player) -> SeatView {
        let human = player.holder.human();
        let mut view = SeatView::default();
        view.name = player.name.clone();
        view.bot = human.is_none();
        view.online = human.is_none_or(|human| self.clocks.is_online(human));
        view.wins = player.wins;
        view.rematch = player.rematch;
        view.level = view.bot.then(|| player.holder.level());
        view.left = player.holder.has_gone();
        view
    }
}
