//! What can stop the client, and the one sentence that says so.

use parlor_protocol::{ErrorCode, Refusal, Removal};

use crate::net::Address;
use crate::text::{Words, t};

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    BadAddress(String),
    BadInvitation(String),
    ForeignOption {
        option: &'static str,
        game: parlor_protocol::Kind,
    },
    TooManyBots {
        max: i32,
    },
    PilesCrossed,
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
    Lost(Address),
    /// A server that stored nothing has stopped.
    Gone(Address),
    Refused(Refusal),
    Removed(Removal),
    NothingToResume,
    NoneDiscovered,
    SeveralDiscovered(Vec<Address>),
    PortInUse(std::net::SocketAddr),
    CannotHost(String),
    CannotSaveSeat(String),
    Terminal(String),
    /// The player broke off at a question.
    Cancelled,
}

impl Failure {
    pub fn is_refusal(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == code)
    }

    pub fn sentence(&self, words: Words) -> String {
        match self {
            Self::BadAddress(text) => t!(words, "fail.bad_address", text = text),
            Self::BadInvitation(text) => t!(words, "fail.bad_invitation", text = text),
            Self::ForeignOption { option, game } => {
                t!(words, "fail.foreign_option", option = option, game = game.as_str())
            }
            Self::TooManyBots { max } => t!(words, "fail.too_many_bots", count = max),
            Self::PilesCrossed => t!(words, "fail.piles_crossed"),
            Self::NoJsonForm => t!(words, "fail.no_json_form"),
            Self::Unreachable(server) | Self::NotListening(server) => {
                t!(words, "fail.unreachable", server = server)
            }
            Self::Untrusted(server, cause) => t!(words, "fail.untrusted", server = server, cause = cause),
            Self::NotParlor(server) => t!(words, "fail.not_parlor", server = server),
            Self::Crowded(server) => t!(words, "fail.crowded", server = server),
            Self::NeedsPassword(server) => t!(words, "fail.needs_password", server = server),
            Self::OtherServer(server) => t!(words, "fail.other_server", server = server),
            Self::Lost(server) => t!(words, "fail.lost", server = server),
            Self::Gone(server) => t!(words, "fail.gone", server = server),
            Self::Refused(refusal) => words.refusal(refusal),
            Self::Removed(reason) => words.removal(*reason),
            Self::NothingToResume => t!(words, "fail.nothing_to_resume"),
            Self::NoneDiscovered => t!(words, "fail.none_discovered"),
            Self::SeveralDiscovered(servers) => {
                let servers: Vec<String> = servers.iter().map(Address::to_string).collect();
                t!(words, "fail.several_discovered", servers = words.list(&servers))
            }
            Self::PortInUse(address) => t!(words, "fail.port_in_use", address = address),
            Self::CannotHost(cause) => t!(words, "fail.cannot_host", cause = cause),
            Self::CannotSaveSeat(cause) => t!(words, "fail.cannot_save_seat", cause = cause),
            Self::Terminal(cause) => t!(words, "fail.terminal", cause = cause),
            Self::Cancelled => t!(words, "fail.cancelled"),
        }
    }
}
