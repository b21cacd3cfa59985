//! What all boards share, in play and in a replay: a banner above, the latest moves below.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::canvas::{Canvas, DIM, PLAIN, Parts};
use crate::scene::{FULL_HEIGHT, Game, Round};
use crate::screen::command::Command;

/// Gives the area that the game was drawn in.
pub fn draw(
    canvas: &mut Canvas<Command>,
    area: Rect,
    (game, round): (Game, &Round),
    (banner, style): (&str, Style),
    story: &[String],
) -> Rect {
    let area = area.middle(area.w(), FULL_HEIGHT + 7);
    let rows: Vec<usize> = story.iter().map(|sentence| canvas.wrap(sentence, area.w()).len()).collect();
    // An ending has more to say than the two latest moves, and gets the rows that the board can spare.
    let wanted = if story.len() > 2 { rows.iter().sum() } else { 2 };
    let (top, rest) = area.cut_top(if area.h() > FULL_HEIGHT + 1 + wanted { 2 } else { 1 });
    canvas.centre(top.row(0), &format!("  {banner}  "), style);
    let least = rows.last().copied().unwrap_or(0).max(if rest.h() > 8 { 2 } else { 1 });
    let (board, bottom) = rest.cut_bottom(wanted.min(rest.h().saturating_sub(FULL_HEIGHT)).max(least));
    let board = board.middle(board.w(), FULL_HEIGHT);
    let mut inner = Canvas {
        buffer: canvas.buffer,
        texts: canvas.texts,
        colour: canvas.colour,
        targets: Vec::new(),
        cursor: None,
    };
    game.draw(&mut inner, board, round);
    canvas.cursor = inner.cursor;
    canvas.targets.extend(inner.targets.into_iter().map(|(area, press)| (area, Command::from(press))));
    // A sentence is shown whole or not at all, the newest first.
    let mut free = bottom;
    for (age, (sentence, rows)) in story.iter().zip(rows).rev().enumerate() {
        if rows > free.h() {
            break;
        }
        let (above, own) = free.cut_bottom(rows);
        canvas.paragraph(own, sentence, if age == 0 { PLAIN } else { DIM }, true);
        free = above;
    }
    board
}
