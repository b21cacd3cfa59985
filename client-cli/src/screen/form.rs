//! The form for a new game and its options.

use parlor_protocol::{Kind, Level};

use crate::plan::{Plan, seat_choices};
use crate::text::{Language, Words, t};

const PILE: (i32, i32) = (10, 30);
const MISSES: (i32, i32) = (4, 12);
const USUAL_MISSES: i32 = 8;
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
    MinPile,
    MaxPile,
    Misses,
    Language,
    Clock,
    Private,
    /// Counts from 0.
    Name(usize),
}

pub struct Form {
    pub purpose: Purpose,
    pub plan: Plan,
    pub names: [String; 4],
    pub focus: Row,
}

/// The entry `by` places after `current`, going round.
pub fn cycle<T: Copy + PartialEq>(all: &[T], current: T, by: i32) -> T {
    let at = all.iter().position(|entry| *entry == current).unwrap_or(0) as i32;
    all.get((at + by).rem_euclid(all.len().max(1) as i32) as usize).copied().unwrap_or(current)
}

impl Form {
    pub fn new(purpose: Purpose, plan: Plan, name: Option<String>) -> Self {
        let names = [name.unwrap_or_default(), String::new(), String::new(), String::new()];
        let mut form = Self { purpose, plan, names, focus: Row::Game };
        form.settle();
        form
    }

    pub fn people(&self) -> usize {
        (self.plan.seat_count() - i32::from(self.plan.bots)).clamp(1, 4) as usize
    }

    pub fn rows(&self) -> Vec<Row> {
        let (kind, local) = (self.plan.kind, self.purpose == Purpose::Local);
        let rows = [
            (Row::Game, true),
            (Row::Seats, kind != Kind::Coins),
            (Row::Bots, self.purpose != Purpose::Bots && self.plan.seat_count() > 1),
            (Row::Level, self.plan.bots > 0),
            (Row::MinPile, kind == Kind::Coins),
            (Row::MaxPile, kind == Kind::Coins),
            (Row::Misses, kind == Kind::Hangman),
            (Row::Language, kind == Kind::Hangman),
            (Row::Clock, true),
            (Row::Private, !local),
        ];
        let mut rows: Vec<Row> = rows.into_iter().filter(|(_, shown)| *shown).map(|(row, _)| row).collect();
        if local {
            let after_players = rows.iter().take_while(|row| matches!(row, Row::Game | Row::Seats)).count();
            rows.splice(after_players..after_players, (0..self.people()).map(Row::Name));
        }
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
        let (min_pile, max_pile) = (plan.min_pile.unwrap_or(PILE.0), plan.max_pile.unwrap_or(PILE.1));
        match row {
            _ if by == 0 => {}
            Row::Game => (plan.kind, plan.seats, plan.bots) = (cycle(Kind::ALL, plan.kind, by), None, 0),
            Row::Seats => plan.seats = Some(plan.seat_count() + by),
            Row::Bots => plan.bots = plan.bots.saturating_add_signed(by.signum() as i8),
            Row::Level => plan.level = cycle(&[Level::Easy, Level::Hard], plan.level, by),
            Row::MinPile => plan.min_pile = Some((min_pile + by).min(max_pile).max(PILE.0)),
            Row::MaxPile => plan.max_pile = Some((max_pile + by).max(min_pile).min(PILE.1)),
            Row::Misses => {
                plan.max_misses =
                    Some((plan.max_misses.unwrap_or(USUAL_MISSES) + by).clamp(MISSES.0, MISSES.1))
            }
            Row::Language => {
                plan.language = cycle(&[Some(Language::En), Some(Language::De)], plan.language, by)
            }
            Row::Clock => plan.turn_seconds = cycle(&CLOCKS, plan.turn_seconds, by),
            Row::Private => plan.private = !plan.private,
            Row::Name(_) => {}
        }
        self.settle();
    }

    /// Keeps the seats within the game's range, and one of them for the player.
    fn settle(&mut self) {
        let range = seat_choices(self.plan.kind).0;
        let seats = self.plan.seat_count().clamp(*range.start(), *range.end());
        let others = seats as u8 - 1;
        self.plan.seats = Some(seats);
        self.plan.bots = if self.purpose == Purpose::Bots { others } else { self.plan.bots.min(others) };
    }

    pub fn player_names(&self) -> Vec<Option<String>> {
        self.names
            .iter()
            .take(self.people())
            .map(|name| Some(name.trim().to_owned()).filter(|name| !name.is_empty()))
            .collect()
    }

    /// A row's label and its value.
    pub fn describe(&self, words: Words, row: Row) -> (String, String) {
        let plan = &self.plan;
        let (label, value) = match row {
            Row::Game => ("column.game", words.game(plan.kind)),
            Row::Seats => ("column.players", plan.seat_count().to_string()),
            Row::Bots => ("form.bots", plan.bots.to_string()),
            Row::Level => ("form.level", words.level(plan.level)),
            Row::MinPile => ("form.min_pile", plan.min_pile.unwrap_or(PILE.0).to_string()),
            Row::MaxPile => ("form.max_pile", plan.max_pile.unwrap_or(PILE.1).to_string()),
            Row::Misses => ("form.misses", plan.max_misses.unwrap_or(USUAL_MISSES).to_string()),
            Row::Language => (
                "form.language",
                t!(words, if plan.language == Some(Language::De) { "language.de" } else { "language.en" }),
            ),
            Row::Clock => match plan.turn_seconds {
                Some(seconds) => ("form.clock", t!(words, "count.seconds", count = seconds)),
                None => ("form.clock", t!(words, "form.no_clock")),
            },
            Row::Private => ("form.private", t!(words, if plan.private { "word.yes" } else { "word.no" })),
            Row::Name(index) => {
                return (
                    t!(words, "form.name", seat = index + 1),
                    self.names.get(index).cloned().unwrap_or_default(),
                );
            }
        };
        (t!(words, label), value)
    }
}
