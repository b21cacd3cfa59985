//! The commands in a group. They are the same after `parlor group`, after a slash and in the full screen.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clap::{Args, FromArgMatches};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::group::Snapshot;
use parlor_protocol::{MemberId, Request};
use parlor_server::WordChoices;
use serde_json::{Value, json};

use super::{describe, report, waiting};
use crate::options::{Flags, flag};
use crate::plan::Plan;
use crate::text::word_list::summary;
use crate::text::{self, t};
use crate::{games, typed};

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

pub fn usage(verb: &str) -> String {
    t!(&format!("command.{verb}"))
}

pub fn help(leader: bool) -> String {
    let verbs = VERBS.iter().filter(|verb| leader || ["show", "watch", "lead", "undo"].contains(verb));
    verbs.map(|verb| usage(verb)).collect::<Vec<_>>().join("\n")
}

/// `None` if the line has no verb of a group's. The error is a sentence.
pub fn parse(group: &Snapshot, line: &str) -> Option<Result<Order, String>> {
    let (verb, rest) = crate::session::commands::split(line);
    let verb = VERBS.into_iter().find(|known| *known == verb)?;
    Some(Typed { group, verb, rest }.order())
}

struct Typed<'a> {
    group: &'a Snapshot,
    verb: &'static str,
    rest: &'a str,
}

impl<'a> Typed<'a> {
    fn misused(&self) -> String {
        t!("group.misused", usage = usage(self.verb))
    }

    fn order(&self) -> Result<Order, String> {
        let Self { group, verb, rest } = *self;
        let mut lines = vec![t!("group.done")];
        let number = || typed::number(rest).ok_or_else(|| self.misused());
        let request = match (verb, rest) {
            ("show", _) => {
                let lines =
                    [vec![describe::title(group)], describe::lists(group), describe::status(group, None)]
                        .concat();
                return Ok(Order { requests: Vec::new(), lines });
            }
            ("watch", _) => {
                let index = usize::try_from(number()?).ok().and_then(|number| number.checked_sub(1));
                let table = index.and_then(|index| group.contest.as_ref()?.tables.get(index));
                json!({ "type": "watch", "room": table.ok_or_else(|| self.misused())?.room })
            }
            ("start", _) => self.start()?,
            ("end", "" | "now") => json!({ "type": "end_contest", "now": rest == "now" }),
            // Letting all in never includes the doubtful.
            ("admit", "all") => json!({ "type": "admit", "requests": waiting::pick(group, &[])? }),
            ("admit", _) => json!({ "type": "admit", "requests": waiting::pick(group, &listed(rest))? }),
            ("continue", "") if group.outage.is_some() => {
                json!([{ "type": "go_on" }, { "type": "set_group", "paused": false }])
            }
            ("public", "on" | "off") => json!({ "type": "set_group", "public": rest == "on" }),
            ("contests", "") => json!({ "type": "get_contests" }),
            ("erase", _) => json!({ "type": "delete_contest", "contest": number()? }),
            ("signout", "") => json!({ "type": "sign_out_others" }),
            ("pause" | "continue", "") => json!({ "type": "set_group", "paused": verb == "pause" }),
            ("lock" | "unlock", "") => json!({ "type": "set_group", "locked": verb == "lock" }),
            ("talk", "on" | "off") => json!({ "type": "set_group", "chat": rest == "on" }),
            ("title", title) => json!({ "type": "set_group", "title": title }),
            ("report", _) => self.report()?,
            ("lead", "") => json!({ "type": "ask_lead" }),
            ("undo", "") if group.you.is_some() => json!(super::leave(true)),
            (_, "") => return Err(self.misused()),
            ("reject", _) => json!({ "type": "turn_away", "requests": waiting::pick(group, &listed(rest))? }),
            ("add", names) => {
                in_parts(json!(listed(names)), |names, _| json!({ "type": "add_members", "names": names }))
            }
            ("rename", _) => {
                let (old, new) = rest.split_once('=').ok_or_else(|| self.misused())?;
                json!({ "type": "rename_member", "member": self.member(old)?, "name": new.trim() })
            }
            ("release" | "remove", _) => {
                json!({ "type": format!("{verb}_member"), "members": self.members()? })
            }
            ("words", _) => self.words(&mut lines)?,
            ("play", name) => {
                let is_taken = super::named(group, name).is_some_and(|member| member.claimed);
                let again = !group.leader && (group.closed || is_taken);
                json!({ "type": "join_group", "group": group.code, "name": name, "again": again })
            }
            ("pass", code) => json!({ "type": "pass_lead", "code": code }),
            ("delete", code) if code.eq_ignore_ascii_case(&group.code) => json!({ "type": "delete_group" }),
            _ => return Err(self.misused()),
        };
        // These have an answer of their own.
        lines.retain(|_| !["watch", "start", "contests", "report", "lead"].contains(&verb));
        let requests = serde_json::from_value(if request.is_array() { request } else { json!([request]) });
        Ok(Order { requests: requests.map_err(|_| self.misused())?, lines })
    }

