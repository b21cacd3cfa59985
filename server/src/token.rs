//! The secret of a seat, a member or a leader, and the hash by which the server knows its holder.

use std::fmt;
use std::ops::RangeInclusive;

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Refusal, proof};
use serde::{Deserialize, Serialize};

/// Of a token that a client made. The shortest holds 128 bits in Base64.
const LENGTH: RangeInclusive<usize> = 22..=128;
/// How many tokens of removed players a room or a group remembers.
const MOST_KICKED: usize = 16;

/// The first 128 bits of a token's SHA-256. It names a human for as long as they hold a seat, also when
/// seats close up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TokenHash(u128);

impl TokenHash {
    pub fn of(token: &Secret) -> Self {
        Self(proof::hash(token))
    }

    /// Shows that the server knows the token.
    pub fn proof(self, address: &str, challenge: &str) -> String {
        proof::proof(self.0, address, challenge)
    }
}

/// 128 bits from the thread's cryptographic generator.
pub fn fresh() -> Secret {
    Secret(format!("{:032x}", rand::random::<u128>()))
}

/// The token that a client made up, so that it can repeat its request, or else a fresh one.
pub fn given_or_fresh(given: Option<Secret>) -> Result<Secret, Refusal> {
    match given {
        Some(token) if !LENGTH.contains(&token.0.len()) => {
            let (min, max) = LENGTH.into_inner();
            let message = format!("`token` must have from {min} to {max} characters.");
            Err(Refusal::new(ErrorCode::BadOptions, message).field("token"))
        }
        given => Ok(given.unwrap_or_else(fresh)),
    }
}

/// The tokens of those who were removed last, so that they can be told when they come back.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Kicked(Vec<TokenHash>);

impl Kicked {
    pub fn add(&mut self, token: Option<TokenHash>) {
        self.0.extend(token);
        self.0.drain(..self.0.len().saturating_sub(MOST_KICKED));
    }

    pub fn contains(&self, token: TokenHash) -> bool {
        self.0.contains(&token)
    }

    pub fn all(&self) -> impl Iterator<Item = TokenHash> {
        self.0.iter().copied()
    }

    /// Refuses a token that belongs to nobody.
    pub fn refuse(&self, token: TokenHash) -> Refusal {
        if !self.contains(token) {
            return Refusal::new(ErrorCode::BadToken, "This token belongs to nobody here.");
        }
        Refusal::new(ErrorCode::BadToken, "You were removed.").cause("kicked")
    }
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
