//! Turns monty's exceptions into tracebacks of the pupil's own lines, with an explanation.

use monty_types::{ExcType, MontyException};
use parlor_games::script::output::Failure;
use parlor_games::script::view::Cause;

use crate::limits::{self, Limit};
use crate::prelude;
use crate::rewrite::Rewritten;
use crate::source::{Source, shortened};

/// The last line of a traceback and its explanation's key. The first that fits is taken. A `*` stands for any text,
/// and the first two fill `{name}` and `{other}`.
const EXPLANATIONS: &[(&str, &str)] = &[
    ("NameError: name '*' is not defined", "name"),
    ("UnboundLocalError: * variable '*'*", "unbound"),
    ("*'NoneType'*", "none"),
    ("TypeError: can only concatenate str*", "text_and_number"),
    ("TypeError: unsupported operand type(s) for *'str'*", "text_and_number"),
    ("TypeError: '*' not supported between instances of *'str'*", "text_and_number"),
    ("TypeError: can't multiply sequence*", "text_and_number"),
    ("TypeError: '*' object cannot be interpreted as an integer", "whole_number"),
    ("TypeError: * indices must be integers*", "index_type"),
    ("TypeError: '*' object is not callable", "not_callable"),
    ("TypeError: '*' object is not iterable", "not_iterable"),
    ("TypeError: '*' object is not subscriptable", "not_subscriptable"),
    ("TypeError: '*' object does not support item assignment", "unchangeable"),
    ("TypeError: *() missing *", "arguments"),
    ("TypeError: *() takes *", "arguments"),
    ("TypeError: *() got *", "arguments"),
    ("TypeError: board() needs*", "board"),
    ("TypeError: finish() needs*", "scores"),
    ("TypeError: choices must*", "choices"),
    ("TypeError*", "type"),
    ("ValueError: invalid literal for int() with base 10: *", "not_a_number"),
    ("ValueError: could not convert string to float: *", "not_a_number"),
    ("ValueError: * values to unpack*", "unpack"),
    ("ValueError: there is no player *: the players are *", "player"),
    ("ValueError: choices must*", "choices"),
    ("ValueError: *not in list", "not_in_list"),
    ("ValueError*", "value"),
    ("IndexError: *empty*", "empty"),
    ("IndexError*", "index"),
    ("KeyError: *", "key"),
    ("ZeroDivisionError*", "zero"),
    ("AttributeError: 'Record' object has no attribute '*'", "field"),
    ("AttributeError: * has no attribute '*'*", "attribute"),
    ("RecursionError*", "recursion"),
    ("AssertionError*", "assertion"),
    ("RuntimeError: a bot cannot call *()", "not_for_bots"),
    ("RuntimeError: * changed size during iteration", "changed_size"),
];

/// Why a program that ran has failed.
pub fn failure(
    source: &Source,
    rewritten: &Rewritten,
    error: &MontyException,
    loop_line: Option<u32>,
) -> Failure {
    let mut frames = frames(rewritten, error);
    if frames.is_empty() {
        frames.extend(loop_line.map(|line| (line, None)));
    }
    let out_of_memory = error.message().is_some_and(|message| message.starts_with("memory limit exceeded"));
    let mut failure = match limits::reached().or(out_of_memory.then_some(Limit::Memory)) {
        Some(limit) => limit.failure(),
        None => {
            let traceback = last_line(error);
            let explanation = explanation(source, rewritten, &traceback);
            Failure { cause: Cause::Exception, line: None, traceback, explanation }
        }
    };
    failure.line = frames.last().map(|(line, _)| *line);
    failure.traceback.insert_str(0, &traceback(source, &frames));
    failure
}

/// Why monty cannot compile a program that has parsed.
pub fn refusal(source: &Source, rewritten: &Rewritten, error: &MontyException) -> Failure {
    let line = frames(rewritten, error).last().map(|(line, _)| *line);
    let key = if error.exc_type() == ExcType::SyntaxError { "syntax.general" } else { "refused.general" };
    source.refusal(line, &last_line(error), source.explain(key, "", ""))
}

/// The pupil's lines, each with its function.
fn frames(rewritten: &Rewritten, error: &MontyException) -> Vec<(u32, Option<String>)> {
    let own = error.traceback().iter().filter_map(|frame| {
        let function = frame.frame_name.as_deref().unwrap_or("<module>");
        Some((rewritten.source_line(frame.start.line)?, Some(prelude::plain(function))))
    });
    own.collect()
}

fn traceback(source: &Source, frames: &[(u32, Option<String>)]) -> String {
    let mut entries = Vec::new();
    for same in frames.chunk_by(|one, other| one == other) {
        entries.extend(same.iter().take(3).map(|(line, function)| source.frame(*line, function.as_deref())));
        if same.len() > 3 {
            entries.push(format!("  [Previous line repeated {} more times]\n", same.len() - 3));
        }
    }
    if entries.len() > 30 {
        entries.splice(10..entries.len() - 10, ["  ...\n".to_owned()]);
    }
    if entries.is_empty() {
        String::new()
    } else {
        format!("Traceback (most recent call last):\n{}", entries.concat())
    }
}

fn last_line(error: &MontyException) -> String {
    let message = error.message().unwrap_or_default();
    // monty keeps only the text of a missing key, so one that looks like a number or a tuple is taken for that.
    if error.exc_type() == ExcType::KeyError
        && !message.starts_with(|c: char| c.is_ascii_digit() || "-(_".contains(c))
    {
        return shortened(&format!("KeyError: '{message}'"));
    }
    // An exception of the pupil's own class travels inside a built-in one.
    let summary = message.strip_prefix("_P_own ").map_or_else(|| error.summary(), str::to_owned);
    shortened(prelude::plain(&summary).trim_end_matches(": "))
}

fn explanation(source: &Source, rewritten: &Rewritten, error: &str) -> String {
    let found = EXPLANATIONS.iter().find_map(|(pattern, key)| Some((*key, captures(pattern, error)?)));
    let (key, parts) = found.unwrap_or(("general", Vec::new()));
    let part = |index: usize| parts.get(index).copied().unwrap_or_default();
    let known = rewritten.names.iter().map(String::as_str).chain(prelude::builtin_names());
    match (key, if key == "name" { nearest(part(0), known) } else { None }) {
        ("name", _) if prelude::members(part(0)).next().is_some() => {
            source.explain("not_imported", part(0), "")
        }
        (_, Some(meant)) => source.explain("misspelt", part(0), meant),
        _ => source.explain(key, part(0), part(1)),
    }
}

/// The name that was probably meant.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    let near = known.filter(|other| *other != name).map(|other| (distance(other), other));
    near.min().filter(|(distance, _)| *distance <= name.len() / 3).map(|(_, other)| other)
}

fn captures<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split('*');
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let capture = |piece: &str| {
        let (found, after) = if piece.is_empty() { (rest, "") } else { rest.split_once(piece)? };
        rest = after;
        Some(found)
    };
    pieces.map(capture).collect()
}
