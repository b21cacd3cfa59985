//! The lasting part of a room: its options, who sits where, and the round. This is a stored format.

use std::time::Duration;

use parlor_games::{Deal, Dealer, Material, Options, Seats, TurnOrder};
use parlor_protocol::{Action, Clock, ErrorCode, Level, MemberId, Refusal, Seat, Status};
use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::log::Event;
use super::plan::{Opened, Plan};
use super::round::{Ending, Round, Step};
use super::table::{Race, TableTerms};
use crate::stored::is_default;
use crate::text::Name;
use crate::token::{Kicked, TokenHash};

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub options: Options,
    pub private: bool,
    pub turn_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    pub seats: Vec<Option<Player>>,
    #[serde(flatten)]
    pub ruler: Ruler,
    /// How many rounds have begun.
    pub rounds: u32,
    pub turn: i64,
    pub stood_in: bool,
    /// When the room last began to wait for players, in microseconds since 1970.
    pub waiting_since: u64,
    pub round: Option<Round>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fast: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opened: Opened,
    /// What the game keeps from round to round.
    #[serde(default, alias = "words", skip_serializing_if = "Value::is_null")]
    pub memory: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kicked: Kicked,
    /// An answer that the round has not been given yet, since its question is still open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Action>,
    /// At a table whose rounds come in pairs: what the first of a pair was dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_deal: Option<Box<Deal>>,
}

/// Who decides what the rules of the game do not.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Ruler {
    Host { host: TokenHash },
    Group { table: Box<TableTerms> },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    /// A table stores none: its group has them.
    pub name: Option<String>,
    pub holder: Holder,
    pub wins: u32,
    pub rematch: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Human(TokenHash),
    /// A human at a table.
    Member(MemberId),
    EasyBot,
    MediumBot,
    HardBot,
    /// An easy bot finishes the round for a human who left it.
    Left,
    /// Likewise, but the round is not held against them.
    Kicked,
}

impl Holder {
    pub fn bot(level: Level) -> Self {
        match level {
            Level::Easy => Holder::EasyBot,
            Level::Medium => Holder::MediumBot,
            _ => Holder::HardBot,
        }
    }

    pub fn token(self) -> Option<TokenHash> {
        match self {
            Holder::Human(hash) => Some(hash),
            _ => None,
        }
    }

    pub fn is_human(self) -> bool {
        matches!(self, Holder::Human(_) | Holder::Member(_))
    }

    pub fn is_added_bot(self) -> bool {
        matches!(self, Holder::EasyBot | Holder::MediumBot | Holder::HardBot)
    }

    pub fn has_gone(self) -> bool {
        matches!(self, Holder::Left | Holder::Kicked)
    }

    /// The level of the bot that moves for this seat, when one does.
    pub fn level(self) -> Level {
        match self {
            Holder::HardBot => Level::Hard,
            Holder::MediumBot => Level::Medium,
            _ => Level::Easy,
        }
    }
}

impl State {
    /// A room in which nobody sits yet.
    pub fn new(plan: Plan, ruler: Ruler, wall: Duration) -> Self {
        let Plan { options, seats, private, turn_seconds, clock, fast, opened } = plan;
        let mut state = Self {
            options,
            private,
            turn_seconds,
            clock,
            seats: vec![None; seats.into()],
            ruler,
            rounds: 0,
            turn: 0,
            stood_in: false,
            waiting_since: 0,
            round: None,
            fast,
            opened,
            memory: Value::Null,
            kicked: Kicked::default(),
            held: None,
            first_deal: None,
        };
        state.wait(wall);
        state
    }

    /// The same for a group's table.
    pub fn for_table(
        table: TableTerms,
        options: Options,
        seats: u8,
        (turn_seconds, clock): (Option<u32>, Option<Clock>),
        wall: Duration,
    ) -> Self {
        let (fast, opened) = (table.programs, Opened::default());
        let plan = Plan { options, seats, private: true, turn_seconds, clock, fast, opened };
        Self::new(plan, Ruler::Group { table: Box::new(table) }, wall)
    }

    pub fn status(&self) -> Status {
        match &self.round {
            None => Status::Waiting,
            Some(round) if round.ending.is_none() => Status::Playing,
            Some(_) => Status::Finished,
        }
    }

    pub fn table(&self) -> Option<&TableTerms> {
        if let Ruler::Group { table } = &self.ruler { Some(table) } else { None }
    }

    pub fn host(&self) -> Option<Holder> {
        if let Ruler::Host { host } = self.ruler { Some(Holder::Human(host)) } else { None }
    }

    pub fn seat_count(&self) -> u8 {
        self.seats.len().try_into().unwrap_or(u8::MAX)
    }

    pub fn waiting_for(&self) -> Seats {
        let round = self.round.as_ref().filter(|_| self.held.is_none());
        round.map(|round| round.course.waiting_for).unwrap_or_default()
    }

