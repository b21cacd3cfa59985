//! What chess adds to a scene's grid: the list of moves, the two sides, and moves of two steps.

use parlor_games::Rules;
use parlor_games::chess::{Chess, View};
use parlor_games::scene::{Cell, Choice};
use parlor_protocol::{Kind, Seat};

use super::Round;

/// A row and a column as they are drawn, from 0.
pub type Square = (u8, u8);

pub fn is_chess(kind: Kind) -> bool {
    kind.as_str() == Chess::KIND
}

impl Round {
    pub fn is_chess(&self) -> bool {
        is_chess(self.view.kind()) && self.grid().is_some()
    }

    pub fn chess(&self) -> Option<View> {
        self.view.read().filter(|_| self.is_chess())
    }

    pub fn square(&self, (y, x): Square) -> Option<&Cell> {
        self.grid()?.rows.get(usize::from(y))?.get(usize::from(x))
    }

    /// Such as `e4`.
    pub fn square_name(&self, (y, x): Square) -> Option<String> {
        let grid = self.grid()?;
        Some(format!("{}{}", grid.column_names.get(usize::from(x))?, grid.row_names.get(usize::from(y))?))
    }

    pub fn can_lift(&self, square: Square) -> bool {
        self.scene.choices().iter().any(|choice| choice.allowed && choice.from == Some(square))
    }

    /// The moves that put the lifted piece down there. A promotion has several.
    pub fn moves_to(&self, square: Square) -> Vec<&Choice> {
        let choices = self.square(square).into_iter().flat_map(|cell| &cell.choices);
        choices
            .filter(|choice| choice.allowed && self.lifted.is_some() && choice.from == self.lifted)
            .collect()
    }
}

/// The seats at the top of the board and at its bottom.
pub fn sides(view: &View) -> [Seat; 2] {
    let black = Seat(if view.white == Seat(1) { 2 } else { 1 });
    if view.flipped { [view.white, black] } else { [black, view.white] }
}

/// A line for each of White's moves, with Black's answer.
pub fn score_sheet(view: &View) -> Vec<String> {
    let digits = view.san.len().div_ceil(2).to_string().len();
    let line = |(two, number): (&[String], usize)| {
        format!("{number:>digits$}. {:<5} {}", two[0], two.get(1).map_or("", String::as_str))
            .trim_end()
            .into()
    };
    view.san.chunks(2).zip(1..).map(line).collect()
}
