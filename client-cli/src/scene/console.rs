//! A round that shows a console, as a script's does: its lines, its question, and the choice that is meant.

use parlor_games::scene::{Button, Choice, Part};
use parlor_protocol::Action;

use super::Round;

impl Round {
    /// The newest lines, and how many came before them.
    pub fn console(&self) -> Option<(&[String], usize)> {
        self.scene.parts.iter().find_map(|part| match part {
            Part::Console { lines, earlier } => Some((&lines[..], *earlier as usize)),
            _ => None,
        })
    }

    /// As the script wrote it, with its spaces and line breaks.
    pub fn exact_prompt(&self) -> String {
        self.view.to_value()["question"]["prompt"].as_str().unwrap_or_default().into()
    }

    /// The choices that are no cells.
    pub fn buttons(&self) -> &[Button] {
        let mut parts = self.scene.parts.iter();
        parts
            .find_map(|part| if let Part::Buttons { buttons } = part { Some(&buttons[..]) } else { None })
            .unwrap_or_default()
    }

    /// What is typed for it, unless that is its label, and its label.
    pub fn caption(&self, button: &Button) -> String {
        let label = self.say(&button.label).replace('\n', " ");
        if label.trim() == button.choice.name { label } else { format!("{}) {label}", button.choice.name) }
    }

    /// The choice that is typed in full, or else the first that begins so. No number is the beginning of another.
    pub fn completion(&self, typed: &str) -> Option<Action> {
        let typed = Some(typed.trim().to_lowercase()).filter(|typed| !typed.is_empty())?;
        let begins_so = |text: &str| typed.parse::<f64>().is_err() && text.to_lowercase().starts_with(&typed);
        let cell = || self.scene.choices().into_iter().find(|choice| begins_so(&choice.name));
        let button = || self.buttons().iter().find(|it| begins_so(self.say(&it.label).trim()));
        let begun = || cell().or_else(|| Some(&button()?.choice)).map(|choice| choice.action.clone());
        self.read(&typed).ok().or_else(begun)
    }

    /// Where an arrow key leads. The buttons come after the cells, in columns of so many `rows`.
    pub fn step(&self, down: i64, right: i64, rows: usize) -> Option<Action> {
        let (all, buttons) = (self.scene.choices(), self.buttons().len());
        let cells = all.len() - buttons;
        let action = |choice: &&Choice| choice.action.clone();
        match all.iter().position(|choice| self.has_picked(choice)) {
            None => all.first().map(action),
            Some(at) if at < cells => {
                let beyond = || all.get(cells).filter(|_| down + right > 0).map(action);
                self.towards(down, right).or_else(beyond)
            }
            Some(at) => {
                let next = at.saturating_add_signed((down + right * rows.max(1) as i64) as isize);
                all.get(next.clamp(cells.saturating_sub(1), all.len() - 1)).map(action)
            }
        }
    }
}
