//! A round that one connection plays to try a script or a bot. It is a room like any other, but is stored nowhere.

use std::sync::Arc;

use parlor_catalogue::Language;
use parlor_games::script::Script;
use parlor_games::script::output::Failure as Mistake;
use parlor_games::script::view::Cause;
use parlor_games::{Game, Rules, Viewer};
use parlor_protocol::request::Create;
use parlor_protocol::script::{self as wire, BotRound, BotStep, TryBot, TryMove, TryScript};
use parlor_protocol::{Action, ErrorCode, Lapse, Level, Object, Refusal, Seat, Snapshot};
use parlor_python::{Choice, Order, Report};

use super::services::Services;
use crate::range::{bad_option, within};
use crate::room::{Change, Holder, Plan, Room};
use crate::script::{self, Version, Worker};
use crate::time::whole_millis;
use crate::token::TokenHash;

const BOTS_SEAT: Seat = Seat(1);

pub struct Trial {
    services: Arc<Services>,
    room: Room,
    language: Language,
    /// `None` once the round is over.
    worker: Option<Worker>,
}

impl Trial {
    pub async fn of_script(services: Arc<Services>, wanted: TryScript) -> Result<Self, Refusal> {
        let language = Language::of_locale(wanted.language.as_deref().unwrap_or_default());
        let version = Version::new(wanted.source, Some(""), wanted.seats.map(|seats| [seats; 2]))?;
        let create = Create {
            game: version.setup(language.0),
            seats: Some(version.seats[0].into()),
            ..Create::default()
        };
        let mut trial = Self::new(services, &create, |_| Holder::Human(TokenHash::default()), 0, language)?;
        let first = script::script_history(&trial.room.state, version.source).map(|(_, order)| order);
        trial.run_script(first).await.map(|()| trial)
    }

    fn new(
        services: Arc<Services>,
        create: &Create,
        seats: impl Fn(Seat) -> Holder,
        rounds: u32,
        language: Language,
    ) -> Result<Self, Refusal> {
        let worker = Some(services.scripts()?.for_trials.worker(Vec::new()));
        let room =
            Room::trial(Plan::check(create, &services.material)?, seats, rounds, &mut services.world());
        Ok(Self { services, room, language, worker })
    }

    pub async fn answer(&mut self, TryMove { seat, action }: TryMove) -> Result<(), Refusal> {
        if let Some(seat) = seat {
            let stand_in = action.is_none().then_some(Lapse::Absent);
            let action = if action.is_some() { action } else { self.bots_move(seat, Level::Easy).await };
            self.play(seat, &action.unwrap_or_default(), stand_in)?;
        }
        let order = self.game().filter(|game| game.needs_work().is_some()).and_then(script::next_order);
        self.run_script(order).await
    }

    pub fn screens(&self) -> wire::Trial {
        let seats = self.room.state.players().map(|(seat, _)| self.snapshot(Viewer::at(seat)));
        let failure = self.game().and_then(Game::state::<Script>).and_then(Script::failure);
        wire::Trial {
            rooms: seats.collect(),
            spectator: self.snapshot(Viewer::SPECTATOR),
            pause_ms: self.game().and_then(Game::needs_work).map(whole_millis),
            traceback: failure.cloned().map(script::traceback),
        }
    }

