//! What a client asks of the server.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use crate::group_request::*;
pub use crate::secret::Secret;
use crate::{Action, Clock, Kind, Lapse, Level, Offered, Setup, club, script};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Create(Create),
    Join(Join),
    Quick(Quick),
    Resume(Resume),
    Watch(Watch),
    Move(Move),
    Start,
    AddBot(AddBot),
    Kick(Kick),
    Rematch,
    Chat(Chat),
    Leave,
    List,
    Results(Results),
    Replay(Replay),
    Review(crate::review::ReviewRequest),
    Leaderboard(Leaderboard),
    Auth(Auth),
    Info(Info),
    Ping,
    Forfeit(Forfeit),
    Resign,
    Offer(Offer),
    AnswerOffer(AnswerOffer),
    CreateGroup(CreateGroup),
    JoinGroup(JoinGroup),
    ResumeGroup(ResumeGroup),
    WatchGroup(WatchGroup),
    LeaveGroup(LeaveGroup),
    AddMembers(AddMembers),
    RenameMember(RenameMember),
    ReleaseMember(Members),
    RemoveMember(Members),
    SetGroup(SetGroup),
    SetWords(SetWords),
    GetWords(GetWords),
    OpenList(OpenList),
    StartContest(StartContest),
    EndContest(EndContest),
    Report(Report),
    GetMeetings(club::WhichContest),
    GetContest(club::WhichContest),
    AskLead,
    PassLead(PassLead),
    DeleteGroup,
    Admit(Requests),
    TurnAway(Requests),
    GoOn,
    GetContests,
    DeleteContest(DeleteContest),
    SignOutOthers(SignOutOthers),
    ListGroups(ListGroups),
    LeadGroup(LeadGroup),
    Prove(Prove),
    NextQuestion(NextQuestion),
    AcceptAnswer(AcceptAnswer),
    Progress(Progress),
    Practise,
    SetResult(club::SetResult),
    NextStage(club::WhichContest),
    UndoStage(club::WhichContest),
    SetAbsent(club::SetAbsent),
    SwapMembers(club::SwapMembers),
    Ratings(club::GetRatings),
    Ready,
    SourcePart(script::SourcePart),
    SaveScript(script::SaveScript),
    GetScript(script::GetScript),
    GetTraceback(script::GetTraceback),
    TryScript(script::TryScript),
    TryMove(script::TryMove),
    TryBot(script::TryBot),
    OpenStudio(script::OpenStudio),
    GetShelf,
    ShareScript(script::ShareScript),
    DeleteScript(script::DeleteScript),
    SaveDraft(script::SaveDraft),
    GetDraft(script::DraftId),
    DeleteDraft(script::DraftId),
}

/// Opens a room and takes seat 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Create {
    pub game: Setup,
    pub seats: Option<i32>,
    pub name: Option<String>,
    pub private: Option<bool>,
    pub turn_seconds: Option<i32>,
    /// In the place of `turn_seconds`, at two seats.
    pub clock: Option<Clock>,
    /// Whether bots move without delay.
    pub fast: Option<bool>,
    /// With `false`, no quick match is seated here, so that the seats wait for those who were invited.
    pub quick: Option<bool>,
}

/// Takes the lowest free seat in a room.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Join {
    pub room: String,
    pub name: Option<String>,
    /// A random token of the client's own making, of 22 to 128 characters, for the seat. If the reply is lost,
    /// the same request again takes the same seat. A token that holds a seat here already resumes it.
    pub token: Option<Secret>,
}

/// Joins the public room that has waited longest, or opens one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quick {
    pub kind: Kind,
    pub name: Option<String>,
    /// As in `join`.
    pub token: Option<Secret>,
    /// The language of the words, in a game that has any.
    pub language: Option<String>,
    /// Up to 16 rooms not to be seated in, such as those from which the player was removed.
    pub avoid: Option<Vec<String>>,
}

/// Takes a seat back with its token.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resume {
    pub room: String,
    pub token: Secret,
    pub only_if_offline: Option<bool>,
}

/// Enters a room as a spectator.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Watch {
    pub room: String,
}

/// Answers the snapshot that had this `turn`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    pub turn: i64,
    pub action: Action,
    /// The room that the move is meant for, so that a late one does not land on a group's next table.
    pub room: Option<String>,
}

/// Fills the lowest free seat with a bot.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AddBot {
    pub level: Option<Level>,
}

/// Sends a player or a bot away.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Kick {
    pub seat: i32,
}

/// Says something to everyone in the room.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ChatRequest")]
pub struct Chat {
    pub text: String,
}

/// Asks for finished public rounds, newest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ResultsRequest")]
pub struct Results {
    pub kind: Option<Kind>,
    pub limit: Option<i32>,
    pub before: Option<Uuid>,
}

/// Asks for a finished round, move by move.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReplayRequest")]
pub struct Replay {
    pub result: Uuid,
}

/// Asks for the best players of a game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LeaderboardRequest")]
pub struct Leaderboard {
    pub kind: Kind,
}

/// Gives the server's password.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Auth {
    pub password: Secret,
}

/// Asks what the server is and has.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "InfoRequest")]
pub struct Info {
    /// With `true`, this connection is sent a scene with each view from now on.
    pub scenes: Option<bool>,
}

/// Proposes something to the other seat of two.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "OfferRequest")]
pub struct Offer {
    pub what: Offered,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AnswerOffer {
    pub accept: bool,
}

/// Gives up the round instead of moving, as a program does that cannot choose.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ForfeitRequest")]
pub struct Forfeit {
    pub turn: i64,
    /// `crash` (the default), `illegal_move` or `timeout`.
    pub cause: Option<Lapse>,
    /// As in `move`.
    pub room: Option<String>,
}

/// Asks the server to show that it knows the tokens of a room or a group, before one is sent to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prove {
    pub code: String,
    /// The `host:port` that the client has dialled. A server answers only for its own.
    pub address: String,
    /// Fresh and random, of 16 to 128 characters.
    pub challenge: String,
}
