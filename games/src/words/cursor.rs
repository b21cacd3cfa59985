//! The order in which a room draws its words.

use std::fmt;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// How far a room has come in its own shuffle of the list. The shuffle is computed and not stored, so this is
/// two numbers however long the list is. They tell the next words, so `Debug` does not show them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WordCursor {
    salt: u32,
    drawn: u32,
}

impl WordCursor {
    /// The next position in a list of `len` words. Each pass through the list has another order.
    pub(crate) fn next(&mut self, len: usize, rng: &mut dyn Rng) -> Option<usize> {
        if self.drawn == 0 {
            self.salt = rng.random();
        }
        let (drawn, len) = (u64::from(self.drawn), len as u64);
        let (pass, mut index) = (drawn.checked_div(len)?, drawn % len);
        self.drawn = self.drawn.wrapping_add(1);
        // Two words can only alternate, if none is to come twice in a row.
        let pass = if len > 2 { pass } else { 0 };
        let at = |pass: u64, index| shuffled(index, len, u64::from(self.salt) << 32 | pass);
        if pass > 0 && index < 2 && at(pass, 0) == at(pass - 1, len - 1) {
            index = 1 - index;
        }
        usize::try_from(at(pass, index)).ok()
    }

    pub(crate) fn put_back(&mut self, words: u32) {
        self.drawn = self.drawn.saturating_sub(words);
    }
}

/// Where a shuffle of `0..len` puts `index`. Stored cursors rely on it, so it must never change.
///
/// This is a Feistel network, which shuffles all numbers of so many bits. It is repeated until the number is
/// below `len` again.
fn shuffled(mut index: u64, len: u64, key: u64) -> u64 {
    let half = (len.ilog2() / 2 + 1).max(3);
    let mask = (1 << half) - 1;
    loop {
        for round in 0..6 {
            let (high, low) = (index >> half, index & mask);
            index = low << half | (high ^ mix(mix(key) ^ (low << 3 | round)) & mask);
        }
        if index < len {
            return index;
        }
    }
}

/// The last step of the SplitMix64 generator, in which each bit changes all others.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl fmt::Debug for WordCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WordCursor(..)")
    }
}
