//! Words: how they are spelled, the lists that the server picks from, and the order in which a room draws.

pub mod ascii;
mod cursor;
mod entry;
mod flaw;
mod lists;
pub mod natural;
mod playable;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use cursor::{WordCursor, mix};
pub use entry::{checked_entry, checked_text, is_control};
pub use flaw::Flaw;
pub(crate) use lists::List;
pub use lists::WordLists;
pub use parlor_protocol::group::Entry;
pub use playable::Playable;

/// Of a built-in list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    De,
}

/// Whether `Füße` is played as `fuesse` or as it is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Spelling {
    #[default]
    Ascii,
    Natural,
}

/// Material for measuring bots on words that they do not know.
pub struct Dictionaries(pub Vec<(Language, Vec<Playable>)>);
