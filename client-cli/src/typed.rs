//! Reads an answer as a player types it.

use parlor_protocol::Level;

use crate::text::{self, Language, t};

/// `None` if it is blank.
pub fn given(typed: &str) -> Option<String> {
    Some(typed.trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn number(typed: &str) -> Option<i32> {
    parlor_games::scene::number(typed).ok()
}

/// Whether it is the catalogue's word with this key, in any language.
fn spells(typed: &str, key: &str, or_initial: bool) -> bool {
    let (typed, mut words) =
        (typed.trim().to_lowercase(), Language::all().filter_map(|it| it.text(key, &[])));
    words.any(|word| word == typed || (or_initial && typed.chars().count() == 1 && word.starts_with(&typed)))
}

/// The error is a sentence.
pub fn consent(typed: &str) -> Result<bool, String> {
    let (yes, no) = (spells(typed, "word.yes", true), spells(typed, "word.no", true));
    if yes || no { Ok(yes) } else { Err(t!("mistake.consent")) }
}

pub const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

pub fn level(typed: &str) -> Option<Level> {
    LEVELS.into_iter().find(|level| spells(typed, &format!("level.{}", text::spelled(level)), false))
}

pub fn level_flag(typed: &str) -> Result<Level, &'static str> {
    level(typed).ok_or("choose easy, medium or hard")
}
