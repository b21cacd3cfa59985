//! A seat's secret, and the hash by which the server knows its holder.

use std::fmt;

use parlor_protocol::request::Secret;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The first 128 bits of a token's SHA-256. It names a human for as long as they hold a seat, also when
/// seats close up.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TokenHash(u128);

impl TokenHash {
    pub fn of(token: &Secret) -> Self {
        let digest = Sha256::digest(token.0.as_bytes());
        Self(digest.iter().take(16).fold(0, |hash, &byte| hash << 8 | u128::from(byte)))
    }
}

/// 128 bits from the thread's cryptographic generator.
pub fn fresh() -> Secret {
    Secret(format!("{:032x}", rand::random::<u128>()))
}

impl From<TokenHash> for String {
    fn from(hash: TokenHash) -> Self {
        format!("{:032x}", hash.0)
    }
}

impl TryFrom<String> for TokenHash {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&hex, 16).map(Self)
    }
}

impl fmt::Debug for TokenHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenHash(..)")
    }
}
