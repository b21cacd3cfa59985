//! Draws a chessboard, with the two sides, the moves and the field for typing one beside it.

use parlor_games::chess::View;
use parlor_games::scene::{Mark, Piece};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::scene::Round;
use crate::scene::chess::{Square, score_sheet, sides};
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::text;

// No theme changes these, and both white and black can be read on each of the squares'.
const WHITE: Color = Color::Indexed(231);
const BLACK: Color = Color::Indexed(16);
const PLAIN_SQUARES: [u8; 2] = [137, 94];
const LAST_SQUARES: [u8; 2] = [106, 64];
const LIFTED_SQUARE: u8 = 32;
const CHECK_SQUARE: u8 = 160;

/// A large board has a row of half blocks between two ranks, so that the pieces stand in the middle of their squares.
const LARGE_HEIGHT: usize = 18;
const SIDE_WIDTH: usize = 15;

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    round: &Round,
    view: &View,
    banner: (&str, Style),
    story: &[String],
) {
    let fits = area.h() > LARGE_HEIGHT && area.w() >= 35 + SIDE_WIDTH;
    let is_large = fits && canvas.has_colour && !text::is_ascii();
    let (width, height) = if is_large { (4 + usize::from(area.w() >= 64), LARGE_HEIGHT) } else { (3, 9) };
    let area = area.middle(8 * width + 3 + 24, LARGE_HEIGHT + 1);
    let (top, rest) = area.cut_top(if is_large { 1 } else { area.h().saturating_sub(height + 1).min(2) });
    canvas.centre(top.row(0), &format!("  {}  ", banner.0), banner.1);
    let (upper, below) = rest.cut_top(height);
    let (board, side) = upper.cut_left(8 * width + 3);
    squares(canvas, board, round, view, width);

    let (rest, input) = (if is_large { side } else { below }).cut_bottom(round.you.is_some().into());
    let field = canvas.put(input, "› ", if round.is_your_turn() { ACCENT } else { DIM });
    if !input.is_empty() {
        canvas.field(field, &round.typed, false);
    }
    let side = if is_large { rest } else { side.cut_bottom(1).0 };
    let mut middle = side.cut_top(1).1.cut_bottom(1).0;
    if !is_large {
        super::board::story(canvas, rest, story);
    } else if round.waiting_for.is_empty() {
        // While the round is on, the board and the list of moves say it all.
        middle = super::board::story(canvas, middle, story);
    }
    if side.w() < SIDE_WIDTH - 3 {
        return;
    }
    for (seat, row) in sides(view).into_iter().zip([side.row(0), side.cut_bottom(1).1]) {
        let colour = round.grid().and_then(|grid| grid.scores.get(seat.index())).map(|it| round.say(it));
        let style = if round.waiting_for.contains(&seat) { ACCENT } else { BOLD };
        canvas.put_all(row, &[(colour.unwrap_or_default() + ": ", DIM), (round.names.of(seat), style)]);
    }
    let (sheet, rows) =
        (score_sheet(view), middle.middle(middle.w(), middle.h().saturating_sub(2 * usize::from(is_large))));
    canvas.lines(rows, &sheet[sheet.len().saturating_sub(rows.h())..], PLAIN, false);
}

fn squares(canvas: &mut Canvas, area: Rect, round: &Round, view: &View, width: usize) -> Option<()> {
    let (grid, pitch, (names, board)) = (round.grid()?, if width > 3 { 2 } else { 1 }, area.cut_left(2));
    let ground = |square| background(round, view, square);
    let is_live = |square| round.can_lift(square) || !round.moves_to(square).is_empty();
    for (y, name) in (0..8).zip(&grid.row_names) {
        let top = usize::from(y) * pitch + pitch - 1;
        canvas.put(names.row(top), name, DIM);
        for x in 0..8 {
            let at = |row| board.part(usize::from(x) * width, row, width, 1);
            let (text, style) = square(round, view, (y, x), width, canvas.has_colour);
            canvas.put(at(top), &text, style.bg(ground((y, x))));
            canvas.on_click(at(top), Command::Touch((y, x)));
            let edges =
                [(top.saturating_sub(1), y.checked_sub(1)), (top + 1, Some(y + 1).filter(|y| *y < 8))];
            for (row, neighbour) in edges.into_iter().filter(|_| pitch > 1) {
                let (half, own) = (if row < top { "▄" } else { "▀" }, PLAIN.fg(ground((y, x))));
                canvas.put(at(row), &half.repeat(width), neighbour.map_or(own, |y| own.bg(ground((y, x)))));
                // A click between two squares must not be a guess at a move.
                if is_live((y, x)) && !neighbour.is_some_and(|y| is_live((y, x))) {
                    canvas.on_click(at(row), Command::Touch((y, x)));
                }
            }
        }
    }
    for (x, name) in grid.column_names.iter().enumerate() {
        canvas.centre(board.part(x * width, 9 * pitch - 1, width, 1), name, DIM);
    }
    Some(())
}

fn is_last(round: &Round, square: Square) -> bool {
    round.square(square).is_some_and(|cell| cell.mark == Some(Mark::Last))
}

fn background(round: &Round, view: &View, square: Square) -> Color {
    let shade = usize::from((square.0 + square.1) % 2);
    Color::Indexed(match () {
        _ if round.lifted == Some(square) => LIFTED_SQUARE,
        _ if view.check.is_some() && view.check == round.square_name(square) => CHECK_SQUARE,
        _ if is_last(round, square) => LAST_SQUARES[shade],
        _ => PLAIN_SQUARES[shade],
    })
}

/// Without colour, White has the capitals, and signs beside a piece say what its square's colour would.
fn square(round: &Round, view: &View, square: Square, width: usize, has_colour: bool) -> (String, Style) {
    let letter = match round.square(square).and_then(|cell| cell.piece.as_ref()) {
        Some(Piece::Sign(sign)) => sign.chars().next(),
        _ => None,
    };
    let is_target = !round.moves_to(square).is_empty();
    let figure = |letter: char| {
        let mut figures = "kqrbnp".chars().zip("♚♛♜♝♞♟".chars()).filter(|_| has_colour && !text::is_ascii());
        figures.find(|pair| pair.0 == letter.to_ascii_lowercase()).map_or(letter, |pair| pair.1)
    };
    let (left, right) = match () {
        _ if round.cursor == Some(square) => ('[', ']'),
        _ if is_target && letter.is_some() => ('+', '+'),
        _ if has_colour => (' ', ' '),
        _ if round.lifted == Some(square) => ('<', '>'),
        _ if view.check.is_some() && view.check == round.square_name(square) => ('!', '!'),
        _ if is_last(round, square) => ('(', ')'),
        _ => (' ', ' '),
    };
    let sign = letter.map_or(if is_target { '+' } else { ' ' }, figure);
    let style = BOLD.fg(if letter.is_some_and(|it| it.is_ascii_lowercase()) { BLACK } else { WHITE });
    let is_dark = !has_colour && (square.0 + square.1) % 2 == 1;
    (format!("{left}{sign:^0$}{right}", width - 2), if is_dark { picked(style) } else { style })
}
