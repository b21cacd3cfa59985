//! What to call the players.

use parlor_protocol::{Chat, RoomRow, Seat, SeatView, Snapshot};

use super::t;
use crate::text;

/// The name of each seat in one round.
#[derive(Debug, Clone)]
pub struct Names {
    by_seat: Vec<String>,
}

impl Names {
    /// Whoever sits there now.
    pub fn present(room: &Snapshot) -> Self {
        let names = room.seats.iter().map(|seat| seat.as_ref()?.name.clone());
        Self::recorded(&names.collect::<Vec<_>>(), &bots(room))
    }

    /// Whoever plays or played the room's round.
    pub fn of_round(room: &Snapshot) -> Self {
        room.names.as_ref().map_or_else(|| Self::present(room), |names| Self::recorded(names, &bots(room)))
    }

    pub fn recorded(names: &[Option<String>], bots: &[Seat]) -> Self {
        let name = |(given, seat): (&Option<String>, _)| called(seat, given.as_deref(), bots.contains(&seat));
        Self { by_seat: names.iter().zip((0..).map(Seat::at)).map(name).collect() }
    }

    pub fn of(&self, seat: Seat) -> String {
        self.by_seat.get(seat.index()).cloned().unwrap_or_else(|| called(seat, None, false))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.by_seat.len()).map(Seat::at)
    }

    /// "Ada, Bob and Cy".
    pub fn list(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        text::list(seats.into_iter().map(|seat| self.of(seat)))
    }
}

fn bots(room: &Snapshot) -> Vec<Seat> {
    taken(room).filter(|(_, holder)| holder.bot).map(|(seat, _)| seat).collect()
}

fn called(seat: Seat, given: Option<&str>, bot: bool) -> String {
    given.map_or_else(|| t!(if bot { "player.bot" } else { "player.unnamed" }, seat = seat), str::to_owned)
}

pub fn speaker(chat: &Chat) -> String {
    called(chat.seat, chat.name.as_deref(), false)
}

/// The players in a row of the room list.
pub fn listed(row: &RoomRow) -> String {
    let name = |(index, given): (usize, &Option<String>)| {
        let seat = row.taken_seats.get(index).copied().unwrap_or(Seat::at(index));
        called(seat, given.as_deref(), row.bots.contains(&seat))
    };
    row.names.iter().enumerate().map(name).collect::<Vec<_>>().join(", ")
}

/// The seats that someone holds.
pub fn taken(room: &Snapshot) -> impl Iterator<Item = (Seat, &SeatView)> {
    room.seats.iter().enumerate().filter_map(|(index, seat)| Some((Seat::at(index), seat.as_ref()?)))
}

/// The people in the room other than the viewer.
pub fn other_people(room: &Snapshot) -> impl Iterator<Item = String> {
    let others = taken(room).filter(|(seat, holder)| !holder.bot && !holder.left && Some(*seat) != room.you);
    others.map(|(seat, holder)| called(seat, holder.name.as_deref(), false))
}

/// Whether the viewer has asked for the next round.
pub fn asked_for_rematch(room: &Snapshot) -> bool {
    taken(room).any(|(seat, holder)| Some(seat) == room.you && holder.rematch)
}

/// What else there is to say of a seat, the most pressing first. A `local` game has no host and no "you".
pub fn marks(room: &Snapshot, seat: Seat, holder: &SeatView, local: bool) -> Vec<String> {
    let marks = [
        (holder.left, t!("seat.left")),
        (!holder.online && !holder.left, t!("seat.offline")),
        (holder.rematch && !holder.bot, t!("seat.rematch")),
        (room.you == Some(seat) && !local, t!("seat.you")),
        (holder.bot && !holder.left, t!("seat.bot")),
        (holder.level.is_some() && !holder.left, text::named("level", holder.level.unwrap_or_default())),
        (room.host == seat && !local, t!("seat.host")),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect()
}

/// One line for each seat.
pub fn players(room: &Snapshot, local: bool) -> Vec<String> {
    let names = Names::present(room);
    let line = |(seat, holder)| {
        text::with_notes(format!("  {seat}. {}", names.of(seat)), marks(room, seat, holder, local))
    };
    taken(room).map(line).collect()
}
