//! The question that a whole group has, in words.

use parlor_protocol::group::{Question, Snapshot};

use crate::scene::Round;
use crate::text::t;

pub fn current(group: &Snapshot) -> Option<&Question> {
    group.contest.as_ref()?.question.as_ref()
}

/// How many have answered, and once it has closed, how well.
pub fn tally(question: &Question) -> String {
    let Question { answered, asked, right, almost, wrong, .. } = question;
    match question.open {
        true => t!("question.answered", answered = answered, asked = asked),
        false => t!("question.marked", right = right, almost = almost, wrong = wrong),
    }
}

pub fn number(group: &Snapshot) -> Option<String> {
    Some(format!(
        "{}/{}",
        t!("question.number", round = current(group)?.number),
        group.contest.as_ref()?.rounds
    ))
}

/// What line mode prints of it. A member's table shows them the question itself.
pub fn news(before: Option<&Snapshot>, now: &Snapshot) -> Vec<String> {
    let (Some(question), old) = (current(now), before.and_then(current)) else { return Vec::new() };
    let has_moved_on = old.is_none_or(|old| (old.number, old.open) != (question.number, question.open));
    let mut told = Vec::new();
    if has_moved_on && now.you.is_none() {
        told.push(String::new());
        told.extend(number(now));
        told.extend(Round::watched(&question.game).iter().flat_map(Round::state));
    }
    // The verdicts are counted a moment after the question has closed.
    let is_counted = question.right + question.almost + question.wrong >= question.answered.max(1);
    let is_of_interest = if question.open { now.leader || now.you.is_none() } else { is_counted };
    if is_of_interest && (has_moved_on || old.map(tally) != Some(tally(question))) {
        told.push(tally(question));
    }
    told.extend(
        (has_moved_on && now.leader)
            .then(|| t!(if question.open { "question.hint_close" } else { "question.hint_next" })),
    );
    told
}
