//! Any game's round, from its scene: in words, and as moves to choose or to type.

pub mod chess;
mod choices;
mod console;
pub mod grid;
pub mod question;
pub mod review;
pub mod signs;
#[cfg(test)]
mod tests;

use parlor_games::AnyRules;
use parlor_games::scene::{Look, Scene, Sight, Text};
use parlor_protocol::{Action, Lapse, RecentMove, Replay, Seat, Snapshot, Status, View};

use crate::text::names::Names;
use crate::text::{self, news, t};

/// A view with all that is needed to show it, live or in a replay.
pub struct Round {
    rules: &'static dyn AnyRules,
    view: View,
    pub scene: Scene,
    pub names: Names,
    /// The viewer's seat, while the round is being played.
    pub you: Option<Seat>,
    pub waiting_for: Vec<Seat>,
    /// The move that Enter would make.
    pub picked: Option<Action>,
    /// In chess: the square that the arrow keys are on, and that of the piece which is about to be moved.
    pub cursor: Option<chess::Square>,
    pub lifted: Option<chess::Square>,
    /// What stands in the game's text field.
    pub typed: String,
    /// The viewer's own secret as they typed it, while they ask to see it.
    pub revealed: Option<String>,
}

impl Round {
    /// `None` for a game of a newer server.
    fn new(view: &View, names: Names, you: Option<Seat>, legal: Vec<Action>) -> Option<Self> {
        let (rules, seats) = (parlor_games::find(view.kind())?, names.seats().count() as u8);
        // Hollow and filled chessmen swap their looks with the terminal's theme, and letters do not.
        let ascii = text::is_ascii() || chess::is_chess(view.kind());
        let look = Look { ascii, gentle: text::current().gentle };
        let sight = Sight { you, seats, legal, look };
        let scene = rules.scene(view, &sight).unwrap_or_default();
        #[cfg(test)]
        let scene = tests::scene(view, &sight).unwrap_or(scene);
        let (waiting_for, picked, cursor, lifted, typed, revealed) = Default::default();
        Some(Self {
            rules,
            view: view.clone(),
            scene,
            names,
            you,
            waiting_for,
            picked,
            cursor,
            lifted,
            typed,
            revealed,
        })
    }

    /// `None` in a waiting room.
    pub fn live(room: &Snapshot, may_choose: bool) -> Option<Self> {
        let legal = if may_choose { room.legal.clone() } else { Vec::new() };
        let you = room.you.filter(|_| room.status == Status::Playing);
        let round = Self::new(room.game.as_ref()?, Names::of_round(room), you, legal)?;
        let (picked, typed) = match &room.held {
            Some(held) => (Some(held.clone()), round.text_of(held).unwrap_or_default()),
            None => (round.first_pick(), String::new()),
        };
        Some(Self { waiting_for: room.waiting_for.clone(), picked, typed, ..round })
    }

    /// A view that belongs to no room, such as the question that a whole group has.
    pub fn watched(view: &View) -> Option<Self> {
        Self::new(view, Names::recorded(&[None], &[]), None, Vec::new())
    }

    /// With the move that led to this step.
    pub fn replayed(replay: &Replay, step: usize) -> Option<(Self, Option<&RecentMove>)> {
        let names = Names::recorded(&replay.names, &replay.bots);
        let round = Self::new(replay.views.get(step)?, names, None, Vec::new())?;
        Some((round, step.checked_sub(1).and_then(|index| replay.moves.get(index))))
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
            Text::Refusal { refusal } => text::refusal(refusal),
            Text::List { list, by: Some(by) } => self.say_all(list).join(by),
            Text::List { list, by: None } => text::list(self.say_all(list)),
            Text::Key { key, with } => {
                let said: Vec<_> = with.iter().map(|(name, value)| (*name, self.say(value))).collect();
                text::fill(key, &said).unwrap_or_else(|| t!(key))
            }
        }
    }

    pub fn say_all(&self, texts: &[Text]) -> Vec<String> {
        texts.iter().map(|text| self.say(text)).collect()
    }

    /// How things stand, in lines of text.
    pub fn state(&self) -> Vec<String> {
        if self.scene.headline.is_some() {
            return self.feedback();
        }
        let board = self.grid().map(|grid| grid::lines(grid, self)).unwrap_or_default();
        [board, self.say_all(&self.scene.summary)].concat()
    }

    /// Sentences for one of the latest moves, with a note if a stand-in made it.
    pub fn tell(&self, made: &RecentMove) -> Vec<String> {
        let told = self.rules.tell(&self.view, made.seat, made.action.as_ref()).unwrap_or_default();
        self.say_all(&told).into_iter().chain(stand_in(&self.names, made)).collect()
    }

    /// What line mode adds to those.
    pub fn recap(&self, made: &RecentMove) -> Vec<String> {
        let recap = made.action.as_ref().and_then(|action| self.rules.recap(&self.view, action));
        self.say_all(&recap.unwrap_or_default())
    }

    /// What there is to say of a finished round, with who won last.
    pub fn ending(&self, ending: &Replay) -> Vec<String> {
        let result = self.headline().map_or_else(|| news::result(&self.names, ending), |said| vec![said]);
        [self.say_all(&self.scene.ending), result].concat()
    }

    pub fn headline(&self) -> Option<String> {
        self.scene.headline.as_ref().map(|text| self.say(text))
    }

    /// Whose move it is. At a `shared` keyboard nobody is "you".
    pub fn turn(&self, shared: bool) -> Option<String> {
        let whose = if self.is_your_turn() && !shared { "you" } else { "other" };
        // At a shared keyboard, several who are asked answer one after the other.
        let holder = self.you.filter(|_| shared && self.is_your_turn());
        let name =
            holder.map_or_else(|| self.names.list(self.waiting_for.iter().copied()), |it| self.names.of(it));
        if self.waiting_for.len() > 1 && !self.is_your_turn() {
            return Some(t!("waiting.for_answers", names = name));
        }
        (!name.is_empty()).then(|| t!(&format!("{}.{whose}", self.scene.turn.unwrap_or("turn")), name = name))
    }

    /// What only this viewer may see, as a line of text. With one, a shared keyboard is handed over.
    pub fn hand(&self) -> Option<String> {
        self.scene.private.as_ref().map(|text| self.say(text))
    }

    /// What the player is told of the secret that they are typing, once they ask to see it.
    pub fn echo(&self) -> Option<Text> {
        self.revealed.as_ref().and_then(|_| self.rules.echo(&self.view, &self.typed))
    }

    /// Words and numbers between spaces, for `parlor bot --simple`.
    pub fn simple_line(&self) -> Option<String> {
        Some(self.rules.simple_line(&self.view, self.you?).unwrap_or_else(|| self.allowed_names().join(" ")))
    }
}

/// Why a bot made a move, if one did.
pub fn stand_in(names: &Names, made: &RecentMove) -> Option<String> {
    let key = if made.stand_in? == Lapse::Timeout { "move.timed_out" } else { "move.stood_in" };
    Some(t!(key, name = names.of(made.seat)))
}
