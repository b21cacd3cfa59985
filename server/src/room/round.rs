//! One round: the deal and the moves that are stored, and the game that follows from them.

use std::time::Duration;

use parlor_protocol::View;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::games::{Deal, Game, Move};

/// A move, and the milliseconds of play from the deal to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step(pub Move, pub u64);

impl Step {
    pub fn play(&self, game: &mut Game) -> Option<()> {
        game.apply(&self.0, Duration::from_millis(self.1)).ok()
    }
}

/// All that happened in a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Script {
    deal: Deal,
    steps: Vec<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Round {
    script: Script,
    pub ending: Option<Ending>,
    #[serde(skip)]
    game: Game,
}

#[derive(Deserialize)]
struct Stored {
    script: Script,
    ending: Option<Ending>,
}

/// What a finished room keeps showing while players come and go.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub result: Uuid,
    pub names: Vec<Option<String>>,
    pub winners: Vec<u8>,
}

impl Round {
    pub fn begin(deal: Deal) -> Option<Self> {
        let game = Game::begin(&deal)?;
        Some(Self { script: Script { deal, steps: Vec::new() }, ending: None, game })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Dates a move that took `thinking`. Counting from the last move leaves out any downtime.
    pub fn step(&self, made: Move, thinking: Duration) -> Step {
        let before = self.script.steps.last().map_or(0, |step| step.1);
        Step(made, before.saturating_add(u64::try_from(thinking.as_millis()).unwrap_or(u64::MAX)))
    }

    /// `None`, and no change, if the rules forbid the step.
    pub fn advance(&mut self, step: Step) -> Option<()> {
        step.play(&mut self.game)?;
        self.script.steps.push(step);
        Some(())
    }
}

impl TryFrom<Stored> for Round {
    type Error = &'static str;

    fn try_from(Stored { script, ending }: Stored) -> Result<Self, Self::Error> {
        let mut round = Round::begin(script.deal).ok_or("an impossible deal")?;
        for step in script.steps {
            round.advance(step).ok_or("an illegal move")?;
        }
        Ok(Round { ending, ..round })
    }
}

/// A spectator's view at the start of a stored script and after each move; `None` if it is damaged.
pub fn views_of(script: &str) -> Option<Vec<View>> {
    let Script { deal, steps } = serde_json::from_str(script).ok()?;
    let mut game = Game::begin(&deal)?;
    let mut views = vec![game.view(None)];
    for step in steps {
        step.play(&mut game)?;
        views.push(game.view(None));
    }
    Some(views)
}
