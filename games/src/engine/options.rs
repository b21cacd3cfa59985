//! A game's options. The game describes each once, and the engine checks a setup by that.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::RangeInclusive;

use parlor_protocol::{ErrorCode, GameInfo, GameOption, Kind, Object, Refusal, Setup};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{AnyRules, find};

/// What a setup's defaults may depend on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Context {
    pub seats: u8,
    pub has_material: bool,
    pub race: bool,
}

/// An option that is a whole number.
pub fn number(name: &str, default: i64, range: RangeInclusive<i64>) -> GameOption {
    let (min, max) = (Some(*range.start()), Some(*range.end()));
    GameOption { name: name.into(), default: default.into(), min, max, choices: Vec::new() }
}

/// An option that is one of a few values. The first is the default, which stored rooms may rely on.
pub fn choice<const N: usize>(name: &str, choices: [impl Serialize; N]) -> GameOption {
    let choices = Vec::from(choices.map(|choice| json!(choice)));
    let default = choices.first().cloned().unwrap_or_default();
    GameOption { name: name.into(), default, choices, ..GameOption::default() }
}

/// Refuses a value that the option does not have.
pub fn check(option: &GameOption, value: &Value) -> Result<(), Refusal> {
    let (name, number) = (&option.name, value.as_i64().filter(|&number| i32::try_from(number).is_ok()));
    if discriminant(value) != discriminant(&option.default) || value.is_number() && number.is_none() {
        let message = format!("The field `{name}` has a value of the wrong type.");
        return Err(Refusal::new(ErrorCode::BadMessage, message).field(name));
    }
    let allowed = match option.min.zip(option.max) {
        Some(_) if (option.min..=option.max).contains(&number) => return Ok(()),
        None if option.choices.contains(value) => return Ok(()),
        Some((min, max)) if min == max => min.to_string(),
        Some((min, max)) => format!("from {min} to {max}"),
        None => option.choices.iter().map(Value::to_string).collect::<Vec<_>>().join(" or "),
    };
    let refusal = Refusal::new(ErrorCode::BadOptions, format!("`{name}` must be {allowed}.")).field(name);
    Err(refusal.with(|details| (details.min, details.max) = (option.min, option.max)))
}

/// The given value of each option, or else its default.
pub fn fill(options: &[GameOption], given: &Value) -> Result<Value, Refusal> {
    let value = |option: &GameOption| match &given[&option.name] {
        Value::Null => Ok((option.name.clone(), option.default.clone())),
        value => check(option, value).map(|()| (option.name.clone(), value.clone())),
    };
    options.iter().map(value).collect::<Result<_, _>>().map(Value::Object)
}

pub fn unknown_game() -> Refusal {
    Refusal::new(ErrorCode::BadMessage, "The field `kind` names nothing that this server knows.")
        .field("kind")
}

/// A checked setup. It is stored as `{"coins":{"most":3,…}}`, and checked again when it is read.
#[derive(Clone)]
pub struct Options {
    pub rules: &'static dyn AnyRules,
    pub(super) values: Object,
}

impl Options {
    pub fn check(setup: &Setup, context: Context) -> Result<Self, Refusal> {
        Self::of(find(setup.kind()).ok_or_else(unknown_game)?, &setup.to_value(), context)
    }

    pub fn of(rules: &'static dyn AnyRules, given: &Value, context: Context) -> Result<Self, Refusal> {
        Ok(Self { rules, values: rules.check(given, context)? })
    }

    pub fn kind(&self) -> Kind {
        self.rules.kind()
    }

    /// The game's, with the seats that these options allow.
    pub fn info(&self) -> GameInfo {
        self.rules.info_for(&self.values.to_value())
    }

    /// With every option filled in that applies.
    pub fn setup(&self, context: Context) -> Setup {
        let mut shown: Map<_, _> = self.values.read().unwrap_or_default();
        self.rules.show_options(&mut shown, context);
        shown.insert("kind".into(), self.kind().as_str().into());
        Setup::of(&shown)
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map([(self.kind(), &self.values)])
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let stored = BTreeMap::<Kind, Value>::deserialize(stored)?.pop_first();
        let (rules, given) = stored
            .and_then(|(kind, given)| Some((find(kind)?, given)))
            .ok_or_else(unknown_game)
            .map_err(D::Error::custom)?;
        Self::of(rules, &given, Context::default()).map_err(D::Error::custom)
    }
}
