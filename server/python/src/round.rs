//! Collects what a script shows, counts it against the round's limits, and keeps the script's clock.

use parlor_games::script::output::{Asked, Board, Next, Output, Player, Shown};
use parlor_games::script::view::Cause;

use crate::limits::{self, Limit};

const TEXT: usize = 1 << 20;
const QUESTIONS: u32 = 10_000;
const CHOICES: usize = 500;
const BOARD_SIDE: usize = 30;
const CELL: usize = 16;
/// How much is reported of the text that led up to a limit.
const LAST_TEXT: usize = 20_000;

/// In milliseconds.
const SHORTEST_PAUSE: u32 = 100;
const LONGEST_PAUSE: u32 = 10_000;
const PAUSED_BETWEEN_QUESTIONS: u32 = 30_000;
const PAUSES: u32 = 2_000;

#[derive(Default)]
pub struct Round {
    shown: Vec<Shown>,
    text: usize,
    questions: u32,
    /// Seconds since the round began.
    clock: f64,
    /// Milliseconds of sleep that no pause has shown yet.
    slept: f64,
    paused: u32,
    pauses: u32,
}

/// Stops the script unless it is `within` the limit.
fn keep(limit: Limit, within: bool) -> bool {
    if !within {
        limits::reach(limit);
    }
    within
}

impl Round {
    pub fn count(&mut self, bytes: usize) -> bool {
        self.text += bytes;
        keep(Limit::Text, self.text <= TEXT)
    }

    pub fn show(&mut self, player: Option<Player>, text: &str) {
        if text.is_empty() || !self.count(text.len()) {
            return;
        }
        match self.shown.last_mut() {
            Some(Shown::Text(last, before)) if *last == player => before.push_str(text),
            _ => self.shown.push(Shown::Text(player, text.into())),
        }
    }

    pub fn show_board(&mut self, player: Option<Player>, rows: Board) {
        let fits = |row: &Vec<String>| {
            row.len() <= BOARD_SIDE && row.iter().all(|cell| cell.chars().count() <= CELL)
        };
        if keep(Limit::Board, rows.len() <= BOARD_SIDE && rows.iter().all(fits))
            && self.count(rows.iter().flatten().map(|cell| cell.len().max(1)).sum())
        {
            // Nobody would see a board that is replaced in the same report.
            self.shown.retain(|shown| !matches!(shown, Shown::Board(old, _) if *old == player));
            self.shown.push(Shown::Board(player, rows));
        }
    }

    /// Whether the limits allow this question.
    pub fn may_ask(&mut self, asked: &[Asked]) -> bool {
        self.questions += 1;
        (self.slept, self.paused) = (0.0, 0);
        let texts = asked.iter().flat_map(|one| one.choices.iter().chain([&one.prompt]));
        keep(Limit::Questions, self.questions <= QUESTIONS)
            && keep(Limit::Choices, asked.iter().all(|one| one.choices.len() <= CHOICES))
            && self.count(texts.map(String::len).sum())
    }

    /// Returns the pause that is due, if any.
    pub fn sleep(&mut self, seconds: f64) -> Option<u32> {
        self.clock += seconds;
        self.slept += seconds * 1000.0;
        let pause =
            (self.slept.round() as u32).min(LONGEST_PAUSE).min(PAUSED_BETWEEN_QUESTIONS - self.paused);
        if pause < SHORTEST_PAUSE || self.shown.is_empty() || self.pauses == PAUSES {
            return None;
        }
        (self.slept, self.paused, self.pauses) = (0.0, self.paused + pause, self.pauses + 1);
        Some(pause)
    }

    pub fn catch_up(&mut self, milliseconds: u64) {
        self.clock = self.clock.max(milliseconds as f64 / 1000.0);
    }

    /// Each reading takes a moment, so that a loop that waits for the clock ends, and no duration is zero.
    pub fn read_clock(&mut self) -> f64 {
        let now = self.clock;
        self.clock += 0.0005;
        now
    }

    pub fn output(&mut self, next: Next) -> Output {
        let mut shown = std::mem::take(&mut self.shown);
        if matches!(&next, Next::Fail(failure) if failure.cause != Cause::Exception) {
            let mut room = LAST_TEXT;
            shown.reverse();
            shown.retain_mut(|shown| {
                let Shown::Text(_, text) = shown else { return true };
                text.drain(..text.ceil_char_boundary(text.len().saturating_sub(room)));
                // Each piece also costs the JSON around it.
                room = room.saturating_sub(text.len() + 16);
                !text.is_empty()
            });
            shown.reverse();
        }
        Output { shown, next }
    }
}
