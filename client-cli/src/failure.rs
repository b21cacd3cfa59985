//! What can stop the client, and the one sentence that says so.

use parlor_protocol::{ErrorCode, Refusal, Removal};

use crate::address::{Address, Mistyped};
use crate::text::{Texts, t};

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Mistyped(Mistyped),
    ForeignOption {
        option: String,
        game: parlor_protocol::Kind,
    },
    TooManyBots {
        max: i32,
    },
    /// The lower end of this range lies above the upper.
    Crossed(String),
    /// The server is too old for this game or flag.
    NotOffered(String),
    /// The room's game is one of a newer server.
    UnknownGame,
    Unreadable,
    NoJsonForm,
    Unreachable(Address),
    /// The machine is there, and says that nothing listens on the port.
    NotListening(Address),
    Untrusted(Address, String),
    NotParlor(Address),
    Crowded(Address),
    NeedsPassword(Address),
    /// The server at this address is not the one that was expected there.
    OtherServer(Address),
    /// The server at this new address has not shown that it knows the token.
    Unproved(Address),
    Lost(Address),
    /// A server that stored nothing has stopped.
    Gone(Address),
    Refused(Refusal),
    Removed(Removal),
    NothingToResume,
    /// A group takes no member without a name.
    NeedsName,
    /// Why a command in a group was not carried out, in the player's language.
    Group(String),
    NoneDiscovered,
    SeveralDiscovered(Vec<Address>),
    PortInUse(std::net::SocketAddr),
    CannotHost(String),
    CannotSaveSeat(String),
    Terminal(String),
    /// Why `parlor bot` cannot go on, in the player's language.
    Bot(String),
    /// The player broke off at a question.
    Cancelled,
}

impl From<Mistyped> for Failure {
    fn from(text: Mistyped) -> Self {
        Self::Mistyped(text)
    }
}

impl Failure {
    pub fn is_refusal(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == code)
    }

    pub fn sentence(&self, texts: Texts) -> String {
        match self {
            Self::Mistyped(Mistyped::Address(text)) => t!(texts, "fail.bad_address", text = text),
            Self::Mistyped(Mistyped::Invitation(text)) => t!(texts, "fail.bad_invitation", text = text),
            Self::ForeignOption { option, game } => {
                t!(texts, "fail.foreign_option", option = option, game = game.as_str())
            }
            Self::TooManyBots { max } => t!(texts, "fail.too_many_bots", count = max),
            Self::Crossed(name) => t!(texts, "fail.crossed", name = name),
            Self::NotOffered(what) => t!(texts, "fail.not_offered", what = what),
            Self::UnknownGame => t!(texts, "fail.unknown_game"),
            Self::Unreadable => t!(texts, "fail.unreadable"),
            Self::NoJsonForm => t!(texts, "fail.no_json_form"),
            Self::Unreachable(server) | Self::NotListening(server) => {
                t!(texts, "fail.unreachable", server = server)
            }
            Self::Untrusted(server, cause) => t!(texts, "fail.untrusted", server = server, cause = cause),
            Self::NotParlor(server) => t!(texts, "fail.not_parlor", server = server),
            Self::Crowded(server) => t!(texts, "fail.crowded", server = server),
            Self::NeedsPassword(server) => t!(texts, "fail.needs_password", server = server),
            Self::OtherServer(server) => t!(texts, "fail.other_server", server = server),
            Self::Unproved(server) => t!(texts, "fail.unproved", server = server),
            Self::Lost(server) => t!(texts, "fail.lost", server = server),
            Self::Gone(server) => t!(texts, "fail.gone", server = server),
            Self::Refused(refusal) => texts.refusal(refusal),
            Self::Removed(Removal::TurnedAway) => t!(texts, "group.turned_away"),
            Self::Removed(reason) => texts.named("removed", *reason),
            Self::NothingToResume => t!(texts, "fail.nothing_to_resume"),
            Self::NoneDiscovered => t!(texts, "fail.none_discovered"),
            Self::SeveralDiscovered(servers) => {
                let servers: Vec<String> = servers.iter().map(Address::to_string).collect();
                t!(texts, "fail.several_discovered", servers = texts.list(&servers))
            }
            Self::PortInUse(address) => t!(texts, "fail.port_in_use", address = address),
            Self::CannotHost(cause) => t!(texts, "fail.cannot_host", cause = cause),
            Self::CannotSaveSeat(cause) => t!(texts, "fail.cannot_save_seat", cause = cause),
            Self::Terminal(cause) => t!(texts, "fail.terminal", cause = cause),
            Self::NeedsName => t!(texts, "group.needs_name"),
            Self::Bot(sentence) | Self::Group(sentence) => sentence.clone(),
            Self::Cancelled => t!(texts, "fail.cancelled"),
        }
    }
}
