//! What the server sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::secret::Secret;
use crate::{
    Action, Forfeit, Kind, Object, RecentMove, Refusal, Seat, Setup, Snapshot, Status, View, group, report,
    script,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Ok,
    Error(Refusal),
    Seated(Seated),
    Room(Box<Snapshot>),
    Chat(Chat),
    Removed(Removed),
    Rooms(Rooms),
    Results(Results),
    Replay(Replay),
    Review(crate::review::Review),
    Leaderboard(Leaderboard),
    Info(Info),
    Pong,
    RecentChat(RecentChat),
    Entered(group::Entered),
    Group(Box<group::Snapshot>),
    Words(group::WordList),
    LeadCode(group::LeadCode),
    Meetings(report::Meetings),
    Report(report::Report),
    Contests(report::Contests),
    Progress(crate::progress::Progress),
    Groups(group::Groups),
    Proofs(crate::proof::Proofs),
    Script(script::Script),
    Contest(Box<group::Contest>),
    Ratings(crate::club::Ratings),
    Traceback(script::Traceback),
    Trial(Box<script::Trial>),
    BotRound(script::BotRound),
    Shelf(script::Shelf),
    Draft(script::Draft),
    /// A message of a newer server, to be ignored. It is never sent.
    #[serde(other, skip_serializing)]
    #[schemars(skip)]
    Unknown,
}

/// The connection holds a seat now.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seated {
    pub room: String,
    pub seat: Seat,
    /// The seat's secret, for `resume`.
    pub token: Secret,
    /// Opens the room in a browser.
    pub link: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chat {
    pub seat: Seat,
    pub name: Option<String>,
    pub text: String,
}

/// The room's last lines, oldest first. It follows the first snapshot, if there are any.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecentChat {
    pub lines: Vec<Chat>,
}

/// The connection is no longer in the room, and must not resume by itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Removed {
    pub reason: Removal,
    /// Set if the connection is out of this group, and not only out of a room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    Replaced,
    Kicked,
    /// The leader said no to an entry that waited.
    TurnedAway,
    #[default]
    Expired,
    /// A reason of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Up to 100 public rooms, waiting ones first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rooms {
    pub rooms: Vec<RoomRow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomRow {
    pub code: String,
    pub kind: Kind,
    pub status: Status,
    pub seats: u8,
    pub taken: u8,
    /// One for each taken seat; null for a player without a name.
    pub names: Vec<Option<String>>,
    /// The seat of each entry in `names`.
    pub taken_seats: Vec<Seat>,
    /// The seats that bots hold.
    pub bots: Vec<Seat>,
}

/// Finished public rounds, newest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    pub results: Vec<ResultRow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ResultRow {
    pub result: Uuid,
    pub kind: Kind,
    /// RFC 3339, UTC.
    pub ended_at: String,
    pub names: Vec<Option<String>>,
    pub winners: Vec<Seat>,
    /// The winners for whom the win does not count, because a bot stood in for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Seat>,
    /// The seats that bots held from the start.
    pub bots: Vec<Seat>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Replay {
    pub kind: Kind,
    pub names: Vec<Option<String>>,
    pub winners: Vec<Seat>,
    /// The winners for whom the win does not count, because a bot stood in for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Seat>,
    /// The seats that bots held from the start.
    pub bots: Vec<Seat>,
    /// A spectator's view at the start and after each move.
    pub views: Vec<View>,
    /// One for each view, on a connection that has asked for scenes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<Object>,
    /// Every move that stands, oldest first. Its `turn` is the index of the view before it.
    #[serde(default)]
    pub moves: Vec<RecentMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Setup>,
    /// By seat: 1 is best, and equals share a place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    /// The seat that has resigned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
    /// Whether the seats have agreed on a draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub agreed: bool,
    /// The seat whose clock has run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of_time: Option<Seat>,
    /// The moves for which programs have forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<Refused>,
    /// Of a round of chess.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pgn: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refused {
    pub seat: Seat,
    /// Null if it is too long to keep, or the viewer may not see what was typed.
    pub action: Option<Action>,
    pub refusal: Refusal,
}

/// The top 100 by wins, then points.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Leaderboard {
    pub rows: Vec<Standing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    pub name: String,
    pub played: u64,
    pub wins: u64,
    pub points: u64,
}

/// What a client may know of a server before `auth`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Info {
    /// Stays the same for as long as the server's games do, so it tells which server issued a token.
    pub server: Uuid,
    pub version: String,
    /// Where other machines reach the server, without a final slash.
    pub public_url: String,
    /// Whether `auth` is needed.
    pub password: bool,
    /// Whether `chat` is allowed.
    pub chat: bool,
    /// Whether its games outlast a restart. If not, there is no use in waiting for it once it has stopped.
    pub durable: bool,
    pub games: Vec<GameInfo>,
    /// Always 2.
    pub revision: u32,
    /// Like `public_url`, under the name that the server announces on its network, such as `http://pc.local:7275`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_url: Option<String>,
    /// Whether the games' words come from a list of the server's own, so that `language` chooses nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_words: bool,
    /// The scripts that it offers like games. It is missing if the server runs none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scripts: Option<Vec<script::OfferedScript>>,
}

/// How many can play a game, and what can be chosen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameInfo {
    pub kind: Kind,
    pub min_seats: u8,
    pub max_seats: u8,
    pub default_seats: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<GameOption>,
    /// How long a round takes a slow table.
    pub minutes: f32,
    /// Of a round at its start, for a connection that has asked for scenes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Object>,
}

/// A field of a game's setup: a whole number from `min` to `max`, or one of `choices`, which are texts or truth values.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameOption {
    pub name: String,
    pub default: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Value>,
}