    /// Takes a step that the round has checked.
    pub fn take(&mut self, step: Step) {
        let Some(round) = &mut self.round else { return };
        if let Event::Move { stand_in, .. } = step.event {
            self.stood_in = stand_in.is_some();
        }
        let before = round.course.turns;
        self.held = None;
        round.take(step);
        self.turn = self.turn.saturating_add((round.course.turns - before).into());
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.seats.iter().enumerate().filter_map(|(index, player)| Some((Seat::at(index), player.as_ref()?)))
    }

    pub fn humans(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().flatten().filter(|player| player.holder.is_human())
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.seats.get(seat.index())?.as_ref()
    }

    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.seats.get_mut(seat.index())?.as_mut()
    }

    pub fn seat_of(&self, human: Holder) -> Option<Seat> {
        self.players().find(|(_, player)| player.holder == human).map(|(seat, _)| seat)
    }

    pub fn host_seat(&self) -> Option<Seat> {
        self.seat_of(self.host()?)
    }

    /// Fills the lowest free seat.
    pub fn seat(&mut self, holder: Holder, name: &Name) -> Result<(), Refusal> {
        let status = self.status();
        if status == Status::Playing {
            return Err(
                Refusal::new(ErrorCode::RoomFull, "A round is being played in this room.").cause("playing")
            );
        }
        let name = name.apart_from(self.players().filter_map(|(_, player)| player.name.as_deref()));
        let free = self.seats.iter().position(Option::is_none);
        let free =
            free.ok_or_else(|| Refusal::new(ErrorCode::RoomFull, "Every seat in this room is taken."))?;
        let rematch = status == Status::Finished && holder.is_human();
        self.seats[free] = Some(Player { name, holder, wins: 0, rematch });
        if let Some(Ending { newcomers, .. }) = self.round.as_mut().and_then(|round| round.ending.as_mut()) {
            newcomers.retain(|&seat| seat != Seat::at(free));
            newcomers.push(Seat::at(free));
        }
        Ok(())
    }

    /// Frees a seat or, during play, hands it to `successor` until the round ends.
    pub fn vacate(&mut self, seat: Seat, successor: Holder) {
        let playing = self.status() == Status::Playing;
        match self.seats.get_mut(seat.index()) {
            Some(Some(player)) if playing => player.holder = successor,
            Some(place) => *place = None,
            None => {}
        }
    }

    /// Clears the last round away, to wait for players.
    pub fn wait(&mut self, wall: Duration) {
        // No move ended a stopped round, so one that is on its way would otherwise fit the next round's turn.
        if self.round.take().is_some_and(|round| round.course.is_stopped) {
            self.turn = self.turn.saturating_add(1);
        }
        self.stood_in = false;
        self.waiting_since = wall.as_micros().try_into().unwrap_or(u64::MAX);
        self.seats.iter_mut().flatten().for_each(|player| player.rematch = false);
    }

    /// Begins the next round if the room waits and has no free seat.
    pub fn deal_if_full(&mut self, material: &Material, race: Option<&Race>, rng: &mut impl Rng) {
        if self.round.is_some() || self.seats.iter().any(Option::is_none) {
            return;
        }
        let opener = Seat::at((self.rounds as usize).checked_rem(self.seats.len()).unwrap_or(0));
        let order = TurnOrder::new(self.seat_count(), opener);
        let deal = match race {
            Some(race) => {
                let item = self.table().and_then(|table| race.items.get(table.item_after(self.rounds)?));
                item.and_then(|item| self.options.deal_item(item, race.is_given))
            }
            None if let Some(first) = self.first_deal.take() => Some(first.again(order)),
            None => {
                let deal = self.options.deal(order, &mut Dealer { material, memory: &mut self.memory, rng });
                let is_paired = self.table().is_some_and(|table| table.pairs_deals);
                self.first_deal = deal.clone().filter(|_| is_paired).map(Box::new);
                deal
            }
        };
        self.round = deal.and_then(|deal| Round::begin(deal, Some(self.options.clone())));
        self.rounds = self.rounds.saturating_add(1);
    }

    /// Whether a stored state is one that the rules can lead to, so that play cannot get stuck on it.
    pub fn is_sound(&self) -> bool {
        let game = self.options.rules.info();
        let round_fits = self.round.as_ref().is_none_or(|round| {
            let playing = !round.game().is_over();
            round.game().seats() == self.seat_count()
                && playing == round.ending.is_none()
                && (!playing || self.seats.iter().all(Option::is_some))
        });
        let is_led = match self.table() {
            Some(table) => table.members.len() == self.players().count() && self.round.is_some(),
            None => self.host_seat().is_some(),
        };
        (game.min_seats..=game.max_seats).contains(&self.seat_count()) && is_led && round_fits
    }
}
