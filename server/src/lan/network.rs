//! How others reach the server. It is looked up when it is needed, so that links follow a change of Wi-Fi.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::time::Instant;
use url::{Host, Url};

use super::addresses::{Addresses, in_container, interfaces};

/// Asking the system takes from microseconds on Linux to milliseconds on Windows.
const FRESH_FOR: Duration = Duration::from_secs(2);

pub struct Network {
    listening: SocketAddr,
    public_url: Option<String>,
    /// What the server is called by mDNS, if it announces itself.
    name: Option<String>,
    look_up: fn(IpAddr) -> Addresses,
    latest: Mutex<Option<(Instant, Arc<Addresses>)>>,
    visited: AtomicBool,
}

/// Who can connect.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Audience {
    Lan,
    ThisMachine,
    /// Others may well connect, but at an address that the server cannot see.
    Container,
    NoNetwork,
}

/// What a page needs to say why nobody has connected.
#[derive(Serialize)]
pub struct Diagnosis {
    system: &'static str,
    reach: Audience,
    vpn: bool,
    urls: Vec<String>,
    visited: bool,
}

impl Network {
    pub fn new(listening: SocketAddr, public_url: Option<String>, name: Option<String>) -> Self {
        Self {
            listening,
            public_url,
            name,
            look_up: Addresses::of,
            latest: Mutex::default(),
            visited: false.into(),
        }
    }

    /// Best first. There is at least one.
    pub fn urls(&self) -> Vec<String> {
        let url = |&ip: &IpAddr| format!("http://{}", SocketAddr::new(ip, self.listening.port()));
        self.public_url
            .clone()
            .map_or_else(|| self.addresses().ips.iter().map(url).collect(), |url| vec![url])
    }

    /// What links begin with.
    pub fn url(&self) -> String {
        self.urls().into_iter().next().unwrap_or_default()
    }

    /// For a browser that has trouble with a bare IP address.
    pub fn local_url(&self) -> Option<String> {
        let name =
            self.name.as_ref().filter(|_| self.diagnosis().is_some_and(|it| it.reach == Audience::Lan))?;
        Some(format!("http://{name}:{}", self.listening.port()))
    }

    /// `None` with `--public-url`: the operator then knows the network, and strangers need not.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let addresses = self.public_url.is_none().then(|| self.addresses())?;
        let reach = if self.listening.ip().to_canonical().is_loopback() {
            Audience::ThisMachine
        } else if in_container() {
            Audience::Container
        } else if addresses.ips.iter().all(IpAddr::is_loopback) {
            Audience::NoNetwork
        } else {
            Audience::Lan
        };
        let visited = self.visited.load(Ordering::Relaxed);
        Some(Diagnosis {
            system: std::env::consts::OS,
            reach,
            vpn: addresses.has_vpn,
            urls: self.urls(),
            visited,
        })
    }

    /// Whether `host:port` is a way to this server, for a client at `peer`.
    pub fn is_own(&self, address: &str, peer: IpAddr) -> bool {
        let parts = |url: &str| {
            Url::parse(url).ok().and_then(|url| Some((url.host()?.to_owned(), url.port_or_known_default()?)))
        };
        let Some((host, port)) = parts(&format!("http://{address}")) else { return false };
        let is_ours = |ip: IpAddr| match ip.to_canonical() {
            ip if ip.is_loopback() => peer.to_canonical().is_loopback(),
            ip => interfaces().iter().any(|interface| interface.ip() == ip),
        };
        let is_here = match &host {
            &Host::Ipv4(ip) => is_ours(ip.into()),
            &Host::Ipv6(ip) => is_ours(ip.into()),
            Host::Domain(name) if name == "localhost" => is_ours(Ipv4Addr::LOCALHOST.into()),
            Host::Domain(name) => self.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)),
        };
        is_here && port == self.listening.port()
            || self.public_url.as_deref().and_then(parts) == Some((host, port))
    }

    /// Remembers whether any other device has got through.
    pub fn note_visit(&self, peer: IpAddr) {
        let peer = peer.to_canonical();
        let is_news = self.public_url.is_none() && !self.visited.load(Ordering::Relaxed);
        if is_news && !peer.is_loopback() && !self.addresses().ips.contains(&peer) {
            self.visited.store(true, Ordering::Relaxed);
        }
    }

    fn addresses(&self) -> Arc<Addresses> {
        let mut latest = self.latest.lock();
        latest.take_if(|(asked, _)| asked.elapsed() >= FRESH_FOR);
        latest.get_or_insert_with(|| (Instant::now(), (self.look_up)(self.listening.ip()).into())).1.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(static WIFI: Cell<[u8; 4]> = const { Cell::new([192, 0, 2, 7]) });

    fn laptop(public_url: Option<&str>) -> Network {
        let look_up = |_| Addresses { ips: vec![WIFI.get().into()], has_vpn: false };
        Network { look_up, ..Network::new(([0; 4], 7275).into(), public_url.map(Into::into), None) }
    }

    #[tokio::test(start_paused = true)]
    async fn links_follow_a_change_of_network_unless_the_url_was_given() {
        let (roaming, fixed) = (laptop(None), laptop(Some("https://club.example")));
        assert_eq!(roaming.url(), "http://192.0.2.7:7275");
        WIFI.set([198, 51, 100, 3]);
        tokio::time::advance(FRESH_FOR).await;
        assert_eq!(roaming.url(), "http://198.51.100.3:7275");
        assert_eq!(fixed.url(), "https://club.example");
        assert!(fixed.diagnosis().is_none());
    }

    #[test]
    fn only_another_device_counts_as_a_visit() {
        let network = laptop(None);
        let visited_by = |peer: &str| {
            network.note_visit(peer.parse().unwrap());
            network.diagnosis().unwrap().visited
        };
        assert_eq!(
            ["::1", "::ffff:192.0.2.7", "192.0.2.8", "::1"].map(visited_by),
            [false, false, true, true]
        );
    }
}
