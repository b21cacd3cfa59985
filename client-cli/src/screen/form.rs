//! The form for a new game and its options.

use parlor_protocol::{Clock, GameOption, Info};
use serde_json::Value;

use super::command::Command;
use super::list::cycle;
use super::tasks::Task;
use crate::plan::{Entry, Plan};
use crate::text::{self, t};
use crate::{games, options, typed};

const CLOCKS: [Option<i32>; 7] = [None, Some(10), Some(20), Some(30), Some(60), Some(120), Some(300)];
/// Minutes, and seconds for each move.
const ROUND_CLOCKS: [(i32, i32); 7] = [(1, 0), (3, 2), (5, 0), (5, 3), (10, 5), (15, 10), (30, 0)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Create,
    Host,
    Bots,
    Local,
}

pub struct Row {
    pub label: String,
    pub value: String,
    /// Set if it is for the name of this player, counted from 0.
    pub name: Option<usize>,
    /// Changes the value by so many steps.
    step: Box<Step>,
}

type Step = dyn Fn(&mut Plan, i32);

impl Row {
    fn new(label: String, value: impl ToString, step: impl Fn(&mut Plan, i32) + 'static) -> Self {
        Self { label, value: value.to_string(), name: None, step: Box::new(step) }
    }
}

pub struct Form {
    pub purpose: Purpose,
    pub plan: Plan,
    /// At least one for each seat.
    pub names: Vec<String>,
    /// The server that the room will be on, unless that runs inside this client.
    pub server: Option<Info>,
    /// With the plan's file, if it has one.
    pub games: Vec<games::Game>,
    pub focus: usize,
}

impl Form {
    /// The form opens with the plan's game if the server has that.
    pub fn new(purpose: Purpose, mut plan: Plan, name: Option<String>, server: Option<Info>) -> Self {
        let mut games = games::playable(server.as_ref());
        games.extend(
            Some(plan.game.clone()).filter(|game| game.script.as_ref().is_some_and(|it| it.source.is_some())),
        );
        let game = games.iter().find(|game| game.name() == plan.game.name()).or(games.first());
        plan.game = game.cloned().unwrap_or(plan.game);
        let mut form = Self { purpose, plan, names: vec![name.unwrap_or_default()], server, games, focus: 0 };
        form.settle();
        form
    }

    fn people(&self) -> usize {
        (self.plan.seat_count() - i32::from(self.plan.bots)).max(1) as usize
    }

    pub fn rows(&self) -> Vec<Row> {
        let (plan, local, games) = (&self.plan, self.purpose == Purpose::Local, self.games.clone());
        let game = Row::new(t!("column.game"), plan.game.title(), move |plan, by| {
            (plan.seats, plan.bots, plan.options) = Default::default();
            plan.game = cycle(&games, plan.game.clone(), by);
        });
        let seats = Row::new(t!("column.players"), plan.seat_count(), |plan, by| {
            plan.seats = Some(plan.seat_count() + by)
        });
        let name =
            |(at, name)| Row { name: Some(at), ..Row::new(t!("form.name", seat = at + 1), name, |_, _| {}) };
        let bots = Row::new(t!("form.bots"), plan.bots, |plan, by| {
            plan.bots = plan.bots.saturating_add_signed(by as i8)
        });
        let level = Row::new(t!("form.level"), text::named("level", plan.level), |plan, by| {
            plan.level = cycle(&typed::LEVELS, plan.level, by)
        });
        let limit = plan.turn_seconds.map_or(t!("form.no_clock"), |limit| t!("count.seconds", count = limit));
        let clock = Row::new(t!("form.clock"), limit, |plan, by| {
            plan.turn_seconds = cycle(&CLOCKS, plan.turn_seconds, by);
            plan.clock = None;
        });
        let limit = plan.clock.map_or(t!("form.no_clock"), |it| {
            format!("{} + {}", crate::clock::face(1000 * it.seconds as u64), it.increment)
        });
        let round_clock = Row::new(t!("form.round_clock"), limit, |plan, by| {
            let usual =
                ROUND_CLOCKS.map(|(minutes, increment)| Some(Clock { seconds: 60 * minutes, increment }));
            plan.clock = cycle(&[&[None], &usual[..]].concat(), plan.clock, by);
            plan.turn_seconds = None;
        });
        let fast = Row::new(t!("form.fast"), text::yes_or_no(plan.fast), |plan, _| plan.fast ^= true);
        let private =
            Row::new(t!("form.private"), text::yes_or_no(plan.private), |plan, _| plan.private ^= true);

        let mut rows = vec![game];
        rows.extend((plan.seat_range().count() > 1).then_some(seats));
        rows.extend(self.names.iter().enumerate().take(if local { self.people() } else { 0 }).map(name));
        rows.extend((self.purpose != Purpose::Bots && plan.seat_count() > 1).then_some(bots));
        rows.extend((plan.bots > 0).then_some(level));
        rows.extend(plan.game.options.iter().map(|option| option_row(plan, option.clone())));
        rows.push(clock);
        rows.extend((plan.seat_count() == 2).then_some(round_clock));
        rows.extend((plan.bots > 0).then_some(fast));
        rows.extend((!local).then_some(private));
        rows
    }

    /// The player whose name is being typed.
    pub fn naming(&self) -> Option<usize> {
        self.rows().get(self.focus)?.name
    }

    /// Enter leads through the names of a local game before it starts one.
    pub fn next_to_fill(&self) -> Option<usize> {
        self.rows().iter().enumerate().position(|(at, row)| at > self.focus && row.name.is_some())
    }

    pub fn adjust(&mut self, at: usize, by: i32) {
        let (Some(row), mut plan) = (self.rows().into_iter().nth(at), self.plan.clone()) else { return };
        (row.step)(&mut plan, by);
        // A step that would take one end of a range past the other is not made.
        if by != 0 && plan.crossed().is_none() {
            self.plan = plan;
            self.settle();
        }
        // Rows above it may have come or gone.
        self.focus = self.rows().iter().position(|other| other.label == row.label).unwrap_or(0);
    }

    /// Keeps the seats within the game's range, and one of them for the player.
    fn settle(&mut self) {
        let range = self.plan.seat_range();
        let seats = self.plan.seat_count().clamp(*range.start(), *range.end());
        let others = seats as u8 - 1;
        self.plan.seats = Some(seats);
        self.plan.clock.take_if(|_| seats != 2);
        self.plan.bots = if self.purpose == Purpose::Bots { others } else { self.plan.bots.min(others) };
        self.names.resize(self.names.len().max(seats as usize), String::new());
    }

    pub fn submit(&self) -> Command {
        let (plan, names) = (self.plan.clone(), self.names.iter().take(self.people()));
        Command::start(match (self.purpose, &self.server) {
            (Purpose::Host, _) => Task::Host(Entry::Create(plan)),
            (Purpose::Create, _) | (Purpose::Bots, Some(_)) => Task::Enter(None, Entry::Create(plan)),
            _ => Task::OpenLocal(plan, names.map(|name| typed::given(name)).collect()),
        })
    }
}

fn option_row(plan: &Plan, option: GameOption) -> Row {
    let value = plan.chosen(&option).unwrap_or(option.default.clone());
    let (label, shown) = options::describe(&option.name, &value);
    Row::new(label, shown, move |plan, by| {
        let next: Value = match (value.as_i64(), option.min, option.max) {
            (Some(number), Some(min), Some(max)) => number.saturating_add(by.into()).min(max).max(min).into(),
            _ => cycle(&option.choices, value.clone(), by),
        };
        plan.options.0.insert(option.name.clone(), next);
    })
}
