//! Turns where a room stands into orders for a worker, and the worker's report into what the room takes.

use parlor_catalogue::Language;
use parlor_games::answer::Action;
use parlor_games::script::Script;
use parlor_games::script::output::{Failure, Output};
use parlor_games::script::view::Cause;
use parlor_games::{Game, Viewer};
use parlor_protocol::{Lapse, Seat};
use parlor_python::{Answer, Choice, Order, Program, Report};
use serde_json::json;

use super::workers::History;
use crate::room::{Room, State};
use crate::time::{Now, wall_time, whole_millis};

/// All that the round's script has been told so far, and the order that is due. A stored round does not hold its
/// source, so that is given here.
pub fn script_history(state: &State, source: String) -> Option<(History, Order)> {
    let round = state.round.as_ref()?;
    let (deal, players) = (&round.game().state::<Script>()?.deal, round.game().seats());
    let began = state.waiting_since / 1_000_000;
    let program = Program { source, language: deal.language.clone(), seed: deal.seed, began };
    let mut first = Some(Order::Play { program, players });
    let mut order = |game: &Game| first.take().or_else(|| next_order(game));
    let done = |(game, result): (Game, &parlor_protocol::Object)| {
        Some((order(&game)?, Some(result.read::<Output>()?.next)))
    };
    let history = round.works().into_iter().map(done).collect::<Option<_>>()?;
    Some((history, order(round.game())?))
}

/// For a script that has begun.
pub fn next_order(game: &Game) -> Option<Order> {
    let script = game.state::<Script>()?;
    let answer = |action: &Action| match action {
        Action::Answer { index: Some(index), .. } => Answer::Chosen(*index as usize),
        Action::Answer { text, .. } => Answer::Typed(text.clone().unwrap_or_default()),
        Action::Pass => Answer::Default,
    };
    let answers = script.answers.iter().map(|(player, action)| (*player, answer(action))).collect();
    Some(Order::GoOn { answers, at: whole_millis(script.at) })
}

pub fn output_of(report: Option<Report>, language: &str) -> Output {
    match report {
        Some(Report::Played(output)) => output,
        Some(Report::Stopped(failure) | Report::Refused(failure)) => Output::failed(failure),
        _ => Output::failed(worker_failure(language)),
    }
}

pub fn worker_failure(language: &str) -> Failure {
    let explanation = Language::of_locale(language).text("explain.worker", &[]).unwrap_or_default();
    Failure { explanation, ..Failure::default() }
}

pub fn bot_start(source: String, language: &str) -> Order {
    let program =
        Program { source, language: language.into(), seed: rand::random(), began: wall_time().as_secs() };
    Order::Bot { program }
}

/// A bot is given what a program in its seat would be sent, and nothing else.
pub fn choose_order(room: &Room, seat: Seat, has_material: bool, now: Now) -> Order {
    let mut snapshot = room.snapshot_for(Viewer::at(seat), false, has_material, now);
    snapshot.legal = room.state.round.as_ref().map(|round| round.game().legal(seat)).unwrap_or_default();
    Order::Choose { room: json!(snapshot) }
}

/// What a bot has chosen, or why it forfeits.
pub fn move_of(report: Option<Report>) -> Result<parlor_protocol::Action, Lapse> {
    let failure = match report {
        Some(Report::Chosen(Choice { action: Some(action), .. })) => {
            return Ok(parlor_protocol::Action::of(&action));
        }
        Some(Report::Chosen(Choice { returned, .. })) if !returned.is_empty() => {
            return Err(Lapse::IllegalMove);
        }
        Some(Report::Chosen(choice)) => choice.failure,
        Some(Report::Stopped(failure)) => Some(failure),
        _ => None,
    };
    Err(if failure.is_some_and(|failure| failure.cause == Cause::Time) {
        Lapse::Timeout
    } else {
        Lapse::Crash
    })
}
