//! Shows the move that lost a stored round, and a better one.

use std::time::Duration;

use parlor_games::{Finding, Viewer};
use parlor_protocol::review::{Mistake, Review};
use parlor_protocol::{RecentMove, Seat};

use super::replay::scene;
use super::round::Round;

/// It takes a bot's time, and always has the scene. `None` if the log is damaged.
pub fn review(log: &str) -> Option<Review> {
    let round = Round::read(log)?;
    let loser = match (round.game().seats(), &round.outcome()?.winners[..]) {
        (2, [Seat(1)]) => Seat(2),
        (2, [_]) => Seat(1),
        _ => return Some(Review::default()),
    };
    let positions = round.positions();
    let moves: Vec<_> = round.moves().map(|made| (made.seat, made.action)).collect();
    let finding = parlor_games::review(&positions, &moves, loser);
    let Finding::Mistake { turn, better, certain } = finding else {
        return Some(Review { mistake: None, lost_from_start: finding == Finding::LostFromStart });
    };
    let (game, _) = positions.get(turn)?.after(loser, &better, Duration::ZERO).ok()?;
    let (played, turn, view) = (moves.get(turn)?.1.clone(), turn as i64, game.view(Viewer::SPECTATOR));
    let made = RecentMove { turn, seat: loser, stand_in: None, action: Some(better.clone()) };
    let scene = scene(&game, &view, None, &[], Some(&made));
    let mistake = Mistake { turn, seat: loser, played, better, view, scene, certain };
    Some(Review { mistake: Some(mistake), lost_from_start: false })
}
