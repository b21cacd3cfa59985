//! A game that is written in Python, from a file or from a server's offer, and the requests that lead to its id.

use std::path::Path;

use parlor_games::Rules;
use parlor_games::script::header::{Header, in_language};
use parlor_protocol::script::{OfferedScript, SaveScript, SourcePart, Traceback};
use parlor_protocol::{ErrorCode, GameInfo, Info, Kind, Request, Setup};
use serde_json::json;

use crate::failure::Failure;
use crate::games::{self, Game};
use crate::text::{self, t};

const KIND: &str = parlor_games::script::Script::KIND;
/// In bytes, as the server has it. Knowing it lets the complaint name the file.
const LONGEST_SOURCE: usize = 64 << 10;
/// In bytes. JSON may spell each with six, and a request may have 16 KiB.
const PART: usize = 2500;
/// In characters. With a word before it, it is also the id of a draft.
const LONGEST_TITLE: usize = 56;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Script {
    /// What is typed for it: a file's path, or the name under which a server offers it.
    pub name: String,
    pub title: String,
    pub about: String,
    /// Of a file, once that has been read.
    pub source: Option<String>,
    /// On the server where it is played, once that is known.
    pub id: Option<String>,
}

pub fn is_script(kind: Kind) -> bool {
    kind.as_str() == KIND
}

/// No game's name has a dot or a slash.
pub fn is_file(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// Those of this server; with no server, those that come with Parlor.
pub fn offered(server: Option<&Info>) -> Vec<Game> {
    let shipped = |&(name, source): &(&str, &str)| described(name, name, Header::read(source), None);
    let theirs = |OfferedScript { script, name, titles, about, icon, seats, .. }| {
        described(&name, &name, Header { titles, about, icon, seats: seats.map(i32::from) }, Some(script))
    };
    match server {
        Some(server) => server.scripts.iter().flatten().cloned().map(theirs).collect(),
        None => parlor_games::script::SHIPPED.iter().map(shipped).collect(),
    }
}

/// One of which only the name is known so far.
pub fn named(name: &str) -> Game {
    described(name, name, Header { seats: [1, 12], ..Header::default() }, None)
}

fn described(name: &str, stem: &str, header: Header, id: Option<String>) -> Game {
    let translated = |texts| in_language(texts, text::language().0).cloned();
    let title = translated(&header.titles).unwrap_or_else(|| stem.replace('_', " "));
    let about = translated(&header.about).unwrap_or_default();
    let [min_seats, max_seats] = header.seats.map(|count| count.clamp(1, 12) as u8);
    let kind = Kind::new(KIND);
    Game {
        info: GameInfo { kind, min_seats, max_seats, default_seats: min_seats, ..GameInfo::default() },
        script: Some(Script { name: name.into(), title, about, source: None, id }),
    }
}

/// By its name or its title. The error is a sentence.
pub fn find(server: &Info, name: &str) -> Result<Game, String> {
    let is_meant = |it: &Script| [&it.name, &it.title].iter().any(|it| is_spelled(it, name));
    let found = offered(Some(server)).into_iter().rfind(|game| game.script.as_ref().is_some_and(is_meant));
    let names: Vec<_> = games::playable(Some(server)).iter().map(Game::name).collect();
    found.ok_or_else(|| t!("fail.no_such_game", name = name, games = names.join(", ")))
}

pub fn is_spelled(name: &str, typed: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-'], " ");
    plain(name) == plain(typed)
}

/// The error is a sentence.
pub fn read(name: &str) -> Result<Game, String> {
    let path = Path::new(name);
    let is_python = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py"));
    let source = match path.try_exists() {
        Ok(false) => return Err(t!("source.missing", file = name)),
        _ if !is_python => return Err(t!("source.not_python", file = name)),
        _ => parlor_server::read_script(path)?,
    };
    match source.trim() {
        "" => return Err(t!("source.empty", file = name)),
        text if text.contains('\0') => return Err(t!("source.not_python", file = name)),
        _ if source.len() > LONGEST_SOURCE => return Err(t!("source.too_long", file = name)),
        _ => {}
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut game = described(name, &stem, Header::read(&source), None);
    game.script = game.script.map(|script| Script { source: Some(source), ..script });
    Ok(game)
}

pub fn setup(id: &str) -> Setup {
    Setup::of(&json!({ "kind": KIND, "script": id, "language": text::language().0 }))
}

impl Script {
    /// The requests that store a file. The reply to the last has its id.
    pub fn saving(&self) -> Vec<Request> {
        let (mut rest, mut requests) = (self.source.as_deref().unwrap_or_default(), Vec::new());
        while rest.len() > PART {
            let (part, after) = rest.split_at(rest.floor_char_boundary(PART));
            requests.push(Request::SourcePart(SourcePart { text: part.into() }));
            rest = after;
        }
        let title: String = self.title.chars().take(LONGEST_TITLE).collect();
        requests.push(Request::SaveScript(SaveScript {
            // On a group's shelf, a file takes the place of its last version.
            draft: Some(format!("file {title}")),
            title: Some(title),
            source: rest.into(),
            language: Some(text::language().0.into()),
            ..SaveScript::default()
        }));
        requests
    }

    /// Puts the server's refusal of this file into its author's terms.
    pub fn refused(&self, failure: Failure) -> Failure {
        let Failure::Refused(refusal) = &failure else { return failure };
        let details = json!(refusal.details);
        match refusal.code {
            ErrorCode::BadScript => {
                let explanation = details["explanation"].as_str().filter(|text| !text.is_empty());
                self.mistake(details["line"].as_u64(), explanation.unwrap_or(&refusal.message)).into()
            }
            ErrorCode::BadOptions => self.mistake(None, &failure.to_string()).into(),
            _ => failure,
        }
    }

    /// With the line itself below it.
    fn mistake(&self, line: Option<u64>, explanation: &str) -> String {
        let Some(line) = line else { return format!("{}: {explanation}", self.name) };
        let code = self.source.as_ref().and_then(|all| all.lines().nth((line as usize).checked_sub(1)?));
        let code = code.map(|code| format!("\n    {}", text::safe::lines(code.trim(), 200)));
        t!("source.mistake", file = self.name, line = line, explanation = explanation)
            + &code.unwrap_or_default()
    }

    /// Why a round has failed. The traceback has the line's text already.
    pub fn failure(&self, Traceback { line, traceback, explanation, .. }: &Traceback) -> String {
        let mistake = Self { source: None, ..self.clone() }.mistake(line.map(u64::from), explanation);
        let traceback = traceback.replace("File \"main.py\"", &format!("File \"{}\"", self.name));
        format!("{}\n{mistake}", traceback.trim_end()).trim_start().into()
    }
}
