//! The link to the page that lists all groups: for `parlor-server link`, and for the browser that a start opens.

use std::net::{Ipv4Addr, SocketAddr};

use parlor_protocol::request::Secret;

use super::flags::Flags;
use super::{data, health};
use crate::store::Store;
use crate::web::Access;

pub fn run(flags: &Flags) -> Result<(), String> {
    let public_url = Access::new(&flags.config()?)?.public_url;
    let page = public_url.map_or_else(|| local_page(flags.config.listen), |url| format!("{url}/g"));
    data::run(flags, |folder| Ok(with_key(&page, &Store::key_in(folder)?)))
}

/// Where a teacher starts a group. A browser keeps the leader's keys for each host name, so this is one that no
/// change of network touches.
pub fn local_page(listen: Option<SocketAddr>) -> String {
    let server = health::reachable(listen);
    match server.ip() == Ipv4Addr::LOCALHOST {
        true => format!("http://localhost:{}/g", server.port()),
        false => format!("http://{server}/g"),
    }
}

/// A browser does not send the fragment, so the key is in no proxy's log.
pub fn with_key(page: &str, key: &Secret) -> String {
    format!("{page}#key={}", key.0)
}
