//! Any game's rules behind one type, which reads and writes the game's own types as JSON.

use std::marker::PhantomData;

use parlor_protocol::{Action, Clock, GameInfo, Kind, Object, Refusal, Seat, View};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::bench::{self, Bench};
use super::game::AnyState;
use super::scene::{Scene, Sight, Text};
use super::{Context, Dealer, Rules, TurnOrder, options};
use crate::all_games;

pub fn find(kind: Kind) -> Option<&'static dyn AnyRules> {
    all_games().find(|rules| rules.kind() == kind)
}

/// Whether any game could read it.
pub fn is_action(action: &Action) -> bool {
    all_games().any(|rules| rules.has_action(action))
}

/// The constants of a game's [`Rules`], which says what they mean.
pub struct Facts {
    pub aliases: &'static [&'static str],
    pub has_secrets: bool,
    pub has_stand_ins: bool,
    pub has_verdicts: bool,
    pub has_pgn: bool,
    pub is_private: bool,
    pub is_only_raced: bool,
    pub clock: Option<Clock>,
    pub race_columns: &'static [&'static str],
}

/// [`Rules`] says what the methods do. One that is given what its game cannot read gives `None` or nothing.
pub trait AnyRules: Sync {
    fn kind(&self) -> Kind;
    fn facts(&self) -> Facts;
    fn info(&self) -> GameInfo {
        self.info_for(&Value::Null)
    }
    /// With the seats that a setup allows, checked or not.
    fn info_for(&self, setup: &Value) -> GameInfo;
    fn rounds(&self, seats: u8) -> u32;
    /// Of its action and its view.
    fn schemas(&self, generator: &mut SchemaGenerator) -> [Value; 2];
    fn has_action(&self, action: &Action) -> bool;
    fn older_move(&self, name: &str, value: Value) -> Option<Action>;
    fn bench(&self, bench: &mut Bench) -> Result<(), bench::Error>;

    /// Every option, filled in.
    fn check(&self, given: &Value, context: Context) -> Result<Object, Refusal>;
    fn show_options(&self, shown: &mut Map<String, Value>, context: Context);
    fn deal(&self, options: &Object, dealer: &mut Dealer) -> Option<Object>;
    fn race(
        &self,
        options: &Object,
        count: Option<usize>,
        dealer: &mut Dealer,
    ) -> Result<Vec<Object>, Refusal>;
    fn deal_item(&self, options: &Object, item: &Object, is_given: bool) -> Option<Object>;
    fn begin(&self, deal: &Object, order: TurnOrder) -> Option<Box<dyn AnyState>>;

    fn scene(&self, view: &View, sight: &Sight<Action>) -> Option<Scene>;
    fn tell(&self, view: &View, seat: Seat, action: Option<&Action>) -> Option<Vec<Text>>;
    fn recap(&self, view: &View, action: &Action) -> Option<Vec<Text>>;
    fn read(&self, view: &View, typed: &str) -> Option<Result<Action, Text>>;
    fn echo(&self, view: &View, typed: &str) -> Option<Text>;
    fn simple_line(&self, view: &View, you: Seat) -> Option<String>;
}

pub struct Erased<G>(PhantomData<G>);

impl<G> Erased<G> {
    pub const NEW: Self = Self(PhantomData);
}

impl<G: Rules> AnyRules for Erased<G> {
    fn kind(&self) -> Kind {
        Kind::new(G::KIND)
    }

    fn facts(&self) -> Facts {
        Facts {
            aliases: G::ALIASES,
            has_secrets: G::HAS_SECRETS,
            has_stand_ins: G::HAS_STAND_INS,
            has_verdicts: G::HAS_VERDICTS,
            has_pgn: G::HAS_PGN,
            is_private: G::IS_PRIVATE,
            is_only_raced: G::IS_ONLY_RACED,
            clock: G::CLOCK,
            race_columns: G::RACE_COLUMNS,
        }
    }

    fn info_for(&self, setup: &Value) -> GameInfo {
        let (kind, (min_seats, max_seats)) = (self.kind(), G::seats(setup).into_inner());
        let (default_seats, options) = (G::DEFAULT_SEATS.min(max_seats).max(min_seats), G::options());
        GameInfo { kind, min_seats, max_seats, default_seats, options, minutes: G::MINUTES, scene: None }
    }

    fn rounds(&self, seats: u8) -> u32 {
        G::rounds(seats)
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> [Value; 2] {
        [G::Action::json_schema(generator).to_value(), G::View::json_schema(generator).to_value()]
    }

    fn has_action(&self, action: &Action) -> bool {
        action.read::<G::Action>().is_some()
    }

    fn older_move(&self, name: &str, value: Value) -> Option<Action> {
        G::older_move(name, value).map(|action| Action::of(&action))
    }

    fn bench(&self, bench: &mut Bench) -> Result<(), bench::Error> {
        G::bench(bench)
    }

    fn check(&self, given: &Value, context: Context) -> Result<Object, Refusal> {
        let filled = G::fill(given)?;
        let mut checked = G::Options::deserialize(filled).map_err(|_| options::unknown_game())?;
        G::complete(&mut checked, given, context).map(|()| Object::of(&checked))
    }

    fn show_options(&self, shown: &mut Map<String, Value>, context: Context) {
        G::show_options(shown, context);
    }

    fn deal(&self, options: &Object, dealer: &mut Dealer) -> Option<Object> {
        Some(Object::of(&G::deal(&options.read()?, dealer)))
    }

    fn race(
        &self,
        options: &Object,
        count: Option<usize>,
        dealer: &mut Dealer,
    ) -> Result<Vec<Object>, Refusal> {
        G::race(&options.read().ok_or_else(options::unknown_game)?, count, dealer)
    }

    fn deal_item(&self, options: &Object, item: &Object, is_given: bool) -> Option<Object> {
        G::deal_item(&options.read()?, item, is_given).map(|deal| Object::of(&deal))
    }

    fn begin(&self, deal: &Object, order: TurnOrder) -> Option<Box<dyn AnyState>> {
        Some(Box::new(G::begin(&deal.read().filter(|_| order.suits(G::SEATS))?, order)?))
    }

    fn scene(&self, view: &View, sight: &Sight<Action>) -> Option<Scene> {
        let legal = sight.legal.iter().filter_map(Action::read).collect();
        Some(G::scene(&view.read()?, &Sight { legal, you: sight.you, seats: sight.seats, look: sight.look }))
    }

    fn tell(&self, view: &View, seat: Seat, action: Option<&Action>) -> Option<Vec<Text>> {
        Some(G::tell(&view.read()?, seat, action.and_then(Action::read).as_ref()))
    }

    fn recap(&self, view: &View, action: &Action) -> Option<Vec<Text>> {
        Some(G::recap(&view.read()?, &action.read()?))
    }

    fn read(&self, view: &View, typed: &str) -> Option<Result<Action, Text>> {
        G::read(&view.read()?, typed).map(|read| read.map(|action| Action::of(&action)))
    }

    fn echo(&self, view: &View, typed: &str) -> Option<Text> {
        G::echo(&view.read()?, typed)
    }

    fn simple_line(&self, view: &View, you: Seat) -> Option<String> {
        G::simple_line(&view.read()?, you)
    }
}
