//! The rules of tricks: follow suit, and take as few clubs as you can.

mod bot;
mod cards;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::tricks::{Play, Setup, Suit, Trick, View};
use parlor_protocol::{Action, ErrorCode, Level, Refusal, Seat};
use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use self::cards::{Card, Cards, DECK_SIZE};
use super::Words;
use super::rules::{self, Circle, Outcome, Rules};

const MAX_SEATS: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Options {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal {
    /// Seat 1's cards, then seat 2's, and so on.
    deck: Vec<Card>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Move {
    Play(Card),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Tricks {
    circle: Circle,
    hands: [Cards; MAX_SEATS],
    /// Every card played so far, in order. The tricks and the penalties follow from it.
    plays: Vec<(Seat, Card)>,
}

impl Tricks {
    fn hand(&self, seat: Seat) -> Cards {
        self.hands.get(seat.index()).copied().unwrap_or_default()
    }

    fn finished_tricks(&self) -> std::slice::ChunksExact<'_, (Seat, Card)> {
        self.plays.chunks_exact(self.circle.seats.into())
    }

    fn trick(&self) -> &[(Seat, Card)] {
        self.finished_tricks().remainder()
    }

    fn led(&self) -> Option<Card> {
        self.trick().first().map(|&(_, card)| card)
    }

    fn penalties(&self) -> Vec<u8> {
        let taken_by = |seat| self.finished_tricks().filter(move |trick| taker(trick) == seat);
        self.circle.all().map(|seat| taken_by(seat).map(penalty).sum()).collect()
    }
}

fn taker(trick: &[(Seat, Card)]) -> Seat {
    let best = trick.iter().reduce(|best, play| if play.1.beats(best.1) { play } else { best });
    best.map_or_else(Seat::default, |&(seat, _)| seat)
}

fn penalty(trick: &[(Seat, Card)]) -> u8 {
    trick.iter().map(|(_, card)| card.penalty()).sum()
}

fn on_the_table(trick: &[(Seat, Card)]) -> Vec<Play> {
    trick.iter().map(|&(seat, card)| Play { seat, card: card.to_wire() }).collect()
}

fn card_not_held() -> Refusal {
    Refusal::new(ErrorCode::CardNotHeld, "That card is not in your hand.")
}

fn must_follow(suit: Suit) -> Refusal {
    let name = match suit {
        Suit::Clubs => "clubs",
        Suit::Hearts => "hearts",
        Suit::Diamonds => "diamonds",
    };
    Refusal::new(ErrorCode::MustFollowSuit, format!("You must follow suit: play {name}."))
        .with(|details| details.suit = Some(suit))
}

impl Rules for Tricks {
    const SEATS: RangeInclusive<u8> = 3..=MAX_SEATS as u8;
    const DEFAULT_SEATS: u8 = 3;

    type Setup = Setup;
    type View = View;
    type Options = Options;
    type Deal = Deal;
    type Move = Move;

    fn options(_: &Setup) -> Result<Options, Refusal> {
        Ok(Options {})
    }

    fn setup(_: &Options) -> Setup {
        Setup::default()
    }

    fn deal(_: &Options, _: Circle, _: &Words, rng: &mut impl Rng) -> Deal {
        let mut deck: Vec<Card> = Cards::DECK.into_iter().collect();
        deck.shuffle(rng);
        Deal { deck }
    }

    fn begin(Deal { deck }: &Deal, circle: Circle) -> Option<Self> {
        if deck.len() != usize::from(DECK_SIZE) || Cards::from_iter(deck.iter().copied()) != Cards::DECK {
            return None;
        }
        let mut hands = [Cards::default(); MAX_SEATS];
        for (hand, dealt) in hands.iter_mut().zip(deck.chunks((DECK_SIZE / circle.seats).into())) {
            *hand = dealt.iter().copied().collect();
        }
        Some(Self { circle, hands, plays: Vec::new() })
    }

    fn to_move(&self) -> Option<Seat> {
        let seat = match self.trick().last() {
            Some(&(seat, _)) => self.circle.after(seat),
            None => self.finished_tricks().last().map_or(self.circle.opener(), taker),
        };
        (!self.hand(seat).is_empty()).then_some(seat)
    }

    fn parse(&self, action: &Action) -> Result<Move, Refusal> {
        match *action {
            Action::Play { card } => Card::from_wire(card).map(Move::Play).ok_or_else(card_not_held),
            _ => Err(rules::wrong_action("play a card")),
        }
    }

    fn allow(&self, seat: Seat, &Move::Play(card): &Move) -> Result<(), Refusal> {
        let hand = self.hand(seat);
        match self.led() {
            _ if !hand.contains(card) => Err(card_not_held()),
            Some(led) if !hand.playable(Some(led)).contains(card) => Err(must_follow(led.to_wire().suit)),
            _ => Ok(()),
        }
    }

    fn apply(&mut self, seat: Seat, &Move::Play(card): &Move, _: Duration) {
        self.hands = self.hands.map(|hand| hand.without(card));
        self.plays.push((seat, card));
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let hand = viewer.map(|seat| self.hand(seat)).unwrap_or_default();
        let mut view = View::default();
        view.hand = hand.into_iter().map(Card::to_wire).collect();
        if viewer == self.to_move() {
            view.playable = hand.playable(self.led()).into_iter().map(Card::to_wire).collect();
        }
        view.hand_sizes = self.circle.all().map(|seat| self.hand(seat).len()).collect();
        view.penalties = self.penalties();
        view.trick = on_the_table(self.trick());
        view.tricks = self
            .finished_tricks()
            .map(|trick| Trick { cards: on_the_table(trick), taker: taker(trick), penalty: penalty(trick) })
            .collect();
        view
    }

    fn outcome(&self) -> Outcome {
        let penalties = self.penalties();
        Outcome::new(self.circle, 0, |seat| penalties.get(seat.index()) == penalties.iter().min())
    }

    fn bot(level: Level, seat: Seat, view: &View, _: &Words, rng: &mut impl Rng) -> Option<Action> {
        bot::card(level, seat, view, rng).map(|card| Action::Play { card: card.to_wire() })
    }
}
