//! What all boards share, in play and in a replay: a banner above, the latest moves below.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::scene::{self, FULL_HEIGHT};
use crate::scene::Round;
use crate::screen::canvas::{Canvas, DIM, PLAIN, Parts};
use crate::text;

/// The board's area, and that of a column beside it, which is empty in a narrow window.
pub fn with_side(area: Rect) -> (Rect, Rect) {
    area.cut_right(if area.w() >= 72 { (area.w() / 3).clamp(26, 44) } else { 0 })
}

/// Gives the area that the game was drawn in.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    round: &Round,
    (banner, style): (&str, Style),
    story: &[String],
) -> Rect {
    if let Some(view) = round.chess() {
        super::chess::draw(canvas, area, round, &view, (banner, style), story);
        return area;
    }
    let area = area.middle(area.w(), FULL_HEIGHT + 7);
    let rows: Vec<usize> = story.iter().map(|sentence| text::wrap(sentence, area.w()).len()).collect();
    // An ending has more to say than the two latest moves, and gets the rows that the board can spare.
    let wanted = if story.len() > 2 { rows.iter().sum() } else { 2 };
    let (top, rest) = area.cut_top(if area.h() > FULL_HEIGHT + 1 + wanted { 2 } else { 1 });
    canvas.centre(top.row(0), &format!("  {banner}  "), style);
    let least = rows.last().copied().unwrap_or(0).max(if rest.h() > 8 { 2 } else { 1 });
    let (board, bottom) = rest.cut_bottom(wanted.min(rest.h().saturating_sub(FULL_HEIGHT)).max(least));
    let board = board.middle(board.w(), FULL_HEIGHT);
    scene::draw(canvas, board, round);
    self::story(canvas, bottom, story);
    board
}

/// A sentence is shown whole or not at all, the newest first. Gives the rows above them.
pub fn story(canvas: &mut Canvas, mut free: Rect, story: &[String]) -> Rect {
    for (age, sentence) in story.iter().rev().enumerate() {
        let rows = text::wrap(sentence, free.w()).len();
        if rows > free.h() {
            break;
        }
        let (above, own) = free.cut_bottom(rows);
        canvas.paragraph(own, sentence, if age == 0 { PLAIN } else { DIM }, true);
        free = above;
    }
    free
}
