//! How many coins a bot takes.

use parlor_protocol::Level;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::{LastCoin, View};

/// Whoever leaves a multiple of `most + 1` can do so again after any reply, down to zero. Where the last coin
/// loses, the same goes for the pile without that coin. The levels differ in how far ahead they see such a win.
pub(super) fn take(level: Level, view: &View, rng: &mut impl Rng) -> Option<u8> {
    let pile = view.pile.checked_sub((view.last_coin == LastCoin::Loses).into())?;
    let (later_moves, winning) = (pile / (view.most + 1), pile % (view.most + 1));
    let sees_it = match level {
        Level::Easy => later_moves == 0,
        Level::Medium => later_moves <= 1,
        _ => true,
    };
    if winning > 0 && sees_it { Some(winning) } else { (1..=view.max_take).choose(rng) }
}

/// Whether taking so many wins against any replies.
pub(super) fn wins(view: &View, count: u8) -> bool {
    (view.pile - count) % (view.most + 1) == u8::from(view.last_coin == LastCoin::Loses)
}
