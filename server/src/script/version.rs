//! One version of a script, which never changes.

use parlor_games::Rules;
use parlor_games::script::header::{Header, in_language};
use parlor_games::script::output::Failure;
use parlor_games::script::{self as game, Script};
use parlor_protocol::request::Secret;
use parlor_protocol::script::Traceback;
use parlor_protocol::{ErrorCode, Kind, MemberId, Refusal, Setup};
use serde_json::json;

use crate::code::Code;
use crate::range::{bad_option, within};
use crate::{text, token};

/// In bytes.
pub const LONGEST_SOURCE: usize = 64 << 10;

/// What the leader's work has for its member. The ids of members begin at 1.
pub const LEADER: MemberId = 0;

#[derive(Clone, Copy, PartialEq)]
pub struct Author {
    pub group: Code,
    pub member: MemberId,
}

impl Author {
    /// Whether they may read and remove what the other has written.
    pub fn oversees(self, other: Author) -> bool {
        self.group == other.group && [LEADER, other.member].contains(&self.member)
    }
}

#[derive(Clone)]
pub struct Version {
    pub id: String,
    pub key: Secret,
    pub title: String,
    pub source: String,
    pub seats: [u8; 2],
    pub author: Option<Author>,
    /// The game that it plays, if it is a bot.
    pub bot: Option<Kind>,
    /// Whether it may be played. A member's may not until the leader has shared it.
    pub shared: bool,
}

impl Version {
    /// What is not given is taken from the source's header.
    pub fn new(source: String, title: Option<&str>, seats: Option<[i32; 2]>) -> Result<Self, Refusal> {
        check_length(&source)?;
        let header = Header::read(&source);
        let [least, most] = seats.unwrap_or(header.seats);
        let least = within("seats", least, Script::SEATS)?;
        let seats = [least, within("seats", most, least..=*Script::SEATS.end())?];
        let title = title.or(in_language(&header.titles, "").map(String::as_str));
        let title = text::title(title.unwrap_or_default())?.unwrap_or_else(|| "Python".into());
        Ok(Self {
            id: token::fresh().0,
            key: token::fresh(),
            title,
            source,
            seats,
            author: None,
            bot: None,
            shared: true,
        })
    }

    /// For a room in which it is played in this language.
    pub fn setup(&self, language: &str) -> Setup {
        let header = Header::read(&self.source);
        let translated = header.titles.get(language).and_then(|title| text::title(title).ok()?);
        let mut setup = json!(game::Options {
            script: self.id.clone(),
            title: translated.unwrap_or_else(|| self.title.clone()),
            about: in_language(&header.about, language).cloned().unwrap_or_default(),
            language: language.into(),
            seats: self.seats,
        });
        setup["kind"] = Script::KIND.into();
        Setup::of(&setup)
    }
}

pub fn check_length(source: &str) -> Result<(), Refusal> {
    if source.len() <= LONGEST_SOURCE {
        return Ok(());
    }
    let refusal = bad_option("source", "A source has at most 64 KiB.").cause("too_long");
    Err(refusal.with(|details| details.max = LONGEST_SOURCE.try_into().ok()))
}

/// Of a source that cannot be run.
pub fn refusal(Failure { line, traceback, explanation, .. }: Failure) -> Refusal {
    let place = line.map(|line| format!("Line {line}: ")).unwrap_or_default();
    let message = format!("{place}{}", traceback.lines().next_back().unwrap_or(&explanation));
    Refusal::new(ErrorCode::BadScript, message).detail("line", line).detail("explanation", explanation)
}

pub fn traceback(Failure { cause, line, traceback, explanation }: Failure) -> Traceback {
    Traceback { cause: json!(cause).as_str().unwrap_or_default().into(), line, traceback, explanation }
}
