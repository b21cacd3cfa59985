//! A view of any game, in words and as controls.

use std::fmt::Display;

use parlor_games::AnyRules;
use parlor_games::scene::{Choice, Look, Part, Scene, Sight, Text};
use parlor_protocol::{Action, Seat, View};

use super::grid;
use crate::text::names::Names;
use crate::text::{Texts, t};

/// All that a game needs beside its view, live or in a replay.
pub struct Round<'a> {
    pub texts: Texts,
    pub names: Names,
    /// The viewer's seat, while the round is being played.
    pub you: Option<Seat>,
    pub waiting_for: Vec<Seat>,
    /// What the viewer may do now.
    pub legal: Vec<Action>,
    /// The move that Enter would make.
    pub picked: Option<Action>,
    /// What stands in the game's text field.
    pub typed: &'a str,
    /// Whether a hand must stay out of sight, because several people share the keyboard.
    pub hides_hand: bool,
    /// The viewer's own secret as they typed it, while they ask to see it.
    pub revealed: Option<&'a str>,
}

impl Round<'_> {
    pub fn watched(texts: Texts, names: Names) -> Self {
        let (you, waiting_for, legal, picked, typed, hides_hand, revealed) = Default::default();
        Self { texts, names, you, waiting_for, legal, picked, typed, hides_hand, revealed }
    }

    pub fn is_your_turn(&self) -> bool {
        self.you.is_some_and(|you| self.waiting_for.contains(&you))
    }

    pub fn say(&self, text: &Text) -> String {
        match text {
            Text::None => String::new(),
            Text::Plain(plain) => plain.clone(),
            Text::Number(number) => number.to_string(),
            Text::Name { seat } => self.names.of(*seat),
            Text::Refusal { refusal } => self.texts.refusal(refusal),
            Text::List { list, by: Some(by) } => self.say_all(list).join(by),
            Text::List { list, by: None } => self.texts.list(&self.say_all(list)),
            Text::Key { key, with } => {
                let said: Vec<_> = with.iter().map(|(name, value)| (*name, self.say(value))).collect();
                self.texts.text(
                    key,
                    &said.iter().map(|(name, value)| (*name, value as &dyn Display)).collect::<Vec<_>>(),
                )
            }
        }
    }

    fn say_all(&self, texts: &[Text]) -> Vec<String> {
        texts.iter().map(|text| self.say(text)).collect()
    }

    /// What choosing this does, short of a move.
    pub(super) fn pick(&self, choice: &Choice) -> Option<Press> {
        self.legal.iter().position(|action| *action == choice.action).map(Press::Pick)
    }

    pub(super) fn has_picked(&self, choice: &Choice) -> bool {
        self.picked.as_ref() == Some(&choice.action)
    }
}

/// How the viewer moves in the full screen. Each `label` is a catalogue key for the bottom line.
pub enum Controls {
    /// The arrow keys choose among the legal moves, or these `keys` make one.
    Pick { keys: String, label: &'static str },
    /// Text goes into a field, even ahead of the turn, and Enter sends it. Line mode hides a `secret`.
    Type { label: &'static str, secret: bool },
    /// The viewer has no part in this stage of the round.
    Nothing,
}

/// What a key or a click does.
pub enum Press {
    Move(Action),
    /// Picks the legal move with this index.
    Pick(usize),
}

#[derive(Clone, Copy)]
pub struct Game<'a> {
    rules: &'static dyn AnyRules,
    view: &'a View,
}

impl<'a> Game<'a> {
    /// `None` for a game of a newer server.
    pub fn of(view: &'a View) -> Option<Self> {
        Some(Self { rules: parlor_games::find(view.kind())?, view })
    }

    pub fn scene(self, round: &Round) -> Scene {
        let (look, seats) = (
            Look { ascii: round.texts.ascii, gentle: round.texts.flower },
            round.names.seats().count() as u8,
        );
        self.rules
            .scene(self.view, &Sight { you: round.you, seats, legal: round.legal.clone(), look })
            .unwrap_or_default()
    }

