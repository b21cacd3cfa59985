//! Bots for any game without secrets, by Monte Carlo tree search: it plays many random rounds, and more and more of
//! them begin with the moves that have done well.

use std::time::Duration;

use parlor_protocol::{Level, Seat};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Judgement, Rules};

/// How much a move that has seldom been tried is favoured.
const CURIOSITY: f64 = 1.0;
/// A random round that is longer counts as a draw.
const LONGEST_ROUND: usize = 500;
/// A review first tries to search to the end of the round, through so many positions and so many moves deep.
const TO_THE_END: (u32, u32) = (150_000, 64);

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
    let moves = moves(game, seat, rng);
    let rounds = if moves.len() > 1 { rounds(level) } else { 0 };
    best(game, moves, rounds, rng).map(|node| node.action)
}

pub(super) fn judge<G: Rules>(
    game: &G,
    seat: Seat,
    allowed: Vec<G::Action>,
    rng: &mut dyn Rng,
) -> Option<Judgement<G::Action>> {
    let (mut budget, depth) = TO_THE_END;
    let solved = allowed
        .iter()
        .map(|action| Some((action, solve(game, seat, action, (0.0, 1.0), depth, &mut budget)?)));
    if let Some(solved) = solved.collect::<Option<Vec<_>>>() {
        let (best, value) = solved.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
        return Some(Judgement { best: best.clone(), value, is_exact: true });
    }
    let mut moves = moves(game, seat, rng);
    moves.retain(|node| allowed.contains(&node.action));
    let node = best(game, moves, rounds(Level::Hard), rng)?;
    Some(Judgement { best: node.action, value: node.wins / node.rounds, is_exact: false })
}

/// The seat's `share` after its move, with perfect play by two seats, or the nearer bound if it lies outside
/// them. `None` if that needs more positions or moves than are left.
fn solve<G: Rules>(
    game: &G,
    seat: Seat,
    action: &G::Action,
    (least, most): (f64, f64),
    depth: u32,
    budget: &mut u32,
) -> Option<f64> {
    *budget = budget.checked_sub(1)?;
    let mut game = game.clone();
    game.apply(seat, action, Duration::ZERO);
    let Some(next) = game.waiting_for().first() else {
        return Some(share(&game.outcome().places, seat).clamp(least, most));
    };
    let (mut top, most) = if next == seat { (least, most) } else { (1.0 - most, 1.0 - least) };
    for reply in game.legal(next) {
        top = solve(&game, next, &reply, (top, most), depth.checked_sub(1)?, budget)?;
        if top >= most {
            break;
        }
    }
    Some(if next == seat { top } else { 1.0 - top })
}

fn best<G: Rules>(
    game: &G,
    mut moves: Vec<Node<G::Action>>,
    rounds: u32,
    rng: &mut dyn Rng,
) -> Option<Node<G::Action>> {
    for played in 0..rounds {
        descend(&mut game.clone(), &mut moves, played.into(), rng);
    }
    let merit = |node: &Node<_>| node.rounds + node.wins;
    moves.into_iter().max_by(|one, other| merit(one).total_cmp(&merit(other)))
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
