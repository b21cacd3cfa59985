//! Reads an answer as a player types it.

use parlor_protocol::Level;

use crate::text::{self, IN_ENGLISH, IN_GERMAN};

/// `None` if it is blank.
pub fn given(typed: &str) -> Option<String> {
    Some(typed.trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn number(typed: &str) -> Option<i32> {
    parlor_games::scene::number(typed).ok()
}

/// Yes or no, in either language.
pub fn consent(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "y" | "yes" | "j" | "ja" => Some(true),
        "n" | "no" | "nein" => Some(false),
        _ => None,
    }
}

pub const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

/// A bot's level, in either language.
pub fn level(typed: &str) -> Option<Level> {
    let is_named = |level: &Level| {
        let key = format!("level.{}", text::spelled(level));
        [IN_ENGLISH, IN_GERMAN]
            .iter()
            .any(|texts| texts.language.find(&key, &[]) == Some(typed.to_lowercase()))
    };
    LEVELS.into_iter().find(is_named)
}

pub fn level_flag(typed: &str) -> Result<Level, &'static str> {
    level(typed).ok_or("choose easy, medium or hard")
}
