//! `--help` and the complaints about a command line, in the player's language.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};

use crate::args::Args;
use crate::games;
use crate::group::commands;
use crate::json::remark;
use crate::text::{self, IN_ENGLISH, Language, Texts, t};

/// Exits after printing help, the version or a complaint.
pub fn parse() -> Args {
    let line: Vec<OsString> = std::env::args_os().collect();
    text::set(Texts { language: language(&line), ..IN_ENGLISH });
    let parsed = command().try_get_matches_from(line).and_then(|matches| Args::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| match complaint(&error) {
        Some(complaint) => {
            remark(&complaint);
            std::process::exit(2)
        }
        None => error.exit(),
    })
}

/// Help is put together before the line is parsed, so `--lang` is looked for by hand.
fn language(line: &[OsString]) -> Language {
    let line: Vec<&str> = line.iter().filter_map(|word| word.to_str()).collect();
    let apart = line.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1]);
    let asked = apart.or_else(|| line.iter().find_map(|word| word.strip_prefix("--lang=")));
    let asked = asked.map(str::to_owned).or_else(|| std::env::var("PARLOR_LANG").ok());
    asked.and_then(|name| text::language_named(&name)).unwrap_or_else(text::system_language)
}

pub fn command() -> Command {
    let flag = |name: &'static str, short, action| Arg::new(name).long(name).short(short).action(action);
    let root = parlor_server::without_empty_variables(Args::command())
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help).global(true))
        .arg(flag("version", 'V', ArgAction::Version))
        .disable_help_subcommand(true)
        .subcommand_help_heading(t!("usage.commands"));
    translate(root).mut_subcommands(translate)
}

fn translate(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let games = games::offered(None);
    let names: Vec<_> = games.iter().map(|game| game.kind.as_str()).collect();
    let all: Vec<_> = games::playable(None).iter().map(games::Game::name).collect();
    let seats = games.iter().map(|game| match (game.kind.as_str(), game.min_seats, game.max_seats) {
        (name, min, max) if min == max => format!("{name} {min}"),
        (name, min, max) => format!("{name} {min}-{max}"),
    });
    let seats: Vec<_> = seats.collect();
    let describe = |arg: Arg| {
        let heading = match (arg.is_positional(), name == "parlor") {
            (true, _) => "usage.arguments",
            (_, true) => "usage.general",
            _ => "usage.options",
        };
        let values = [("games", names.join(", ")), ("all", all.join(", ")), ("seats", seats.join(", "))];
        // A game's flag brings its own help.
        let help = text::fill(&format!("usage.arg.{}", arg.get_id()), &values).map(Into::into);
        let help = help.or(arg.get_help().cloned()).unwrap_or_default();
        let takes_value = arg.get_action().takes_values();
        arg.help(help).help_heading(t!(heading)).hide_possible_values(takes_value).hide_env_values(true)
    };
    let mut examples = t!(&format!("usage.example.{name}"));
    if name == "group" {
        examples += &format!("\n\n{}", commands::help(true));
    }
    let examples = examples.replace('\n', "\n  ");
    command
        .about(t!(&format!("usage.about.{name}")))
        .help_template(format!("{{about}}\n\n{}: {{usage}}\n\n{{all-args}}{{after-help}}", t!("usage.usage")))
        .after_help(format!("{}:\n  {examples}", t!("usage.examples")))
        .mut_args(describe)
}

/// `None` leaves it to clap, which speaks English.
fn complaint(error: &clap::Error) -> Option<String> {
    if text::language() == Language::DEFAULT {
        return None;
    }
    let about = |kind| error.get(kind).map(ToString::to_string);
    let argument = about(ContextKind::InvalidArg).or_else(|| about(ContextKind::InvalidSubcommand))?;
    Some(match (error.kind(), about(ContextKind::InvalidValue).filter(|value| !value.is_empty())) {
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(value)) => {
            t!("usage.bad_value", value = value, argument = argument)
        }
        (ErrorKind::InvalidValue | ErrorKind::MissingRequiredArgument, _) => {
            t!("usage.missing", argument = argument)
        }
        _ => t!("usage.unexpected", argument = argument),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::IN_GERMAN;

    #[test]
    fn every_command_and_option_has_help_in_both_languages() {
        for texts in [IN_ENGLISH, IN_GERMAN] {
            text::set(texts);
            command().debug_assert();
            for arg in command().get_subcommands().flat_map(Command::get_arguments) {
                assert!(arg.get_help().is_some_and(|help| !help.to_string().is_empty()), "{arg:?}");
            }
        }
    }
}
