//! Shows a stored round move by move, and any position as a scene.

use parlor_games::scene::{Look, Sight};
use parlor_games::{AnyRules, Context, Dealer, Game, Material, Options, TurnOrder, Viewer};
use parlor_protocol::{Action, Object, RecentMove, Replay, Seat, View};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;

use super::round::Round;

/// Fills in what follows from a stored log; `None` if it is damaged.
pub fn replay(replay: Replay, log: &str, viewer: Viewer, with_scenes: bool) -> Option<Replay> {
    let round = Round::follow(serde_json::from_str(log).ok()?)?;
    let (outcome, game) = (round.outcome()?, round.game());
    let mut views: Vec<_> = round.positions().map(|game| game.view(viewer)).collect();
    // A round that was stopped shows its end in the place of its last position.
    *views.last_mut()? = game.view(viewer);
    let mut moves = round.known_moves(0, i64::MIN, usize::MAX, viewer);
    moves.iter_mut().zip(0..).for_each(|(made, index)| made.turn = index);
    let last_moves = [None].into_iter().chain(moves.iter().map(Some)).chain(std::iter::repeat(None));
    let shown = views.iter().zip(last_moves).filter(|_| with_scenes);
    let context = Context { seats: game.seats(), ..Context::default() };
    Some(Replay {
        scenes: shown.filter_map(|(view, last)| scene(game, view, None, &[], last)).collect(),
        setup: round.log().options.as_ref().map(|options| options.setup(context)),
        winners: outcome.winners,
        places: outcome.places,
        forfeits: round.course.forfeits.clone(),
        resigned: round.course.resigned,
        agreed: round.course.agreed,
        views,
        moves,
        ..replay
    })
}

/// Of the game, only its rules and its number of seats are used. All else is what the viewer is sent anyway.
pub fn scene(
    game: &Game,
    view: &View,
    you: Option<Seat>,
    legal: &[Action],
    last: Option<&RecentMove>,
) -> Option<Object> {
    let sight = Sight { you, seats: game.seats(), legal: legal.to_vec(), look: Look::default() };
    let mut scene = game.rules.scene(view, &sight)?;
    scene.told =
        last.and_then(|made| game.rules.tell(view, made.seat, made.action.as_ref())).unwrap_or_default();
    Some(Object::of(&scene))
}

/// A picture of a game: the start of a round with its default options, as a spectator sees it.
pub fn first_scene(rules: &'static dyn AnyRules) -> Option<Object> {
    let (order, mut memory) = (TurnOrder::new(rules.info().default_seats, Seat(1)), Value::Null);
    let options = Options::of(rules, &memory, Context::default()).ok()?;
    let dealer = &mut Dealer {
        material: &Material::default(),
        memory: &mut memory,
        rng: &mut StdRng::seed_from_u64(0),
    };
    let game = Game::begin(&options.deal(order, dealer)?)?;
    scene(&game, &game.view(Viewer::SPECTATOR), None, &[], None)
}
