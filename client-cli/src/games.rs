//! The games that can be played, and what there is to say of a round of any of them.

use parlor_games::GAMES;
use parlor_protocol::{GameInfo, Info, Kind, Lapse, RecentMove, Replay, Setup, Snapshot, Status};
use serde_json::json;

use crate::scene::{Game, Round};
use crate::text::names::Names;
use crate::text::{Texts, news, t};

pub fn kinds() -> Vec<Kind> {
    GAMES.iter().map(|game| game.kind()).collect()
}

pub fn default_setup(kind: Kind) -> Setup {
    Setup::of(&json!({ "kind": kind }))
}

/// The games and options that both this client and the server know; with no server, those built in.
pub fn offered(server: Option<&Info>) -> Vec<GameInfo> {
    let Some(server) = server else { return GAMES.iter().map(|game| game.info()).collect() };
    let known = |theirs: &GameInfo| {
        let ours = parlor_games::find(theirs.kind)?.info().options.into_iter();
        let options =
            ours.filter(|option| !(server.own_words && option.name == "language")).filter_map(|option| {
                let mut shared = theirs.options.iter().find(|shared| shared.name == option.name)?.clone();
                shared.choices.retain(|choice| option.choices.contains(choice));
                Some(shared)
            });
        Some(GameInfo { options: options.collect(), ..theirs.clone() })
    };
    server.games.iter().filter_map(known).collect()
}

/// The round in a snapshot; `None` in a waiting room.
pub fn live(texts: Texts, room: &Snapshot) -> Option<(Game<'_>, Round<'static>)> {
    let (game, you) = (Game::of(room.game.as_ref()?)?, room.you.filter(|_| room.status == Status::Playing));
    let watched = Round::watched(texts, Names::of_round(texts, room));
    Some((game, Round { you, waiting_for: room.waiting_for.clone(), legal: room.legal.clone(), ..watched }))
}

/// The moves made since the snapshot `before`, oldest first.
pub fn moves_since<'a>(before: &Snapshot, room: &'a Snapshot) -> Vec<&'a RecentMove> {
    let is_new = |made: &&RecentMove| made.turn >= before.turn && !before.recent.contains(made);
    room.recent.iter().filter(|_| before.code == room.code).filter(is_new).collect()
}

/// Sentences for a move, with a note if a stand-in made it.
pub fn tell(game: Game, round: &Round, made: &RecentMove) -> Vec<String> {
    let mut told = game.tell(round, made.seat, made.action.as_ref());
    told.extend(stand_in(round, made));
    told
}

/// The sentences for the move that led to this step of a replay.
pub fn tell_step(round: &Round, replay: &Replay, step: usize) -> Vec<String> {
    let (game, made) = (
        replay.views.get(step).and_then(Game::of),
        step.checked_sub(1).and_then(|index| replay.moves.get(index)),
    );
    game.zip(made).map(|(game, made)| tell(game, round, made)).unwrap_or_default()
}

/// Why a bot made a move, if one did.
pub fn stand_in(round: &Round, made: &RecentMove) -> Option<String> {
    let key = if made.stand_in? == Lapse::Timeout { "move.timed_out" } else { "move.stood_in" };
    Some(t!(round.texts, key, name = round.names.of(made.seat)))
}

/// What there is to say of a finished round, with who won last.
pub fn ending(game: Game, round: &Round, room: &Snapshot) -> Vec<String> {
    let places = room.places.as_deref().unwrap_or_default();
    let result = news::result(round.texts, &round.names, &room.winners, places, &room.forfeits);
    let uncounted = news::uncounted(round.texts, &round.names, &room.uncounted);
    game.ending(round).into_iter().chain(result).chain(uncounted).collect()
}

/// Whose move it is. At a `shared` keyboard nobody is "you".
pub fn turn(game: Game, round: &Round, shared: bool) -> Option<String> {
    let prefix = game.scene(round).turn.unwrap_or("turn");
    let whose = if round.is_your_turn() && !shared { "you" } else { "other" };
    let name = round.names.list(round.waiting_for.iter().copied());
    (!name.is_empty()).then(|| t!(round.texts, &format!("{prefix}.{whose}"), name = name))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn options(games: Value) -> Value {
        json!(offered(Some(&Info { games: serde_json::from_value(games).unwrap(), ..Info::default() })))
    }

    #[test]
    fn a_newer_servers_ranges_are_taken_and_its_unknown_games_options_and_choices_left_out() {
        let game = |kind, options| json!({ "kind": kind, "min_seats": 2, "max_seats": 6, "default_seats": 2, "minutes": 1.0, "options": options });
        let most = json!({ "name": "most", "default": 3, "min": 2, "max": 9 });
        let last = |choices| json!({ "name": "last_coin", "default": "wins", "choices": choices });
        let theirs = json!([most, last(json!(["wins", "explodes"])), { "name": "colour", "default": 1 }]);
        assert_eq!(
            options(json!([game("chess", json!([])), game("coins", theirs)])),
            json!([game("coins", json!([most, last(json!(["wins"]))]))])
        );
    }
}
