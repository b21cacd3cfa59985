//! What an entry of a list may be: any text, in any script.

use parlor_protocol::Refusal;

use super::flaw::Flaw;
use super::{Entry, natural};

const LONGEST: usize = 200;
const MOST_ACCEPTED: usize = 20;

/// Tidies the texts, and takes a blank clue for none. The refusal is `bad_word` with a `cause`, and its `field` is
/// `clue` if the clue is at fault.
pub fn checked_entry(entry: &Entry) -> Result<Entry, Refusal> {
    let newest = |texts: &[String]| {
        let texts = texts.iter().skip(texts.len().saturating_sub(MOST_ACCEPTED));
        texts.map(|text| checked_text(text).map_err(Flaw::bad_word)).collect::<Result<_, _>>()
    };
    let clue = entry.clue.as_deref().filter(|clue| !clue.trim().is_empty());
    Ok(Entry {
        word: checked_text(&entry.word).map_err(Flaw::bad_word)?,
        clue: clue.map(checked_text).transpose().map_err(Flaw::bad_clue)?,
        also: newest(&entry.also)?,
        clue_also: newest(&entry.clue_also)?,
    })
}

/// A word, a clue or an answer, tidied.
pub fn checked_text(typed: &str) -> Result<String, Flaw> {
    let text = natural::tidy(typed);
    if text.chars().any(is_control) {
        return Err(Flaw::Symbol);
    }
    Flaw::of_count(text.chars().count(), 1..=LONGEST).map(|()| text)
}

/// With the separators of lines and paragraphs, and the marks that turn the direction of text around.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
