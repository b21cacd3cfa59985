//! A game that a player wants to open, and the ways into a room.

use std::ops::RangeInclusive;

use parlor_protocol::request::{AddBot, Create, CreateGroup, Join, Quick, Watch};
use parlor_protocol::{Clock, GameOption, Info, Kind, Level, Request, Setup};
use serde_json::{Value, json};

use crate::games::Game;
use crate::options::{self, Flags};
use crate::text::{self, t};
use crate::{games, typed};

/// In characters. The server checks it too; knowing it saves typing a name twice.
pub const LONGEST_NAME: usize = 24;

/// What is left out is the server's default. The server checks every range.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Plan {
    #[arg(ignore_case = true, value_parser = games::AnyGame, id = "game_or_file", value_name = "GAME")]
    pub game: Game,
    #[arg(long, value_name = "N")]
    pub seats: Option<i32>,
    #[arg(long, value_name = "N", default_value_t, hide_default_value = true)]
    pub bots: u8,
    #[arg(long, value_name = "easy|medium|hard", value_parser = typed::level_flag)]
    #[arg(default_value = "hard", hide_default_value = true)]
    pub level: Level,
    #[arg(long)]
    pub fast: bool,
    #[arg(long)]
    pub private: bool,
    #[arg(long, value_name = "N")]
    pub turn_seconds: Option<i32>,
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = crate::clock::read, conflicts_with = "turn_seconds")]
    pub clock: Option<Clock>,
    #[command(flatten)]
    pub options: Flags,
}

impl Plan {
    /// The value that was chosen for an option. A language is the player's own unless they say otherwise.
    pub fn chosen(&self, option: &GameOption) -> Option<Value> {
        let given = options::names(&self.game, option).into_iter().find_map(|name| self.options.0.get(name));
        given.cloned().or(options::is_language(option).then(|| json!(text::language().0)))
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

    pub fn foreign_option(&self) -> Option<&str> {
        let own: Vec<&str> =
            self.game.options.iter().flat_map(|option| options::names(&self.game, option)).collect();
        self.options.0.keys().map(String::as_str).find(|name| !own.contains(name))
    }

    /// Refuses what the server would not see, or would see only after opening the room.
    pub fn checked(mut self) -> Result<Self, String> {
        self.game = self.game.loaded()?;
        let (seats, game) = (self.seat_count(), self.game.kind);
        match (self.foreign_option(), self.crossed()) {
            _ if game.as_str() == games::GROUP => Err(t!("group.not_local")),
            (Some(name), _) => Err(t!(
                "fail.foreign_option",
                option = format!("--{}", options::flag(name)),
                game = self.game.name()
            )),
            _ if seats > 0 && i32::from(self.bots) >= seats => {
                Err(t!("fail.too_many_bots", count = seats - 1))
            }
            _ if self.clock.is_some() && seats != 2 => Err(t!("fail.clock_seats")),
            (_, Some(stem)) => Err(t!("fail.crossed", name = options::flag(stem))),
            _ => Ok(self),
        }
    }

    /// What `create` or `host` opens.
    pub fn entry(self) -> Result<Entry, String> {
        if self.game.kind.as_str() == games::GROUP {
            Ok(Entry::new_group(""))
        } else {
            self.checked().map(Entry::Create)
        }
    }

    /// The range whose lower end lies above its upper.
    pub fn crossed(&self) -> Option<&str> {
        let end = |end: &str, stem: &str| {
            self.chosen(self.game.options.iter().find(|option| option.name == format!("{end}_{stem}"))?)?
                .as_i64()
        };
        let mut stems = self.game.options.iter().filter_map(|option| option.name.strip_prefix("min_"));
        stems.find(|stem| end("min", stem).zip(end("max", stem)).is_some_and(|(min, max)| min > max))
    }

    /// With what a server would add about a script.
    pub fn described(&self) -> Setup {
        let described = |it: &crate::script::Script| json!({ "kind": self.game.kind, "title": it.title, "about": it.about });
        self.game.script.as_ref().map_or_else(|| self.setup(), |script| Setup::of(&described(script)))
    }

    pub fn setup(&self) -> Setup {
        if self.game.script.is_some() {
            return self.game.setup();
        }
        let chosen =
            self.game.options.iter().map(|option| (option.name.as_str(), json!(self.chosen(option))));
        Setup::of(&chosen.chain([("kind", json!(self.game.kind))]).collect::<Value>())
    }

    pub fn without_bots(&self) -> Self {
        Self { bots: 0, seats: Some(self.seat_count()), ..self.clone() }
    }
}

pub fn add_bot(level: Level) -> Request {
    Request::AddBot(AddBot { level: Some(level) })
}

/// A way into a room or a group.
#[derive(Debug, Clone, PartialEq)]
pub enum Entry {
    Create(Plan),
    Join(String),
    Quick(Kind),
    Watch(String),
    /// One that needs no name added.
    Request(Request),
}

impl Entry {
    pub fn new_group(title: &str) -> Self {
        Self::Request(Request::CreateGroup(CreateGroup { title: typed::given(title) }))
    }

    pub fn request(self, server: &Info, name: Option<String>) -> Request {
        let language = Some(text::language().0.to_owned());
        match self {
            Self::Create(mut plan) => {
                let mut offered = games::offered(Some(server)).into_iter();
                plan.game.info = offered.find(|game| game.kind == plan.game.kind).unwrap_or(plan.game.info);
                let (game, seats, turn_seconds) = (plan.setup(), Some(plan.seat_count()), plan.turn_seconds);
                // The free seats are for those who get the code, and not for quick matches.
                let (private, fast, quick) = (Some(plan.private), Some(plan.fast), Some(false));
                Request::Create(Create {
                    game,
                    seats,
                    name,
                    private,
                    turn_seconds,
                    clock: plan.clock,
                    fast,
                    quick,
                })
            }
            Self::Join(room) => Request::Join(Join { room, name, token: None }),
            Self::Quick(kind) => Request::Quick(Quick { kind, name, language, ..Quick::default() }),
            Self::Watch(room) => Request::Watch(Watch { room }),
            Self::Request(request) => request,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_get_the_seats_that_they_need_but_never_the_players_own() {
        let game = |kind| games::offered(None).into_iter().find(|game| game.kind == kind).unwrap();
        let plan = |kind, seats, bots| Plan { game: game(kind).into(), seats, bots, ..Plan::default() };
        assert_eq!(plan(Kind::new("tricks"), None, 1).seat_count(), 3);
        assert_eq!(plan(Kind::new("tricks"), None, 3).seat_count(), 4);
        assert_eq!(plan(Kind::new("tricks"), None, 3).checked().err(), None);
        assert_eq!(plan(Kind::new("tricks"), Some(3), 3).checked(), Err(t!("fail.too_many_bots", count = 2)));
        assert_eq!(plan(Kind::new("coins"), None, 2).checked(), Err(t!("fail.too_many_bots", count = 1)));
    }
}
