//! Finds the servers that announce themselves on the local network.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::{BoxFuture, join_all, select_ok};
use futures_util::stream::FuturesUnordered;
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent};
use parlor_protocol::{Message, Request};
use serde::Serialize;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use uuid::Uuid;

use super::socket::Socket;
use super::target::Target;
use crate::address::Address;
use crate::text::safe;

const SERVICE: &str = "_parlor._tcp.local.";
/// Queries go out after 0, 1 and 3 seconds, so this survives the loss of two.
pub(super) const LONGEST_SEARCH: Duration = Duration::from_secs(4);
/// How long to wait for more servers after one has answered.
const STRAGGLERS: Duration = Duration::from_millis(1200);
const PROBE: Duration = Duration::from_secs(2);
/// More than any real network has, and a bound on what a false one can make us try.
const MOST: usize = 32;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Found {
    pub name: String,
    pub address: Address,
    pub id: Uuid,
    pub version: String,
    pub password: bool,
}

impl Found {
    pub fn target(&self) -> Target {
        Target { expected: Some(self.id), ..Target::new(self.address.clone()) }
    }

    async fn lists(&self, code: &str) -> bool {
        let Ok((mut socket, _)) = self.target().open().await else { return false };
        let reply = socket.ask(&Request::List).await.map(|reply| reply.message);
        matches!(reply, Ok(Message::Rooms(list)) if list.rooms.iter().any(|room| room.code == code))
    }
}

/// A running search.
pub struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    probes: FuturesUnordered<BoxFuture<'static, Option<Found>>>,
    pub found: Vec<Found>,
}

impl Browser {
    /// `None` where the system refuses multicast.
    pub fn start() -> Option<Self> {
        let daemon = ServiceDaemon::new().ok()?;
        let events = daemon.browse(SERVICE).ok()?;
        Some(Self { daemon, events, probes: FuturesUnordered::new(), found: Vec::new() })
    }

    /// Returns when `found` has changed. Cancelling it loses nothing.
    pub async fn changed(&mut self) {
        loop {
            tokio::select! {
                Ok(event) = self.events.recv_async() => match event {
                    ServiceEvent::ServiceResolved(service) if self.probes.len() < MOST => {
                        self.probes.push(Box::pin(probe(*service)));
                    }
                    ServiceEvent::ServiceRemoved(_, full_name) => {
                        return self.found.retain(|server| server.name != instance(&full_name));
                    }
                    _ => {}
                },
                Some(probed) = self.probes.next() => if probed.is_some_and(|server| self.add(server)) {
                    return;
                },
                else => std::future::pending().await,
            }
        }
    }

    fn add(&mut self, server: Found) -> bool {
        self.found.retain(|known| known.id != server.id && known.address != server.address);
        let has_space = self.found.len() < MOST;
        self.found.extend(has_space.then_some(server));
        self.found.sort_by_key(|server| (server.name.clone(), server.id));
        has_space
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

fn instance(full_name: &str) -> String {
    safe::defuse(
        &full_name.strip_suffix(SERVICE).unwrap_or(full_name).trim_end_matches('.').replace("\\.", "."),
    )
}

/// Picks the announced address that answers. If none does, the best one stays, for the error to name.
async fn probe(service: ResolvedService) -> Option<Found> {
    let id: Uuid = service.get_property_val_str("id")?.parse().ok()?;
    let mut ips: Vec<IpAddr> = service.get_addresses().iter().map(|ip| ip.to_ip_addr()).collect();
    // A URL cannot carry the zone that a link-local IPv6 address needs.
    ips.retain(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local()));
    ips.sort_by_key(|ip| (ip.is_loopback(), ip.is_ipv6(), *ip));
    let addresses: Vec<Address> =
        ips.iter().take(8).map(|ip| SocketAddr::new(*ip, service.port).into()).collect();
    let best = addresses.first()?.clone();
    let tries = addresses.into_iter().zip(0..).map(|(address, rank)| {
        Box::pin(async move {
            sleep(Duration::from_millis(150) * rank).await;
            Socket::dial(&address).await.ok().filter(|(_, info)| info.server == id).map(|_| address).ok_or(())
        })
    });
    let answered = timeout(PROBE, select_ok(tries)).await.ok().and_then(Result::ok);
    Some(Found {
        name: instance(&service.fullname),
        address: answered.map_or(best, |(address, _)| address),
        id,
        version: safe::defuse(service.get_property_val_str("version").unwrap_or_default()),
        password: service.get_property_val_str("password") == Some("1"),
    })
}

/// Searches for a moment.
pub async fn search() -> Vec<Found> {
    let Some(mut browser) = Browser::start() else { return Vec::new() };
    let end = Instant::now() + LONGEST_SEARCH;
    let mut deadline = end;
    while timeout_at(deadline, browser.changed()).await.is_ok() {
        deadline = end.min(Instant::now() + STRAGGLERS);
    }
    std::mem::take(&mut browser.found)
}

/// The servers that may have this room: those whose public list shows it, or else all.
pub async fn candidates(servers: Vec<Found>, code: &str) -> Vec<Found> {
    if servers.len() < 2 {
        return servers;
    }
    let listed = join_all(servers.iter().map(|server| timeout(PROBE, server.lists(code)))).await;
    let listing = servers.iter().zip(listed).filter(|(_, listed)| *listed == Ok(true));
    let listing: Vec<Found> = listing.map(|(server, _)| server.clone()).collect();
    if listing.is_empty() { servers } else { listing }
}
