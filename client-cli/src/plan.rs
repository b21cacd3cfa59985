//! A game that a player wants to open, and the ways into a room.

use std::ops::RangeInclusive;

use parlor_protocol::request::{AddBot, Create, Join, Move, Quick, Resume, Secret, Watch};
use parlor_protocol::request::{CreateGroup, JoinGroup, ResumeGroup, WatchGroup};
use parlor_protocol::{Action, GameInfo, Info, Kind, Level, Request, Setup, Snapshot};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::games;
use crate::options::{self, Values};
use crate::text::Language;

/// In characters. The server checks it too; knowing it saves typing a name twice.
pub const LONGEST_NAME: usize = 24;

/// What is left out is the server's default. The server checks every range.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub game: GameInfo,
    pub seats: Option<i32>,
    pub bots: u8,
    pub level: Level,
    pub private: bool,
    pub turn_seconds: Option<i32>,
    pub fast: bool,
    pub options: Values,
    /// The player's, for a game that has words.
    pub language: Option<Language>,
}

impl Plan {
    /// The value that was chosen for an option.
    pub fn chosen(&self, name: &str) -> Option<Value> {
        let option = self.game.options.iter().find(|option| option.name == name)?;
        let given = options::names(&self.game, option).into_iter().find_map(|name| self.options.get(name));
        given.cloned().or(self.language.filter(|_| name == "language").map(|language| json!(language)))
    }

    /// The numbers of players that the game allows.
    pub fn seat_range(&self) -> RangeInclusive<i32> {
        let min = self.game.min_seats.max(1);
        min.into()..=self.game.max_seats.max(min).into()
    }

    /// The seats asked for, or else enough for the player and the bots.
    pub fn seat_count(&self) -> i32 {
        let (min, max) = self.seat_range().into_inner();
        self.seats.unwrap_or(i32::from(self.game.default_seats).max(i32::from(self.bots) + 1).clamp(min, max))
    }

    /// The plan with the seats and options of this server.
    pub fn on(&self, server: &Info) -> Result<Self, Failure> {
        let game = games::offered(Some(server)).into_iter().find(|game| game.kind == self.game.kind);
        let plan =
            Self { game: game.ok_or(Failure::NotOffered(self.game.kind.as_str().into()))?, ..self.clone() };
        match plan.foreign_option().filter(|name| *name != "language") {
            Some(name) => Err(Failure::NotOffered(format!("--{}", options::flag(name)))),
            None => plan.check().map(|()| plan),
        }
    }

    pub fn foreign_option(&self) -> Option<&str> {
        let own: Vec<&str> =
            self.game.options.iter().flat_map(|option| options::names(&self.game, option)).collect();
        self.options.keys().map(String::as_str).find(|name| !own.contains(name))
    }

    /// Refuses what the server would not see, or would see only after opening the room.
    pub fn check(&self) -> Result<(), Failure> {
        let seats = self.seat_count();
        if seats > 0 && i32::from(self.bots) >= seats {
            return Err(Failure::TooManyBots { max: seats - 1 });
        }
        self.crossed().map_or(Ok(()), |stem| Err(Failure::Crossed(options::flag(stem))))
    }

    /// The range, such as `pile`, whose lower end lies above its upper.
    pub fn crossed(&self) -> Option<&str> {
        let end = |end: &str, stem: &str| self.chosen(&format!("{end}_{stem}"))?.as_i64();
        let mut stems = self.game.options.iter().filter_map(|option| option.name.strip_prefix("min_"));
        stems.find(|stem| end("min", stem).zip(end("max", stem)).is_some_and(|(min, max)| min > max))
    }

    pub fn setup(&self) -> Setup {
        let chosen =
            self.game.options.iter().map(|option| (option.name.as_str(), json!(self.chosen(&option.name))));
        Setup::of(&chosen.chain([("kind", json!(self.game.kind))]).collect::<Value>())
    }

    /// The free seats are for those who get the code, and not for quick matches.
    pub fn create(&self, name: Option<String>) -> Request {
        let (seats, private, fast) = (Some(self.seat_count()), Some(self.private), Some(self.fast));
        Request::Create(Create {
            game: self.setup(),
            seats,
            name,
            private,
            turn_seconds: self.turn_seconds,
            fast,
            quick: Some(false),
        })
    }

    pub fn bot_requests(&self) -> Vec<Request> {
        vec![add_bot(self.level); usize::from(self.bots)]
    }
}

pub fn add_bot(level: Level) -> Request {
    Request::AddBot(AddBot { level: Some(level) })
}

/// At a group's table it names the room, so that a late move does not land on the next table.
pub fn make_move(room: &Snapshot, action: Action) -> Request {
    Request::Move(Move { turn: room.turn, action, room: room.group.is_some().then(|| room.code.clone()) })
}

/// A way into a room or a group.
#[derive(Debug, Clone, PartialEq)]
pub enum Entry {
    Create(Plan),
    Join(String),
    Quick(Kind, Language),
    Watch(String),
    Resume(Resume),
    /// With this title, if any.
    CreateGroup(Option<String>),
    JoinGroup(JoinGroup),
    WatchGroup(String),
    ResumeGroup(String, Secret),
}

impl Entry {
    pub fn request(&self, name: Option<String>) -> Request {
        match self.clone() {
            Self::Create(plan) => plan.create(name),
            Self::Join(room) => Request::Join(Join { room, name, token: None }),
            Self::Quick(kind, language) => Request::Quick(Quick {
                kind,
                name,
                language: json!(language).as_str().map(Into::into),
                ..Quick::default()
            }),
            Self::Watch(room) => Request::Watch(Watch { room }),
            Self::Resume(resume) => Request::Resume(resume),
            Self::CreateGroup(title) => Request::CreateGroup(CreateGroup { title }),
            Self::JoinGroup(join) => Request::JoinGroup(join),
            Self::WatchGroup(group) => Request::WatchGroup(WatchGroup { group }),
            Self::ResumeGroup(group, token) => {
                Request::ResumeGroup(ResumeGroup { group, token, only_if_offline: None })
            }
        }
    }

    /// `again` says whether the player is the member who has this name, once they have been asked.
    pub fn member(code: &str, name: &str, again: Option<bool>) -> Self {
        Self::JoinGroup(JoinGroup {
            group: code.to_owned(),
            name: name.trim().to_owned(),
            again,
            token: None,
        })
    }

    /// What to ask for once seated.
    pub fn follow_ups(&self) -> Vec<Request> {
        match self {
            Self::Create(plan) => plan.bot_requests(),
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_get_the_seats_that_they_need_but_never_the_players_own() {
        let game = |kind| games::offered(None).into_iter().find(|game| game.kind == kind).unwrap();
        let plan = |kind, seats, bots| Plan { game: game(kind), seats, bots, ..Plan::default() };
        assert_eq!(plan(Kind::new("tricks"), None, 1).seat_count(), 3);
        assert_eq!(plan(Kind::new("tricks"), None, 3).seat_count(), 4);
        assert_eq!(plan(Kind::new("tricks"), None, 3).check(), Ok(()));
        assert_eq!(plan(Kind::new("tricks"), Some(3), 3).check(), Err(Failure::TooManyBots { max: 2 }));
        assert_eq!(plan(Kind::new("coins"), None, 2).check(), Err(Failure::TooManyBots { max: 1 }));
    }
}
