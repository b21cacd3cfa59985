//! The state of one round of any game.

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, Level, Object, Refusal, Seat, View};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use serde_json::Value;

use super::{
    AnyRules, Bot, Deal, Judgement, Material, Names, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer,
    is_action, wrong_action,
};

/// It cannot be serialised, since it holds the secrets.
pub struct Game {
    pub rules: &'static dyn AnyRules,
    order: TurnOrder,
    stopped: bool,
    pub(super) state: Box<dyn AnyState>,
}

impl Game {
    /// `None` if the deal is not a possible one, as a damaged store's may be.
    pub fn begin(&Deal { order, rules, ref dealt }: &Deal) -> Option<Game> {
        Some(Game { rules, order, stopped: false, state: rules.begin(dealt, order)? })
    }

    pub fn seats(&self) -> u8 {
        self.order.seats()
    }

    /// Nobody, once the round is finished or stopped.
    pub fn waiting_for(&self) -> Seats {
        if self.stopped { Seats::default() } else { self.state.waiting_for() }
    }

    pub fn is_over(&self) -> bool {
        self.waiting_for().is_empty() && self.needs_work().is_none()
    }

    /// If the round waits for work outside the engine: how long a display should pause before it.
    pub fn needs_work(&self) -> Option<Duration> {
        self.state.needs_work().filter(|_| !self.stopped)
    }

    /// The game after that work; `None` if it needs none, or cannot read this.
    pub fn after_work(&self, result: &Object, at: Duration) -> Option<Game> {
        let mut game = self.needs_work().map(|_| self.clone())?;
        game.state.take_work(result, at).map(|()| game)
    }

    /// For whoever does a game's work, and so has to know that game.
    pub fn state<G: Rules>(&self) -> Option<&G> {
        (&*self.state as &dyn Any).downcast_ref()
    }

    /// Whether this move, by a seat that is waited for, forfeits the round.
    pub fn is_giving_up(&self, seat: Seat, action: &Action) -> bool {
        self.state.is_giving_up(seat, action)
    }

    /// What `seat` could send now, apart from actions with free text.
    pub fn legal(&self, seat: Seat) -> Vec<Action> {
        if self.waiting_for().contains(seat) { self.state.legal(seat) } else { Vec::new() }
    }

    /// The game after a move `at` this long from the round's start, and the move as it is stored.
    pub fn after(&self, seat: Seat, action: &Action, at: Duration) -> Result<(Game, Action), Refusal> {
        if self.is_over() {
            return Err(Refusal::new(ErrorCode::WrongStatus, "The round is finished."));
        } else if !self.waiting_for().contains(seat) {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "It is not your turn."));
        }
        let (state, made) = self.state.after(seat, action, at)?;
        Ok((Game { state, ..*self }, made))
    }

    /// Ends the round without a winner, `at` this long after it began. A finished one stays as it is.
    pub fn stop(&mut self, why: Option<Stopped>, at: Duration) {
        if !self.is_over() {
            self.stopped = true;
            self.state.stop(why, at);
        }
    }

    pub fn can_win(&self, seat: Seat) -> bool {
        self.state.can_win(seat)
    }

    /// `None` for a game that has no such notation.
    pub fn pgn(&self, tags: &[(&str, String)], names: &[String], winners: &[Seat]) -> Option<String> {
        self.state.pgn(tags, names, winners)
    }

    pub fn view(&self, viewer: Viewer) -> View {
        self.named_view(viewer, &|seat, _| seat.to_string())
    }

    pub fn named_view(&self, viewer: Viewer, names: Names) -> View {
        self.state.view(viewer, names)
    }

    /// What the viewer may know of a move that was made in this round: `None` for a secret.
    pub fn describe(&self, made: &Action, viewer: Viewer) -> Option<Action> {
        self.state.describe(made, viewer)
    }

    /// `None` until the round is finished or stopped.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.is_over().then(|| self.state.outcome())?;
        Some(if self.stopped { outcome.stopped(self.order) } else { outcome })
    }

    pub fn bot(&self, seat: Seat, level: Level, material: &Material) -> Bot {
        self.state.bot(seat, level, material)
    }

    /// Call this once when the round ends.
    pub fn remember(&self, memory: &mut Value) {
        self.state.remember(memory);
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { state: self.state.copy(), ..*self }
    }
}

