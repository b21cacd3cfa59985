//! What belongs to a game: its name, and the JSON objects that only the game can read.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayString;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

/// A game's name on the wire, such as `coins`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Kind(#[schemars(with = "String")] ArrayString<24>);

impl Kind {
    /// A name that is too long for any game gives the empty one.
    pub fn new(name: &str) -> Self {
        Self(ArrayString::from(name).unwrap_or_default())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each is kept as its JSON text, so that it is written once for all viewers and for the store.
macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Arc<RawValue>);

        impl $name {
            /// What cannot be written as JSON gives an empty object.
            pub fn of(fields: &impl Serialize) -> Self {
                to_raw_value(fields).map_or_else(|_| Self::default(), Self::from)
            }

            /// `None` if it is not of that type.
            pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
                serde_json::from_str(self.0.get()).ok()
            }

            pub fn to_value(&self) -> Value {
                self.read().unwrap_or_default()
            }

            /// The length of its JSON.
            pub fn bytes(&self) -> usize {
                self.0.get().len()
            }

            /// Its field `kind`.
            pub fn kind(&self) -> Kind {
                Kind::new(self.to_value()["kind"].as_str().unwrap_or_default())
            }
        }

        impl From<Box<RawValue>> for $name {
            fn from(json: Box<RawValue>) -> Self {
                Self(json.into())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                RawValue::from_string("{}".into()).unwrap_or_default().into()
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.get() == other.0.get() || self.to_value() == other.to_value()
            }
        }

        /// A word or a card in it may be a secret.
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({} ..)", stringify!($name), self.kind())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                to_raw_value(&Map::deserialize(from)?).map(Self::from).map_err(D::Error::custom)
            }
        }

        /// A server puts its games' own schemas in the place of this one.
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "object" })
            }
        }
    )+};
}

objects! {
    /// A game's `kind` and its options.
    Setup;
    /// What a player asks to do. The game decides whether it is a move.
    Action;
    /// A round as one viewer may see it.
    View;
    /// Anything else that belongs to a game, such as a scene or a deal.
    Object;
}
