//! What keys and clicks do on a chessboard: a piece is lifted, and then put down.

use parlor_games::scene::Choice;

use super::app::App;
use super::command::Command;
use super::dialog::{Dialog, numbered};
use crate::scene::Round;
use crate::scene::chess::Square;
use crate::session::commands::is_command;
use crate::text::t;

/// Where the first arrow key puts the cursor: among the player's own pawns.
const FIRST: Square = (6, 4);

impl App {
    pub fn go_on_board(&mut self, down: i32, right: i32) {
        let step = |at: u8, by: i32| at.saturating_add_signed(by.signum() as i8).min(7);
        self.view.cursor = Some(self.view.cursor.map_or(FIRST, |(y, x)| (step(y, down), step(x, right))));
        self.view.typed.clear();
    }

    /// Enter makes the move that is typed, or else touches the square under the cursor.
    pub fn confirm_on_board(&mut self, round: &Round) -> Option<Command> {
        // A move that is typed ahead stays in its field until it can be made.
        if !round.is_your_turn() && !is_command(&round.typed) {
            return Some(Command::Tell(t!("error.not_your_turn")));
        }
        match std::mem::take(&mut self.view.typed).trim() {
            "" => round.cursor.map(Command::Touch),
            line if is_command(line) => Some(Command::Typed(line.into())),
            typed => Some(round.read(typed).map_or_else(Command::Tell, Command::Move)),
        }
    }

    pub fn touch(&mut self, square: Square) -> Option<Command> {
        let round = self.round().filter(|round| round.you.is_some())?;
        let view = &mut self.view;
        (view.cursor, view.typed, view.chatting) = (view.cursor.and(Some(square)), String::new(), false);
        match round.moves_to(square)[..] {
            _ if !round.is_your_turn() => Some(Command::Tell(t!("error.not_your_turn"))),
            [] if round.can_lift(square) => {
                view.lifted = Some(square).filter(|_| round.lifted != Some(square));
                None
            }
            [] => Some(Command::Tell(match view.lifted.take() {
                Some(_) => t!("chessboard.not_there", square = round.square_name(square)?),
                None => t!("chessboard.nothing_to_lift", square = round.square_name(square)?),
            })),
            [only] => Some(Command::Move(only.action.clone())),
            ref several => {
                let pieces = numbered(several.iter().copied().map(promotion));
                Some(Command::Open(Dialog::Choose(t!("chessboard.promote"), pieces, 0)))
            }
        }
    }
}

fn promotion(choice: &Choice) -> (String, Command) {
    let piece = match choice.name.trim_end_matches(['+', '#']).chars().last() {
        Some('R') => "chessboard.rook",
        Some('B') => "chessboard.bishop",
        Some('N') => "chessboard.knight",
        _ => "chessboard.queen",
    };
    (format!("{} ({})", t!(piece), choice.name), Command::Move(choice.action.clone()))
}
