//! A group, as the server shows it: its members and their contest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::club::{BoardResult, Match};
use crate::secret::Secret;
use crate::{Clock, Level, Setup, View};

/// Names a member of one group, for ever.
pub type MemberId = u32;

/// The connection is a group's leader or member now. After `pass_lead` it arrives unasked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entered {
    pub group: String,
    /// For `resume_group`.
    pub token: Secret,
    /// Null for a leader who does not play.
    pub member: Option<MemberId>,
    /// Opens the group in a browser.
    pub link: String,
}

/// The whole group. A client needs no state but the newest of these, and that of its table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GroupSnapshot")]
pub struct Snapshot {
    pub code: String,
    pub title: Option<String>,
    pub locked: bool,
    pub paused: bool,
    pub chat: bool,
    /// Whether the group is open also without its leader.
    #[serde(default)]
    pub public: bool,
    /// The viewer came while the group was closed, and is shown only its title.
    #[serde(default)]
    pub closed: bool,
    /// Time has stopped because many dropped at once. These are still missing.
    pub outage: Option<Vec<MemberId>>,
    /// Whether the viewer leads.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leader: bool,
    /// Null unless the viewer is a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<MemberId>,
    /// Of the list that was set last.
    pub word_count: u32,
    /// For the leader, with the one that was set last first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lists: Vec<ListRow>,
    /// In order of creation.
    pub members: Vec<Member>,
    /// The latest one.
    pub contest: Option<Contest>,
    /// The numbers of all that have not finished, oldest first.
    #[serde(default)]
    pub open_contests: Vec<u32>,
    /// Those of them that are not the latest. They are on real boards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_contests: Vec<Contest>,
    /// Over all finished contests, best first.
    pub overall: Vec<Overall>,
    /// The same over those that ended within 12 hours of the last, if they are several and not all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub of_the_day: Vec<Overall>,
    /// For the leader: the entries that wait, those that look real first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Waiting>,
    /// For the leader: who would be seated if a contest began now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub field: Vec<MemberId>,
}

/// An entry that waits for the leader.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Waiting {
    /// For `admit` and `turn_away`.
    pub request: u32,
    pub name: String,
    /// Whom the asker would become, unless that is a new member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
    /// The asker's screen shows it too.
    pub mark: String,
    /// Why "let all in" should skip it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// The member is online on another device.
    Online,
    /// Two devices ask for the name.
    Twice,
    /// It is one of many new names from one address.
    Flood,
}

/// The reply to `list_groups`, with the most recently used first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Groups {
    pub groups: Vec<GroupRow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupRow {
    pub code: String,
    pub title: Option<String>,
    pub members: u32,
    /// RFC 3339, UTC.
    pub used_at: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// Whether this is a house bot, which fills a table.
    pub bot: bool,
    /// Whether someone has taken this name.
    pub claimed: bool,
    pub online: bool,
    /// Whether they are left out of all contests on real boards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    League,
    Swiss,
    Race,
    Knockout,
    /// A value of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ContestStatus {
    #[default]
    Running,
    /// Between two stages.
    Break,
    Finished,
    /// A value of a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Contest {
    /// Counts the group's contests from 1.
    pub number: u32,
    pub title: Option<String>,
    /// RFC 3339, UTC. Null only while a contest that began without a date is running.
    pub started_at: Option<String>,
    pub format: Format,
    /// Null on real `boards`.
    pub setup: Option<Setup>,
    #[serde(default)]
    pub boards: bool,
    pub status: ContestStatus,
    pub stage: u32,
    pub stages: u32,
    /// For each table; in a race, the number of words.
    pub rounds: u32,
    pub seats: u8,
    pub turn_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// Of the house bots.
    pub level: Level,
    pub programs: bool,
    /// The members whose bots the server runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosted: Vec<MemberId>,
    /// Whether the leader has ended it, so that only the rounds under way are played out.
    pub ending: bool,
    /// The current stage's.
    pub tables: Vec<Table>,
    /// Who has no opponent in it. Of a knock-out's several, this is the first seed.
    pub bye: Option<MemberId>,
    /// On real boards: those who are left out of the next stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<MemberId>,
    /// Those who have left a league so early that none of their results counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub struck: Vec<MemberId>,
    /// Those who made no move at their last table. Nobody waits for them until they act or send `ready`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle: Vec<MemberId>,
    /// Of a knock-out: its levels, from the first to the final.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bracket: Vec<Vec<Match>>,
    /// The members at each table of the next stage, as far as that is known. Swiss tables can still change.
    pub next: Vec<Vec<MemberId>>,
    /// In a break: the time until the next stage, if it is running.
    pub next_ms: Option<u64>,
    /// Best first; house bots come last. In a race of people, only the leader gets more than the best three and
    /// their own.
    pub standings: Vec<Standing>,
    /// In a quiz that goes `together`. The last one stays until the leader sends `next_question`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Own,
    Together,
}

/// The question that everyone has.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Question {
    /// From 1.
    pub number: u32,
    pub open: bool,
    /// It has the solution once the question has closed, and never anyone's answer.
    pub game: View,
    /// The time left, if there is a limit.
    pub clock_ms: Option<u64>,
    pub time_stopped: bool,
    /// How many have answered, and how many are online or have answered.
    pub answered: u32,
    pub asked: u32,
    /// These three are 0 until the question has closed. Whoever was there and gave no answer is wrong.
    pub right: u32,
    pub almost: u32,
    pub wrong: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListRow {
    pub title: String,
    pub entries: u32,
    /// How many of them a quiz can ask, and how many hangman can play.
    pub with_clue: u32,
    pub playable: u32,
    /// Whether the members may practise it.
    pub open: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    /// Null on a real board.
    pub room: Option<String>,
    /// Of a real board, once it has been entered.
    pub result: Option<BoardResult>,
    /// In seat order.
    pub members: Vec<MemberId>,
    pub finished: bool,
    /// How many rounds it has finished.
    pub played: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ContestStanding")]
pub struct Standing {
    pub member: MemberId,
    /// Equals share a rank; a house bot has none, and nobody has in a contest that ended before any round.
    pub rank: Option<u32>,
    pub score: f64,
    pub tiebreak: f64,
    /// Rounds.
    pub played: u32,
    pub forfeits: u32,
    /// The sum of the game's own figure, such as penalties, if it has one.
    pub total: Option<u32>,
    /// Whether they left before the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Overall {
    pub member: MemberId,
    pub rank: u32,
    pub score: f64,
    /// The sum of their scores in those contests.
    pub tiebreak: f64,
}

/// A line of a list. Both texts have from 1 to 200 characters.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub word: String,
    pub clue: Option<String>,
    /// Answers that the leader has accepted for the word, and for the clue.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clue_also: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WordList {
    pub words: Vec<Entry>,
}

/// The reply to `ask_lead`. It is no secret: the leader types it in to pass the lead to this connection.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeadCode {
    pub code: String,
}
