//! What a client asks of a group.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::group::{Entry, Format, Pace};
use crate::secret::Secret;
use crate::{Clock, Level, Setup};

/// Opens a group and leads it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CreateGroup {
    pub title: Option<String>,
}

/// Claims the unclaimed member of this name, or becomes a new one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JoinGroup {
    pub group: String,
    pub name: String,
    /// As in `join`: with it, the same request again gives the same member.
    pub token: Option<Secret>,
    /// "I am this member, on another device." The leader has to admit it.
    pub again: Option<bool>,
}

/// Comes back as the member or the leader that the token belongs to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ResumeGroup {
    pub group: String,
    pub token: Secret,
    /// Refuses with `seat_in_use` instead of replacing the member's other connection.
    pub only_if_offline: Option<bool>,
}

/// Enters a group to look on, as a projector does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WatchGroup {
    pub group: String,
}

/// Ends a membership, or stops watching. The name can then be claimed again, with its results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeaveGroup {
    /// The name was taken by mistake: nothing is forfeited.
    pub undo: Option<bool>,
}

/// Adds unclaimed members. A name that is there already is skipped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AddMembers {
    pub names: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RenameMember {
    pub member: i64,
    pub name: String,
}

/// Names the members to release or remove, in either field.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Members {
    pub member: Option<i64>,
    pub members: Option<Vec<i64>>,
}

/// Changes the settings that are given. An empty title removes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SetGroup {
    pub title: Option<String>,
    pub locked: Option<bool>,
    pub paused: Option<bool>,
    pub chat: Option<bool>,
    /// Whether the group is open also without its leader.
    pub public: Option<bool>,
}

/// Replaces a list, or adds to it. A list without words is deleted.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SetWords {
    pub words: Vec<Entry>,
    pub append: Option<bool>,
    /// Its title, which is empty by default.
    pub list: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GetWords {
    pub list: Option<String>,
}

/// Lets the members practise a list before they have been asked it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OpenList {
    pub list: Option<String>,
    pub open: bool,
}

/// In a quiz that goes `together`: closes the question, or opens the next. With the question's `number` and `open`
/// as the leader saw them, a request that comes twice or too late does nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NextQuestion {
    pub number: Option<i32>,
    pub open: Option<bool>,
}

/// Counts an answer as right for everyone who gave it, and from now on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AcceptAnswer {
    /// The latest by default.
    pub contest: Option<i32>,
    pub word: String,
    /// Tells apart entries that have the same word.
    pub clue: Option<String>,
    pub text: String,
}

/// Asks what one member knows, or all. The other fields are those of `report`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ProgressRequest")]
pub struct Progress {
    pub member: Option<i64>,
    pub separator: Option<String>,
    pub decimal: Option<String>,
    pub utc_offset: Option<i32>,
    pub language: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StartContest {
    pub format: Format,
    /// It is needed unless the contest is on real `boards`.
    pub game: Option<Setup>,
    pub boards: Option<bool>,
    pub seats: Option<i32>,
    pub stages: Option<i32>,
    /// For each table; in a race, the number of words.
    pub rounds: Option<i32>,
    pub turn_seconds: Option<i32>,
    /// In the place of `turn_seconds`, at two seats.
    pub clock: Option<Clock>,
    /// Of the house bots.
    pub level: Option<Level>,
    /// The members are programs: nothing waits, and the first timeout or illegal move forfeits the round.
    pub programs: Option<bool>,
    /// A race with these, and not with the group's lists, which stay as they are.
    pub words: Option<Vec<Entry>>,
    /// The titles of a race's lists. By default it has the one that was set last.
    pub lists: Option<Vec<String>>,
    pub pace: Option<Pace>,
    pub title: Option<String>,
}

/// Lets no new round begin.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EndContest {
    /// Drops the rounds under way too.
    pub now: Option<bool>,
    /// The latest by default.
    pub contest: Option<i32>,
}

/// Asks for every round of a contest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportRequest")]
pub struct Report {
    /// The latest by default.
    pub contest: Option<i32>,
    /// Of the CSV texts: `,` (the default), `;` or a tab.
    pub separator: Option<String>,
    /// `.` or `,`. By default it is a comma with a semicolon for a separator, and otherwise a point.
    pub decimal: Option<String>,
    /// Minutes east of UTC, for the CSV texts' dates.
    pub utc_offset: Option<i32>,
    /// Of the CSV texts' headings.
    pub language: Option<String>,
}

/// Gives the lead to the connection that was given this code on `ask_lead`, and keeps it too.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PassLead {
    pub code: String,
}

/// Answers entries that wait for the leader. A number that no longer waits is skipped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Requests {
    pub requests: Vec<i64>,
}

/// Erases a finished contest with its rounds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DeleteContest {
    pub contest: i32,
}

/// Gives the leader a new token, so that only this connection still leads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SignOutOthers {
    /// The new token, if the client wants to store it before it asks.
    pub token: Option<Secret>,
}

/// Asks for all of the server's groups.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListGroups {
    /// The server's key, from its data folder.
    pub key: Secret,
}

/// Enters any group as its leader.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeadGroup {
    pub group: String,
    /// The server's key, from its data folder.
    pub key: Secret,
}
