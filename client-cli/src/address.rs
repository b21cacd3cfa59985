//! Server addresses and invitations, as people type them.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use parlor_protocol::{DEFAULT_PORT, SOCKET_PATH};
use serde::{Deserialize, Serialize};
use url::{Host, Url};

/// Text that is not what was asked for.
#[derive(Debug, Clone, PartialEq)]
pub enum Mistyped {
    Address(String),
    Invitation(String),
}

/// Where a server is. Two spellings of one URL are equal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    secure: bool,
    host: Host,
    port: u16,
    /// Empty, or with a leading slash and no final one.
    path: String,
}

impl Address {
    pub fn this_machine() -> Self {
        Self::from(SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)))
    }

    /// Reads `host`, `host:port` or a URL. Without a scheme the port defaults to Parlor's own.
    pub fn parse(text: &str) -> Result<Self, Mistyped> {
        Self::read(text.trim()).ok_or_else(|| Mistyped::Address(text.to_owned()))
    }

    fn read(text: &str) -> Option<Self> {
        if let Ok(ip) = text.parse::<Ipv6Addr>() {
            return Some(Self::from(SocketAddr::from((ip, DEFAULT_PORT))));
        }
        // A scheme without a default port, so that an explicit port 80 is not dropped.
        let url =
            Url::parse(&if text.contains("://") { text.to_owned() } else { format!("parlor://{text}") })
                .ok()?;
        let secure = match url.scheme() {
            "https" | "wss" => true,
            "http" | "ws" | "parlor" => false,
            _ => return None,
        };
        let host = Host::parse(url.host_str()?).ok()?;
        let port = url.port_or_known_default().unwrap_or(DEFAULT_PORT);
        // It is shown and saved as an HTTP address, whose paths have rules of their own, such as for `\`.
        let as_http = Url::parse(&format!("http://host{}", url.path())).ok()?;
        let mut path = as_http.path();
        while let Some(shorter) = path.strip_suffix('/').or(path.strip_suffix(SOCKET_PATH)) {
            path = shorter;
        }
        let address = Self { secure, host, port, path: path.to_owned() };
        (url.username().is_empty() && url.password().is_none()).then_some(address)
    }

    pub fn is_loopback(&self) -> bool {
        match &self.host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(ip) => ip.is_loopback() || ip.is_unspecified(),
            Host::Ipv6(ip) => ip.is_loopback() || ip.is_unspecified(),
        }
    }

    /// Equal, but for the many names of this machine.
    pub fn is_same_server(&self, other: &Self) -> bool {
        let same_host = self.host == other.host || (self.is_loopback() && other.is_loopback());
        same_host && (self.secure, self.port, &self.path) == (other.secure, other.port, &other.path)
    }

    /// Whether a server that is not here any more may be looked for on the local network, where nothing is encrypted.
    pub fn may_move(&self) -> bool {
        !self.secure && !self.is_loopback()
    }

    pub fn host_and_port(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    /// Whether it can stand in a shell command without quotes.
    pub fn is_plain(&self) -> bool {
        self.to_string().chars().all(|c| c.is_ascii_alphanumeric() || ".:/-_%".contains(c))
    }

    pub fn socket_url(&self) -> String {
        self.web_url().replacen("http", "ws", 1) + SOCKET_PATH
    }

    pub fn web_url(&self) -> String {
        let (s, usual_port) = if self.secure { ("s", 443) } else { ("", 80) };
        let port = if self.port == usual_port { String::new() } else { format!(":{}", self.port) };
        format!("http{s}://{}{port}{}", self.host, self.path)
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V4(address) => Host::Ipv4(*address.ip()),
            SocketAddr::V6(address) => Host::Ipv6(*address.ip()),
        };
        Self { secure: false, host, port: address.port(), path: String::new() }
    }
}

/// What one would type after `--server`.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.secure || !self.path.is_empty() {
            f.write_str(&self.web_url())
        } else {
            f.write_str(&self.host_and_port())
        }
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.web_url()
    }
}

