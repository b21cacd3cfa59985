//! A finished round's review in words: the move that lost it, and a better one.

use parlor_protocol::review::{Mistake, Review};
use parlor_protocol::{Kind, Replay};

use super::Round;
use crate::text::names::Names;
use crate::text::t;

pub fn is_possible(kind: Kind, seats: usize) -> bool {
    seats == 2 && parlor_games::find(kind).is_some_and(|it| !it.facts().has_secrets)
}

/// The replay's step that shows the mistake.
pub fn step(mistake: &Mistake) -> usize {
    usize::try_from(mistake.turn).unwrap_or(0).saturating_add(1)
}

/// As it would have stood after the better move.
pub fn instead(replay: &Replay, mistake: &Mistake) -> Option<Round> {
    Round::new(&mistake.view, Names::recorded(&replay.names, &replay.bots), None, Vec::new())
}

pub fn findings(replay: &Replay, review: &Review) -> Vec<String> {
    let Some(mistake) = &review.mistake else {
        return vec![t!(if review.lost_from_start { "hindsight.from_start" } else { "hindsight.none" })];
    };
    let told = |round: Option<Round>, action| {
        let told =
            round.and_then(|it| Some(it.say_all(&it.rules.tell(&it.view, mistake.seat, Some(action))?)));
        told.unwrap_or_default().join(" ")
    };
    let played = told(Round::replayed(replay, step(mistake)).map(|(round, _)| round), &mistake.played);
    let key = if mistake.certain { "hindsight.lost" } else { "hindsight.probably_lost" };
    let mut said = vec![
        t!(key, step = step(mistake), told = played),
        t!("hindsight.better", told = told(instead(replay, mistake), &mistake.better)),
    ];
    said.extend((!mistake.certain).then(|| t!("hindsight.estimate")));
    said
}
