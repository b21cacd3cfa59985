//! Finds the move that is meant by a name or by the arrow keys.

use parlor_games::scene::{Cell, Choice, Grid, Part};
use parlor_protocol::Action;

use super::Round;
use crate::text::t;

/// The width of a cell for the arrow keys: more than the moves that can begin in one.
const CELL: i64 = 1000;
/// Of more choices than these, a complaint names only some.
const MOST_NAMES: usize = 32;

impl Round {
    pub fn grid(&self) -> Option<&Grid> {
        self.scene.parts.iter().find_map(|part| if let Part::Grid(grid) = part { Some(grid) } else { None })
    }

    /// If the player has a text field: whether that is for a secret.
    pub fn field(&self) -> Option<bool> {
        let secret = |part: &Part| if let &Part::TextBox { secret, .. } = part { Some(secret) } else { None };
        let has_answered = self.is_question() && !self.is_your_turn();
        self.you
            .and(self.scene.parts.iter().find_map(secret).or(self.is_chess().then_some(false)))
            .filter(|_| !has_answered)
    }

    /// The move that was typed, or why this is none. Whether it is allowed is for the server to say.
    pub fn read(&self, typed: &str) -> Result<Action, String> {
        let mistake = || {
            let mut names = self.allowed_names();
            if names.len() > MOST_NAMES {
                names.splice(MOST_NAMES / 2..names.len() - 1, ["…"]);
            }
            t!("mistake.choice", names = names.join(", "))
        };
        let read = self.rules.read(&self.view, typed).map(|read| read.map_err(|why| self.say(&why)));
        read.unwrap_or_else(|| self.named(typed).ok_or_else(mistake))
    }

    pub fn named(&self, typed: &str) -> Option<Action> {
        let typed = typed.replace(' ', "").to_lowercase();
        let choice = self.scene.choices().into_iter().find(|choice| choice.name.to_lowercase() == typed)?;
        Some(choice.action.clone())
    }

    /// In the order of reading.
    pub fn allowed(&self) -> Vec<&Choice> {
        let mut choices: Vec<_> = self.scene.choices().into_iter().filter(|choice| choice.allowed).collect();
        choices.sort_by_cached_key(|choice| self.cell(choice));
        choices
    }

    pub(super) fn allowed_names(&self) -> Vec<&str> {
        self.allowed().into_iter().map(|choice| choice.name.as_str()).collect()
    }

    /// The row and column at which a move on a grid begins. An upright grid has but one row to choose in.
    fn cell(&self, choice: &Choice) -> Option<(u8, u8)> {
        let holds = |cell: &Cell| cell.choices.iter().any(|own| std::ptr::eq(own, choice));
        let mut rows = self.grid()?.rows.iter().enumerate();
        let end = || rows.find_map(|(y, row)| Some((y as u8, row.iter().position(holds)? as u8)));
        choice.from.or_else(end).map(|(y, x)| (if self.is_flat() { y } else { 0 }, x))
    }

    /// Whether its moves lie in two dimensions.
    pub fn is_flat(&self) -> bool {
        self.grid().is_some_and(|grid| !grid.upright)
    }

    /// For the bottom line: the range of the keys that make a move, or an example of a longer name.
    pub fn keys(&self) -> String {
        let mut names: Vec<_> = self.scene.choices().iter().map(|choice| choice.name.as_str()).collect();
        names.retain(|name| *name != super::question::PASS);
        names.sort_unstable();
        let range =
            |run: &[&str]| if let [first, .., last] = run { format!("{first}-{last}") } else { run.concat() };
        let runs: Vec<_> = names.chunk_by(|one, next| (*one < "a") == (*next < "a")).map(range).collect();
        let example = self.picked_choice().filter(|choice| choice.name.chars().count() > 1);
        example.map_or(runs.join(","), |choice| choice.name.clone())
    }

    pub fn picked_choice(&self) -> Option<&Choice> {
        self.allowed().into_iter().find(|choice| self.has_picked(choice))
    }

    pub fn has_picked(&self, choice: &Choice) -> bool {
        self.picked.as_ref() == Some(&choice.action)
    }

    pub(super) fn first_pick(&self) -> Option<Action> {
        let allowed = if self.console().is_some() { Vec::new() } else { self.allowed() };
        let index = if self.grid().is_some_and(|grid| grid.upright) { allowed.len() / 2 } else { 0 };
        // A question is answered only once, so a stray Enter must find nothing picked.
        allowed.get(index).filter(|_| !self.is_question()).map(|choice| choice.action.clone())
    }

    /// The nearest move that an arrow key leads to from the picked one.
    ///
    /// Up and down go to the next row that has a move, and left and right keep to their row while they can. So
    /// every move can be reached. The moves of one cell, and those that are on no grid, lie side by side.
    pub fn towards(&self, down: i64, right: i64) -> Option<Action> {
        let mut allowed = self.allowed();
        if self.is_question() {
            let at = allowed.iter().position(|choice| self.has_picked(choice));
            let next = at.map_or(0, |at| at.saturating_add_signed((down + right).signum() as isize));
            return allowed.get(next).filter(|_| self.field().is_none()).map(|choice| choice.action.clone());
        }
        let is_beside_board = |choice: &Choice| self.console().is_some() && self.cell(choice).is_none();
        allowed.retain(|choice| !is_beside_board(choice));
        let cells = allowed.chunk_by(|one, next| self.cell(one) == self.cell(next));
        let placed = cells.flat_map(|moves| moves.iter().zip(0..)).map(|(choice, place)| {
            let (y, x) = self.cell(choice).unwrap_or_default();
            (choice, i64::from(y) * CELL, i64::from(x) * CELL + place)
        });
        let (_, row, column) = placed.clone().find(|(choice, ..)| self.has_picked(choice))?;
        let ahead = placed.filter_map(|(choice, y, x)| {
            let (y, x) = (y - row, x - column);
            let rows_away = if down == 0 { y.abs().min(1) } else { y.abs() };
            (y * down + x * right > 0).then_some(((rows_away, x * x + y * y), choice))
        });
        ahead.min_by_key(|(distance, _)| *distance).map(|(_, choice)| choice.action.clone())
    }
}
