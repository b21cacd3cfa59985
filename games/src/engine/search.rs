//! Bots for any game without secrets, by Monte Carlo tree search: it plays many random rounds, and more and more of
//! them begin with the moves that have done well.

use std::time::Duration;

use parlor_protocol::{Level, Seat};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Rules;

/// How much a move that has seldom been tried is favoured.
const CURIOSITY: f64 = 1.0;
/// A random round that is longer counts as a draw.
const LONGEST_ROUND: usize = 500;

/// A count and not a time, so that a bot plays alike on every machine.
fn rounds(level: Level) -> u32 {
    match level {
        Level::Easy => 0,
        Level::Medium => 60,
        _ => 6000,
    }
}

/// A move, and how the rounds that began with it went for the seat that made it.
struct Node<A> {
    seat: Seat,
    action: A,
    rounds: f64,
    wins: f64,
    replies: Vec<Node<A>>,
}

pub(super) fn best_move<G: Rules>(
    game: &G,
    seat: Seat,
    level: Level,
    rng: &mut dyn Rng,
) -> Option<G::Action> {
    let mut moves = moves(game, seat, rng);
    for played in 0..if moves.len() > 1 { rounds(level) } else { 0 } {
        descend(&mut game.clone(), &mut moves, played.into(), rng);
    }
    let merit = |node: &Node<_>| node.rounds + node.wins;
    moves.into_iter().max_by(|one, other| merit(one).total_cmp(&merit(other))).map(|node| node.action)
}

fn moves<G: Rules>(game: &G, seat: Seat, rng: &mut dyn Rng) -> Vec<Node<G::Action>> {
    let mut legal = game.legal(seat);
    legal.shuffle(rng);
    legal
        .into_iter()
        .map(|action| Node { seat, action, rounds: 0.0, wins: 0.0, replies: Vec::new() })
        .collect()
}

/// Plays one round through the most promising of these moves, and gives its places by seat.
fn descend<G: Rules>(
    game: &mut G,
    choices: &mut [Node<G::Action>],
    played: f64,
    rng: &mut dyn Rng,
) -> Vec<u8> {
    let log = played.ln();
    let promise = |node: &Node<_>| match node.rounds {
        0.0 => f64::INFINITY,
        rounds => node.wins / rounds + CURIOSITY * (log / rounds).sqrt(),
    };
    let Some(node) = choices.iter_mut().max_by(|one, other| promise(one).total_cmp(&promise(other))) else {
        return play_at_random(game, rng);
    };
    game.apply(node.seat, &node.action, Duration::ZERO);
    if let Some(next) = game.waiting_for().first().filter(|_| node.rounds == 1.0) {
        node.replies = moves(game, next, rng);
    }
    let places = descend(game, &mut node.replies, node.rounds, rng);
    node.rounds += 1.0;
    node.wins += share(&places, node.seat);
    places
}

fn play_at_random<G: Rules>(game: &mut G, rng: &mut dyn Rng) -> Vec<u8> {
    for _ in 0..LONGEST_ROUND {
        let Some(seat) = game.waiting_for().first() else { return game.outcome().places };
        let legal = game.legal(seat);
        let Some(action) = legal.choose(rng) else { break };
        game.apply(seat, action, Duration::ZERO);
    }
    Vec::new()
}

/// How many of the others the seat has left behind, with half for one that is level.
fn share(places: &[u8], seat: Seat) -> f64 {
    let Some(own) = places.get(seat.index()).filter(|_| places.len() > 1) else { return 0.5 };
    let halves: u32 = places.iter().map(|other| u32::from(other >= own) + u32::from(other > own)).sum();
    f64::from(halves - 1) / (2 * (places.len() - 1)) as f64
}
