//! The commands in a group. They are the same after `parlor group`, after a slash and in the full screen.

use std::collections::BTreeMap;
use std::path::Path;

use clap::{Args, FromArgMatches};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_games::{AnyRules, GAMES};
use parlor_protocol::group::{Member, Snapshot};
use parlor_protocol::{MemberId, Request};
use parlor_server::WordChoices;
use serde_json::{Value, json};

use super::{describe, report, waiting};
use crate::plan::Plan;
use crate::text::word_list::Summary;
use crate::text::{Texts, t};
use crate::typed;

/// In the order of the help, which has the text `command.VERB` for each.
pub const VERBS: [&str; 27] = [
    "show", "watch", "admit", "reject", "start", "end", "pause", "continue", "add", "rename", "release",
    "remove", "lock", "unlock", "public", "title", "talk", "words", "contests", "report", "erase", "play",
    "pass", "signout", "lead", "undo", "delete",
];
/// A list goes in parts of this many bytes, since a request may have 16 KiB.
const PART: usize = 12_000;

/// What to send, and what to say once that is accepted.
#[derive(Debug, Default, PartialEq)]
pub struct Order {
    pub requests: Vec<Request>,
    pub lines: Vec<String>,
}

pub fn usage(texts: Texts, verb: &str) -> String {
    t!(texts, &format!("command.{verb}"))
}

pub fn help(texts: Texts, leader: bool) -> String {
    let verbs = VERBS.iter().filter(|verb| leader || ["show", "watch", "lead", "undo"].contains(verb));
    verbs.map(|verb| usage(texts, verb)).collect::<Vec<_>>().join("\n")
}

/// `None` if the line has no verb of a group's. The error is a sentence.
pub fn parse(texts: Texts, group: &Snapshot, line: &str) -> Option<Result<Order, String>> {
    let line = line.trim().trim_start_matches('/');
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let verb = VERBS.into_iter().find(|known| known.eq_ignore_ascii_case(verb))?;
    Some(Typed { texts, group, verb, rest: rest.trim() }.order())
}

struct Typed<'a> {
    texts: Texts,
    group: &'a Snapshot,
    verb: &'static str,
    rest: &'a str,
}

impl<'a> Typed<'a> {
    fn misused(&self) -> String {
        t!(self.texts, "group.misused", usage = usage(self.texts, self.verb))
    }

    fn order(&self) -> Result<Order, String> {
        let Self { texts, group, verb, rest } = *self;
        let mut lines = vec![t!(texts, "group.done")];
        let requests = match (verb, rest) {
            ("show", _) => {
                lines = [
                    vec![describe::title(texts, group)],
                    describe::lists(texts, group),
                    describe::status(texts, group, None),
                ]
                .concat();
                Vec::new()
            }
            ("watch", number) => {
                let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                let table = index.and_then(|index| group.contest.as_ref()?.tables.get(index));
                vec![json!({ "type": "watch", "room": table.ok_or_else(|| self.misused())?.room })]
            }
            ("start", _) => vec![self.start()?],
            ("end", "" | "now") => vec![json!({ "type": "end_contest", "now": rest == "now" })],
            ("admit" | "reject", _) if verb == "admit" || !rest.is_empty() => {
                // Letting all in never includes the doubtful.
                let wanted = if (verb, rest) == ("admit", "all") { Vec::new() } else { listed(rest) };
                let requests = waiting::pick(texts, group, &wanted)?;
                vec![
                    json!({ "type": if verb == "admit" { "admit" } else { "turn_away" }, "requests": requests }),
                ]
            }
            ("continue", "") if group.outage.is_some() => {
                vec![json!({ "type": "go_on" }), json!({ "type": "set_group", "paused": false })]
            }
            ("public", "on" | "off") => vec![json!({ "type": "set_group", "public": rest == "on" })],
            ("contests", "") => vec![json!({ "type": "get_contests" })],
            ("erase", number) => {
                vec![
                    json!({ "type": "delete_contest", "contest": typed::number(number).ok_or_else(|| self.misused())? }),
                ]
            }
            ("signout", "") => vec![json!({ "type": "sign_out_others" })],
            ("pause" | "continue", "") => vec![json!({ "type": "set_group", "paused": verb == "pause" })],
            ("lock" | "unlock", "") => vec![json!({ "type": "set_group", "locked": verb == "lock" })],
            ("talk", "on" | "off") => vec![json!({ "type": "set_group", "chat": rest == "on" })],
            ("title", title) => vec![json!({ "type": "set_group", "title": title })],
            ("add", names) if !names.is_empty() => {
                let names = listed(names).into_iter().map(Value::from).collect();
                in_parts(names)
                    .into_iter()
                    .map(|names| json!({ "type": "add_members", "names": names }))
                    .collect()
            }
            ("rename", _) => {
                let (old, new) = rest.split_once('=').ok_or_else(|| self.misused())?;
                vec![json!({ "type": "rename_member", "member": self.member(old)?, "name": new.trim() })]
            }
            ("release" | "remove", name) if !name.is_empty() => {
                vec![json!({ "type": format!("{verb}_member"), "members": self.members()? })]
            }
            ("words", path) if !path.is_empty() => self.words(&mut lines)?,
            ("report", _) => vec![self.report()?],
            ("play", name) if !name.is_empty() => {
                let is_taken = super::named(group, name).is_some_and(|member| member.claimed);
                let again = !group.leader && (group.closed || is_taken);
                vec![json!({ "type": "join_group", "group": group.code, "name": name, "again": again })]
            }
            ("pass", code) if !code.is_empty() => vec![json!({ "type": "pass_lead", "code": code })],
            ("lead", "") => vec![json!({ "type": "ask_lead" })],
            ("undo", "") if group.you.is_some() => vec![json!(super::leave(true))],
            ("delete", code) if code.eq_ignore_ascii_case(&group.code) => {
                vec![json!({ "type": "delete_group" })]
            }
            _ => return Err(self.misused()),
        };
        // These have an answer of their own.
        lines.retain(|_| !["watch", "start", "contests", "report", "lead"].contains(&verb));
        let requests = requests.into_iter().map(serde_json::from_value).collect::<Result<_, _>>();
        Ok(Order { requests: requests.map_err(|_| self.misused())?, lines })
    }

