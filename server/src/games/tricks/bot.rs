//! Which card a bot plays.

use parlor_protocol::tricks::{Card, View};
use parlor_protocol::{Level, Seat};
use rand::Rng;
use rand::seq::IndexedRandom;

pub(super) fn card(_: Level, _: Seat, view: &View, rng: &mut impl Rng) -> Option<Card> {
    view.playable.choose(rng).copied()
}
