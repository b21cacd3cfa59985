//! Shows a stored round move by move, and any position as a scene.

use parlor_catalogue::Language;
use parlor_games::scene::{Look, Sight};
use parlor_games::{AnyRules, Context, Dealer, Game, Material, Options, TurnOrder, Viewer};
use parlor_protocol::{Action, Object, RecentMove, Refused, Replay, Seat, View};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;
use uuid::Uuid;

use super::log::Event;
use super::round::Round;
use crate::time::{time_of, timestamp};

/// A script's round can be so long that its replay has only the views at its end.
const MOST_BYTES: usize = 4 << 20;

/// Fills in what follows from a stored log; `None` if it is damaged.
pub fn replay(replay: Replay, result: Uuid, log: &str, viewer: Viewer, with_scenes: bool) -> Option<Replay> {
    let round = Round::read(log)?;
    let (outcome, game) = (round.outcome()?, round.game());
    let name = |seat: Seat, language: &str| {
        name_or_word(
            replay.names.get(seat.index()).cloned().flatten(),
            seat,
            replay.bots.contains(&seat),
            language,
        )
    };
    let mut positions = round.positions();
    // A round that was stopped shows its end in the place of its last position.
    *positions.last_mut()? = game.clone();
    let newest_first = positions.iter().rev().map(|game| game.named_view(viewer, &name));
    let fitting = newest_first.scan(0, |bytes, view| {
        (std::mem::replace(bytes, *bytes + view.bytes()) < MOST_BYTES).then_some(view)
    });
    let mut views: Vec<_> = fitting.collect();
    views.reverse();
    let mut moves = round.known_moves(0, i64::MIN, usize::MAX, viewer);
    moves.drain(..moves.len().min(positions.len() - views.len()));
    moves.iter_mut().zip(0..).for_each(|(made, index)| made.turn = index);
    let last_moves = [None].into_iter().chain(moves.iter().map(Some)).chain(std::iter::repeat(None));
    let shown = views.iter().zip(last_moves).filter(|_| with_scenes);
    let context = Context { seats: game.seats(), ..Context::default() };
    let refused = round.log().events.iter().filter_map(|event| match event {
        Event::Refused(refused) => Some(Refused {
            action: refused.action.as_ref().and_then(|action| game.describe(action, viewer)),
            ..*refused.clone()
        }),
        _ => None,
    });
    let names: Vec<_> = (1..=game.seats()).map(|seat| name(Seat(seat), "")).collect();
    Some(Replay {
        scenes: shown.filter_map(|(view, last)| scene(game, view, None, &[], last)).collect(),
        setup: round.log().options.as_ref().map(|options| options.setup(context)),
        winners: outcome.winners.clone(),
        places: outcome.places,
        forfeits: round.course.forfeits.clone(),
        resigned: round.course.resigned,
        agreed: round.course.agreed,
        out_of_time: round.course.out_of_time,
        refused: refused.collect(),
        pgn: game.pgn(&tags("?", "-", result), &names, &outcome.winners),
        views,
        moves,
        ..replay
    })
}

/// Of a stored round of chess in a contest.
pub fn pgn(log: &str, event: &str, stage: &str, result: Uuid, names: &[String]) -> Option<String> {
    let round = Round::read(log)?;
    round.game().pgn(&tags(event, stage, result), names, &round.outcome()?.winners)
}

fn tags(event: &str, round: &str, result: Uuid) -> [(&'static str, String); 4] {
    let date =
        time_of(result).map_or("????.??.??".into(), |at| timestamp(at).strftime("%Y.%m.%d").to_string());
    [("Event", event.into()), ("Site", "Parlor".into()), ("Date", date), ("Round", round.into())]
}

/// `None` if the stored log is damaged.
pub fn last_position(log: &str) -> Option<Game> {
    Some(Round::read(log)?.game().clone())
}

pub fn name_or_word(name: Option<String>, seat: Seat, is_bot: bool, language: &str) -> String {
    let key = if is_bot { "player.bot" } else { "player.unnamed" };
    name.or_else(|| Language::of_locale(language).text(key, &[("seat", &seat)])).unwrap_or_default()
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