    /// The move that was typed, or why this is none. Whether it is allowed is for the server to say.
    pub fn read(self, round: &Round, typed: &str) -> Result<Action, String> {
        if let Some(read) = self.rules.read(self.view, typed) {
            return read.map_err(|why| round.say(&why));
        }
        let (scene, typed) = (self.scene(round), typed.replace(' ', "").to_lowercase());
        let named = scene.choices().into_iter().find(|choice| choice.name.to_lowercase() == typed);
        named
            .map(|choice| choice.action.clone())
            .ok_or_else(|| t!(round.texts, "mistake.choice", names = allowed(&scene).join(", ")))
    }

    pub fn controls(self, round: &Round) -> Controls {
        let scene = self.scene(round);
        let label = scene.verb;
        let secret = scene
            .parts
            .iter()
            .find_map(|part| if let &Part::TextBox { secret, .. } = part { Some(secret) } else { None });
        let mut names: Vec<_> = scene.choices().iter().map(|choice| choice.name.as_str()).collect();
        names.sort_unstable();
        match (secret, &names[..]) {
            (Some(secret), _) => Controls::Type { label, secret },
            _ if scene.parts.iter().any(|part| matches!(part, Part::Keys { .. })) => Controls::Nothing,
            (None, [first, .., last] | [first @ last]) => {
                Controls::Pick { keys: format!("{first}-{last}"), label }
            }
            (None, []) => Controls::Nothing,
        }
    }

    /// A name of two keys, such as d3, is begun by picking a move that begins so.
    pub fn press(self, round: &Round, key: char) -> Option<Press> {
        let scene = self.scene(round);
        let choices = scene.choices();
        let begun =
            choices.iter().find(|choice| round.has_picked(choice)).and_then(|choice| choice.name.get(..1));
        let names = [key.to_string(), format!("{}{key}", begun.unwrap_or_default())];
        let named =
            choices.iter().find(|choice| names.contains(&choice.name)).map(|choice| choice.action.clone());
        let numbered = || self.rules.read(self.view, &key.to_digit(10)?.to_string())?.ok();
        let picked = || {
            choices.iter().filter(|choice| choice.name.starts_with(key)).find_map(|choice| round.pick(choice))
        };
        named.or_else(numbered).map(Press::Move).or_else(picked)
    }

    /// Which of the legal moves is picked before an arrow key is pressed.
    pub fn first_pick(self, round: &Round) -> usize {
        let is_upright =
            self.scene(round).parts.iter().any(|part| matches!(part, Part::Grid(grid) if grid.upright));
        if is_upright { round.legal.len() / 2 } else { 0 }
    }

    /// How things stand, in lines of text.
    pub fn state(self, round: &Round) -> Vec<String> {
        let scene = self.scene(round);
        let grids =
            scene.parts.iter().filter_map(|part| if let Part::Grid(grid) = part { Some(grid) } else { None });
        grids.flat_map(|grid| grid::lines(grid, round)).chain(round.say_all(&scene.summary)).collect()
    }

    /// Sentences for one of the latest moves. The `action` is `None` if it is a secret.
    pub fn tell(self, round: &Round, seat: Seat, action: Option<&Action>) -> Vec<String> {
        round.say_all(&self.rules.tell(self.view, seat, action).unwrap_or_default())
    }

    /// What line mode adds to the sentences for a move.
    pub fn recap(self, round: &Round, action: &Action) -> Vec<String> {
        round.say_all(&self.rules.recap(self.view, action).unwrap_or_default())
    }

    /// What there is to say of a finished round, beside who won.
    pub fn ending(self, round: &Round) -> Vec<String> {
        round.say_all(&self.scene(round).ending)
    }

    /// What only this viewer may see, as a line of text. With one, a shared keyboard is handed over.
    pub fn hand(self, round: &Round) -> Option<String> {
        self.scene(round).private.map(|text| round.say(&text))
    }

    /// What the player is told of the secret that they are typing, once they ask to see it.
    pub(super) fn echo(self, round: &Round) -> Option<Text> {
        round.revealed.and_then(|_| self.rules.echo(self.view, round.typed))
    }

    /// Words and numbers between spaces, for `parlor bot --simple`.
    pub fn simple_line(self, round: &Round) -> Option<String> {
        Some(
            self.rules
                .simple_line(self.view, round.you?)
                .unwrap_or_else(|| allowed(&self.scene(round)).join(" ")),
        )
    }
}

fn allowed(scene: &Scene) -> Vec<&str> {
    scene.choices().into_iter().filter(|choice| choice.allowed).map(|choice| choice.name.as_str()).collect()
}
