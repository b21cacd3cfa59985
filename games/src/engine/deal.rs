//! What a round begins from.

use std::collections::BTreeMap;

use parlor_protocol::{Kind, Object, Refusal, Seat};
use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{AnyRules, Material, Options, TurnOrder, find};

/// What a game deals with.
pub struct Dealer<'a> {
    pub material: &'a Material,
    /// What the room keeps for the game from round to round. It begins as null, and is stored.
    pub memory: &'a mut Value,
    pub rng: &'a mut dyn Rng,
}

/// It holds what chance chose and never a seed, from which another version of `rand` would deal differently.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Deal {
    pub(super) order: TurnOrder,
    pub(super) rules: &'static dyn AnyRules,
    pub(super) dealt: Object,
}

/// Such as `{"seats":2,"opener":1,"coins":{"pile":17}}`.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    order: TurnOrder,
    #[serde(flatten)]
    dealt: BTreeMap<Kind, Object>,
}

impl From<Deal> for Stored {
    fn from(Deal { order, rules, dealt }: Deal) -> Self {
        Self { order, dealt: [(rules.kind(), dealt)].into() }
    }
}

impl TryFrom<Stored> for Deal {
    type Error = &'static str;

    fn try_from(Stored { order, dealt }: Stored) -> Result<Self, Self::Error> {
        let known =
            dealt.into_iter().find_map(|(kind, dealt)| Some(Self { order, rules: find(kind)?, dealt }));
        known.ok_or("a deal of no known game")
    }
}

impl Deal {
    /// What chance chose once more, for another opener.
    pub fn again(self, order: TurnOrder) -> Self {
        Self { order, ..self }
    }
}

impl Options {
    pub fn deal(&self, order: TurnOrder, dealer: &mut Dealer) -> Option<Deal> {
        Some(Deal { order, rules: self.rules, dealt: self.rules.deal(&self.values, dealer)? })
    }

    /// One item for each round of a race. Without a `count`, the game chooses how many.
    pub fn race(&self, count: Option<usize>, dealer: &mut Dealer) -> Result<Vec<Object>, Refusal> {
        self.rules.race(&self.values, count, dealer)
    }

    /// A racer's round. The item `is_given` if the race was handed material.
    pub fn deal_item(&self, item: &Object, is_given: bool) -> Option<Deal> {
        let dealt = self.rules.deal_item(&self.values, item, is_given)?;
        Some(Deal { order: TurnOrder::new(1, Seat(1)), rules: self.rules, dealt })
    }
}
