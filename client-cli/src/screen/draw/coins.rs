//! Draws the coins in stacks of five, and a button for each move.

use parlor_protocol::{Action, coins};
use ratatui::layout::Rect;

use super::board::{Board, FULL_HEIGHT};
use super::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts};
use crate::screen::command::Command;
use crate::text::t;

const STACK: usize = 5;

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board, view: &coins::View) {
    let words = canvas.words;
    let roomy = area.h() >= FULL_HEIGHT;
    let picked = match board.picked() {
        Some(Action::Take { count }) => count as usize,
        _ => 0,
    };
    let (above, buttons) = area.cut_bottom(if roomy { 4 } else { 1 });
    let (pile, caption) = above.cut_bottom(if roomy { 3 } else { 1 });
    stacks(canvas, pile, view.pile.into(), picked);
    canvas.centre(caption.row(roomy.into()), &t!(words, "count.coins", count = view.pile), BOLD);

    let Some(table) = board.table.filter(|table| table.room.you.is_some() && view.pile > 0) else { return };
    let width = (area.w() / 3).min(14);
    for count in 1..=3 {
        let action = Action::Take { count: count as i32 };
        let offered = table.offers().contains(&action);
        let button = buttons.middle(3 * width, buttons.h()).part((count - 1) * width, 0, width - 1, 3);
        let label =
            if roomy { canvas.frame(button, if count == picked { ACCENT } else { DIM }) } else { button };
        canvas.centre(label, &t!(words, "coins.take", count = count), if offered { PLAIN } else { DIM });
        if count == picked {
            canvas.tint(label, PICKED);
        }
        canvas.on_click(button, Command::Move(action));
    }
}

/// The last `picked` coins are those that the player is about to take.
fn stacks(canvas: &mut Canvas, area: Rect, coins: usize, picked: usize) {
    let narrow = area.w() < 48;
    let (coin, lifted) = match (canvas.words.ascii, narrow) {
        (true, true) => ("(=)", "(*)"),
        (true, false) => ("(====)", "(****)"),
        (false, true) => ("(≡)", "(▒)"),
        (false, false) => ("(≡≡≡≡)", "(▒▒▒▒)"),
    };
    let pitch = canvas.width(coin) + 2;
    let (area, ground) = area.cut_bottom(usize::from(area.h() > STACK));
    let area = area.middle(coins.div_ceil(STACK) * pitch, area.h());
    canvas.centre(ground, &"─".repeat((6 * pitch).min(ground.w())), DIM);
    for index in 0..coins {
        let Some(y) = area.h().checked_sub(index % STACK + 1) else { continue };

        let taken = index + picked >= coins;
        let place = area.part(index / STACK * pitch + 1, y, pitch, 1);
        canvas.put(place, if taken { lifted } else { coin }, if taken { ACCENT } else { GOLD });
    }
}
