//! Tells what a server inside the client has read from a word list.

use parlor_server::{Skipped, WordList};

use super::t;
use crate::text;

const MOST_NAMED: usize = 10;

/// The most important first. It names no word that is in play.
pub fn summary(list: &WordList) -> Vec<String> {
    let mut lines = vec![t!("words.read", kept = list.kept(), count = list.offered())];
    lines.extend(list.guessed_column().map(|column| t!("words.column", column = column)));
    for Skipped { line, text, cause, .. } in list.skipped().iter().take(MOST_NAMED) {
        let text: String =
            text.chars().take(if matches!(*cause, "duplicate" | "bad_clue") { 0 } else { 60 }).collect();
        let exact = text::find(&format!("skipped.{cause}"), &[("line", line), ("text", &text)]);
        lines.push(exact.unwrap_or_else(|| t!("skipped.other", line = line, text = text)));
    }
    let more = list.skipped().len().saturating_sub(MOST_NAMED);
    lines.extend((more > 0).then(|| t!("words.more", count = more)));
    lines
}
