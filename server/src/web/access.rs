//! Who may connect: the password, the allowed pages, and the limits for each address.

use parlor_protocol::request::Secret;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use super::address::Proxies;
use super::guesses::Guesses;
use super::headcount::Headcount;
use super::origin::{Origins, web_url};
use crate::config::Config;
use crate::wording::say;

/// A browser opens up to six connections to load the page, besides its WebSocket.
const HTTP_FOR_EACH_SOCKET: u32 = 8;

pub struct Access {
    /// Without a final slash.
    pub public_url: Option<String>,
    pub(super) origins: Origins,
    pub(super) proxies: Proxies,
    pub(super) sockets: Headcount,
    pub(super) http: Headcount,
    pub(super) guesses: Guesses,
    password: Option<[u8; 32]>,
}

impl Access {
    /// The error is a sentence that names the flag.
    pub fn new(config: &Config) -> Result<Self, String> {
        if config.password.as_deref() == Some("") {
            return Err(say!("server.empty_password"));
        }
        let public_url = config.public_url.as_ref().map(|url| web_url("--public-url", url)).transpose()?;
        let allowed = config.allowed_origins.iter().map(|origin| web_url("--allow-origin", origin));
        Ok(Self {
            origins: Origins(allowed.chain(public_url.clone().map(Ok)).collect::<Result<_, _>>()?),
            public_url: public_url.map(|url| url.as_str().trim_end_matches('/').into()),
            proxies: Proxies::parse(&config.trusted_proxies)?,
            sockets: Headcount::new(config.max_per_address),
            http: Headcount::new(config.max_per_address.saturating_mul(HTTP_FOR_EACH_SOCKET)),
            guesses: Guesses::default(),
            password: config.password.as_deref().map(digest),
        })
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    /// Compares digests, in constant time, so that not even the password's length shows.
    pub(super) fn is_password(&self, given: &Secret) -> bool {
        self.password.is_none_or(|password| password[..].ct_eq(&digest(&given.0)).into())
    }
}

/// Composed first, because keyboards differ in how they send "ä".
fn digest(password: &str) -> [u8; 32] {
    Sha256::digest(password.nfc().collect::<String>()).into()
}
