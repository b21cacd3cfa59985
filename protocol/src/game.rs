//! The setups, actions and views of all games, told apart by `kind`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{coins, hangman, object, tricks};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    #[default]
    Coins,
    Hangman,
    Tricks,
}

impl Kind {
    pub const ALL: &[Kind] = &[Kind::Coins, Kind::Hangman, Kind::Tricks];

    /// The name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Kind::Coins => "coins",
            Kind::Hangman => "hangman",
            Kind::Tricks => "tricks",
        }
    }
}

/// A game and its options.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setup {
    Coins(coins::Setup),
    Hangman(hangman::Setup),
    Tricks(tricks::Setup),
}

impl Setup {
    /// The game with its default options.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Coins => Setup::Coins(coins::Setup::default()),
            Kind::Hangman => Setup::Hangman(hangman::Setup::default()),
            Kind::Tricks => Setup::Tricks(tricks::Setup::default()),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Setup::Coins(_) => Kind::Coins,
            Setup::Hangman(_) => Kind::Hangman,
            Setup::Tricks(_) => Kind::Tricks,
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::of(Kind::default())
    }
}

/// What a player asks to do. The server decides whether it is a move.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Take {
        count: i32,
    },
    SetWord {
        word: String,
    },
    Letter {
        letter: String,
    },
    Word {
        word: String,
    },
    Play {
        #[serde(deserialize_with = "object::only")]
        card: tricks::Card,
    },
}

/// Leaves out words and cards: one that is refused may still be a secret.
impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Take { count } => write!(f, "Take({count})"),
            Action::SetWord { .. } => f.write_str("SetWord(..)"),
            Action::Letter { letter } => write!(f, "Letter({letter:?})"),
            Action::Word { .. } => f.write_str("Word(..)"),
            Action::Play { .. } => f.write_str("Play(..)"),
        }
    }
}

/// A round as one viewer may see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    Coins(coins::View),
    Hangman(hangman::View),
    Tricks(tricks::View),
}
