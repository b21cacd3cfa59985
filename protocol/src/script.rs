//! Games and bots that are written in Python: saving them, trying them, and a group's shelf of them.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::secret::Secret;
use crate::{Action, Kind, Level, MemberId, Seat, Setup, Snapshot};

messages! {
    /// A piece of a source that is too long for one message. The pieces go before the next request's `source`.
    pub struct SourcePart {
        pub text: String,
    }

    /// Stores one version of a script, which never changes. A member's goes onto their group's shelf.
    pub struct SaveScript {
        /// By default, this and `seats` are what the source's header says.
        pub title: Option<String>,
        pub source: String,
        /// The least and the most.
        pub seats: Option<[i32; 2]>,
        /// Of a mistake's explanation.
        pub language: Option<String>,
        /// It is a member's bot for this game, and plays for them in its contests for programs.
        pub bot: Option<Kind>,
        /// The draft that it is a version of. It takes the place of that draft's last version on the shelf.
        pub draft: Option<String>,
    }

    /// Asks for a script with its source.
    pub struct GetScript {
        pub script: String,
        pub key: Option<Secret>,
    }

    /// Asks why a script's round has failed.
    pub struct GetTraceback {
        pub result: Uuid,
        pub key: Option<Secret>,
    }

    /// The leader lets the group play this version, or takes that back.
    pub struct ShareScript {
        pub script: String,
        pub shared: bool,
    }

    /// Takes a script off the shelf, or a bot out of the contests to come.
    pub struct DeleteScript {
        pub script: String,
    }

    /// Makes this connection's scripts and drafts those of a member or the leader. Unlike `resume_group` it
    /// replaces no other connection, and puts nobody online.
    pub struct OpenStudio {
        pub group: String,
        pub token: Secret,
    }

    /// Stores work in progress, which need not be valid Python.
    pub struct SaveDraft {
        /// This and `revision` are made up by the client, and have at most 64 characters.
        pub draft: String,
        pub revision: String,
        /// The revisions that this one may replace. If another is stored, the refusal is `draft_changed`.
        #[serde(default)]
        pub after: Vec<String>,
        pub title: Option<String>,
        pub source: String,
        pub bot: Option<Kind>,
    }

    /// Names one's own draft or, for the leader's `get_draft`, a member's.
    pub struct DraftId {
        pub draft: String,
        pub member: Option<MemberId>,
    }

    /// Plays a source on this connection alone, in every seat. Nothing is stored.
    pub struct TryScript {
        pub source: String,
        /// By default, the least that the source's header allows.
        pub seats: Option<i32>,
        pub language: Option<String>,
    }

    /// Answers for a seat of the script that is being tried. Without an `action` a bot answers, and without a
    /// `seat` the script goes on after its pause.
    pub struct TryMove {
        pub seat: Option<Seat>,
        pub action: Option<Action>,
    }

    /// Plays one round between a bot's source, in seat 1, and the server's bots. Nothing is stored.
    pub struct TryBot {
        pub source: String,
        pub game: Setup,
        pub seats: Option<i32>,
        pub level: Option<Level>,
        /// From 1. The opener moves on by one seat with each.
        pub round: Option<i32>,
        pub language: Option<String>,
    }

    /// The reply to `save_script` and `get_script`.
    pub struct Script {
        pub script: String,
        pub title: String,
        pub seats: [u8; 2],
        /// Only for whoever has just saved it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub key: Option<Secret>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub source: Option<String>,
    }

    /// Why a script or a bot has failed.
    pub struct Traceback {
        /// `exception`, `time`, `memory`, `output` or `worker`.
        pub cause: String,
        pub line: Option<u32>,
        pub traceback: String,
        /// In a beginner's words.
        pub explanation: String,
    }

    /// A script that the server offers to everyone.
    pub struct OfferedScript {
        pub script: String,
        /// Its file's, without `.py`.
        pub name: String,
        /// These two are by language. The text under the empty tag is for any other.
        pub titles: BTreeMap<String, String>,
        /// Its first line is the game's tagline, and the others are its rules.
        pub about: BTreeMap<String, String>,
        pub icon: Option<String>,
        pub seats: [u8; 2],
        /// Whether it comes with Parlor, so that anyone may read it.
        pub shipped: bool,
    }

    /// The reply to `open_studio` and `get_shelf`. The leader gets all of the group's, and a member their own and
    /// what is shared. Both lists have the newest first.
    pub struct Shelf {
        pub title: Option<String>,
        /// Null for the leader.
        pub you: Option<MemberId>,
        pub drafts: Vec<Draft>,
        pub scripts: Vec<ShelfScript>,
    }

    /// The reply to `get_draft`. On the shelf it has no `source`.
    pub struct Draft {
        pub draft: String,
        pub revision: String,
        /// This and `name` are null for the leader's.
        pub member: Option<MemberId>,
        pub name: Option<String>,
        pub title: String,
        pub bot: Option<Kind>,
        /// RFC 3339, UTC.
        pub saved_at: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub source: Option<String>,
    }

    pub struct ShelfScript {
        pub script: String,
        /// This and `name` are null for the leader's. `name` is null too once its author has been removed.
        pub member: Option<MemberId>,
        pub name: Option<String>,
        pub draft: Option<String>,
        pub title: String,
        pub seats: [u8; 2],
        pub bot: Option<Kind>,
        pub shared: bool,
        /// RFC 3339, UTC.
        pub saved_at: String,
    }

    /// The reply to `try_script` and `try_move`.
    pub struct Trial {
        /// By seat.
        pub rooms: Vec<Snapshot>,
        pub spectator: Snapshot,
        /// The script sleeps, and `try_move` is to wake it after this long.
        pub pause_ms: Option<u64>,
        pub traceback: Option<Traceback>,
    }

    /// The reply to `try_bot`.
    pub struct BotRound {
        /// The start of the round, and then one for each move.
        pub steps: Vec<BotStep>,
        /// If the bot has forfeited the round.
        pub traceback: Option<Traceback>,
    }

    pub struct BotStep {
        /// As the bot's seat saw it.
        pub room: Snapshot,
        /// What the bot printed when it was given this.
        pub printed: String,
        /// As Python shows it. Null if it was not the bot's turn.
        pub returned: Option<String>,
    }
}
