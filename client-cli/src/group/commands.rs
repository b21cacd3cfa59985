//! The commands in a group. They are the same after `parlor group`, after a slash and in the full screen.

use std::collections::BTreeSet;
use std::path::Path;

use clap::{Args, FromArgMatches};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::group::Snapshot;
use parlor_protocol::{Info, MemberId, Request};
use parlor_server::WordChoices;
use serde_json::{Value, json};

use super::arguments::{listed, with_options, without_text};
use super::{describe, lists, question, report, waiting};
use crate::options::{Flags, flag};
use crate::plan::Plan;
use crate::session::Start;
use crate::text::{self, t};
use crate::{entries, games, typed};

/// In the order of the help, which has the text `command.VERB` for each.
pub const VERBS: [&str; 38] = [
    "show", "cross", "ratings", "watch", "admit", "reject", "start", "end", "pause", "continue", "add",
    "rename", "release", "remove", "lock", "unlock", "public", "title", "talk", "words", "lists", "open",
    "close", "drop", "next", "answers", "accept", "progress", "practise", "contests", "report", "erase",
    "play", "pass", "signout", "lead", "undo", "delete",
];
/// A list goes in parts of this many bytes, since a request may have 16 KiB.
const PART: usize = 12_000;

/// What to send, and what to say once that is accepted.
#[derive(Debug, Default, PartialEq)]
pub struct Order {
    pub requests: Vec<Request>,
    pub lines: Vec<String>,
    /// What the reply to the last request leads to.
    pub start: Option<Start>,
}

pub fn usage(verb: &str) -> String {
    t!(&format!("command.{verb}"))
}

pub fn help(leader: bool) -> String {
    let verbs = VERBS.iter().filter(|verb| {
        leader || ["show", "cross", "ratings", "watch", "progress", "practise", "lead", "undo"].contains(verb)
    });
    verbs.map(|verb| usage(verb)).collect::<Vec<_>>().join("\n")
}

/// `None` if the line has no verb of a group's. The error is a sentence.
pub fn parse(group: &Snapshot, server: &Info, line: &str) -> Option<Result<Order, String>> {
    let (verb, rest) = crate::session::commands::split(line);
    let verb = match (verb.as_str(), rest) {
        ("practice" | "üben", _) => "practise",
        ("crosstable" | "cross-table" | "kreuztabelle", _) => "cross",
        // By itself it answers an offer.
        ("accept", "") if group.you.is_some() => return None,
        (verb, _) => VERBS.into_iter().find(|known| *known == verb)?,
    };
    Some(Typed { group, server, verb, rest }.order())
}

struct Typed<'a> {
    group: &'a Snapshot,
    server: &'a Info,
    verb: &'static str,
    rest: &'a str,
}

