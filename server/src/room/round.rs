//! One round: the deal and the moves that are stored, and the game that follows from them.

use std::time::Duration;

use parlor_games::{Context, Deal, Game, Move, Options, Outcome, Viewer};
use parlor_protocol::{Forfeit, Lapse, RecentMove, Replay, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::time::whole_millis;

/// Enough for a client that skipped a snapshot for each seat of a full room, twice over.
const RECENT_MOVES: usize = 8;

/// A move, the milliseconds of play from the deal to it, and why a stand-in made it, if one did.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step(
    pub Move,
    pub u64,
    #[serde(default, skip_serializing_if = "Option::is_none")] pub Option<Lapse>,
);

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
    /// Only those that revision 1 does not have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    options: Option<Options>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forfeits: Vec<Forfeit>,
    /// When it was ended without a last move, like the time of a step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Round {
    script: Script,
    pub ending: Option<Ending>,
    #[serde(skip)]
    game: Game,
    /// Who made each step.
    #[serde(skip)]
    movers: Vec<Seat>,
}

#[derive(Deserialize)]
struct Stored {
    script: Script,
    ending: Option<Ending>,
}

/// What a finished room keeps showing while players come and go.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ending {
    /// `None` for a round that was dropped.
    pub result: Option<Uuid>,
    pub names: Vec<Option<String>>,
    pub winners: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Seat>,
}

/// How many moves were made for a seat.
pub struct Moves {
    pub all: usize,
    pub stood_in: usize,
    pub last_lapse: Option<Lapse>,
    /// Whether any was made because the player was offline.
    pub was_absent: bool,
}

impl Round {
    pub fn begin(deal: Deal, options: &Options) -> Option<Self> {
        let options = options.is_newer().then(|| options.clone());
        Self::follow(Script { deal, steps: Vec::new(), options, forfeits: Vec::new(), stopped: None }, |_| {})
    }

    /// Plays a script through, and lets `see` the game at its start and after each move.
    fn follow(mut script: Script, mut see: impl FnMut(&Game)) -> Option<Self> {
        let steps = std::mem::take(&mut script.steps);
        let mut round = Self { game: Game::begin(&script.deal)?, script, ending: None, movers: Vec::new() };
        for step in steps {
            see(&round.game);
            round.advance(step)?;
        }
        if let Some(at) = round.script.stopped {
            round.game.stop(Duration::from_millis(at));
        }
        see(&round.game);
        Some(round)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Dates a move that took `thinking`. Counting from the last move leaves out any downtime.
    pub fn time_after(&self, thinking: Duration) -> u64 {
        self.script.steps.last().map_or(0, |step| step.1).saturating_add(whole_millis(thinking))
    }

    /// `None`, and no change, if the rules forbid the step.
    pub fn advance(&mut self, step: Step) -> Option<()> {
        let mover = self.game.to_move()?;
        step.play(&mut self.game)?;
        self.script.steps.push(step);
        self.movers.push(mover);
        Some(())
    }

    /// Ends the round, if it is not over, `thinking` after its last move.
    pub fn stop(&mut self, thinking: Duration) {
        if self.game.to_move().is_some() {
            let at = self.time_after(thinking);
            self.script.stopped = Some(at);
            self.game.stop(Duration::from_millis(at));
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.script.stopped.is_some()
    }

    /// Once no two seats are left to play, the round ends there.
    pub fn forfeit(&mut self, seat: Seat, cause: Lapse, thinking: Duration) {
        if self.forfeit_of(seat).is_none() {
            let mut forfeit = Forfeit::default();
            (forfeit.seat, forfeit.cause) = (seat, cause);
            self.script.forfeits.push(forfeit);
        }
        if self.script.forfeits.len() + 1 >= self.game.seats().into() {
            self.stop(thinking);
        }
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        &self.script.forfeits
    }

    pub fn forfeit_of(&self, seat: Seat) -> Option<Lapse> {
        self.forfeits().iter().find(|forfeit| forfeit.seat == seat).map(|forfeit| forfeit.cause)
    }

    pub fn moves_of(&self, seat: Seat) -> Moves {
        let own = || self.script.steps.iter().zip(&self.movers).filter(|&(_, &mover)| mover == seat);
        let lapses = || own().filter_map(|(step, _)| step.2);
        Moves {
            all: own().count(),
            stood_in: lapses().count(),
            last_lapse: lapses().next_back(),
            was_absent: lapses().any(|lapse| lapse == Lapse::Absent),
        }
    }

    /// The game's own outcome, with the seats that forfeited put last.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut outcome = self.game.outcome()?;
        if !self.forfeits().is_empty() {
            let rank = |(index, &place)| self.forfeit_of(Seat::at(index)).map_or(place, |_| u8::MAX);
            let ranks: Vec<u8> = outcome.places.iter().enumerate().map(rank).collect();
            let place = |own: &u8| 1 + ranks.iter().map(|other| u8::from(other < own)).sum::<u8>();
            outcome.places = ranks.iter().map(place).collect();
            let first = (0..ranks.len()).filter(|&index| outcome.places[index] == 1).map(Seat::at);
            outcome.winners = first.filter(|&seat| self.forfeit_of(seat).is_none()).collect();
        }
        Some(outcome)
    }

    /// The moves made `since` a turn, within limits. The newest, which led to `turn`, is always among them.
    pub fn recent(&self, since: i64, turn: i64, viewer: Viewer) -> Vec<RecentMove> {
        let count = usize::try_from(turn.saturating_sub(since)).unwrap_or(0).clamp(1, RECENT_MOVES);
        self.last_moves(count, turn, viewer)
    }

    /// Oldest first. The newest led to `turn`.
    fn last_moves(&self, count: usize, turn: i64, viewer: Viewer) -> Vec<RecentMove> {
        let newest_first = self.script.steps.iter().zip(&self.movers).rev().take(count);
        let told = newest_first.zip(1..).map(|((step, &seat), ago)| {
            let mut made = RecentMove::default();
            (made.turn, made.seat, made.stand_in) = (turn.saturating_sub(ago), seat, step.2);
            made.action = self.game.describe(&step.0, viewer);
            made
        });
        let mut recent: Vec<_> = told.collect();
        recent.reverse();
        recent
    }
}

impl TryFrom<Stored> for Round {
    type Error = &'static str;

    fn try_from(Stored { script, ending }: Stored) -> Result<Self, Self::Error> {
        let round = Round::follow(script, |_| {}).ok_or("an impossible deal or an illegal move")?;
        Ok(Round { ending, ..round })
    }
}

/// Fills in what follows from a stored script; `None` if it is damaged.
pub fn replay(mut replay: Replay, script: &str, viewer: Viewer) -> Option<Replay> {
    let script = serde_json::from_str(script).ok()?;
    let round = Round::follow(script, |game| replay.views.push(game.view(viewer)))?;
    let outcome = round.outcome()?;
    let count = round.movers.len();
    replay.moves = round.last_moves(count, count.try_into().ok()?, viewer);
    let context = Context { seats: round.game.seats(), ..Context::default() };
    replay.setup = round.script.options.map(|options| options.setup(context));
    (replay.winners, replay.places, replay.forfeits) =
        (outcome.winners, outcome.places, round.script.forfeits);
    Some(replay)
}
