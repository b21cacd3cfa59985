//! The games that can be played.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use parlor_games::quiz::Quiz;
use parlor_games::{GAMES, Rules};
use parlor_protocol::{GameInfo, Info, Kind};

use crate::options;

/// Stands for a group where a game is asked for.
pub const GROUP: &str = "group";

pub fn kinds() -> Vec<Kind> {
    GAMES.iter().map(|game| game.kind()).collect()
}

/// Whether it asks a list's clues, and is played by one alone.
pub fn is_quiz(game: &GameInfo) -> bool {
    game.kind.as_str() == Quiz::KIND
}

/// By any of its names.
pub fn named(name: &str) -> Option<GameInfo> {
    let name = name.to_lowercase();
    GAMES
        .iter()
        .find(|game| game.kind().as_str() == name || game.aliases().contains(&&*name))
        .map(|game| game.info())
}

/// Reads a game on the command line.
pub fn parser(or_group: bool) -> impl TypedValueParser<Value = GameInfo> {
    let names = GAMES.iter().map(|game| PossibleValue::new(game.kind().to_string()).aliases(game.aliases()));
    PossibleValuesParser::new(names.chain(or_group.then(|| PossibleValue::new(GROUP).alias("gruppe"))))
        .map(|typed| named(&typed).unwrap_or(GameInfo { kind: Kind::new(GROUP), ..GameInfo::default() }))
}

/// The games and options of this server that the client can show; with no server, those built in.
pub fn offered(server: Option<&Info>) -> Vec<GameInfo> {
    let Some(server) = server else { return GAMES.iter().map(|game| game.info()).collect() };
    let known = |mut game: GameInfo| {
        let ours = parlor_games::find(game.kind)?.info().options;
        game.options.retain_mut(|option| {
            let Some(own) = ours.iter().find(|own| own.name == option.name) else { return false };
            option.choices.retain(|choice| own.choices.contains(choice));
            !(server.own_words && options::is_language(option))
        });
        Some(game)
    };
    server.games.iter().cloned().filter_map(known).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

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
