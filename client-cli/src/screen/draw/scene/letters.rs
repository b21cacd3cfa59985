//! Draws a word letter by letter, and a keyboard.

use parlor_games::scene::{Button, Tone};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::style;
use crate::scene::Round;
use crate::screen::canvas::{Canvas, DIM, GREEN, PLAIN, Parts, RED, picked};
use crate::screen::command::Command;
use crate::text::t;

pub const KEY_ROWS: usize = 3;

/// In rows that fit, broken at spaces if they can be, with gaps between the letters if two rows do.
pub fn rows(letters: &[(char, Tone)], width: usize) -> Vec<Vec<(char, Tone)>> {
    let broken = |most: usize| {
        let mut rows: Vec<Vec<_>> = Vec::new();
        for word in
            letters.split_inclusive(|letter| letter.0 == ' ').flat_map(|word| word.chunks(most.max(1)))
        {
            match rows.last_mut().filter(|row| row.len() + word.len() <= most) {
                Some(row) => row.extend(word),
                None => rows.push(word.to_vec()),
            }
        }
        rows
    };
    Some(broken(width.div_ceil(2))).filter(|rows| rows.len() <= 2).unwrap_or_else(|| broken(width))
}

/// A bad letter is underlined too, for a terminal without colour.
pub fn word(canvas: &mut Canvas, area: Rect, letters: &[(char, Tone)]) {
    let rows = rows(letters, area.w());
    let gap = usize::from(rows.iter().all(|row| 2 * row.len() <= area.w() + 1));
    for (y, row) in rows.iter().enumerate() {
        let mut rest = area.row(y).cut_left(area.w().saturating_sub(row.len() * (1 + gap)) / 2).1;
        for &(letter, tone) in row {
            let style = if tone == Tone::Bad { RED.add_modifier(Modifier::UNDERLINED) } else { style(tone) };
            rest = canvas.put(rest, &letter.to_string(), style).cut_left(gap).1;
        }
    }
}

/// Latin keys lie as on the player's keyboard, and others in their own order. Where they do not fit, it shows just
/// those that have been used.
pub fn keyboard(canvas: &mut Canvas, area: Rect, keys: &[Button], round: &Round) {
    let key = |letter: char| keys.iter().find(|key| key.choice.name.starts_with(letter));
    let rows: Vec<Vec<&Button>> = match keys.iter().all(|key| key.choice.name.is_ascii()) {
        true => t!("keyboard.rows").split(' ').map(|row| row.chars().filter_map(key).collect()).collect(),
        false => keys.chunks(keys.len().div_ceil(KEY_ROWS)).map(|row| row.iter().collect()).collect(),
    };
    let pitch = (area.w() / rows.iter().map(Vec::len).fold(1, usize::max)).min(4);
    if area.h() < KEY_ROWS || pitch < 3 {
        let used: String =
            keys.iter().filter(|key| key.tone != Tone::Plain).map(|key| round.say(&key.label)).collect();
        canvas.centre(area, &used, DIM);
        return;
    }
    let wrong = RED.remove_modifier(Modifier::BOLD).add_modifier(Modifier::CROSSED_OUT);
    for (y, keys) in rows.into_iter().enumerate() {
        for (slot, key) in area.row(y).slots(keys.len(), pitch).zip(keys) {
            let (place, cap) = (slot.cut_left(3).0, round.say(&key.label));
            match key.tone {
                Tone::Good => canvas.put(place, &format!("[{cap}]"), picked(GREEN)),
                Tone::Bad => canvas.put(place, &format!("-{cap}-"), wrong),
                _ => canvas.put(place, &format!(" {cap} "), PLAIN),
            };
            if round.you.is_some() {
                canvas.on_click(place, Command::Move(key.choice.action.clone()));
            }
        }
    }
}
