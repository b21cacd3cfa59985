//! The action of the games that ask questions: the quiz and scripts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::scene::{Part, Text};

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    /// With the `index` of a choice, from 0, or with `text` if the question has no choices.
    Answer {
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        index: Option<i32>,
    },
    /// Gives no answer. A script takes it only for a question without choices, where it
    /// stands for the default or, if there is none, forfeits the round.
    Pass,
}

impl Action {
    pub(crate) fn typed(text: &str) -> Self {
        Self::Answer { text: Some(text.into()), index: None }
    }

    pub(crate) fn chosen(index: usize) -> Self {
        Self::Answer { text: None, index: Some(index as i32) }
    }
}

pub(crate) fn text_box(label: Text) -> Part {
    let action = parlor_protocol::Action::of(&Action::typed(""));
    Part::TextBox { label, action, field: "text", secret: false, hint: None }
}
