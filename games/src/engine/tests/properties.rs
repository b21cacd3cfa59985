//! What every game must obey, checked on seeded random rounds. A game joins with `check::<ItsType>()`.

use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, GameOption, Kind, Level, Seat};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::script::{deal, options, seeded};
use crate::scene::{Look, Sight};
use crate::{Context, Deal, GAMES, Game, Material, Options, Rules, Viewer, find};

/// What the suite needs to know of a game.
pub trait Probe: Rules {
    /// A hard bot may be slow in a debug build, so it is asked in only so many rounds.
    const HARD_ROUNDS: u64 = 6;
    const ROUNDS: u64 = 60;
    const MAX_MOVES: usize = 60;

    /// Every action that can be listed as legal, in that order, and some that never are.
    fn actions() -> Vec<Self::Action>;

    /// Those to try in this position, for a game that has too many to try them all.
    fn actions_now(&self) -> Vec<Self::Action> {
        Self::actions()
    }

    /// Actions that are never listed, though they may be legal.
    fn free_text_actions() -> Vec<Self::Action> {
        Vec::new()
    }

    /// Changes whatever the viewer must not know.
    fn change_secrets(&mut self, _: Viewer, _: &mut StdRng) {}
}

fn written<G: Probe>(actions: Vec<G::Action>) -> Vec<Action> {
    actions.iter().map(Action::of).collect()
}

pub fn check<G: Probe>() {
    let limits = find(Kind::new(G::KIND)).unwrap().info();
    let mut secrets_changed = false;
    for seed in 0..G::ROUNDS {
        println!("seed {seed}");
        let rng = &mut seeded(seed);
        let options = random_options(limits.kind, &limits.options, rng);
        assert_eq!(json!(serde_json::from_value::<Options>(json!(options)).unwrap()), json!(options));
        let seats = rng.random_range(limits.min_seats..=limits.max_seats);
        let opener = rng.random_range(1..=seats);
        let deal = deal(&options, seats, opener, rng);
        let mut game = Game::begin(&deal).unwrap();
        assert!(game.seats() == seats && game.waiting_for().contains(Seat(opener)));

        let mut moves = Vec::new();
        while let Some(seat) = game.to_move() {
            assert!(moves.len() < G::MAX_MOVES, "every round ends");
            assert!((1..=seats).contains(&seat.0) && game.outcome().is_none());
            secrets_changed |= nothing_that_is_sent_depends_on_secrets::<G>(&game, &moves, rng);
            let mut legal = moves_listed_are_the_moves_accepted::<G>(&game, seat);
            the_scene_offers_just_the_legal_moves(&game, seat);
            let level = if seed < G::HARD_ROUNDS {
                Level::Hard
            } else {
                [Level::Easy, Level::Medium][seed as usize % 2]
            };
            let by_bot = game.bot(seat, level, &Material::default()).action(rng).unwrap();
            legal.push(game.after(seat, &by_bot, Duration::ZERO).expect("a bot's move is legal").1);
            a_stopped_round_is_over_and_has_no_winner::<G>(game.clone(), &moves);

            let made;
            (game, made) = game.after(seat, legal.choose(rng).unwrap(), at(moves.len())).unwrap();
            moves.push(made);
        }
        a_finished_round_has_an_outcome_and_takes_no_move::<G>(&game);
        what_is_stored_replays_to_the_same_state(&deal, &moves, &game);
    }
    assert_eq!(secrets_changed, G::HAS_SECRETS);
}

fn at(turn: usize) -> Duration {
    Duration::from_millis(1700 * turn as u64)
}

fn values(option: &GameOption) -> Vec<Value> {
    let range = option.min.zip(option.max).into_iter().flat_map(|(min, max)| min..=max);
    range.map(Value::from).chain(option.choices.clone()).collect()
}

/// One option may narrow another, so some draws are refused.
fn random_options(kind: Kind, described: &[GameOption], rng: &mut StdRng) -> Options {
    let mut draws = (0..100).map(|_| {
        let mut setup = json!({"kind": kind});
        for option in described {
            setup[&option.name] = values(option).choose(rng).unwrap().clone();
        }
        options(setup)
    });
    draws.find_map(Result::ok).unwrap()
}

fn nothing_that_is_sent_depends_on_secrets<G: Probe>(
    game: &Game,
    moves: &[Action],
    rng: &mut StdRng,
) -> bool {
    let mut changed = false;
    let seats = (1..=game.seats()).map(Seat).map(Viewer::at);
    for viewer in seats.chain([Viewer::SPECTATOR, Viewer { seat: None, sees_typing: false }]) {
        let mut other = game.clone();
        other.rules_mut::<G>().change_secrets(viewer, rng);
        changed |= other != *game;
        let sent = |game: &Game| {
            let last = moves.last().map(|made| game.describe(made, viewer));
            (game.view(viewer), viewer.seat.map(|seat| game.legal(seat)), last, format!("{game:?}"))
        };
        assert_eq!(sent(&other), sent(game));
    }
    changed
}

