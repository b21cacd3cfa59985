//! How many coins a bot takes.

use parlor_protocol::Level;
use rand::{Rng, RngExt};

use super::MAX_TAKE;

/// Whoever leaves a multiple of four can do so again after any reply, down to zero. The hard bot knows
/// that. The easy one sees only a win that is one move away.
pub(super) fn take(level: Level, pile: u8, rng: &mut impl Rng) -> u8 {
    let winning = pile % (MAX_TAKE + 1);
    let sees_it = level != Level::Easy || pile <= MAX_TAKE;
    if winning > 0 && sees_it { winning } else { rng.random_range(1..=MAX_TAKE) }
}
