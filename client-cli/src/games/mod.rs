//! The games: one file each, and the only place that lists them.

mod coins;
mod four_in_a_row;
mod game;
mod hangman;
mod tricks;

use parlor_protocol::{Action, GameInfo, Info, Lapse, RecentMove, Seat, Snapshot, Status, View};

use self::game::Registration;
pub use self::game::{Controls, FULL_HEIGHT, Game, Round};
use crate::text::names::Names;
use crate::text::{Texts, news, t};

pub const ALL: &[Registration] = &[coins::GAME, hangman::GAME, tricks::GAME, four_in_a_row::GAME];

/// `None` for a game of a newer server.
pub fn of_view(view: &View) -> Option<&dyn Game> {
    ALL.iter().find_map(|game| (game.view)(view))
}

/// The games and options that both this client and the server know; with no server, those built in.
pub fn offered(server: Option<&Info>) -> Vec<GameInfo> {
    let built_in: Vec<GameInfo> = ALL.iter().filter_map(|game| parlor_games::info(game.kind)).collect();
    let Some(server) = server else { return built_in };
    let known = |theirs: &GameInfo| {
        let first = ALL.iter().find(|game| game.kind == theirs.kind)?.first_options;
        let ours = built_in.iter().find(|ours| ours.kind == theirs.kind)?.options.iter();
        let options = ours.filter_map(|option| {
            if server.revision.is_none() {
                return first.contains(&option.name.as_str()).then(|| option.clone());
            }
            let mut shared = theirs.options.iter().find(|shared| shared.name == option.name)?.clone();
            shared.choices.retain(|choice| option.choices.contains(choice));
            Some(shared)
        });
        let mut game = theirs.clone();
        game.options = options.filter(|option| !(server.own_words && option.name == "language")).collect();
        Some(game)
    };
    server.games.iter().filter_map(known).collect()
}

/// The round in a snapshot; `None` in a waiting room.
pub fn live(texts: Texts, room: &Snapshot) -> Option<(&dyn Game, Round<'static>)> {
    let game = of_view(room.game.as_ref()?)?;
    let you = room.you.filter(|_| room.status == Status::Playing);
    let unlisted = room.legal.is_empty() && you.is_some() && you == room.to_move;
    let legal = if unlisted { game.first_legal() } else { room.legal.clone() };
    let watched = Round::watched(texts, Names::of_round(texts, room));
    Some((game, Round { you, to_move: room.to_move, legal, ..watched }))
}

/// The moves made since the snapshot `before`, oldest first.
pub fn moves_since(before: &Snapshot, room: &Snapshot) -> Vec<RecentMove> {
    let Some(game) = room.game.as_ref().and_then(of_view) else { return Vec::new() };
    let mut moves = room.recent.clone();
    if moves.is_empty() {
        // A server of revision 1 lists none.
        let made = |((seat, action), turn): ((Seat, Option<Action>), i64)| {
            let mut made = RecentMove::default();
            (made.turn, made.seat, made.action) = (turn, seat, action);
            made.stand_in = (room.stood_in && turn + 1 == room.turn).then_some(Lapse::Unknown);
            made
        };
        moves = game.last_moves().into_iter().rev().zip((0..room.turn).rev()).map(made).collect();
        moves.reverse();
    }
    moves.retain(|made| made.turn >= before.turn && before.code == room.code);
    moves
}

/// Sentences for a move, with a note if a stand-in made it.
pub fn tell(game: &dyn Game, round: &Round, made: &RecentMove) -> Vec<String> {
    let mut told = game.tell(round, made.seat, made.action.as_ref());
    told.extend(stand_in(round, made));
    told
}

/// Why a bot made a move, if one did.
pub fn stand_in(round: &Round, made: &RecentMove) -> Option<String> {
    let key = if made.stand_in? == Lapse::Timeout { "move.timed_out" } else { "move.stood_in" };
    Some(t!(round.texts, key, name = round.names.of(made.seat)))
}

/// That a bot made the move which led to this step of a replay, if one did.
pub fn stand_in_at(round: &Round, replay: &parlor_protocol::Replay, step: usize) -> Option<String> {
    stand_in(round, replay.moves.get(step.checked_sub(1)?)?)
}

/// What there is to say of a finished round, with who won last.
pub fn ending(game: &dyn Game, round: &Round, room: &Snapshot) -> Vec<String> {
    let places = room.places.as_deref().unwrap_or_default();
    let result = news::result(round.texts, &round.names, &room.winners, places, &room.forfeits);
    let uncounted = news::uncounted(round.texts, &round.names, &room.uncounted);
    game.ending(round).into_iter().chain(result).chain(uncounted).collect()
}

/// Whose move it is. At a `shared` keyboard nobody is "you".
pub fn turn(game: &dyn Game, round: &Round, shared: bool) -> Option<String> {
    let ([yours, theirs], seat) = (game.turn_keys(), round.to_move?);
    let key = if round.you == Some(seat) && !shared { yours } else { theirs };
    Some(t!(round.texts, key, name = round.names.of(seat)))
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Kind;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn every_kind_is_registered() {
        assert_eq!(
            ALL.iter().map(|game| game.kind).collect::<Vec<_>>(),
            Kind::ALL,
            "add the game to games::ALL"
        );
    }

    fn options(revision: Value, games: Value) -> Value {
        let mut info = json!(Info::default());
        (info["revision"], info["games"]) = (revision, games);
        json!(offered(Some(&serde_json::from_value(info).unwrap())))
    }

    #[test]
    fn a_released_server_is_offered_only_the_options_that_it_has() {
        let coins = json!({ "kind": "coins", "min_seats": 2, "max_seats": 2, "default_seats": 2 });
        let offered = options(Value::Null, json!([coins]));
        let names: Vec<_> = offered[0]["options"].as_array().unwrap().iter().map(|o| &o["name"]).collect();
        assert_eq!(names, ["min_pile", "max_pile"]);
    }

    #[test]
    fn a_newer_servers_ranges_are_taken_and_its_unknown_games_options_and_choices_left_out() {
        let game = |kind, options| json!({ "kind": kind, "min_seats": 2, "max_seats": 6, "default_seats": 2, "options": options });
        let most = json!({ "name": "most", "default": 3, "min": 2, "max": 9 });
        let last = |choices| json!({ "name": "last_coin", "default": "wins", "choices": choices });
        let theirs = json!([most, last(json!(["wins", "explodes"])), { "name": "colour", "default": 1 }]);
        assert_eq!(
            options(json!(3), json!([game("chess", json!([])), game("coins", theirs)])),
            json!([game("coins", json!([most, last(json!(["wins"]))]))])
        );
    }
}
