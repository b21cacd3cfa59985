//! The rules of tricks: follow suit, and take as few clubs as you can.

mod bench;
mod bot;
mod cards;
mod scene;
#[cfg(test)]
mod tests;
pub mod view;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::{GameOption, Level, Refusal, Seat};
use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::cards::{Card, Cards, MAX_SEATS};
use self::view::{Action, Play, Suit, Trick, View};
use crate::bench::{Bench, Error};
use crate::options::choice;
use crate::scene::{Scene, Sight, Text};
use crate::{Dealer, Material, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer, text};

const RANKS: [u8; 3] = [4, 8, 12];

#[derive(Serialize, Deserialize)]
pub struct Options {
    ranks: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Seat 1's cards, then seat 2's, and so on.
    deck: Vec<Card>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tricks {
    order: TurnOrder,
    hands: [Cards; MAX_SEATS],
    /// Every card played so far, in order. The tricks and the penalties follow from it.
    plays: Vec<(Seat, Card)>,
    stopped: bool,
}

impl Tricks {
    fn hand(&self, seat: Seat) -> Cards {
        self.hands.get(seat.index()).copied().unwrap_or_default()
    }

    fn finished_tricks(&self) -> std::slice::ChunksExact<'_, (Seat, Card)> {
        self.plays.chunks_exact(self.order.seats().into())
    }

    fn trick(&self) -> &[(Seat, Card)] {
        self.finished_tricks().remainder()
    }

    fn led(&self) -> Option<Card> {
        self.trick().first().map(|&(_, card)| card)
    }

    fn playable(&self, seat: Seat) -> Cards {
        self.hand(seat).playable(self.led())
    }

    fn penalty(&self, seat: Seat) -> u8 {
        self.finished_tricks().filter(|trick| taker(trick) == seat).map(penalty).sum()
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

fn deck(ranks: u8) -> Cards {
    Cards::deck(3 * usize::from(ranks))
}

fn play(card: Card) -> Action {
    Action::Play { card: card.to_wire() }
}

fn must_follow(suit: Suit) -> Refusal {
    let message = format!("You must follow suit: play {}.", json!(suit).as_str().unwrap_or_default());
    Refusal::of_game("must_follow_suit", message).detail("suit", json!(suit))
}

impl Rules for Tricks {
    const KIND: &str = "tricks";
    const ALIASES: &[&str] = &["stichspiel", "stiche"];
    const SEATS: RangeInclusive<u8> = 3..=MAX_SEATS as u8;
    const DEFAULT_SEATS: u8 = 3;
    const MINUTES: f32 = 2.0;
    const HAS_SECRETS: bool = true;

    type Options = Options;
    type Deal = Deal;
    type Action = Action;
    type View = View;

    fn options() -> Vec<GameOption> {
        vec![choice("ranks", RANKS)]
    }

    fn deal(options: &Options, dealer: &mut Dealer) -> Deal {
        let mut deck: Vec<Card> = deck(options.ranks).into_iter().collect();
        deck.shuffle(dealer.rng);
        Deal { deck }
    }

    fn begin(Deal { deck: dealt }: &Deal, order: TurnOrder) -> Option<Self> {
        let cards: Cards = dealt.iter().copied().collect();
        if usize::from(cards.len()) != dealt.len() || !RANKS.map(deck).contains(&cards) {
            return None;
        }
        let mut hands = [Cards::default(); MAX_SEATS];
        for (hand, dealt) in hands.iter_mut().zip(dealt.chunks((cards.len() / order.seats()).into())) {
            *hand = dealt.iter().copied().collect();
        }
        Some(Self { order, hands, plays: Vec::new(), stopped: false })
    }

    fn waiting_for(&self) -> Seats {
        let seat = match self.trick().last() {
            Some(&(seat, _)) => self.order.after(seat),
            None => self.finished_tricks().last().map_or(self.order.opener(), taker),
        };
        (!self.hand(seat).is_empty() && !self.stopped).then_some(seat).into()
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        self.playable(seat).into_iter().map(play).collect()
    }

    fn check(&self, seat: Seat, action @ Action::Play { card }: Action) -> Result<Action, Refusal> {
        match (Card::from_wire(card).filter(|&card| self.hand(seat).contains(card)), self.led()) {
            (None, _) => Err(Refusal::of_game("card_not_held", "That card is not in your hand.")),
            (Some(card), Some(led)) if !self.playable(seat).contains(card) => {
                Err(must_follow(led.to_wire().suit))
            }
            (Some(_), _) => Ok(action),
        }
    }

    fn apply(&mut self, seat: Seat, &Action::Play { card }: &Action, _: Duration) {
        let Some(card) = Card::from_wire(card) else { return };
        self.hands = self.hands.map(|hand| hand.without(card));
        self.plays.push((seat, card));
    }

    fn stop(&mut self, _: Option<Stopped>, _: Duration) {
        self.stopped = true;
    }

    fn view(&self, viewer: Viewer) -> View {
        let mut view = View::default();
        if let Some(seat) = viewer.seat {
            view.hand = self.hand(seat).into_iter().map(Card::to_wire).collect();
            if self.waiting_for().contains(seat) {
                view.playable = self.playable(seat).into_iter().map(Card::to_wire).collect();
            }
        }
        view.hand_sizes = self.order.all().map(|seat| self.hand(seat).len()).collect();
        view.penalties = self.order.all().map(|seat| self.penalty(seat)).collect();
        view.trick = on_the_table(self.trick());
        view.tricks = self
            .finished_tricks()
            .map(|trick| Trick { cards: on_the_table(trick), taker: taker(trick), penalty: penalty(trick) })
            .collect();
        view
    }

    fn outcome(&self) -> Outcome {
        let penalty = |seat| u32::from(self.penalty(seat));
        let figures = Some(self.order.all().map(penalty).collect());
        Outcome { figures, ..Outcome::won_by_lowest(self.order, penalty) }
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        scene::scene(view, sight)
    }

    fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        action.map_or_else(Vec::new, |&Action::Play { card }| scene::tell(view, seat, card))
    }

    fn recap(view: &View, &Action::Play { card }: &Action) -> Vec<Text> {
        scene::recap(view, card)
    }

    fn read(view: &View, typed: &str) -> Option<Result<Action, Text>> {
        let action = scene::read(view, typed).map(|card| Action::Play { card });
        Some(action.ok_or_else(|| text!("mistake.card", count = view.hand.len())))
    }

    fn simple_line(view: &View, _: Seat) -> Option<String> {
        Some(scene::simple_line(view))
    }

    fn older_move(name: &str, card: Value) -> Option<Action> {
        serde_json::from_value(card).ok().filter(|_| name == "play").map(play)
    }

    fn bench(bench: &mut Bench) -> Result<(), Error> {
        bench::measure(bench)
    }

    fn bot(level: Level, seat: Seat, view: &View, _: &Material, mut rng: &mut dyn Rng) -> Option<Action> {
        bot::card(level, seat, view, &mut rng).map(play)
    }

    fn thinks_long(level: Level) -> bool {
        !matches!(level, Level::Easy | Level::Medium)
    }
}