impl Typed<'_> {
    fn misused(&self) -> String {
        t!("group.misused", usage = usage(self.verb))
    }

    fn order(&self) -> Result<Order, String> {
        let Self { group, verb, rest, .. } = *self;
        let mut lines = vec![t!("group.done")];
        let number = || typed::number(rest).ok_or_else(|| self.misused());
        let request = match (verb, rest) {
            ("show", _) => {
                let (title, status) = (vec![describe::title(group)], describe::status(group, None));
                let lines = [title, describe::lists(group), status, question::news(None, group)].concat();
                return Ok(Order { lines, ..Order::default() });
            }
            ("lists", "") if group.lists.is_empty() => return Err(t!("lists.none")),
            ("lists", "") => return Ok(Order { lines: lists::lines(group), ..Order::default() }),
            ("next", "") => {
                let seen = question::current(group).ok_or_else(|| t!("question.none"))?;
                json!({ "type": "next_question", "number": seen.number, "open": seen.open })
            }
            ("answers", "") => json!({ "type": "report" }),
            ("answers", _) => json!({ "type": "report", "contest": number()? }),
            ("progress", "") => json!({ "type": "progress" }),
            ("progress", _) if with_options(self.rest).0.eq_ignore_ascii_case("csv") => {
                self.file("progress")?
            }
            ("progress", name) => json!({ "type": "progress", "member": self.member(name)? }),
            ("practise", "") => json!({ "type": "practise" }),
            ("cross", "") => json!({ "type": "get_meetings" }),
            ("cross", _) => json!({ "type": "get_meetings", "contest": number()? }),
            ("ratings", "") => json!({ "type": "ratings" }),
            ("ratings", name) => {
                let kind = games::named(name).map_or(name.to_lowercase(), |game| game.kind.to_string());
                json!({ "type": "ratings", "kind": kind })
            }
            ("watch", _) if group.contest.as_ref().is_some_and(|contest| contest.boards) => {
                return Err(t!("pairing.not_to_watch"));
            }
            ("watch", _) => {
                let index = usize::try_from(number()?).ok().and_then(|number| number.checked_sub(1));
                let table = index.and_then(|index| group.contest.as_ref()?.tables.get(index));
                json!({ "type": "watch", "room": table.ok_or_else(|| self.misused())?.room })
            }
            ("start", _) => return self.start(),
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
            ("open" | "close", title) => {
                json!({ "type": "open_list", "list": lists::find(group, title)?, "open": verb == "open" })
            }
            ("drop", title) => {
                json!({ "type": "set_words", "list": lists::find(group, title)?, "words": [] })
            }
            ("accept", _) => self.accept().ok_or_else(|| self.misused())?,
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
        let answered = [
            "cross", "ratings", "watch", "contests", "report", "lead", "next", "answers", "progress",
            "practise",
        ];
        lines.retain(|_| !answered.contains(&verb));
        let requests = serde_json::from_value(if request.is_array() { request } else { json!([request]) });
        Ok(Order { requests: requests.map_err(|_| self.misused())?, lines, start: None })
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

    fn start(&self) -> Result<Order, String> {
        let (rest, title) = without_text(&self.rest.replace("--clock ", "clock="), &["title="]);
        let (rest, titles) = without_text(&rest, &["list=", "lists="]);
        let (text, mut options) = with_options(&rest);
        let (format, typed) = text.split_once(' ').unwrap_or((text, ""));
        // A file that is dropped on a terminal comes in quotes.
        let (format, typed) = (&*format.to_lowercase(), typed.trim().trim_matches(['"', '\'']));
        let game = match (format, typed) {
            ("race", "") => games::offered(None).into_iter().find(games::is_quiz).map(Into::into),
            (_, "") => None,
            _ => Some(games::typed(typed))
                .filter(|game| game.script.is_none() || self.server.scripts.is_some()),
        };
        let game = game
            .filter(|_| ["league", "swiss", "race", "knockout"].contains(&format))
            .ok_or_else(|| self.misused())?;

        let mut start = json!({ "format": format });
        start["title"] = title.filter(|title| !title.is_empty()).into();
        if let Some(titles) = titles {
            let find = |title| lists::find(self.group, title);
            let several = |_| listed(&titles).into_iter().map(find).collect::<Result<Vec<_>, _>>();
            start["lists"] = find(&titles).map(|only| vec![only]).or_else(several)?.into();
        }
        for (name, field) in [
            ("seats", "seats"),
            ("stages", "stages"),
            ("rounds", "rounds"),
            ("seconds", "turn_seconds"),
            ("pace", "pace"),
        ] {
            start[field] = options.remove(name).into();
        }
        if let Some(level) = options.remove("level") {
            start["level"] = json!(level.as_str().and_then(typed::level).ok_or_else(|| self.misused())?);
        }
        if let Some(clock) = options.remove("clock") {
            start["clock"] = json!(crate::clock::read(&text::spelled(clock))?);
        }
        if let Some(programs) = options.remove("programs") {
            start["programs"] = typed::consent(&text::spelled(programs)).map_err(|_| self.misused())?.into();
        }
        let plan = Plan { game: game.loaded()?, options: Flags(options), ..Plan::default() };
        if let Some(option) = plan.foreign_option() {
            return Err(t!("fail.foreign_option", option = option, game = plan.game.name()));
        }
        start["game"] = json!(plan.setup());
        let contest = serde_json::from_value(start).map_err(|_| self.misused())?;
        let Some(script) = plan.game.script else {
            return Ok(Order { requests: vec![Request::StartContest(contest)], ..Order::default() });
        };
        let requests = if script.source.is_some() { script.saving() } else { vec![Request::GetShelf] };
        Ok(Order { requests, start: Some(Start { script, contest }), ..Order::default() })
    }

    fn words(&self, lines: &mut Vec<String>) -> Result<Value, String> {
        let (rest, title) = without_text(self.rest, &["list=", "title="]);
        let title = title.as_deref().map(|title| lists::find(self.group, title).unwrap_or(title));
        let (path, options) = with_options(&rest);
        let flags = options.iter().map(|(name, value)| format!("--{}={}", flag(name), text::spelled(value)));
        let command = WordChoices::augment_args(clap::Command::new("words").no_binary_name(true));
        let choices = parlor_server::without_empty_variables(command)
            .try_get_matches_from(flags)
            .and_then(|given| WordChoices::from_arg_matches(&given))
            .map_err(|_| self.misused())?;
        // A file that is dropped on a terminal comes in quotes.
        let words;
        (words, *lines) = entries::read(Path::new(path.trim_matches(['"', '\''])), choices)?;
        Ok(in_parts(
            words.into(),
            |words, append| json!({ "type": "set_words", "words": words, "append": append, "list": title }),
        ))
    }

    /// Either side may have an equals sign of its own, as long as that has no spaces around it.
    fn accept(&self) -> Option<Value> {
        let (rest, contest) = match self.rest.rsplit_once(" contest=") {
            Some((rest, number)) => (rest, Some(typed::number(number)?)),
            None => (self.rest, None),
        };
        let (word, text) = rest.split_once(" = ").or(rest.split_once('='))?;
        Some(json!({ "type": "accept_answer", "contest": contest, "word": word.trim(), "text": text.trim() }))
    }

    fn report(&self) -> Result<Value, String> {
        let (number, mut report) = (with_options(self.rest).0, self.file("report")?);
        let contest = (!number.is_empty()).then(|| typed::number(number).ok_or_else(|| self.misused()));
        report["contest"] = contest.transpose()?.into();
        Ok(report)
    }

    /// A request whose reply is saved as CSV.
    fn file(&self, kind: &str) -> Result<Value, String> {
        let mut options = with_options(self.rest).1;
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
            "type": kind, "separator": separator, "decimal": decimal,
            "language": text::language().0, "utc_offset": TimeZone::system().to_offset(Timestamp::now()).seconds() / 60,
        }))
    }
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