impl TryFrom<String> for Address {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text).ok_or("not a server address")
    }
}

/// The code of a room or group, with its server if it came as a link.
#[derive(Debug, Clone, PartialEq)]
pub struct Invitation {
    pub code: String,
    pub server: Option<Address>,
}

impl Invitation {
    pub fn parse(text: &str) -> Result<Self, Mistyped> {
        let bad = || Mistyped::Invitation(text.chars().take(80).collect());
        // A link often comes inside a sentence, or in brackets.
        let link = text.split_whitespace().find(|word| word.contains("/r/") || word.contains("/g/"));
        let link = link.map(|word| &word[word.find("http").filter(|_| word.contains("://")).unwrap_or(0)..]);
        let link = link.map(|word| word.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '['));
        let (server, code) = match link.and_then(|link| link.rsplit_once("/r/").or(link.rsplit_once("/g/"))) {
            Some((server, rest)) => (
                Some(Address::read(server).ok_or_else(bad)?),
                rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or(rest),
            ),
            None => (None, text.trim_matches(|c: char| !c.is_alphanumeric())),
        };
        let code: String = code.chars().filter(|c| !c.is_whitespace() && *c != '-').collect();
        if code.len() != 6 || !code.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(bad());
        }
        Ok(Self { code: code.to_ascii_uppercase(), server })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_name_a_server_leads_to_its_socket() {
        for (typed, socket) in [
            ("attic", "ws://attic:7275/v1/ws"),
            (" Attic.local:80 ", "ws://attic.local/v1/ws"),
            ("192.0.2.7:9000", "ws://192.0.2.7:9000/v1/ws"),
            ("::1", "ws://[::1]:7275/v1/ws"),
            ("[::1]:9000", "ws://[::1]:9000/v1/ws"),
            ("http://attic:7275/", "ws://attic:7275/v1/ws"),
            ("ws://attic:7275/v1/ws", "ws://attic:7275/v1/ws"),
            ("attic/my\\games", "ws://attic:7275/my/games/v1/ws"),
            ("attic/games//v1/ws/v1/ws", "ws://attic:7275/games/v1/ws"),
            ("HTTPS://example.org/games/", "wss://example.org/games/v1/ws"),
            ("wss://example.org:8443/games/v1/ws", "wss://example.org:8443/games/v1/ws"),
        ] {
            let address = Address::parse(typed).unwrap();
            assert_eq!(address.socket_url(), socket);
            assert_eq!(Address::parse(&address.to_string()).unwrap(), address);
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for typed in ["", "a b", "attic:port", "attic:99999", "ftp://attic", "http://", "http://me:pw@attic"]
        {
            assert_eq!(Address::parse(typed), Err(Mistyped::Address(typed.into())));
        }
    }

    #[test]
    fn a_code_is_forgiving_and_a_link_names_its_server() {
        assert_eq!(
            Invitation::parse(" kq7-m2 x").unwrap(),
            Invitation { code: "KQ7M2X".into(), server: None }
        );
        let link = Invitation::parse("https://example.org/games/r/kq7m2x/?from=chat").unwrap();
        assert_eq!(
            (link.code.as_str(), link.server.unwrap().web_url()),
            ("KQ7M2X", "https://example.org/games".into())
        );
        for text in [
            "Come: http://pc:7275/r/KQ7M2X.",
            "(http://pc:7275/r/KQ7M2X) now!",
            "Link:„http://pc:7275/r/KQ7M2X“",
            "<pc/r/KQ7M2X>,",
        ] {
            let server = Address::parse("pc").ok();
            assert_eq!(Invitation::parse(text), Ok(Invitation { code: "KQ7M2X".into(), server }), "{text}");
        }
        assert_eq!(Invitation::parse("“KQ7M2X”.").unwrap().code, "KQ7M2X");
        assert!(Invitation::parse("KQ7M2").is_err());
        assert!(Invitation::parse("http://example.org/").is_err());
    }
}
