//! What every game provides.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::{Clock, ErrorCode, GameOption, Level, Object, Refusal, Seat};
use rand::Rng;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::bench::{self, Bench};
use super::scene::{Scene, Sight, Text};
use super::{Context, Dealer, Judgement, Material, Outcome, Seats, TurnOrder, options, search};

/// Whom a view is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewer {
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// Where chat is off, a spectator is shown no text that a player has typed freely.
    pub sees_typing: bool,
}

impl Viewer {
    pub const SPECTATOR: Self = Self { seat: None, sees_typing: true };

    pub fn at(seat: Seat) -> Self {
        Self { seat: Some(seat), sees_typing: true }
    }
}

/// The name of whoever has a seat, or a word for them in the language with this tag.
pub type Names<'a> = &'a dyn Fn(Seat, &str) -> String;

/// Why a round ends without a last move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stopped {
    Resigned,
    Agreed,
    Time,
    Forfeit,
}

/// The options of a game that has none, and the deal of one that begins without chance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nothing {}

/// One game. `Self` is the state of a round, secrets included; only its `View` is ever sent.
///
/// The items with a default are right for a game of two seats that has no options and hides nothing.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// Its name on the wire, in the store and in the keys of its texts.
    const KIND: &'static str;
    /// Its other names on the command line.
    const ALIASES: &'static [&'static str] = &[];
    const SEATS: RangeInclusive<u8> = 2..=2;
    const DEFAULT_SEATS: u8 = 2;
    /// How long a round takes a slow table.
    const MINUTES: f32;
    /// A game with secrets has no moves taken back, and must bring its own bots.
    const HAS_SECRETS: bool = false;
    /// Whether a bot moves for a person who is absent or out of time. If not, they lose the round.
    const HAS_STAND_INS: bool = true;
    /// Whether a round is one question, whose `Attempt` has a verdict. A group keeps those over the term, and can
    /// ask everyone the same question. They add nothing to its overall standings.
    const HAS_VERDICTS: bool = false;
    /// Whether it implements `pgn`.
    const HAS_PGN: bool = false;
    /// Whether all its rooms are private, so that no stranger is led to one.
    const IS_PRIVATE: bool = false;
    /// Whether its only contest is a race, even though a room may have several seats.
    const IS_ONLY_RACED: bool = false;
    /// What a contest has unless it is given another, or a time for each move.
    const CLOCK: Option<Clock> = None;
    /// What a race's report shows of each `Attempt`, in order.
    const RACE_COLUMNS: &'static [&'static str] = &["solved"];

    /// A field for each of `options`.
    type Options: Serialize + DeserializeOwned;
    /// What a round begins from, with what chance chose. It is stored, so its meaning must never change.
    type Deal: Serialize + DeserializeOwned;
    /// An enum that is tagged by `kind`. A move is stored as its action.
    type Action: Clone + PartialEq + Send + Serialize + DeserializeOwned + JsonSchema;
    type View: Send + Serialize + DeserializeOwned + JsonSchema;

    fn deal(options: &Self::Options, dealer: &mut Dealer) -> Self::Deal;

    /// `None` if `deal` could not have made this. The turn order is known to suit the game.
    fn begin(deal: &Self::Deal, order: TurnOrder) -> Option<Self>;

    /// Nobody, once the round is finished or while it `needs_work`. Several seats move at once: each moves one
    /// time, and no view may show one's move to another before the last has moved.
    fn waiting_for(&self) -> Seats;

    /// The actions that a seat which is waited for could send now, apart from those with free text.
    fn legal(&self, seat: Seat) -> Vec<Self::Action>;

    /// The action of a seat that is waited for, tidied, or why it is no move.
    fn check(&self, seat: Seat, action: Self::Action) -> Result<Self::Action, Refusal>;

    /// Makes a move that `check` or `legal` has given, `at` this long after the round began.
    fn apply(&mut self, seat: Seat, action: &Self::Action, at: Duration);

    fn view(&self, viewer: Viewer) -> Self::View;

    /// Asked only of a round that is finished or stopped.
    fn outcome(&self) -> Outcome;

    /// A view as data for people.
    fn scene(view: &Self::View, sight: &Sight<Self::Action>) -> Scene;

    /// Sentences for one of the latest moves, from a later view. The action is `None` if it is a secret.
    fn tell(view: &Self::View, seat: Seat, action: Option<&Self::Action>) -> Vec<Text>;

    /// What the line mode adds to those sentences.
    fn recap(_: &Self::View, _: &Self::Action) -> Vec<Text> {
        Vec::new()
    }

    /// The action that a typed text means, if it is not simply the name of one of the scene's choices. An error
    /// says why it means none.
    fn read(_: &Self::View, _typed: &str) -> Option<Result<Self::Action, Text>> {
        None
    }

    /// What a player who asks is told of a secret that they are typing.
    fn echo(_: &Self::View, _typed: &str) -> Option<Text> {
        None
    }

    /// What a program reads under `parlor bot --simple`. By default it is the names of the allowed choices.
    fn simple_line(_: &Self::View, _you: Seat) -> Option<String> {
        None
    }

    /// The engine checks a setup by these, and clients build their forms from them.
    fn options() -> Vec<GameOption> {
        Vec::new()
    }

    /// What a setup's options are read from.
    fn fill(given: &Value) -> Result<Value, Refusal> {
        options::fill(&Self::options(), given)
    }

    /// Those that a setup allows. It may not have been checked yet.
    fn seats(_setup: &Value) -> RangeInclusive<u8> {
        Self::SEATS
    }

    /// How many a contest's table plays unless it is told. By default each seat opens once.
    fn rounds(seats: u8) -> u32 {
        seats.into()
    }

    /// Checks options against each other, and chooses defaults that depend on the room. `given` is the setup.
    fn complete(_: &mut Self::Options, _given: &Value, _: Context) -> Result<(), Refusal> {
        Ok(())
    }

    /// Changes how the options are shown in a room.
    fn show_options(_shown: &mut Map<String, Value>, _: Context) {}

    /// The round ends early. A game needs this only if its view changes.
    fn stop(&mut self, _why: Option<Stopped>, _at: Duration) {}

    /// If a seat cannot win any more, it is a draw when the other's clock runs out.
    fn can_win(&self, _: Seat) -> bool {
        true
    }

    /// A finished round in chess's Portable Game Notation, with these tags and with the names by seat.
    fn pgn(&self, _tags: &[(&str, String)], _names: &[String], _winners: &[Seat]) -> Option<String> {
        None
    }

    /// If the round cannot go on without work from outside the engine: how long a display should pause before it.
    fn needs_work(&self) -> Option<Duration> {
        None
    }

    /// Takes in what that work has given, `at` this long after the round began. `None` if it cannot be read.
    fn take_work(&mut self, _result: &Object, _at: Duration) -> Option<()> {
        None
    }

    /// Whether a move that `check` has given forfeits the round.
    fn is_giving_up(&self, _: Seat, _: &Self::Action) -> bool {
        false
    }

    /// Puts names into a view that has plain text. No state or log holds one, so that a name can be erased.
    fn name(&self, _: &mut Self::View, _: Names) {}

    /// What the viewer may know of an earlier move.
    fn describe(&self, action: Self::Action, _: Viewer) -> Option<Self::Action> {
        Some(action)
    }

    /// A bot is given nothing but its seat's view, so it cannot cheat. With `None`, the engine searches.
    fn bot(_: Level, _: Seat, _: &Self::View, _: &Material, _: &mut dyn Rng) -> Option<Self::Action> {
        None
    }

    /// For a review: which of these legal moves the hard bot likes best, and what that is worth. Its work must be
    /// bounded. It is asked only in a round of two seats without secrets.
    fn judge(
        &self,
        seat: Seat,
        moves: Vec<Self::Action>,
        rng: &mut dyn Rng,
    ) -> Option<Judgement<Self::Action>> {
        search::judge(self, seat, moves, rng)
    }

    /// Whether the bot may take more than a fraction of a millisecond.
    fn thinks_long(_: Level) -> bool {
        true
    }

    /// Changes the dealer's `memory` for the room's next round, when this one has ended.
    fn remember(&self, _memory: &mut Value) {}

    /// One item for each round of a race, which every racer plays in an order of their own.
    fn race(
        options: &Self::Options,
        count: Option<usize>,
        dealer: &mut Dealer,
    ) -> Result<Vec<Object>, Refusal> {
        Ok((0..count.unwrap_or(10)).map(|_| Object::of(&Self::deal(options, dealer))).collect())
    }

    /// The round for one of those items. It `is_given` if the race was handed material.
    fn deal_item(_: &Self::Options, item: &Object, _is_given: bool) -> Option<Self::Deal> {
        item.read()
    }

    /// Reads a move of the store's formats 1 and 2, where it was a name with one value.
    fn older_move(_name: &str, _value: Value) -> Option<Self::Action> {
        None
    }

    /// Prints how well the bots play.
    fn bench(bench: &mut Bench) -> Result<(), bench::Error> {
        bench.levels_against_each_other(Self::KIND)
    }
}

/// Refuses an action of another game, or of another phase of this one.
pub fn wrong_action(expected: &str) -> Refusal {
    Refusal::new(ErrorCode::WrongAction, format!("That action does not fit now: {expected}."))
}