/// [`Game`] says what the methods do.
pub trait AnyState: Any + Debug + Send + Sync {
    fn copy(&self) -> Box<dyn AnyState>;
    fn waiting_for(&self) -> Seats;
    fn legal(&self, seat: Seat) -> Vec<Action>;
    fn after(
        &self,
        seat: Seat,
        action: &Action,
        at: Duration,
    ) -> Result<(Box<dyn AnyState>, Action), Refusal>;
    fn stop(&mut self, why: Option<Stopped>, at: Duration);
    fn can_win(&self, seat: Seat) -> bool;
    fn pgn(&self, tags: &[(&str, String)], names: &[String], winners: &[Seat]) -> Option<String>;
    fn needs_work(&self) -> Option<Duration>;
    fn take_work(&mut self, result: &Object, at: Duration) -> Option<()>;
    fn is_giving_up(&self, seat: Seat, action: &Action) -> bool;
    fn view(&self, viewer: Viewer, names: Names) -> View;
    fn describe(&self, made: &Action, viewer: Viewer) -> Option<Action>;
    fn outcome(&self) -> Outcome;
    fn bot(&self, seat: Seat, level: Level, material: &Material) -> Bot;
    /// Of the legal moves but one. It gives the same answer each time.
    fn judge(&self, seat: Seat, but: Option<&Action>) -> Option<Judgement<Action>>;
    fn remember(&self, memory: &mut Value);
    #[cfg(test)]
    fn equals(&self, other: &dyn Any) -> bool;
}

#[derive(Serialize)]
struct Tagged<T> {
    kind: &'static str,
    #[serde(flatten)]
    view: T,
}

impl<G: Rules> AnyState for G {
    fn copy(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn waiting_for(&self) -> Seats {
        G::waiting_for(self)
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        G::legal(self, seat).iter().map(Action::of).collect()
    }

    fn after(
        &self,
        seat: Seat,
        action: &Action,
        at: Duration,
    ) -> Result<(Box<dyn AnyState>, Action), Refusal> {
        let read = action.read().ok_or_else(|| match is_action(action) {
            true => wrong_action("it belongs to another game"),
            false => Refusal::new(ErrorCode::BadMessage, "No game has such an action.").field("action"),
        });
        let (made, mut next) = (self.check(seat, read?)?, Box::new(self.clone()));
        next.apply(seat, &made, at);
        Ok((next, Action::of(&made)))
    }

    fn stop(&mut self, why: Option<Stopped>, at: Duration) {
        G::stop(self, why, at);
    }

    fn can_win(&self, seat: Seat) -> bool {
        G::can_win(self, seat)
    }

    fn pgn(&self, tags: &[(&str, String)], names: &[String], winners: &[Seat]) -> Option<String> {
        G::pgn(self, tags, names, winners)
    }

    fn needs_work(&self) -> Option<Duration> {
        G::needs_work(self)
    }

    fn take_work(&mut self, result: &Object, at: Duration) -> Option<()> {
        G::take_work(self, result, at)
    }

    fn is_giving_up(&self, seat: Seat, action: &Action) -> bool {
        action.read().is_some_and(|action| G::is_giving_up(self, seat, &action))
    }

    fn view(&self, viewer: Viewer, names: Names) -> View {
        let mut view = G::view(self, viewer);
        self.name(&mut view, names);
        View::of(&Tagged { kind: G::KIND, view })
    }

    fn describe(&self, made: &Action, viewer: Viewer) -> Option<Action> {
        if !G::HAS_SECRETS {
            return Some(made.clone());
        }
        G::describe(self, made.read()?, viewer).map(|shown| Action::of(&shown))
    }

    fn outcome(&self) -> Outcome {
        G::outcome(self)
    }

    fn bot(&self, seat: Seat, level: Level, material: &Material) -> Bot {
        Bot::new(self, seat, level, material)
    }

    fn judge(&self, seat: Seat, but: Option<&Action>) -> Option<Judgement<Action>> {
        let (mut moves, but) = (G::legal(self, seat), but.and_then(Action::read));
        moves.retain(|action| Some(action) != but.as_ref());
        let Judgement { best, value, is_exact } = G::judge(self, seat, moves, &mut StdRng::seed_from_u64(0))?;
        Some(Judgement { best: Action::of(&best), value, is_exact })
    }

    fn remember(&self, memory: &mut Value) {
        G::remember(self, memory);
    }

    #[cfg(test)]
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[cfg(test)]
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.order, self.stopped) == (other.order, other.stopped) && self.state.equals(&*other.state)
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.state.fmt(f)
    }
}
