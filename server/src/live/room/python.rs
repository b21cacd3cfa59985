//! Runs a room's script, and the bots that members have written for its seats, without the room's lock.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_catalogue::Language;
use parlor_games::script::Script;
use parlor_games::script::output::Output;
use parlor_protocol::{Object, Seat, Status};
use parlor_python::{Choice, Order, Report};
use tokio::sync::oneshot::{self, error::TryRecvError};

use super::state::LiveRoom;
use crate::live::services::Services;
use crate::room::{Change, State};
use crate::script::{self, Worker};
use crate::store::StoreError;

/// The script's, or that of a seat's bot.
type Whose = Option<Seat>;
/// Where the room stood when an order was given: its round, its turn, and how much work the round had had.
type Moment = (u32, i64, usize);
/// There is no report if the worker has died, or the program is gone.
type Done = Result<(Option<Worker>, Option<Report>), StoreError>;

/// Dropping it ends the workers.
#[derive(Default)]
pub struct Python {
    /// Each with the round that it has last worked for.
    idle: HashMap<Whose, (u32, Worker)>,
    busy: Option<(Whose, Moment, oneshot::Receiver<Done>)>,
}

fn moment(state: &State) -> Moment {
    (state.rounds, state.turn, state.round.as_ref().map_or(0, |round| round.course.works))
}

impl LiveRoom {
    pub(super) fn is_python_busy(&self, whose: Whose) -> bool {
        let busy = self.python.as_ref().and_then(|python| python.busy.as_ref());
        busy.is_some_and(|(own, at, done)| {
            (*own, *at) == (whose, moment(&self.room.state)) && done.is_empty()
        })
    }

    /// A bot keeps its variables for as long as its table plays.
    pub(super) fn end_unused_workers(&mut self) {
        let has_bots = self.room.state.table().is_some_and(|table| !table.hosted.0.is_empty());
        if self.room.is_done() || self.room.state.status() != Status::Playing && !has_bots {
            self.python = None;
        }
    }

    /// `Nothing` while the worker is at work. It rings the alarm when it is done.
    pub(super) fn run_python(&mut self, whose: Whose) -> Result<Change, StoreError> {
        let (python, now) = (self.python.get_or_insert_default(), moment(&self.room.state));
        let Some((_, _, done)) = python.busy.as_mut().filter(|(own, at, _)| (*own, *at) == (whose, now))
        else {
            return self.give_order(whose).ok_or(StoreError::Unavailable).map(|()| Change::Nothing);
        };
        let done = match done.try_recv() {
            Err(TryRecvError::Empty) => return Ok(Change::Nothing),
            done => done.unwrap_or(Err(StoreError::Unavailable)),
        };
        python.busy = None;
        let (worker, report) = done?;
        let has_failed =
            whose.is_some() && !matches!(report, Some(Report::Chosen(Choice { failure: None, .. })));
        python.idle.extend(worker.filter(|_| !has_failed).map(|worker| (whose, (now.0, worker))));
        let (room, world) = (&self.room, &mut self.env.services.world());
        let Some(seat) = whose else {
            let script = room.state.round.as_ref().and_then(|round| round.game().state::<Script>());
            let language = script.map_or("", |script| &script.deal.language);
            let taken = room.work(Object::of(&script::output_of(report, language)), world);
            let failed = |_| room.work(Object::of(&Output::failed(script::worker_failure(language))), world);
            return taken.or_else(failed).map_err(|_| StoreError::Unavailable);
        };
        Ok(match script::move_of(report) {
            Ok(action) => room
                .play(seat, &action, None, world)
                .unwrap_or_else(|no| room.forfeit_for(seat, &action, no, world)),
            Err(cause) => room.forfeit(&[seat], cause, world),
        })
    }

    fn give_order(&mut self, whose: Whose) -> Option<()> {
        let (services, state) = (self.env.services.clone(), &self.room.state);
        let (python, now @ (round, _, works)) = (self.python.as_mut()?, moment(state));
        let (idle, game) = (python.idle.remove(&whose), state.round.as_ref()?.game());
        let job = match whose {
            Some(seat) => {
                let order = script::choose_order(
                    &self.room,
                    seat,
                    services.material.is_given(),
                    services.clock.now(),
                );
                match idle {
                    Some((last, mut worker)) => {
                        // A process that takes this one's place is told only of the round under way.
                        worker.history.truncate(if last == round { usize::MAX } else { 1 });
                        Job::GoOn(worker, order)
                    }
                    None => Job::StartBot(self.room.hosted(seat)?.clone(), order),
                }
            }
            // After a write that failed, the worker is ahead of the round.
            None => match idle.filter(|(last, worker)| (*last, worker.history.len()) == (round, works)) {
                Some((_, worker)) => Job::GoOn(worker, script::next_order(game)?),
                None => {
                    Job::StartScript(game.state::<Script>()?.deal.script.clone(), Box::new(state.clone()))
                }
            },
        };
        let ((mut sender, done), alarm) = (oneshot::channel(), self.env.alarm.clone());
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = job.run(&services) => outcome,
                () = sender.closed() => return,
            };
            sender.send(outcome).iter().for_each(|()| alarm.ring());
        });
        python.busy = Some((whose, now, done));
        Some(())
    }
}

/// Those that start a worker have their script's id.
enum Job {
    GoOn(Worker, Order),
    StartScript(String, Box<State>),
    StartBot(String, Order),
}

impl Job {
    async fn run(self, services: &Arc<Services>) -> Done {
        let source =
            async |id: &str| services.script(id).await.map(|found| found.map(|version| version.source));
        let worker = |(history, order)| Some((services.scripts.as_ref()?.for_rooms.worker(history), order));
        let ready = match self {
            Job::GoOn(worker, order) => Some((worker, order)),
            Job::StartScript(id, state) => {
                let source = source(&id).await?;
                // It follows the round's whole log.
                let history =
                    tokio::task::spawn_blocking(move || script::script_history(&state, source?)).await;
                history.ok().flatten().and_then(worker)
            }
            Job::StartBot(id, order) => {
                let start = source(&id).await?.map(|source| script::bot_start(source, Language::DEFAULT.0));
                start.and_then(|start| worker((vec![(start, None)], order)))
            }
        };
        let Some((mut worker, order)) = ready else { return Ok((None, None)) };
        let report = worker.order(order).await;
        Ok((Some(worker), report))
    }
}
