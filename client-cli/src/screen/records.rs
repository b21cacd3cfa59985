//! The state of the leaderboard, the list of past rounds and a replay.

use parlor_protocol::review::{Mistake, Review, ReviewRequest};
use parlor_protocol::{Kind, Message, Request, ResultRow, Standing, request};
use serde_json::Value;
use uuid::Uuid;

use super::app::Screen;
use super::command::Command;
use crate::scene::{Round, review};

const PAGE: usize = 50;

/// The leaderboard or the past rounds, with a tab for each game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Records {
    pub is_leaderboard: bool,
    /// `None` is all games.
    pub tabs: Vec<Option<Kind>>,
    pub kind: Option<Kind>,
    pub standings: Vec<Standing>,
    pub rounds: Vec<ResultRow>,
    pub cursor: usize,
    /// Whether there is nothing more to ask for.
    pub complete: bool,
}

impl Records {
    pub fn new(is_leaderboard: bool, kinds: &[Kind], filter: Option<Kind>) -> Self {
        let tabs: Vec<_> =
            (!is_leaderboard).then_some(None).into_iter().chain(kinds.iter().copied().map(Some)).collect();
        let kind = if is_leaderboard { kinds.first().copied() } else { filter };
        Self { is_leaderboard, tabs, kind, ..Self::default() }
    }

    pub fn tab(&self, kind: Option<Kind>) -> Self {
        Self { is_leaderboard: self.is_leaderboard, tabs: self.tabs.clone(), kind, ..Self::default() }
    }

    pub fn page(&self, before: Option<&ResultRow>) -> Request {
        let before = before.map(|row| row.result);
        match self.kind.filter(|_| self.is_leaderboard) {
            Some(kind) => Request::Leaderboard(request::Leaderboard { kind }),
            None => Request::Results(request::Results { kind: self.kind, limit: Some(PAGE as i32), before }),
        }
    }

    /// Once the cursor is on the last round.
    pub fn next_page(&self) -> Option<Request> {
        (!self.complete && self.cursor + 1 == self.rounds.len()).then(|| self.page(self.rounds.last()))
    }

    /// A reply for a tab that is no longer on show is dropped.
    pub fn take(&mut self, reply: Message, request: Option<Request>) {
        let (is_next, is_first) =
            (request == Some(self.page(self.rounds.last())), request == Some(self.page(None)));
        match reply {
            Message::Leaderboard(board) if is_first => (self.standings, self.complete) = (board.rows, true),
            Message::Results(page) if is_next || is_first => self.merge(page.results, is_next),
            _ => {}
        }
    }

    /// A first page brings the rounds that have ended since the list was fetched. The cursor stays on its own.
    fn merge(&mut self, mut rows: Vec<ResultRow>, is_next: bool) {
        let newest = self.rounds.first().map(|round| round.result);
        if let Some(new) = rows.iter().position(|row| Some(row.result) == newest) {
            self.rounds.splice(..0, rows.drain(..new));
            return self.cursor += new;
        } else if !is_next {
            (self.rounds, self.cursor) = (Vec::new(), 0);
        }
        self.complete = rows.len() < PAGE;
        self.rounds.extend(rows);
    }
}

pub fn replay(round: &ResultRow) -> Command {
    Command::Send(Request::Replay(request::Replay { result: round.result }))
}

pub struct Replay {
    pub round: parlor_protocol::Replay,
    /// With the line breaks of its PGN.
    pub as_sent: Value,
    pub result: Uuid,
    pub review: Option<Review>,
    /// Whether the better move is on show in the place of the one that lost.
    pub shows_better: bool,
    pub step: usize,
    /// By step: the sentences for the move that led to it.
    pub told: Vec<Vec<String>>,
    /// The screen to go back to.
    pub from: Screen,
}

impl Replay {
    pub fn new(round: parlor_protocol::Replay, as_sent: Value, result: Uuid, from: Screen) -> Box<Self> {
        let steps = (0..).map_while(|step| Round::replayed(&round, step));
        let told = steps.map(|(round, made)| made.map(|made| round.tell(made)).unwrap_or_default()).collect();
        let from = if matches!(from, Screen::Entering) { Screen::Home } else { from };
        Box::new(Self { round, as_sent, result, review: None, shows_better: false, step: 0, told, from })
    }

    /// The move that lost, while it is the one on show.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.review.as_ref()?.mistake.as_ref().filter(|mistake| review::step(mistake) == self.step)
    }

    /// Goes to the move that lost, and then back and forth between it and the better one. Without a review yet,
    /// this gives the request for it.
    pub fn show_mistake(&mut self) -> Option<Request> {
        let Some(review) = &self.review else {
            return Some(Request::Review(ReviewRequest { result: self.result }));
        };
        self.shows_better = !self.shows_better && self.mistake().is_some();
        let step = review.mistake.as_ref().map_or(usize::MAX, review::step);
        self.step = step.min(self.told.len().saturating_sub(1));
        None
    }
}
