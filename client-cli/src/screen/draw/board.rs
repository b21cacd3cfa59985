//! What all boards share, in play and in a replay: a banner above, the latest moves below.

use parlor_protocol::{Action, Seat, View};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, DIM, PLAIN, Parts};
use super::{coins, hangman, tricks};
use crate::screen::table::Table;
use crate::text::names::Names;

/// The rows that a game needs to be drawn in full.
pub const FULL_HEIGHT: usize = 15;

pub struct Board<'a> {
    pub view: &'a View,
    pub names: &'a Names,
    pub to_move: Option<Seat>,
    /// `None` in a replay.
    pub table: Option<&'a Table>,
}

impl Board<'_> {
    /// The move that Enter would make.
    pub fn picked(&self) -> Option<Action> {
        self.table.and_then(|table| table.offers().into_iter().nth(table.cursor))
    }
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    board: &Board,
    (banner, style): (&str, Style),
    story: &[String],
) {
    let area = area.middle(area.w(), FULL_HEIGHT + 7);
    let (top, rest) = area.cut_top(if area.h() > FULL_HEIGHT + 3 { 2 } else { 1 });
    canvas.centre(top.row(0), &format!("  {banner}  "), style);
    let (game, bottom) = rest.cut_bottom(if rest.h() > 8 { 2 } else { 1 });
    let game = game.middle(game.w(), FULL_HEIGHT);
    match board.view {
        View::Coins(view) => coins::draw(canvas, game, board, view),
        View::Hangman(view) => hangman::draw(canvas, game, board, view),
        View::Tricks(view) => tricks::draw(canvas, game, board, view),
        _ => {}
    }
    // A sentence is shown whole or not at all, the newest first.
    let mut free = bottom;
    for (age, sentence) in story.iter().rev().enumerate() {
        let rows = canvas.wrap(sentence, free.w()).len();
        if rows > free.h() && age > 0 {
            break;
        }
        let (above, own) = free.cut_bottom(rows);
        canvas.paragraph(own, sentence, if age == 0 { PLAIN } else { DIM }, true);
        free = above;
    }
}
