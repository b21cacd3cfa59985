//! The whole room, as one viewer may see it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Action, Kind, Level, MemberId, Object, Seat, Setup, View};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Waiting,
    Playing,
    Finished,
    /// A value of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A client needs no state but the newest of these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    pub code: String,
    pub kind: Kind,
    pub status: Status,
    /// 0 until the first round begins.
    pub round: u32,
    /// The moves made in this room, across rounds. A move names the turn that it answers.
    pub turn: i64,
    /// Null for a spectator.
    pub you: Option<Seat>,
    pub host: Seat,
    /// The first of `waiting_for`.
    pub to_move: Option<Seat>,
    /// The seats that have yet to answer this `turn`.
    pub waiting_for: Vec<Seat>,
    pub spectators: u32,
    pub winners: Vec<Seat>,
    /// The winners for whom the win does not count, because a bot stood in for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Seat>,
    pub private: bool,
    pub setup: Setup,
    /// Entry 0 is seat 1; a free seat is null.
    pub seats: Vec<Option<SeatView>>,
    /// Null while the room is waiting.
    pub game: Option<View>,
    /// The view as data for people, on a connection that has asked for scenes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<u32>,
    /// The time left for this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// With a `clock`: the time that each seat has left. That of a seat which is waited for runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks_ms: Option<Vec<u64>>,
    /// The seat whose `clock` has run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of_time: Option<Seat>,
    /// Whether a bot made the last move for a human.
    #[serde(default)]
    pub stood_in: bool,
    /// By seat, as the finished round was played, whoever has come or gone since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<Option<String>>>,
    /// Names the finished round for `replay`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Uuid>,
    /// What the viewer could send now; empty unless it is their move.
    #[serde(default)]
    pub legal: Vec<Action>,
    /// By seat, once finished: 1 is best, and equals share a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<u8>>,
    /// The round's moves since the viewer's last snapshot, oldest first: at least one, and at most eight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent: Vec<RecentMove>,
    /// The seats that have forfeited this round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    /// The seat that has resigned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
    /// Whether the seats have agreed on a draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub agreed: bool,
    /// It stands until it is answered or a move is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
    /// What the viewer could offer now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub may_offer: Vec<Offered>,
    /// Whether bots move without delay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fast: bool,
    /// At a group's table: the group's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// At a group's table: how many rounds it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// At a group's table: the time until the next round begins by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_ms: Option<u64>,
    /// At a group's table: whether the leader has paused it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// At a group's table: whether its clock stands still, as in a pause or an outage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub time_stopped: bool,
    /// At a group's table: whether everyone has the same question. The next one then comes without `rematch`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub together: bool,
    /// The viewer's answer, which is stored and will be marked when the question closes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Action>,
    /// Whether this is a member's table for practice, which goes on until they `leave`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
}

/// Each seat's time for a whole round, and the seconds that each of its moves adds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Clock {
    pub seconds: i32,
    #[serde(default)]
    pub increment: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    pub seat: Seat,
    pub what: Offered,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Offered {
    #[default]
    Draw,
    /// Back to before the offering seat's last move.
    Undo,
}

/// A move that was made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecentMove {
    /// The `turn` that it answered.
    pub turn: i64,
    pub seat: Seat,
    /// Null if the viewer may not see it, as with a word that was set.
    pub action: Option<Action>,
    /// Why a bot made it in the player's place, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<Lapse>,
}

/// A seat that has lost a round by not playing it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forfeit {
    pub seat: Seat,
    pub cause: Lapse,
}

/// Why a player did not make a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    /// The clock ran out.
    #[default]
    Timeout,
    /// They were offline for the grace time.
    Absent,
    /// They left, or were removed.
    Left,
    /// Their program chose a move that the rules refuse.
    IllegalMove,
    /// Their program failed.
    Crash,
    /// A value of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Whoever holds a seat.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatView {
    pub name: Option<String>,
    pub bot: bool,
    /// Always true for a bot.
    pub online: bool,
    /// Rounds won in this room.
    pub wins: u32,
    /// Whether this player has asked for the next round.
    pub rematch: bool,
    /// Set for a bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// Whether the player left or was kicked, so that a bot finishes the round under their name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left: bool,
    /// At a group's table: the member who sits here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
}
