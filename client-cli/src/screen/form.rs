//! The form for a new game and its options.

use parlor_protocol::{GameOption, Info};
use serde_json::Value;

use super::cursor::cycle;
use crate::plan::Plan;
use crate::text::{self, t};
use crate::{games, options, typed};

const CLOCKS: [Option<i32>; 7] = [None, Some(10), Some(20), Some(30), Some(60), Some(120), Some(300)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Create,
    Host,
    Bots,
    Local,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row {
    Game,
    Seats,
    Bots,
    Level,
    Fast,
    /// One of the game's own, by its position among them.
    Option(usize),
    Clock,
    Private,
    /// Counts from 0.
    Name(usize),
}

pub struct Form {
    pub purpose: Purpose,
    pub plan: Plan,
    pub names: Vec<String>,
    /// The server that the room will be on, unless that runs inside this client.
    server: Option<Info>,
    pub focus: Row,
}

impl Form {
    /// The form opens with the plan's game if the server has that.
    pub fn new(purpose: Purpose, plan: Plan, name: Option<String>, server: Option<Info>) -> Self {
        let mut form =
            Self { purpose, plan, names: vec![name.unwrap_or_default()], server, focus: Row::Game };
        form.change_game(0);
        form.settle();
        form
    }

    fn change_game(&mut self, by: i32) {
        let games = games::offered(self.server.as_ref());
        let current = games.iter().find(|game| game.kind == self.plan.game.kind).unwrap_or(&self.plan.game);
        self.plan.game = cycle(&games, current.clone(), by);
    }

    pub fn people(&self) -> usize {
        (self.plan.seat_count() - i32::from(self.plan.bots)).max(1) as usize
    }

    pub fn rows(&self) -> Vec<Row> {
        let (plan, local) = (&self.plan, self.purpose == Purpose::Local);
        let mut rows = vec![Row::Game];
        rows.extend((plan.seat_range().count() > 1).then_some(Row::Seats));
        rows.extend((0..self.people()).filter(|_| local).map(Row::Name));
        rows.extend((self.purpose != Purpose::Bots && plan.seat_count() > 1).then_some(Row::Bots));
        rows.extend((plan.bots > 0).then_some(Row::Level));
        rows.extend((0..plan.game.options.len()).map(Row::Option));
        rows.push(Row::Clock);
        rows.extend((plan.bots > 0).then_some(Row::Fast));
        rows.extend((!local).then_some(Row::Private));
        rows
    }

    /// Enter leads through the names of a local game before it starts one.
    pub fn next_to_fill(&self) -> Option<Row> {
        match (self.purpose, self.focus) {
            (Purpose::Local, Row::Game | Row::Seats) => Some(Row::Name(0)),
            (_, Row::Name(index)) if index + 1 < self.people() => Some(Row::Name(index + 1)),
            _ => None,
        }
    }

    pub fn adjust(&mut self, row: Row, by: i32) {
        self.focus = row;

        let plan = &mut self.plan;
        match row {
            _ if by == 0 => {}
            Row::Game => {
                (plan.seats, plan.bots, plan.options) = Default::default();
                self.change_game(by);
            }
            Row::Seats => plan.seats = Some(plan.seat_count() + by),
            Row::Bots => plan.bots = plan.bots.saturating_add_signed(by.signum() as i8),
            Row::Level => plan.level = cycle(&typed::LEVELS, plan.level, by),
            Row::Fast => plan.fast = !plan.fast,
            Row::Option(index) => {
                plan.game.options.get(index).cloned().iter().for_each(|option| self.step(option, by))
            }
            Row::Clock => plan.turn_seconds = cycle(&CLOCKS, plan.turn_seconds, by),
            Row::Private => plan.private = !plan.private,
            Row::Name(_) => {}
        }
        self.settle();
    }

    fn value(&self, option: &GameOption) -> Value {
        self.plan.chosen(option).unwrap_or_else(|| option.default.clone())
    }

    /// A step that would take one end of a range past the other is not made.
    fn step(&mut self, option: &GameOption, by: i32) {
        let value = match (self.value(option).as_i64(), option.min, option.max) {
            (Some(number), Some(min), Some(max)) => number.saturating_add(by.into()).min(max).max(min).into(),
            _ => cycle(&option.choices, self.value(option), by),
        };
        let mut plan = self.plan.clone();
        plan.options.0.insert(option.name.clone(), value);
        if plan.crossed().is_none() {
            self.plan = plan;
        }
    }

    /// Keeps the seats within the game's range, and one of them for the player.
    fn settle(&mut self) {
        let range = self.plan.seat_range();
        let seats = self.plan.seat_count().clamp(*range.start(), *range.end());
        let others = seats as u8 - 1;
        self.plan.seats = Some(seats);
        self.plan.bots = if self.purpose == Purpose::Bots { others } else { self.plan.bots.min(others) };
        self.names.resize(self.names.len().max(seats as usize), String::new());
    }

    pub fn player_names(&self) -> Vec<Option<String>> {
        self.names.iter().take(self.people()).map(|name| typed::given(name)).collect()
    }

    /// A row's label and its value.
    pub fn describe(&self, row: Row) -> (String, String) {
        let plan = &self.plan;
        let (label, value) = match row {
            Row::Game => ("column.game", text::game(plan.game.kind)),
            Row::Seats => ("column.players", plan.seat_count().to_string()),
            Row::Bots => ("form.bots", plan.bots.to_string()),
            Row::Level => ("form.level", text::named("level", plan.level)),
            Row::Fast => ("form.fast", t!(if plan.fast { "word.yes" } else { "word.no" })),
            Row::Option(index) => {
                let describe = |option: &GameOption| options::describe(&option.name, &self.value(option));
                return plan.game.options.get(index).map(describe).unwrap_or_default();
            }
            Row::Clock => match plan.turn_seconds {
                Some(seconds) => ("form.clock", t!("count.seconds", count = seconds)),
                None => ("form.clock", t!("form.no_clock")),
            },
            Row::Private => ("form.private", t!(if plan.private { "word.yes" } else { "word.no" })),
            Row::Name(index) => {
                return (
                    t!("form.name", seat = index + 1),
                    self.names.get(index).cloned().unwrap_or_default(),
                );
            }
        };
        (t!(label), value)
    }
}
