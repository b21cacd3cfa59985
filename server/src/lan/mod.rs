//! The server's place on the network: its socket, and the addresses at which other machines find it.

mod listen;

use std::net::SocketAddr;

pub use listen::listen;

/// The URLs at which other machines reach this socket, best first; never empty.
pub fn urls(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return vec![format!("http://{listening}")];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|interface| !interface.is_loopback() && interface.ip().is_ipv4());
    let ip = usable.map(if_addrs::Interface::ip).next().unwrap_or([127, 0, 0, 1].into());
    vec![format!("http://{}", SocketAddr::new(ip, listening.port()))]
}
