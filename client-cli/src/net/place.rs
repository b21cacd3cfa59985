//! The server that a session talks to, and how friends get to it.

use parlor_protocol::Info;

use super::Target;
use crate::address::Address;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Venue {
    /// A server that runs by itself.
    #[default]
    Server,
    /// A server inside this client, which others can join.
    Hosted,
    /// A server inside this client for this keyboard alone, `shared` if several people take turns at it.
    Local { shared: bool },
}

impl Venue {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Local { .. })
    }

    pub fn is_shared(self) -> bool {
        self == Self::Local { shared: true }
    }
}

#[derive(Debug, Clone)]
pub struct Place {
    /// Leads to this server once more.
    pub target: Target,
    pub info: Info,
    pub venue: Venue,
}

impl Place {
    /// Whether a seat outlasts this client.
    pub fn keeps_seats(&self) -> bool {
        self.venue == Venue::Server || self.info.durable
    }

    /// The address that worked for us is the best guess for a friend, unless it means "this machine" or is one
    /// of IPv6, which a search may have found and not every phone can reach.
    fn for_friends(&self) -> Address {
        let public = Address::parse(&self.info.public_url).ok().filter(Address::is_plain);
        let own = &self.target.address;
        let is_better = |public: &Address| own.is_loopback() || !(own.is_plain() || public.is_loopback());
        public.filter(is_better).unwrap_or(own.clone())
    }

    /// The link and the command that lead into a room or a group.
    pub fn invitation(&self, code: &str, is_group: bool) -> [String; 2] {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        let server = self.for_friends();
        let quote = if server.is_plain() { "" } else { "\"" };
        let link = format!("{}/{}/{code}", server.web_url(), if is_group { "g" } else { "r" });
        [link, format!("parlor join {code} --server {quote}{server}{quote}")]
    }
}
