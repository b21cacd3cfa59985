//! The games that can be played.

use std::ffi::OsStr;
use std::ops::Deref;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use parlor_games::GAMES;
use parlor_protocol::{GameInfo, Info, Kind, Setup};
use serde_json::json;

use crate::script::{self, Script};
use crate::{options, text};

/// Stands for a group where a game is asked for.
pub const GROUP: &str = "group";

/// A built-in game or a script.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Game {
    pub info: GameInfo,
    pub script: Option<Script>,
}

impl Deref for Game {
    type Target = GameInfo;

    fn deref(&self) -> &GameInfo {
        &self.info
    }
}

impl From<GameInfo> for Game {
    fn from(info: GameInfo) -> Self {
        Self { info, script: None }
    }
}

impl Game {
    /// As it is typed.
    pub fn name(&self) -> String {
        self.script.as_ref().map_or_else(|| self.kind.to_string(), |script| script.name.clone())
    }

    pub fn title(&self) -> String {
        self.script.as_ref().map_or_else(|| text::game(self.kind), |script| script.title.clone())
    }

    /// Without options, for a request.
    pub fn setup(&self) -> Setup {
        let id = self.script.as_ref().and_then(|script| script.id.as_deref());
        id.map_or_else(|| Setup::of(&json!({ "kind": self.kind })), script::setup)
    }

    /// Reads the file, if it is one. The error is a sentence.
    pub fn loaded(self) -> Result<Self, String> {
        match &self.script {
            Some(it) if it.source.is_none() && it.id.is_none() && script::is_file(&it.name) => {
                script::read(&it.name)
            }
            _ => Ok(self),
        }
    }
}

pub fn kinds() -> Vec<Kind> {
    GAMES.iter().map(|game| game.kind()).collect()
}

/// Whether it asks a list's clues, and is played by one alone.
pub fn is_quiz(game: &GameInfo) -> bool {
    parlor_games::find(game.kind).is_some_and(|game| game.facts().has_verdicts)
}

/// Whether a bot plays on for someone who has left.
pub fn has_stand_ins(kind: Kind) -> bool {
    parlor_games::find(kind).is_some_and(|game| game.facts().has_stand_ins)
}

/// By any of its names.
pub fn named(name: &str) -> Option<GameInfo> {
    let name = name.to_lowercase();
    GAMES
        .iter()
        .find(|game| game.kind().as_str() == name || game.facts().aliases.contains(&&*name))
        .map(|game| game.info())
}

/// A name that no game here has may be a file's, or that of a script which the server offers.
pub fn typed(name: &str) -> Game {
    let is_meant = |game: &Game| script::is_spelled(&game.name(), name);
    let shipped = || script::offered(None).into_iter().find(is_meant);
    named(name).map(Game::from).or_else(shipped).unwrap_or_else(|| script::named(name))
}

/// Reads what `create`, `host` and `local` open. Its possible values are only those that a shell completes.
#[derive(Clone)]
pub struct AnyGame;

impl TypedValueParser for AnyGame {
    type Value = Game;

    fn parse_ref(&self, _: &clap::Command, _: Option<&clap::Arg>, name: &OsStr) -> Result<Game, clap::Error> {
        let name = name.to_string_lossy();
        let is_group = [GROUP, "gruppe"].contains(&&*name.to_lowercase());
        Ok(if is_group {
            GameInfo { kind: Kind::new(GROUP), ..GameInfo::default() }.into()
        } else {
            typed(&name)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = playable(None).into_iter().map(|game| game.name()).chain([GROUP.into()]);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

/// Reads a built-in game on the command line.
pub fn parser() -> impl TypedValueParser<Value = GameInfo> {
    let names =
        GAMES.iter().map(|game| PossibleValue::new(game.kind().to_string()).aliases(game.facts().aliases));
    PossibleValuesParser::new(names).map(|typed| named(&typed).unwrap_or_default())
}

/// The [`offered`] games, and after them the scripts.
pub fn playable(server: Option<&Info>) -> Vec<Game> {
    offered(server).into_iter().map(Game::from).chain(script::offered(server)).collect()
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
            options(json!([game("go", json!([])), game("coins", theirs)])),
            json!([game("coins", json!([most, last(json!(["wins"]))]))])
        );
    }
}
