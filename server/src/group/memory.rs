//! What members have answered over the term, and when each entry is due again.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use fsrs::{FSRS, MemoryState};
use parlor_games::quiz::Side;
use parlor_protocol::{MemberId, Verdict};
use serde::Deserialize;

use crate::room::TableRound;

/// An entry is due when the chance of still knowing it has fallen to this.
const RETENTION: f32 = 0.9;
const DAY: Duration = Duration::from_secs(86_400);

/// What a finished round of a quiz says.
pub struct Answered<'a> {
    pub member: MemberId,
    pub word: &'a str,
    pub clue: &'a str,
    pub asked: Side,
    pub given: Option<&'a str>,
    pub verdict: Verdict,
}

impl<'a> Answered<'a> {
    pub fn of(round: &'a TableRound) -> Option<Self> {
        let attempt = round.attempt.as_ref()?;
        let text = |name| attempt.entry.get(name)?.as_str();
        Some(Self {
            verdict: attempt.verdict?,
            member: round.seats.first()?.member,
            word: text("word")?,
            clue: text("clue")?,
            asked: Side::deserialize(attempt.entry.get("asked")?).ok()?,
            given: text("given"),
        })
    }
}

pub struct Memory {
    /// Each one's word and clue.
    pub entries: HashMap<i64, (String, String)>,
    /// By member, and then oldest first.
    pub answers: Vec<Answer>,
}

pub struct Answer {
    pub member: MemberId,
    /// Since 1970.
    pub at: Duration,
    pub entry: i64,
    pub contest: u32,
    pub verdict: Verdict,
}

/// How well one member knows one entry.
pub struct Recall<'a> {
    pub word: &'a str,
    pub clue: &'a str,
    pub asked: u32,
    pub right: u32,
    pub last: Verdict,
    /// Since 1970.
    pub due: Duration,
}

impl Memory {
    /// For the memory of one member, with what is due first. It is worked out from all their answers, so that an
    /// answer that is accepted or erased later needs nothing else put right.
    pub fn recalls(&self) -> Vec<Recall<'_>> {
        let mut by_entry = BTreeMap::<_, Vec<_>>::new();
        self.answers.iter().for_each(|answer| by_entry.entry(answer.entry).or_default().push(answer));
        let model = FSRS::default();
        let recalls = by_entry.into_iter().filter_map(|(entry, answers)| {
            let ((word, clue), last) = (self.entries.get(&entry)?, answers.last()?);
            let right = answers.iter().filter(|answer| answer.verdict == Verdict::Right).count() as u32;
            let wait =
                interval(&model, &answers).filter(|_| last.verdict != Verdict::Wrong).unwrap_or_default();
            Some(Recall {
                word,
                clue,
                asked: answers.len() as u32,
                right,
                last: last.verdict,
                due: last.at + wait,
            })
        });
        let mut recalls: Vec<_> = recalls.collect();
        recalls.sort_by_key(|recall| recall.due);
        recalls
    }
}

/// How long after the last of these answers their entry is due.
fn interval(model: &FSRS, answers: &[&Answer]) -> Option<Duration> {
    let (mut state, mut days, mut before) = (None::<MemoryState>, 0.0, answers.first()?.at);
    for answer in answers {
        let passed = answer.at.saturating_sub(std::mem::replace(&mut before, answer.at));
        let next = model.next_states(state, RETENTION, passed.div_duration_f32(DAY).round() as u32).ok()?;
        let next = match answer.verdict {
            Verdict::Wrong => next.again,
            Verdict::Almost => next.hard,
            Verdict::Right => next.good,
        };
        (state, days) = (Some(next.memory), next.interval);
    }
    Duration::try_from_secs_f32(days * DAY.as_secs_f32()).ok()
}