    pub async fn bot_round(services: Arc<Services>, wanted: TryBot) -> Result<BotRound, Refusal> {
        let TryBot { source, game, seats, level, round, language } = wanted;
        if game.kind().as_str() == Script::KIND {
            return Err(bad_option("game", "A bot plays one of the built-in games."));
        }
        script::check_length(&source)?;
        let (level, language) =
            (level.unwrap_or(Level::Easy), Language::of_locale(&language.unwrap_or_default()));
        let holder =
            |seat| if seat == BOTS_SEAT { Holder::Human(TokenHash::default()) } else { Holder::bot(level) };
        let before = within("round", round.unwrap_or(1), 1..=1000_u32)? - 1;
        let mut trial =
            Self::new(services, &Create { game, seats, ..Create::default() }, holder, before, language)?;
        let started = trial.choice(script::bot_start(source, language.0)).await;
        let (mut steps, mut printed, mut mistake) = (Vec::new(), started.printed, started.failure);
        loop {
            let room = trial.snapshot(Viewer::at(BOTS_SEAT));
            let mut step = BotStep { room, printed: std::mem::take(&mut printed), returned: None };
            let mover = trial.room.state.waiting_for().first().filter(|_| mistake.is_none());
            if mover == Some(BOTS_SEAT) {
                mistake = trial.let_bot_move(&mut step).await;
            } else if let Some(seat) = mover {
                let action = trial.bots_move(seat, level).await;
                trial.play(seat, &action.unwrap_or_default(), None)?;
            }
            steps.push(step);
            if mover.is_none() || mistake.is_some() {
                return Ok(BotRound { steps, traceback: mistake.map(script::traceback) });
            }
        }
    }

    async fn let_bot_move(&mut self, step: &mut BotStep) -> Option<Mistake> {
        let (has_material, now) = (self.services.material.is_given(), self.services.clock.now());
        let Choice { printed, returned, action, failure } =
            self.choice(script::choose_order(&self.room, BOTS_SEAT, has_material, now)).await;
        step.printed += &printed;
        step.returned = Some(returned.clone());
        if failure.is_some() {
            return failure;
        }
        let refusal = self.play(BOTS_SEAT, &Action::of(&action), None).err()?;
        let reason = self.language.text(&format!("error.{}", refusal.code), &[]).unwrap_or(refusal.message);
        let explanation =
            self.language.text("explain.illegal_move", &[("choice", &returned), ("reason", &reason)]);
        Some(Mistake {
            cause: Cause::Exception,
            explanation: explanation.unwrap_or(reason),
            ..Mistake::default()
        })
    }

    async fn choice(&mut self, order: Order) -> Choice {
        let failure = match self.order(order).await {
            Some(Report::Chosen(choice)) => return choice,
            Some(Report::Refused(failure) | Report::Stopped(failure)) => failure,
            _ => script::worker_failure(self.language.0),
        };
        Choice { failure: Some(failure), ..Choice::default() }
    }

    async fn run_script(&mut self, order: Option<Order>) -> Result<(), Refusal> {
        if let Some(order) = order {
            let output = script::output_of(self.order(order).await, self.language.0);
            let change = self.room.work(Object::of(&output), &mut self.services.world())?;
            self.apply(change);
        }
        self.worker.take_if(|_| self.room.state.round.as_ref().is_none_or(|round| round.game().is_over()));
        Ok(())
    }

    async fn order(&mut self, order: Order) -> Option<Report> {
        self.worker.as_mut()?.order(order).await
    }

    async fn bots_move(&self, seat: Seat, level: Level) -> Option<Action> {
        let game = self.game().filter(|game| game.waiting_for().contains(seat))?;
        self.services.bots.think(game.bot(seat, level, &self.services.material), || true).await
    }

    fn play(&mut self, seat: Seat, action: &Action, stand_in: Option<Lapse>) -> Result<(), Refusal> {
        if !self.room.state.waiting_for().contains(seat) {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "That seat is not asked."));
        }
        let change = self.room.play(seat, action, stand_in, &mut self.services.world())?;
        self.apply(change);
        Ok(())
    }

    fn apply(&mut self, change: Change) {
        if let Change::Record(record, _) = change {
            self.room.apply(record, self.services.clock.now());
        }
    }

    fn game(&self) -> Option<&Game> {
        self.room.state.round.as_ref().map(|round| round.game())
    }

    fn snapshot(&self, viewer: Viewer) -> Snapshot {
        let (has_material, now) = (self.services.material.is_given(), self.services.clock.now());
        Snapshot { result: None, ..self.room.snapshot_for(viewer, true, has_material, now) }
    }
}
