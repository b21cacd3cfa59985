//! The trick game for people: the trick, each player's penalties and the hand.

use parlor_protocol::Seat;
use serde_json::json;

use super::view::{Action, Card, Play, Suit, Trick, View};
use crate::scene::{self, Part, Place, Scene, Sight, Text, Tone};
use crate::text;

/// By place in the hand. "10" would play the first card before its second digit was typed.
const KEYS: &str = "123456789abc";
/// With its name's key, its sign, its tone, and its names as they may be typed.
const SUITS: [(Suit, &str, char, Tone, [&str; 3]); 3] = [
    (Suit::Clubs, "suit.clubs", '♣', Tone::Good, ["clubs", "kreuz", "♣"]),
    (Suit::Hearts, "suit.hearts", '♥', Tone::Bad, ["hearts", "herz", "♥"]),
    (Suit::Diamonds, "suit.diamonds", '♦', Tone::Gold, ["diamonds", "karo", "♦"]),
];

fn shown(card: Card) -> scene::Card {
    let (_, key, suit, tone, _) = SUITS[card.suit as usize];
    scene::Card {
        rank: card.rank as u8,
        suit,
        tone,
        name: text!("card", suit = text!(key), rank = card.rank),
    }
}

fn with_note(text: impl Into<Text>, note: impl Into<Text>) -> Text {
    Text::joined("", [text.into(), " (".into(), note.into(), ")".into()])
}

fn cards(plays: &[Play]) -> Text {
    Text::joined(", ", plays.iter().map(|play| with_note(shown(play.card).name, play.seat)))
}

pub fn scene(view: &View, sight: &Sight<Action>) -> Scene {
    // A finished trick stays until the next one is led.
    let finished = view.tricks.last().filter(|_| view.trick.is_empty());
    let plays = finished.map_or(&view.trick, |trick| &trick.cards);
    let leader = view.trick.first().map(|play| play.seat).or(view.tricks.last().map(|trick| trick.taker));
    let place = |(index, &count): (usize, &u8)| {
        let seat = Seat::at(index);
        let card = plays.iter().find(|play| play.seat == seat).map(|play| shown(play.card));
        let score =
            (count, text!("tricks.penalty", count = count), if count > 0 { Tone::Bad } else { Tone::Faint });
        let taken = view.tricks.iter().filter(|trick| trick.taker == seat);
        let taken = taken.map(|trick| trick.cards.iter().map(|play| shown(play.card)).collect()).collect();
        let (wins, leads) = (finished.is_some_and(|trick| trick.taker == seat), leader == Some(seat));
        let held = view.hand_sizes.get(index).copied().unwrap_or(0);
        Place { seat, card, wins, score, counts: '♣', held, leads, taken }
    };
    let last = view.tricks.last().filter(|_| finished.is_none()).map_or_else(Vec::new, |trick| {
        let cards = trick.cards.iter().map(|play| shown(play.card));
        let cards = cards.map(|card| (format!(" {}{}", card.suit, card.rank).into(), card.tone));
        let taker = (Text::joined("", [" → ".into(), Text::from(trick.taker)]), Tone::Faint);
        [(text!("tricks.last"), Tone::Faint)].into_iter().chain(cards).chain([taker]).collect()
    });
    let hand = view.hand.iter().zip(KEYS.chars());
    let hand = hand.map(|(&card, key)| (shown(card), sight.choice(key, Action::Play { card }))).collect();
    let numbered = || view.hand.iter().copied().zip(1_u32..);
    let held = numbered().map(|(card, number)| Text::joined(") ", [number.into(), shown(card).name]));
    let playable = numbered().filter(|&(card, _)| sight.legal.contains(&Action::Play { card }));
    let places = view.penalties.iter().enumerate().map(place).collect();
    Scene {
        parts: vec![Part::Places { places }, Part::Aside { spans: last }, Part::Hand { cards: hand }],
        summary: Vec::from_iter(
            (!view.trick.is_empty()).then(|| text!("line.trick", cards = cards(&view.trick))),
        ),
        private: (!view.hand.is_empty()).then(|| text!("line.hand", cards = Text::joined("  ", held))),
        prompt: text!("ask.card", numbers = Text::joined(", ", playable.map(|(_, number)| number))),
        verb: "key.play",
        recalled: Vec::from_iter(view.tricks.last().filter(|_| finished.is_none()).map(who_took)),
        ..Scene::default()
    }
}

/// The trick that a card finished, and its number.
fn finished_by(view: &View, card: Card) -> Option<(&Trick, usize)> {
    view.tricks.iter().zip(1..).find(|(trick, _)| trick.cards.last().is_some_and(|last| last.card == card))
}

fn who_took(trick: &Trick) -> Text {
    let key = if trick.penalty == 0 { "move.trick_clean" } else { "move.trick" };
    text!(key, name = trick.taker, count = trick.penalty)
}

pub fn tell(view: &View, seat: Seat, card: Card) -> Vec<Text> {
    let taken = finished_by(view, card).map(|(trick, _)| who_took(trick));
    [text!("move.play", name = seat, card = shown(card).name)].into_iter().chain(taken).collect()
}

pub fn recap(view: &View, card: Card) -> Vec<Text> {
    let Some((trick, number)) = finished_by(view, card) else { return Vec::new() };
    let scores = view.penalties.iter().enumerate().map(|(index, &points)| with_note(Seat::at(index), points));
    vec![
        text!("line.trick_done", number = number, cards = cards(&trick.cards)),
        text!("line.penalties", scores = Text::joined(", ", scores)),
    ]
}

/// A place in the hand, or "hearts 3", "3 of hearts", "Herz 3", "h3" or "♥3".
pub fn read(view: &View, typed: &str) -> Option<Card> {
    if let Ok(number) = scene::number(typed) {
        return view.hand.get(usize::try_from(number).ok()?.checked_sub(1)?).copied();
    }
    let typed = typed.to_lowercase().replace(" of ", " ");
    let (digits, name): (String, String) =
        typed.chars().filter(|c| !c.is_whitespace() && *c != '-').partition(char::is_ascii_digit);
    let mut fitting = SUITS.iter().filter(|suit| suit.4.iter().any(|known| known.starts_with(&name)));
    match (fitting.next(), fitting.next()) {
        (Some(&(suit, ..)), None) => Some(Card { suit, rank: scene::number(&digits).ok()? }),
        _ => None,
    }
}

/// The playable cards, the trick and the hand, each after its length.
pub fn simple_line(view: &View) -> String {
    let trick: Vec<Card> = view.trick.iter().map(|play| play.card).collect();
    let card = |card: &Card| format!(" {} {}", json!(card.suit).as_str().unwrap_or_default(), card.rank);
    let cards = |list: &Vec<Card>| format!("{}{}", list.len(), list.iter().map(card).collect::<String>());
    [&view.playable, &trick, &view.hand].map(cards).join(" ")
}

#[test]
fn a_card_goes_by_its_place_in_the_hand_or_its_name() {
    let hand = vec![Card { suit: Suit::Clubs, rank: 4 }, Card { suit: Suit::Hearts, rank: 3 }];
    let view = View { hand, ..View::default() };
    for typed in ["2", " hearts 3 ", "3 of Hearts", "HERZ-3", "h3", "♥3", "heart 3"] {
        assert_eq!(read(&view, typed), Some(view.hand[1]), "{typed}");
    }
    assert_eq!(read(&view, "kr 4"), Some(view.hand[0]));
    for typed in ["0", "3", "-1", "k4", "hearts", "spades 3", "99999999999", "1 2"] {
        assert_eq!(read(&view, typed), None, "{typed}");
    }
}
