//! What a club needs besides a group: real boards, a knock-out's bracket, and ratings.

use crate::MemberId;

/// Of a game on a real board. The first sign is the first member's, and those without a number are forfeits.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub enum BoardResult {
    #[serde(rename = "1-0")]
    First,
    #[serde(rename = "0-1")]
    Second,
    #[serde(rename = "1/2")]
    Draw,
    #[serde(rename = "+-")]
    FirstByForfeit,
    #[serde(rename = "-+")]
    SecondByForfeit,
    #[serde(rename = "--")]
    Neither,
}

messages! {
    /// Names a contest, which is the latest by default.
    pub struct WhichContest {
        pub contest: Option<i32>,
    }

    /// Enters, corrects or with null takes back the result of a real board.
    pub struct SetResult {
        pub contest: Option<i32>,
        pub stage: i32,
        /// From 1.
        pub table: i32,
        pub result: Option<BoardResult>,
    }

    /// Leaves a member out on real boards from the next stage on, or brings them back.
    pub struct SetAbsent {
        /// Without one, it holds for all contests, also for those to come.
        pub contest: Option<i32>,
        pub member: i64,
        pub absent: bool,
    }

    /// Lets two members change places in the current stage on real boards.
    pub struct SwapMembers {
        pub contest: Option<i32>,
        pub a: i64,
        pub b: i64,
    }

    /// One meeting of a knock-out.
    pub struct Match {
        /// Null while it is not known who, and in the first level for a bye.
        pub members: [Option<MemberId>; 2],
        pub scores: [f64; 2],
        pub winner: Option<MemberId>,
        /// Whether it is for third place.
        pub third: bool,
    }

    #[schemars(rename = "RatingsRequest")]
    pub struct GetRatings {
        /// A game, or `boards`. Without it, all of them count.
        pub kind: Option<String>,
    }

    pub struct Ratings {
        /// Those in which the group has played a rated game.
        pub kinds: Vec<String>,
        /// Of every member, best first. Those without a game come last.
        pub ratings: Vec<Rating>,
    }

    /// By Glicko-2.
    pub struct Rating {
        pub member: MemberId,
        pub name: String,
        pub rating: f64,
        pub deviation: f64,
        pub games: u32,
        /// After each stage in which they played, oldest first.
        pub history: Vec<Rated>,
        pub opponents: Vec<HeadToHead>,
    }

    pub struct Rated {
        /// RFC 3339, UTC.
        pub at: String,
        pub contest: u32,
        pub stage: u32,
        pub rating: f64,
    }

    /// How a member has done against this one.
    pub struct HeadToHead {
        pub member: MemberId,
        pub wins: u32,
        pub draws: u32,
        pub losses: u32,
    }
}
