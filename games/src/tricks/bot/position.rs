//! A round as the bots think of it, in a form that is cheap to copy and to play on.

use parlor_protocol::Seat;

use crate::tricks::cards::{Card, Cards, MAX_SEATS};
use crate::tricks::view::View;

/// What everyone at the table knows. Players are counted from 0.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub players: usize,
    pub unplayed: Cards,
    pub to_move: usize,
    /// Who has the trick under way so far, and with which card.
    pub best: Option<(usize, Card)>,
    pub cards_in_trick: usize,
    pub clubs_in_trick: u8,
}

impl Position {
    /// The next position, and the penalty that the card has just brought the player to move there.
    pub fn after(self, card: Card) -> (Position, u8) {
        let best = self.best.filter(|&(_, best)| !card.beats(best)).unwrap_or((self.to_move, card));
        let (cards_in_trick, clubs_in_trick) =
            (self.cards_in_trick + 1, self.clubs_in_trick + card.penalty());
        let next = Position { unplayed: self.unplayed.without(card), ..self };
        if cards_in_trick == self.players {
            (
                Position { to_move: best.0, best: None, cards_in_trick: 0, clubs_in_trick: 0, ..next },
                clubs_in_trick,
            )
        } else {
            let to_move = if self.to_move + 1 == self.players { 0 } else { self.to_move + 1 };
            (Position { to_move, best: Some(best), cards_in_trick, clubs_in_trick, ..next }, 0)
        }
    }

    /// Whether no card that is still to be played can cost anything.
    pub fn is_settled(self) -> bool {
        self.clubs_in_trick == 0 && self.unplayed.within(Cards::CLUBS).is_empty()
    }

    pub fn playable(self, dealt: Cards) -> Cards {
        dealt.within(self.unplayed).playable(self.best.map(|(_, card)| card))
    }
}

/// What one seat has seen.
pub(super) struct Seen {
    pub me: usize,
    /// For each player, the cards known to have been dealt to them.
    pub dealt: [Cards; MAX_SEATS],
    /// The cards in the other hands.
    pub unseen: Cards,
    /// Each card played, with the position in which it was.
    pub plays: Vec<(Position, Card)>,
    pub now: Position,
}

impl Seen {
    pub fn from_view(seat: Seat, view: &View) -> Option<Self> {
        let (me, players) = (seat.index(), view.hand_sizes.len());
        let played: Vec<_> = view.tricks.iter().flat_map(|trick| &trick.cards).chain(&view.trick).collect();
        let held: usize = view.hand_sizes.iter().copied().map(usize::from).sum();
        let (unplayed, to_move) =
            (Cards::deck(held + played.len()), played.first().map_or(me, |play| play.seat.index()));
        let mut now =
            Position { players, unplayed, to_move, best: None, cards_in_trick: 0, clubs_in_trick: 0 };

        let hand: Cards = view.hand.iter().filter_map(|&card| Card::from_wire(card)).collect();
        let (mut dealt, mut plays) = ([Cards::default(); MAX_SEATS], Vec::new());
        *dealt.get_mut(me)? = hand;
        for play in played {
            let (card, player) = (Card::from_wire(play.card)?, dealt.get_mut(now.to_move)?);
            *player = player.with(card);
            plays.push((now, card));
            now = now.after(card).0;
        }
        Some(Self { me, dealt, unseen: now.unplayed.outside(hand), plays, now })
    }

    pub fn deck_size(&self) -> usize {
        usize::from(self.now.unplayed.len()) + self.plays.len()
    }

    /// How many cards each player was dealt.
    pub fn hand_size(&self) -> u8 {
        (self.deck_size() / self.now.players) as u8
    }
}