    fn member(&self, name: &str) -> Result<MemberId, String> {
        let named = super::named(self.group, name).map(|member| member.id);
        named.ok_or_else(|| t!("group.no_such_name", name = name.trim()))
    }

    /// `Bot*` is everyone whose name begins so. A star alone cannot remove the whole class.
    fn members(&self) -> Result<BTreeSet<MemberId>, String> {
        let names = if self.member(self.rest).is_ok() { vec![self.rest] } else { listed(self.rest) };
        let mut members = BTreeSet::new();
        for name in names {
            let start = name.strip_suffix('*').filter(|start| !start.is_empty() || self.verb == "release");
            let fits =
                |name: &str| start.is_some_and(|it| name.to_lowercase().starts_with(&it.to_lowercase()));
            let all = self.group.members.iter().filter(|member| !member.bot && fits(&member.name));
            match self.member(name) {
                Err(_) if all.clone().next().is_some() => members.extend(all.map(|member| member.id)),
                only => _ = members.insert(only?),
            }
        }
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
        let game = match (format, typed) {
            ("race", "") => games::offered(None).into_iter().find(|game| game.min_seats == 1),
            _ => games::named(typed),
        };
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
            start["programs"] = typed::consent(&text::spelled(programs)).map_err(|_| self.misused())?.into();
        }
        let plan = Plan { game, options: Flags(options), ..Plan::default() };
        if let Some(option) = plan.foreign_option() {
            return Err(t!("fail.foreign_option", option = option, game = plan.game.kind.as_str()));
        }
        start["game"] = json!(plan.setup());
        Ok(start)
    }

    fn words(&self, lines: &mut Vec<String>) -> Result<Value, String> {
        let (path, options) = self.with_options();
        let flags = options.iter().map(|(name, value)| format!("--{}={}", flag(name), text::spelled(value)));
        let command = WordChoices::augment_args(clap::Command::new("words").no_binary_name(true));
        let choices = parlor_server::without_empty_variables(command)
            .try_get_matches_from(flags)
            .and_then(|given| WordChoices::from_arg_matches(&given))
            .map_err(|_| self.misused())?;
        // A file that is dropped on a terminal comes in quotes.
        let list = parlor_server::open_word_list(Path::new(path.trim_matches(['"', '\''])), &choices)
            .map_err(|cause| t!("group.bad_list", cause = cause))?;
        *lines = summary(&list);
        Ok(in_parts(
            json!(list)["entries"].take(),
            |words, append| json!({ "type": "set_words", "words": words, "append": append }),
        ))
    }

    fn report(&self) -> Result<Value, String> {
        let (number, mut options) = self.with_options();
        let contest =
            (!number.is_empty()).then(|| typed::number(number).ok_or_else(|| self.misused())).transpose()?;
        let (decimal, usual) = report::number_format(&report::locale(), text::language());
        let separator = match options.remove("separator").map(text::spelled).as_deref() {
            _ if !options.is_empty() => return Err(self.misused()),
            None => usual,
            Some("comma") => ",",
            Some("semicolon") => ";",
            Some("tab") => "\t",
            Some(_) => return Err(self.misused()),
        };
        Ok(json!({
            "type": "report", "contest": contest, "separator": separator, "decimal": decimal,
            "language": text::language().0, "utc_offset": TimeZone::system().to_offset(Timestamp::now()).seconds() / 60,
        }))
    }
}

/// With other separators about, a comma belongs to a name: "Müller, Anna".
fn listed(names: &str) -> Vec<&str> {
    let separators: &[char] = if names.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
    let names = names.split(separators).map(|name| name.trim().trim_start_matches('\u{feff}'));
    names.filter(|name| !name.is_empty()).collect()
}

/// A request for each part of a list. `request` is told whether its part follows another.
fn in_parts(list: Value, request: impl Fn(&[Value], bool) -> Value) -> Value {
    let mut size = 0;
    let parts = list.as_array().map_or(&[][..], Vec::as_slice).chunk_by(|_, next| {
        size += next.to_string().len() + 1;
        let fits = size < PART;
        size = if fits { size } else { next.to_string().len() };
        fits
    });
    parts.enumerate().map(|(index, part)| request(part, index > 0)).collect()
}