    fn member(&self, name: &str) -> Result<MemberId, String> {
        let named = super::named(self.group, name).map(|member| member.id);
        named.ok_or_else(|| t!(self.texts, "group.no_such_name", name = name.trim()))
    }

    /// `Bot*` is everyone whose name begins so. A star alone cannot remove the whole class.
    fn members(&self) -> Result<Vec<MemberId>, String> {
        let those = |name: &str| {
            let start = name.strip_suffix('*').filter(|start| !start.is_empty() || self.verb == "release");
            let fits = |member: &&Member| {
                !member.bot
                    && start
                        .is_some_and(|start| member.name.to_lowercase().starts_with(&start.to_lowercase()))
            };
            let all: Vec<_> = self.group.members.iter().filter(fits).map(|member| member.id).collect();
            self.member(name)
                .map(|only| vec![only])
                .or_else(|why| if all.is_empty() { Err(why) } else { Ok(all) })
        };
        if let Ok(only) = self.member(self.rest) {
            return Ok(vec![only]);
        }
        let mut members = listed(self.rest).into_iter().map(those).collect::<Result<Vec<_>, _>>()?.concat();
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    /// The text before the `name=value` words at the line's end, and those.
    fn with_options(&self) -> (&'a str, BTreeMap<String, Value>) {
        let (mut text, mut options) = (self.rest, BTreeMap::new());
        loop {
            let (before, last) = text.rsplit_once(' ').unwrap_or(("", text));
            let Some((name, value)) = last.split_once('=') else { return (text, options) };
            let value = value.parse::<i64>().map_or_else(|_| Value::from(value.to_lowercase()), Value::from);
            options.insert(name.trim_start_matches('-').replace('-', "_").to_lowercase(), value);
            text = before.trim_end();
        }
    }

    fn start(&self) -> Result<Value, String> {
        let (before, title) = self.rest.split_once("title=").unwrap_or((self.rest, ""));
        let (text, mut options) = Typed { rest: before.trim(), ..*self }.with_options();
        let (title, later) = Typed { rest: title, ..*self }.with_options();
        options.extend(later);
        let text = text.to_lowercase();
        let (format, typed) =
            text.split_once(' ').map_or((&*text, ""), |(format, game)| (format, game.trim()));
        // A race that names no game is in the first that one can play alone.
        let is_meant = |game: &&&dyn AnyRules| match typed {
            "" => format == "race" && game.info().min_seats == 1,
            _ => game.kind().as_str() == typed || game.aliases().contains(&typed),
        };
        let game = GAMES.iter().find(is_meant).map(|game| game.info());
        let game =
            game.filter(|_| ["league", "swiss", "race"].contains(&format)).ok_or_else(|| self.misused())?;

        let mut start = json!({ "type": "start_contest", "format": format });
        start["title"] = Some(title.trim_matches(['"', ' '])).filter(|title| !title.is_empty()).into();
        for (name, field) in
            [("seats", "seats"), ("stages", "stages"), ("rounds", "rounds"), ("seconds", "turn_seconds")]
        {
            start[field] = options.remove(name).into();
        }
        if let Some(level) = options.remove("level") {
            start["level"] = json!(level.as_str().and_then(typed::level).ok_or_else(|| self.misused())?);
        }
        if let Some(programs) = options.remove("programs") {
            start["programs"] =
                programs.as_str().and_then(typed::consent).ok_or_else(|| self.misused())?.into();
        }
        let plan = Plan { game, options, language: Some(self.texts.language), ..Plan::default() };
        if let Some(option) = plan.foreign_option() {
            return Err(t!(
                self.texts,
                "fail.foreign_option",
                option = option,
                game = plan.game.kind.as_str()
            ));
        }
        start["game"] = json!({ "kind": plan.game.kind });
        for option in &plan.game.options {
            let chosen = plan.chosen(&option.name);
            if chosen
                .as_ref()
                .is_some_and(|value| !option.choices.is_empty() && !option.choices.contains(value))
            {
                return Err(t!(self.texts, "error.bad_options"));
            }
            start["game"][&option.name] = chosen.into();
        }
        Ok(start)
    }

    fn words(&self, lines: &mut Vec<String>) -> Result<Vec<Value>, String> {
        let (path, options) = self.with_options();
        let flags = options.iter().map(|(name, value)| {
            format!("--{}={}", name.replace('_', "-"), value.to_string().trim_matches('"'))
        });
        let command = WordChoices::augment_args(clap::Command::new("words").no_binary_name(true));
        let choices = parlor_server::without_empty_variables(command)
            .try_get_matches_from(flags)
            .and_then(|given| WordChoices::from_arg_matches(&given))
            .map_err(|_| self.misused())?;
        // A file that is dropped on a terminal comes in quotes.
        let list = parlor_server::open_word_list(Path::new(path.trim_matches(['"', '\''])), &choices)
            .map_err(|cause| t!(self.texts, "group.bad_list", cause = cause))?;
        *lines = Summary::of(&list).lines(self.texts);
        let entries = json!(list)["entries"].as_array().cloned().unwrap_or_default();
        let parts = in_parts(entries).into_iter().enumerate();
        Ok(parts
            .map(|(index, words)| json!({ "type": "set_words", "words": words, "append": index > 0 }))
            .collect())
    }

    fn report(&self) -> Result<Value, String> {
        let (number, mut options) = self.with_options();
        let contest =
            (!number.is_empty()).then(|| typed::number(number).ok_or_else(|| self.misused())).transpose()?;
        let (decimal, usual) = report::number_format(&report::locale(), self.texts.language);
        let separator =
            match options.remove("separator").as_ref().map(|name| name.as_str().unwrap_or_default()) {
                _ if !options.is_empty() => return Err(self.misused()),
                None => usual,
                Some("comma") => ",",
                Some("semicolon") => ";",
                Some("tab") => "\t",
                Some(_) => return Err(self.misused()),
            };
        Ok(json!({
            "type": "report", "contest": contest, "separator": separator, "decimal": decimal,
            "language": self.texts.language, "utc_offset": TimeZone::system().to_offset(Timestamp::now()).seconds() / 60,
        }))
    }
}

/// With other separators about, a comma belongs to a name: "Müller, Anna".
fn listed(names: &str) -> Vec<&str> {
    let separators: &[char] = if names.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
    let names = names.split(separators).map(|name| name.trim().trim_start_matches('\u{feff}'));
    names.filter(|name| !name.is_empty()).collect()
}

fn in_parts(values: Vec<Value>) -> Vec<Vec<Value>> {
    let (mut parts, mut size) = (Vec::<Vec<Value>>::new(), PART);
    for value in values {
        let length = value.to_string().len() + 1;
        if size + length > PART {
            parts.push(Vec::new());
            size = 0;
        }
        size += length;
        parts.last_mut().into_iter().for_each(|part| part.push(value.clone()));
    }
    parts
}
