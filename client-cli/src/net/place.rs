//! The server that a session talks to, and how friends get to it.

use parlor_protocol::Info;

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
    pub address: Address,
    pub info: Info,
    pub venue: Venue,
}

impl Place {
    pub fn new(address: Address, info: Info) -> Self {
        Self { address, info, venue: Venue::Server }
    }

    /// Whether a seat outlasts this client.
    pub fn keeps_seats(&self) -> bool {
        self.venue == Venue::Server || self.info.durable
    }

    /// The address that worked for us is the best guess for a friend, unless it means "this machine" or is one
    /// of IPv6, which a search may have found and not every phone can reach.
    fn for_friends(&self) -> Address {
        let public = Address::parse(&self.info.public_url).ok().filter(Address::is_plain);
        public
            .filter(|public| self.address.is_loopback() || !(self.address.is_plain() || public.is_loopback()))
            .unwrap_or_else(|| self.address.clone())
    }

    pub fn join_command(&self, code: &str) -> String {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        let server = self.for_friends();
        let quote = if server.is_plain() { "" } else { "\"" };
        format!("parlor join {code} --server {quote}{server}{quote}")
    }

    pub fn group_link(&self, code: &str) -> String {
        format!("{}/g/{code}", self.for_friends().web_url())
    }

    pub fn link(&self, code: &str) -> String {
        format!("{}/r/{code}", self.for_friends().web_url())
    }
}
