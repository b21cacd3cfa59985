//! How a server shows that it knows a token, although it keeps only the token's hash.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::secret::Secret;

/// The reply to `prove`: one proof for each token of the room or group.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Proofs {
    pub proofs: Vec<String>,
}

/// The first 128 bits of the token's SHA-256.
pub fn hash(token: &Secret) -> u128 {
    half_digest(&token.0)
}

/// It names the address, so a stranger who passes the question on to the real server gets a useless answer.
pub fn proof(hash: u128, address: &str, challenge: &str) -> String {
    format!("{:032x}", half_digest(&format!("{hash:032x} {address} {challenge}")))
}

fn half_digest(text: &str) -> u128 {
    Sha256::digest(text).iter().take(16).fold(0, |hash, &byte| hash << 8 | u128::from(byte))
}
