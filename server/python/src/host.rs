//! Answers the prelude's requests.
//!
//! monty cannot stop for its host inside `__str__`, a key function or an iterator, but it can print anywhere. So a
//! request is printed, and its reply is raised as an exception that the prelude catches. A script cannot reach the
//! real `print`, and its texts come with a mark in front, so nothing that a player types is taken for a request.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use monty_types::{ExcType, MontyException, PrintWriterCallback};
use parlor_catalogue::Language;
use parlor_games::script::output::{Asked, Board, Failure, Next, Player};
use parlor_games::script::view::Cause;
use rand_mt::Mt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::round::Round;
use crate::worker::Orders;
use crate::{Answer, Choice, Order, Program, Report, limits, priority};

/// Bytes that a bot may print in one call.
const PRINTED: usize = 4096;
const MEASURE_EVERY: Duration = Duration::from_millis(1);
/// After so many measurements without a turn, a loop is taken to have ended.
const LOOP_AGE: u32 = 50;
const IDLE_AFTER: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// The number of players, which for a bot is null, and the language.
    Setting,
    Tell(Player, String),
    Board(Option<Player>, Board),
    Ask(Vec<Asked>),
    End(Next),
    Sleep(f64),
    Clock,
    Seed(Vec<u32>),
    /// The next numbers of the Mersenne Twister.
    Draw,
    Room,
    /// What a bot has returned, and the action that this stands for.
    Chosen(String, Option<Value>),
}

pub struct Host<'a> {
    orders: &'a Orders,
    language: Language,
    began: u64,
    /// A bot has none.
    players: Option<u8>,
    chance: Mt,
    measured: Instant,
    /// The line of the `while` that has last gone round, and how many measurements ago.
    last_while: Option<(u32, u32)>,
    /// The line of the `for` that is running.
    running_for: Option<u32>,
    is_idle: bool,
    pub round: Round,
    pub room: Value,
    pub choice: Choice,
}

impl<'a> Host<'a> {
    pub fn new(orders: &'a Orders, program: &Program, language: Language, players: Option<u8>) -> Self {
        Self {
            orders,
            language,
            began: program.began,
            players,
            chance: Mt::new_with_key([program.seed as u32, (program.seed >> 32) as u32]),
            measured: Instant::now(),
            last_while: None,
            running_for: None,
            is_idle: false,
            round: Round::default(),
            room: Value::Null,
            choice: Choice::default(),
        }
    }

    /// The line of the loop that is running, if one is. A `while` is likelier to be endless than a `for`.
    pub fn loop_line(&self) -> Option<u32> {
        self.last_while.filter(|(_, age)| *age < LOOP_AGE).map(|(line, _)| line).or(self.running_for)
    }

    fn print(&mut self, text: &str) {
        if self.players.is_some() {
            return self.round.show(None, text);
        }
        let room = PRINTED.saturating_sub(self.choice.printed.len());
        self.choice.printed.push_str(&text[..text.floor_char_boundary(room)]);
    }

    fn answer(&mut self, request: Request) -> Option<Value> {
        match request {
            Request::Setting => return Some(json!([self.players, self.language.0, self.began])),
            Request::Clock => return Some(self.round.read_clock().into()),
            Request::Draw => return Some((0..256).map(|_| self.chance.next_u32()).collect()),
            Request::Room => return Some(self.room.take()),
            Request::Ask(asked) => return self.ask(asked),
            Request::Tell(player, text) => self.round.show(Some(player), &text),
            Request::Board(player, rows) => self.round.show_board(player, rows),
            Request::End(next) => self.orders.end(&Report::Played(self.round.output(next))),
            Request::Seed(key) => self.chance = Mt::new_with_key(key),
            Request::Chosen(returned, action) => self.take_choice(returned, action),
            Request::Sleep(seconds) => {
                let pause = self.round.sleep(seconds)?;
                self.wait(Next::Pause(pause));
            }
        }
        None
    }

    fn wait(&mut self, next: Next) -> Vec<(Player, Answer)> {
        let Order::GoOn { answers, at } = self.orders.after(&Report::Played(self.round.output(next))) else {
            self.orders.end(&Report::Stopped(Failure::default()))
        };
        self.round.catch_up(at);
        answers
    }

    /// For each who was asked, in that order: the index of a choice, a text, or null for the default.
    fn ask(&mut self, asked: Vec<Asked>) -> Option<Value> {
        if !self.round.may_ask(&asked) {
            return None;
        }
        let players: Vec<Player> = asked.iter().map(|one| one.player).collect();
        let answers = self.wait(Next::Ask(asked));
        limits::renew();
        let answer = |player| match answers.iter().find(|(who, _)| *who == player) {
            Some((_, Answer::Chosen(index))) => json!(index),
            Some((_, Answer::Typed(text))) => {
                self.round.count(text.len());
                json!(text)
            }
            _ => Value::Null,
        };
        Some(players.into_iter().map(answer).collect())
    }

    fn take_choice(&mut self, returned: String, action: Option<Value>) {
        if action.is_none() {
            let key = if returned == "None" { "explain.returned_nothing" } else { "explain.wrong_sort" };
            self.choice.failure = Some(Failure {
                cause: Cause::Exception,
                line: None,
                traceback: format!("TypeError: choose() returned {returned}, which is no move"),
                explanation: self.language.text(key, &[("choice", &returned)]).unwrap_or_default(),
            });
        }
        (self.choice.returned, self.choice.action) = (returned, action);
    }
}

impl PrintWriterCallback for Host<'_> {
    fn stdout_write(&mut self, output: Cow<'_, str>) -> Result<(), MontyException> {
        if let Some(line) = output.strip_prefix('w') {
            self.last_while = line.parse().ok().map(|line| (line, 0));
            return Ok(());
        }
        if let Some(line) = output.strip_prefix('f') {
            self.running_for = line.parse().ok();
            return Ok(());
        }
        let mut reply = None;
        if limits::reached().is_none() {
            if let Some(text) = output.strip_prefix('>') {
                self.print(text);
            } else if !output.is_empty() {
                let invalid = |error| MontyException::new(ExcType::ValueError, Some(format!("{error}")));
                reply = self.answer(serde_json::from_str(&output).map_err(invalid)?);
            }
        }
        if limits::reached().is_some() {
            return Err(MontyException::new(ExcType::MemoryError, None));
        }
        reply.map_or(Ok(()), |reply| Err(MontyException::new(ExcType::TimeoutError, Some(reply.to_string()))))
    }

    fn stdout_push(&mut self, _: char) -> Result<(), MontyException> {
        Ok(())
    }

    /// monty calls this after every few hundred instructions.
    fn poll_flush(&mut self) -> Result<(), MontyException> {
        if self.measured.elapsed() > MEASURE_EVERY {
            self.measured = Instant::now();
            self.last_while = self.last_while.map(|(line, age)| (line, age + 1));
            if limits::measure() > IDLE_AFTER && !std::mem::replace(&mut self.is_idle, true) {
                priority::make_idle();
            }
        }
        Ok(())
    }
}