/// Returns the moves that were accepted.
fn moves_listed_are_the_moves_accepted<G: Probe>(game: &Game, mover: Seat) -> Vec<Action> {
    let accepted = |seat, mut actions: Vec<Action>| {
        actions.retain(|action| game.after(seat, action, Duration::ZERO).is_ok());
        actions
    };
    let tried = written::<G>(game.state::<G>().unwrap().actions_now());
    for seat in (0..=game.seats() + 1).map(Seat) {
        assert_eq!(json!(game.legal(seat)), json!(accepted(seat, tried.clone())));
        assert!(game.waiting_for().contains(seat) || game.legal(seat).is_empty());
    }
    [game.legal(mover), accepted(mover, written::<G>(G::free_text_actions()))].concat()
}

fn the_scene_offers_just_the_legal_moves(game: &Game, seat: Seat) {
    let sight =
        Sight { you: Some(seat), seats: game.seats(), legal: game.legal(seat), look: Look::default() };
    let scene = game.rules.scene(&game.view(Viewer::at(seat)), &sight).unwrap();
    let offered: Vec<_> =
        scene.choices().into_iter().filter(|choice| choice.allowed).map(|choice| &choice.action).collect();
    assert!(offered.len() == sight.legal.len() && sight.legal.iter().all(|action| offered.contains(&action)));
}

fn a_stopped_round_is_over_and_has_no_winner<G: Probe>(mut game: Game, moves: &[Action]) {
    game.stop(None, at(moves.len()));
    a_finished_round_has_an_outcome_and_takes_no_move::<G>(&game);
    assert!(game.winners().is_empty());
}

fn a_finished_round_has_an_outcome_and_takes_no_move<G: Probe>(game: &Game) {
    let (outcome, seats) = (game.outcome().unwrap(), usize::from(game.seats()));
    assert_eq!((outcome.points.len(), outcome.places.len()), (seats, seats));
    assert!(outcome.figures.is_none_or(|figures| figures.len() == seats));
    for &place in &outcome.places {
        assert_eq!(usize::from(place), 1 + outcome.places.iter().filter(|&&other| other < place).count());
    }
    let first: Vec<Seat> = (0..seats).filter(|&index| outcome.places[index] == 1).map(Seat::at).collect();
    assert!(outcome.winners == first || (outcome.winners.is_empty() && first.len() == seats));

    for action in written::<G>(G::actions()) {
        assert_eq!(game.after(Seat(1), &action, Duration::ZERO).unwrap_err().code, ErrorCode::WrongStatus);
    }
    assert!((1..=game.seats()).all(|seat| game.legal(Seat(seat)).is_empty()));
    let mut stopped = game.clone();
    stopped.stop(None, Duration::MAX);
    assert_eq!(stopped, *game);
}

fn what_is_stored_replays_to_the_same_state(deal: &Deal, moves: &[Action], end: &Game) {
    let (deal, moves): (Deal, Vec<Value>) = serde_json::from_str(&json!((deal, moves)).to_string()).unwrap();
    let mut game = Game::begin(&deal).unwrap();
    for (turn, made) in moves.into_iter().enumerate() {
        assert_eq!(game.play_at(made.clone(), at(turn)), made);
    }
    assert_eq!(game, *end);
}

#[test]
fn every_game_has_a_name_of_its_own_and_seats_that_fit() {
    for (index, game) in GAMES.iter().map(|game| game.info()).enumerate() {
        assert!(1 <= game.min_seats && (game.min_seats..=game.max_seats).contains(&game.default_seats));
        assert!(
            !game.kind.as_str().is_empty() && GAMES[..index].iter().all(|other| other.kind() != game.kind)
        );
    }
    assert_eq!(options(json!({"kind": "no such game"})).unwrap_err()["code"], "bad_message");
}

#[test]
fn the_options_described_are_the_options_accepted() {
    for game in GAMES {
        let kind = game.kind();
        let mut described = json!({"kind": kind});
        for option in game.info().options {
            let with = |value: &Value| options(json!({"kind": kind, &option.name: value}));
            for value in values(&option) {
                assert_eq!(json!(with(&value).unwrap().setup(Context::default()))[&option.name], value);
            }
            let numbers = (-1..300).map(Value::from).filter(|value| !values(&option).contains(value));
            let wrong = match option.default {
                Value::Number(_) => numbers.collect(),
                Value::String(_) => vec![json!("other")],
                _ => Vec::new(),
            };
            for refusal in wrong.iter().map(|value| with(value).unwrap_err()) {
                assert_eq!(
                    json!([refusal["code"], refusal["details"]["field"]]),
                    json!(["bad_options", option.name])
                );
            }
            assert_eq!(with(&json!([])).unwrap_err()["code"], "bad_message");
            described[&option.name] = option.default;
        }
        assert_eq!(json!(options(json!({"kind": kind})).unwrap().setup(Context::default())), described);
    }
}

#[test]
fn no_round_begins_at_a_table_that_does_not_suit_the_game() {
    for game in GAMES.iter().map(|game| game.info()) {
        let (min, max, defaults) =
            (game.min_seats, game.max_seats, options(json!({"kind": game.kind})).unwrap());
        for (seats, opener) in [(0, 0), (min - 1, 1), (max + 1, 1), (255, 255), (max, 0), (max, max + 1)] {
            let deal = deal(&defaults, seats, opener, &mut seeded(0));
            assert_eq!(Game::begin(&deal), None, "{}, {seats} seats, opener {opener}", game.kind);
        }
    }
}
