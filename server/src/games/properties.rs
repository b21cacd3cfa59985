//! What every game must obey, checked on seeded random rounds. A game joins with `check::<ItsType>()`.

use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, Kind, Level, Seat, Setup, View};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::script::seeded;
use super::{Deal, Game, Move, Options, Words, bot_action, info};

const ROUNDS: u64 = 60;
/// The hard bots are slow in a debug build, so they are asked in fewer rounds.
const HARD_ROUNDS: u64 = 8;
const MAX_MOVES: usize = 40;

/// What the suite needs to know of a game.
pub trait Probe {
    const KIND: Kind;
    const HAS_SECRETS: bool;

    /// Actions of this game that are worth a try, legal or not.
    fn actions() -> Vec<Action>;

    /// Whether the mover's view says that this action is legal.
    fn offers(view: &View, action: &Action) -> bool;

    /// Changes whatever the viewer must not know.
    fn change_secrets(game: &mut Game, viewer: Option<Seat>, rng: &mut StdRng);
}

pub fn check<G: Probe>() {
    let (words, limits) = (Words::built_in(), info(G::KIND));
    let options = Options::check(&Setup::of(G::KIND)).unwrap();
    assert_eq!(options.kind(), G::KIND);
    assert_eq!(serde_json::from_value::<Options>(json!(options)).unwrap(), options);
    let mut secrets_changed = false;
    for seed in 0..ROUNDS {
        println!("seed {seed}");
        let rng = &mut seeded(seed);
        let seats = rng.random_range(limits.min_seats..=limits.max_seats);
        let opener = Seat(rng.random_range(1..=seats));
        let deal = options.deal(seats, opener, &words, rng);
        let mut game = Game::begin(&deal).unwrap();
        assert_eq!((game.seats(), game.to_move()), (seats, Some(opener)));

        let mut moves = Vec::new();
        while let Some(seat) = game.to_move() {
            assert!(moves.len() < MAX_MOVES, "every round ends");
            assert!((1..=seats).contains(&seat.0) && game.outcome().is_none());
            secrets_changed |= views_do_not_depend_on_secrets::<G>(&game, rng);
            let view = game.view(Some(seat));
            let level = if seed < HARD_ROUNDS { Level::Hard } else { Level::Easy };
            let by_bot = game.check(&bot_action(level, seat, &view, &words, rng).unwrap());
            let mut legal = moves_offered_are_the_moves_accepted::<G>(&game, &view);
            legal.push(by_bot.expect("a bot's move is legal"));
            refused_moves_change_nothing(&game, &moves);

            let made = legal.choose(rng).unwrap();
            game.apply(made, at(moves.len())).unwrap();
            moves.push(made.clone());
        }
        a_finished_round_has_an_outcome_and_takes_no_move::<G>(&game, &moves);
        what_is_stored_replays_to_the_same_state(&deal, &moves, &game);
    }
    assert_eq!(secrets_changed, G::HAS_SECRETS);
}

fn at(turn: usize) -> Duration {
    Duration::from_millis(1700 * turn as u64)
}

fn views_do_not_depend_on_secrets<G: Probe>(game: &Game, rng: &mut StdRng) -> bool {
    let mut changed = false;
    for viewer in (1..=game.seats()).map(|seat| Some(Seat(seat))).chain([None]) {
        let mut other = game.clone();
        G::change_secrets(&mut other, viewer, rng);
        changed |= other != *game;
        assert_eq!(other.view(viewer), game.view(viewer));
        assert_eq!(format!("{other:?}"), format!("{game:?}"), "debug output shows no secret");
    }
    changed
}

fn moves_offered_are_the_moves_accepted<G: Probe>(game: &Game, view: &View) -> Vec<Move> {
    let accept = |action: &Action| {
        let checked = game.check(action);
        assert_eq!(checked.is_ok(), G::offers(view, action), "{} in {view:?}", json!(action));
        checked.ok()
    };
    G::actions().iter().filter_map(accept).collect()
}

fn refused_moves_change_nothing(game: &Game, earlier: &[Move]) {
    for made in earlier {
        let mut copy = game.clone();
        assert_eq!(copy.apply(made, Duration::MAX).is_err(), copy == *game);
    }
}

fn a_finished_round_has_an_outcome_and_takes_no_move<G: Probe>(game: &Game, moves: &[Move]) {
    let outcome = game.outcome().unwrap();
    assert_eq!(outcome.points.len(), usize::from(game.seats()));
    assert!(
        outcome.winners.is_sorted() && outcome.winners.iter().all(|seat| seat.index() < outcome.points.len())
    );
    assert!(!outcome.winners.is_empty() || game.seats() == 1);
    for action in G::actions() {
        assert_eq!(game.check(&action).unwrap_err().code, ErrorCode::WrongStatus);
    }
    assert!(moves.iter().all(|made| game.rejects_stored(json!(made))));
}

fn what_is_stored_replays_to_the_same_state(deal: &Deal, moves: &[Move], end: &Game) {
    let (deal, moves): (Deal, Vec<Move>) = serde_json::from_str(&json!((deal, moves)).to_string()).unwrap();
    let mut game = Game::begin(&deal).unwrap();
    for (turn, made) in moves.iter().enumerate() {
        game.apply(made, at(turn)).unwrap();
    }
    assert_eq!(game, *end);
}

#[test]
fn every_kind_in_the_protocol_is_registered() {
    for &kind in Kind::ALL {
        let seats = info(kind);
        assert!(1 <= seats.min_seats && (seats.min_seats..=seats.max_seats).contains(&seats.default_seats));
        assert_eq!(Options::check(&Setup::of(kind)).unwrap().kind(), kind);
    }
}

#[test]
fn no_round_begins_at_a_table_that_does_not_suit_the_game() {
    for &kind in Kind::ALL {
        let (options, limits) = (Options::check(&Setup::of(kind)).unwrap(), info(kind));
        let (min, max) = (limits.min_seats, limits.max_seats);
        for (seats, opener) in [(0, 0), (min - 1, 1), (max + 1, 1), (255, 255), (max, 0), (max, max + 1)] {
            let deal = options.deal(seats, Seat(opener), &Words::built_in(), &mut seeded(0));
            assert_eq!(Game::begin(&deal), None, "{kind:?}, {seats} seats, opener {opener}");
        }
    }
}
