//! Draws the gallows, the word and a keyboard of the letters tried.

use parlor_protocol::{Action, hangman};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::board::{Board, FULL_HEIGHT};
use super::canvas::{ACCENT, BOLD, Canvas, DIM, GREEN, PLAIN, Parts, RED, picked};
use crate::screen::command::Command;
use crate::text::{Language, gallows, story, t};

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board, view: &hangman::View) {
    let (top, rest) = area.cut_top(if area.h() >= FULL_HEIGHT { 8 } else { 1 });
    misses(canvas, top, view);
    let (rest, input) = rest.cut_bottom(if rest.h() > 6 { 2 } else { 1 });
    let (word_rows, keys) = rest.cut_top(2);
    word(canvas, word_rows, view);
    if view.pattern.is_some() && keys.h() >= 3 {
        keyboard(canvas, keys, board, view);
    } else {
        canvas.centre(keys, &view.letters.to_uppercase(), DIM);
    }
    let words = canvas.words;
    let input = input.cut_bottom(1).1;
    if let Some(figures) = story::hangman_score(words, view).pop() {
        canvas.centre(input, &figures, BOLD);
    } else if let Some(table) = board.table.filter(|table| table.takes_letters()) {
        let label = t!(words, if table.is_setting() { "hangman.your_word" } else { "hangman.your_guess" });
        let field = canvas.put(
            input.middle(39, 1),
            &format!("{label} › "),
            if table.is_my_turn() { ACCENT } else { DIM },
        );
        canvas.field(field, &table.typed, table.is_setting());
    }
}

fn misses(canvas: &mut Canvas, area: Rect, view: &hangman::View) {
    let words = canvas.words;
    let count = t!(words, "misses", misses = view.misses, max = view.max_misses);
    let style = if view.misses.saturating_add(2) >= view.max_misses { RED } else { BOLD };
    if area.h() < 7 {
        canvas.centre(area, &count, style);
        return;
    }
    let (picture, side) = area.middle(40, area.h()).cut_left(16);
    for (y, row) in gallows::draw(view.misses, view.max_misses, words.ascii).iter().enumerate() {
        canvas.put(picture.row(y), row, if view.misses >= view.max_misses { RED } else { PLAIN });
    }
    canvas.put(side.row(1), &count, style);
    let rest = canvas.put(side.row(2), &"● ".repeat(view.misses.into()), RED);
    canvas.put(rest, &"· ".repeat(view.max_misses.saturating_sub(view.misses).into()), DIM);
    if !view.wrong_words.is_empty() {
        let text = t!(words, "hangman.wrong_words", words = view.wrong_words.join(", "));
        canvas.paragraph(side.cut_top(3).1, &text, DIM, false);
    }
}

/// Once the round is over, the letters that nobody found are red and underlined.
fn word(canvas: &mut Canvas, area: Rect, view: &hangman::View) {
    let Some(pattern) = &view.pattern else { return };
    let length = pattern.chars().count();
    let pitch = if 2 * length <= area.w() + 1 { 2 } else { 1 };
    let area = area.middle(length * pitch, area.h());
    let revealed = view.word.iter().flat_map(|word| word.chars()).map(Some).chain(std::iter::repeat(None));
    for (index, letters) in pattern.chars().zip(revealed).enumerate() {
        let (letter, style) = match letters {
            ('_', Some(missed)) => (missed.to_ascii_uppercase(), RED.add_modifier(Modifier::UNDERLINED)),
            ('_', None) => ('_', BOLD),
            (found, _) => (found.to_ascii_uppercase(), GREEN),
        };
        let (at, width) = (index * pitch, area.w().max(1));
        canvas.put(area.part(at % width, at / width, 1, 1), &letter.to_string(), style);
    }
}

fn keyboard(canvas: &mut Canvas, area: Rect, board: &Board, view: &hangman::View) {
    let rows = match canvas.words.language {
        Language::De => ["qwertzuiop", "asdfghjkl", "yxcvbnm"],
        Language::En => ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
    };
    let pitch = if area.w() >= 40 { 4 } else { 3 };
    for (y, letters) in rows.into_iter().enumerate() {
        let row = area.row(y).middle(letters.len() * pitch, 1);
        for (index, letter) in letters.chars().enumerate() {
            let (key, cap) = (row.part(index * pitch, 0, 3, 1), letter.to_ascii_uppercase());
            match (
                view.letters.contains(letter),
                view.pattern.as_ref().is_some_and(|pattern| pattern.contains(letter)),
            ) {
                (false, _) => canvas.put(key, &format!(" {cap} "), PLAIN),
                (true, true) => canvas.put(key, &format!("[{cap}]"), picked(GREEN)),
                (true, false) => canvas.put(
                    key,
                    &format!("-{cap}-"),
                    RED.remove_modifier(Modifier::BOLD).add_modifier(Modifier::CROSSED_OUT),
                ),
            };
            if board.table.is_some_and(|table| table.takes_letters()) {
                canvas.on_click(key, Command::Move(Action::Letter { letter: letter.into() }));
            }
        }
    }
}
