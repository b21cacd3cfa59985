//! The cards, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::view::{self, Suit};

const SUITS: [(Suit, char); 3] = [(Suit::Clubs, 'c'), (Suit::Hearts, 'h'), (Suit::Diamonds, 'd')];
pub(super) const MAX_SEATS: usize = 4;
const MAX_RANK: u8 = 12;
/// Each suit has this many bits in a set.
const SUIT_BITS: u8 = 16;

/// A card of the largest deck, numbered in the order that hands are sorted in. Stored as `c4`, `h1` or `d2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Card(u8);

impl Card {
    fn new(suit: usize, rank: u8) -> Option<Self> {
        (1..=MAX_RANK).contains(&rank).then(|| Self(suit as u8 * SUIT_BITS + rank - 1))
    }

    /// `None` for a rank that no deck has.
    pub(super) fn from_wire(card: view::Card) -> Option<Self> {
        Self::new(SUITS.iter().position(|&(suit, _)| suit == card.suit)?, card.rank.try_into().ok()?)
    }

    pub(super) fn to_wire(self) -> view::Card {
        view::Card { suit: self.suit().0, rank: self.rank().into() }
    }

    fn suit(self) -> (Suit, char) {
        SUITS[usize::from(self.0 / SUIT_BITS)]
    }

    pub(super) fn rank(self) -> u8 {
        self.0 % SUIT_BITS + 1
    }

    /// All the cards of this one's suit.
    pub(super) fn whole_suit(self) -> Cards {
        Cards(0xffff << (self.0 / SUIT_BITS * SUIT_BITS))
    }

    /// Whether this card takes the trick from the one that has it so far.
    pub(super) fn beats(self, best: Card) -> bool {
        self > best && best.whole_suit().contains(self)
    }

    pub(super) fn penalty(self) -> u8 {
        Cards::CLUBS.contains(self).into()
    }
}

impl From<Card> for String {
    fn from(card: Card) -> String {
        format!("{}{}", card.suit().1, card.rank())
    }
}

impl TryFrom<String> for Card {
    type Error = &'static str;

    fn try_from(stored: String) -> Result<Self, Self::Error> {
        let in_suit =
            |(index, &(_, letter))| Self::new(index, stored.strip_prefix::<char>(letter)?.parse().ok()?);
        SUITS.iter().enumerate().find_map(in_suit).ok_or("not a card")
    }
}

/// A card may be a secret.
impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Card(..)")
    }
}

/// A set of cards, one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cards(u64);

impl Cards {
    pub const CLUBS: Cards = Cards(0xffff);
    pub const SUITS: [Cards; 3] = [Self::CLUBS, Cards(0xffff << SUIT_BITS), Cards(0xffff << (2 * SUIT_BITS))];

    /// The deck of so many cards, as near as there is one.
    pub fn deck(size: usize) -> Cards {
        let suit = (1 << (size / SUITS.len()).min(MAX_RANK.into())) - 1;
        Cards(suit | suit << SUIT_BITS | suit << (2 * SUIT_BITS))
    }

    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, card: Card) -> bool {
        self.0 & 1 << card.0 != 0
    }

    pub fn with(self, card: Card) -> Cards {
        Cards(self.0 | 1 << card.0)
    }

    pub fn and(self, other: Cards) -> Cards {
        Cards(self.0 | other.0)
    }

    pub fn without(self, card: Card) -> Cards {
        Cards(self.0 & !(1 << card.0))
    }

    pub fn within(self, other: Cards) -> Cards {
        Cards(self.0 & other.0)
    }

    pub fn outside(self, other: Cards) -> Cards {
        Cards(self.0 & !other.0)
    }

    /// The cards of this hand that may be played to a trick that began with `led`.
    pub fn playable(self, led: Option<Card>) -> Cards {
        led.map(|led| self.within(led.whole_suit())).filter(|following| !following.is_empty()).unwrap_or(self)
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Cards::default(), Cards::with)
    }
}

impl IntoIterator for Cards {
    type Item = Card;
    type IntoIter = Ascending;

    fn into_iter(self) -> Ascending {
        Ascending(self)
    }
}

pub(super) struct Ascending(Cards);

impl Iterator for Ascending {
    type Item = Card;

    fn next(&mut self) -> Option<Card> {
        let lowest = (!self.0.is_empty()).then(|| Card(self.0.0.trailing_zeros() as u8))?;
        self.0 = self.0.without(lowest);
        Some(lowest)
    }
}

/// A hand is a secret.
impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cards(..)")
    }
}
