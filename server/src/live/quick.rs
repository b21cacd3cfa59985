//! Quick matches: a seat in the room that has waited longest, or else a new room.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::ErrorCode::{NoSuchRoom, RoomFull};
use parlor_protocol::request::Create;
use parlor_protocol::{Kind, Refusal, Setup};
use serde_json::{Value, json};

use super::failure::Failure;
use super::room::Entry;
use super::rooms::{Client, InRoom, Rooms};
use super::services::Services;
use crate::code::Code;
use crate::room::{Opened, Plan};
use crate::text::Name;
use crate::token::TokenHash;

const TURN_SECONDS: i32 = 60;
/// How many matches are remembered for players who did not get the reply, and ask again.
const REMEMBERED: usize = 1024;

pub struct Wish {
    pub kind: Kind,
    pub name: Name,
    pub human: TokenHash,
    pub language: Option<String>,
    pub avoid: Vec<Code>,
}

pub struct QuickMatch {
    services: Arc<Services>,
    rooms: Rooms,
    /// Two players who ask at once must not open a room each.
    one_at_a_time: HashMap<Kind, tokio::sync::Mutex<()>>,
    recent: Mutex<VecDeque<(TokenHash, Kind, Code)>>,
}

impl QuickMatch {
    pub fn new(services: Arc<Services>, rooms: Rooms) -> Self {
        let one_at_a_time =
            parlor_games::GAMES.iter().map(|game| (game.kind(), tokio::sync::Mutex::default())).collect();
        Self { services, rooms, one_at_a_time, recent: Mutex::default() }
    }

    pub async fn seat(&self, wish: Wish, client: Client) -> Result<InRoom, Failure> {
        let (human, kind) = (wish.human, wish.kind);
        let _turn =
            self.one_at_a_time.get(&kind).ok_or_else(parlor_games::options::unknown_game)?.lock().await;
        let before = self.recent.lock().iter().rfind(|seated| (seated.0, seated.1) == (human, kind)).copied();
        if let Some((_, _, code)) = before
            && let Ok(seating) =
                self.rooms.enter(code, Entry::Resume { human, only_if_offline: false }, client).await
        {
            return Ok(seating);
        }
        let seating = self.find_or_open(wish, client).await?;
        let mut recent = self.recent.lock();
        if recent.len() == REMEMBERED {
            recent.pop_front();
        }
        recent.push_back((human, kind, seating.code()));
        Ok(seating)
    }

    async fn find_or_open(&self, wish: Wish, client: Client) -> Result<InRoom, Failure> {
        let Wish { kind, name, human, language, mut avoid } = wish;
        // Setups are handled as JSON here, so that this need not know which games have a language.
        let language =
            language.filter(|_| !self.services.material.is_given()).map_or(Value::Null, |given| json!(given));
        let speaks = |setup: &Setup| {
            language.is_null() || json!(setup).get("language").is_none_or(|own| *own == language)
        };
        self.services.queue.drop_deserted(self.services.clock.now().steady);
        while let Some(code) =
            self.services.queue.first(kind, |code, room| !avoid.contains(&code) && speaks(&room.setup))
        {
            let entry = Entry::Join { human, name: name.clone(), by_quick_match: true };
            match self.rooms.enter(code, entry, client).await {
                Err(Failure::Refused(Refusal { code: RoomFull | NoSuchRoom, .. })) => avoid.push(code),
                outcome => return outcome,
            }
        }
        let game = Setup::of(&json!({ "kind": kind, "language": language }));
        let create = Create { game, turn_seconds: Some(TURN_SECONDS), ..Create::default() };
        let plan = Plan::check(&create, &self.services.material)?;
        self.rooms.create(Plan { opened: Opened::ByQuickMatch, ..plan }, name, human, client).await
    }
}
