//! The games' own options as flags and in words, made from their descriptions.

use std::collections::BTreeMap;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command, value_parser};
use parlor_protocol::{GameInfo, GameOption, Setup};
use serde_json::{Value, json};

use crate::text::{self, spelled, t};
use crate::{games, script};

/// Whether it chooses among the languages that people read, so that the player's own is its default.
pub fn is_language(option: &GameOption) -> bool {
    option.choices.contains(&json!(text::language().0))
}

pub fn flag(name: &str) -> String {
    name.replace('_', "-")
}

/// The names that set an option: its own, and `x` for both `min_x` and `max_x`.
pub fn names<'a>(game: &GameInfo, option: &'a GameOption) -> Vec<&'a str> {
    let has = |end: &str, stem: &str| game.options.iter().any(|other| other.name == format!("{end}_{stem}"));
    let stem = option.name.split_once('_').map(|(_, stem)| stem);
    [option.name.as_str()]
        .into_iter()
        .chain(stem.filter(|stem| has("min", stem) && has("max", stem)))
        .collect()
}

/// The option's label and this value of it.
pub fn describe(name: &str, value: &Value) -> (String, String) {
    let choice = text::find(&format!("option.{name}.{}", spelled(value)), &[]);
    (t!(&format!("option.{name}")), choice.unwrap_or_else(|| spelled(value)))
}

/// The options of a room that are not the usual ones, and the language of its words.
pub fn terms(games: &[GameInfo], setup: &Setup) -> Vec<String> {
    let options = games.iter().filter(|game| game.kind == setup.kind()).flat_map(|game| &game.options);
    let term = |option: &GameOption| {
        let value = json!(setup).get(&option.name)?.clone();
        let (label, text) = describe(&option.name, &value);
        (value != option.default || is_language(option)).then(|| format!("{label}: {text}"))
    };
    options.filter_map(term).collect()
}

/// A script's title, or a game's name.
pub fn title(setup: &Setup) -> String {
    let title = setup.to_value()["title"].as_str().map(str::to_owned);
    title.filter(|_| script::is_script(setup.kind())).unwrap_or_else(|| text::game(setup.kind()))
}

/// A game's `tagline` or `rules` with these options. The text `rules.GAME.3.WORD` replaces the third paragraph
/// if an option has that word for its value, or is a number with that name.
pub fn explain(part: &str, setup: &Setup) -> String {
    let mut chosen = json!(setup);
    if script::is_script(setup.kind()) {
        let about = chosen["about"].as_str().filter(|about| !about.is_empty());
        return match part {
            "tagline" => about.and_then(|about| about.lines().next()).unwrap_or_default().into(),
            _ => about.map_or_else(|| t!("source.no_rules"), str::to_owned),
        };
    }
    chosen["picture"] = text::picture().into();
    let usual = text::named(part, setup.kind());
    let paragraphs = usual.lines().zip(1..).map(|(usual, number): (_, u8)| {
        let variant = |(name, value): (&String, &Value)| {
            let key = format!("{part}.{}.{number}.{}", setup.kind().as_str(), value.as_str().unwrap_or(name));
            text::find(&key, &[("value", value)]).filter(|_| !value.is_null())
        };
        chosen.as_object().into_iter().flatten().find_map(variant).unwrap_or_else(|| usual.to_owned())
    });
    paragraphs.collect::<Vec<_>>().join("\n")
}

fn argument(game: &GameInfo, option: &GameOption, name: &str) -> Arg {
    let (game, label) = (text::game(game.kind), describe(&option.name, &option.default).0);
    let range = option.min.zip(option.max).map(|(min, max)| format!(" ({min}-{max})")).unwrap_or_default();
    let arg = Arg::new(name.to_owned()).long(flag(name));
    let arg = match name {
        _ if is_language(option) => arg.help(t!("usage.option_language", game = game, label = label)),
        _ if name != option.name => arg
            .help(t!("usage.option_both", game = game, name = name, range = range))
            .conflicts_with_all([format!("min_{name}"), format!("max_{name}")]),
        _ => arg.help(t!(
            "usage.option",
            game = game,
            label = label + &range,
            usual = spelled(&option.default)
        )),
    };
    let choices: Vec<String> = option.choices.iter().map(spelled).collect();
    if choices.is_empty() {
        return arg.value_name("N").value_parser(value_parser!(i32).map(Value::from));
    }
    let read =
        |text: String| text.to_lowercase().parse().unwrap_or_else(|_| Value::from(text.to_lowercase()));
    let arg =
        if option.default.is_boolean() { arg.num_args(0..=1).default_missing_value("true") } else { arg };
    arg.value_name(choices.join("|"))
        .ignore_case(true)
        .value_parser(PossibleValuesParser::new(choices).map(read))
}

/// The values that were given, by the name of the option.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Flags(pub BTreeMap<String, Value>);

fn arguments() -> Vec<Arg> {
    let mut all: Vec<Arg> = Vec::new();
    for game in games::offered(None) {
        for option in &game.options {
            let mut names = names(&game, option);
            names.retain(|name| all.iter().all(|known| known.get_id() != name));
            all.extend(names.into_iter().map(|name| argument(&game, option, name)));
        }
    }
    all
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(arguments())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            |arg: &Arg| Some((arg.get_id().to_string(), matches.get_one(arg.get_id().as_str()).cloned()?));
        Ok(Self(arguments().iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
