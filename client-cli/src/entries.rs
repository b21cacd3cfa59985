//! Reads a file's entries for a group's list or a quiz.

use std::path::Path;

use parlor_server::WordChoices;
use serde_json::{Value, json};

use crate::text::t;
use crate::text::word_list::summary;

/// The entries, and sentences on what was read. The error is a sentence.
pub fn read(path: &Path, choices: WordChoices) -> Result<(Vec<Value>, Vec<String>), String> {
    let list = parlor_server::open_word_list(path, &choices.for_quiz());
    let list = list.map_err(|cause| t!("group.bad_list", cause = cause))?;
    Ok((serde_json::from_value(json!(list)["entries"].take()).unwrap_or_default(), summary(&list)))
}
