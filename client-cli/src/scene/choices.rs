//! Finds the move that is meant by a name or by the arrow keys.

use parlor_games::scene::{Choice, Grid, Part};
use parlor_protocol::Action;

use super::Round;
use crate::text::t;

impl Round {
    pub(super) fn grid(&self) -> Option<&Grid> {
        self.scene.parts.iter().find_map(|part| if let Part::Grid(grid) = part { Some(grid) } else { None })
    }

    /// If the player has a text field: whether that is for a secret.
    pub fn field(&self) -> Option<bool> {
        self.you?;
        self.scene
            .parts
            .iter()
            .find_map(|part| if let &Part::TextBox { secret, .. } = part { Some(secret) } else { None })
    }

    /// The move that was typed, or why this is none. Whether it is allowed is for the server to say.
    pub fn read(&self, typed: &str) -> Result<Action, String> {
        match self.rules.read(&self.view, typed) {
            Some(read) => read.map_err(|why| self.say(&why)),
            None => {
                self.named(typed).ok_or_else(|| t!("mistake.choice", names = self.allowed_names().join(", ")))
            }
        }
    }

    pub fn named(&self, typed: &str) -> Option<Action> {
        let typed = typed.replace(' ', "").to_lowercase();
        self.scene
            .choices()
            .into_iter()
            .find(|choice| choice.name.to_lowercase() == typed)
            .map(|choice| choice.action.clone())
    }

    /// In the order in which the keys ← and → go through them.
    pub fn allowed(&self) -> Vec<&Choice> {
        let mut choices: Vec<_> = self.scene.choices().into_iter().filter(|choice| choice.allowed).collect();
        let is_upright = self.grid().is_some_and(|grid| grid.upright);
        choices.sort_by_cached_key(|choice| {
            self.cell(choice).map(|(row, column)| (if is_upright { 0 } else { row }, column))
        });
        choices
    }

    pub(super) fn allowed_names(&self) -> Vec<&str> {
        self.allowed().into_iter().map(|choice| choice.name.as_str()).collect()
    }

    /// The row and column at which a move on a grid begins.
    fn cell(&self, choice: &Choice) -> Option<(u8, u8)> {
        let mut rows = self.grid()?.rows.iter().enumerate();
        let holds =
            |cell: &parlor_games::scene::Cell| cell.choices.iter().any(|own| std::ptr::eq(own, choice));
        choice.from.or_else(|| rows.find_map(|(y, row)| Some((y as u8, row.iter().position(holds)? as u8))))
    }

    /// For the bottom line: the range of the keys that make a move, or an example of a longer name.
    pub fn keys(&self) -> String {
        let mut names: Vec<_> = self.scene.choices().iter().map(|choice| choice.name.as_str()).collect();
        names.sort_unstable();
        let range =
            |run: &[&str]| if let [first, .., last] = run { format!("{first}-{last}") } else { run.concat() };
        let runs: Vec<_> = names.chunk_by(|one, next| (*one < "a") == (*next < "a")).map(range).collect();
        let picked = self
            .allowed()
            .into_iter()
            .find(|choice| self.has_picked(choice) && choice.name.chars().count() > 1);
        picked.map_or(runs.join(","), |choice| choice.name.clone())
    }

    pub fn has_picked(&self, choice: &Choice) -> bool {
        self.picked.as_ref() == Some(&choice.action)
    }

    pub(super) fn first_pick(&self) -> Option<Action> {
        let allowed = self.allowed();
        let index = if self.grid().is_some_and(|grid| grid.upright) { allowed.len() / 2 } else { 0 };
        allowed.get(index).map(|choice| choice.action.clone())
    }

    /// The move that lies so many places to the right of the picked one, or to its left.
    pub fn beside(&self, by: i32) -> Option<Action> {
        let allowed = self.allowed();
        let index =
            allowed.iter().position(|choice| self.has_picked(choice))?.checked_add_signed(by as isize)?;
        allowed.get(index).map(|choice| choice.action.clone())
    }

    /// On a flat grid: the nearest move in a lower row, or in a higher one. At the edge it is the picked one.
    pub fn below(&self, by: i32) -> Option<Action> {
        self.grid().filter(|grid| !grid.upright)?;
        let allowed = self.allowed();
        let (row, column) = self.cell(allowed.iter().find(|choice| self.has_picked(choice))?)?;
        let distance = |choice: &Choice| {
            let (y, x) = self.cell(choice).filter(|(y, _)| y.cmp(&row) == by.cmp(&0))?;
            Some(u32::from(y.abs_diff(row)) + 2 * u32::from(x.abs_diff(column)))
        };
        let nearest = allowed
            .into_iter()
            .filter_map(|choice| Some((distance(choice)?, choice)))
            .min_by_key(|near| near.0);
        nearest.map(|(_, choice)| choice.action.clone()).or(self.picked.clone())
    }
}
