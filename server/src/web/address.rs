//! Which address a client is counted under.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::wording::say;

/// The address at the other end of the TCP connection, which may be a proxy's.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub struct Proxies(Vec<IpNet>);

impl Proxies {
    pub fn parse(ranges: &[String]) -> Result<Self, String> {
        let parse = |range: &String| {
            let range = range.trim();
            range
                .parse()
                .or_else(|_| range.parse::<IpAddr>().map(IpNet::from))
                .map_err(|_| say!("server.bad_proxy", text = range.escape_debug()))
        };
        ranges.iter().map(parse).collect::<Result<_, _>>().map(Self)
    }

    pub fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&address.to_canonical()))
    }

    /// Follows `X-Forwarded-For` from its end for as long as a trusted proxy wrote it. What stands further
    /// left came from the client, and counts for nothing.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut client = peer;
        while self.include(client)
            && let Some(hop) = hops.next().and_then(forwarded_address)
        {
            client = hop;
        }
        household(client)
    }
}

/// Some proxies add the port.
fn forwarded_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse().ok().map(|with_port: std::net::SocketAddr| with_port.ip()))
}

/// An IPv6 client can have any address in its /64, so that is what counts, like a router's IPv4 address.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &[&str]) -> String {
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
        }
        let proxies = Proxies::parse(&["127.0.0.1".into(), "198.51.100.0/24".into()]).unwrap();
        proxies.client(peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn only_what_a_trusted_proxy_wrote_is_believed() {
        assert_eq!(client("192.0.2.1", &["203.0.113.9"]), "192.0.2.1");
        assert_eq!(client("::ffff:127.0.0.1", &["203.0.113.9, 192.0.2.1"]), "192.0.2.1");
        assert_eq!(client("127.0.0.1", &["203.0.113.9", "192.0.2.1:4000, 198.51.100.7"]), "192.0.2.1");
        assert_eq!(client("127.0.0.1", &["forged ü, 192.0.2.1"]), "192.0.2.1");
        assert_eq!(client("127.0.0.1", &["203.0.113.9, nonsense"]), "127.0.0.1");
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        assert_eq!(client("2001:db8:1:2:3:4:5:6", &[]), "2001:db8:1:2::");
    }
}
