//! Which card a bot plays.

mod playouts;
mod position;
mod rule_of_thumb;
mod search;
#[cfg(test)]
mod tests;

use parlor_protocol::{Level, Seat};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use self::position::Seen;
use super::cards::Card;
use super::view::View;

/// How often the medium bot plays any card, as the easy one does.
const SLIPS: f64 = 0.3;
/// A larger deck has too many deals to search them all.
const SEARCHED_DECK: usize = 12;

pub(super) fn card(level: Level, seat: Seat, view: &View, rng: &mut impl Rng) -> Option<Card> {
    let seen = Seen::from_view(seat, view)?;
    let playable = seen.now.playable(seen.dealt[seen.me]);
    let costs = match level {
        _ if playable.len() < 2 => return playable.into_iter().next(),
        Level::Medium if !rng.random_bool(SLIPS) => return rule_of_thumb::card(seen.now, playable),
        Level::Easy | Level::Medium => return playable.into_iter().choose(rng),
        _ if seen.deck_size() <= SEARCHED_DECK => search::costs(&seen, playable, rng),
        _ => playouts::costs(&seen, playable, rng)?,
    };
    // Of cards that cost the same, the highest is the best to be rid of.
    let cards = playable.into_iter().zip(costs);
    cards.min_by(|a, b| a.1.total_cmp(&b.1).then(b.0.rank().cmp(&a.0.rank()))).map(|(card, _)| card)
}
