//! What the members know, as lines of text: over the term, and where one quiz went wrong.

use std::collections::BTreeMap;

use parlor_protocol::Verdict;
use parlor_protocol::progress::{Count, Known, MemberProgress, Progress, Score};
use serde_json::Value;

use super::describe::{date, points};
use crate::text::{self, t};

/// So many of a member's latest quizzes fit beside their name.
const LATEST: usize = 6;
const WEAKEST: usize = 20;

pub fn lines(progress: &Progress) -> Vec<String> {
    let mut parts = match (&progress.weakest, &progress.members[..]) {
        (None, [member]) => of_member(member),
        (weakest, members) => of_class(members, weakest.as_deref().unwrap_or_default()),
    };
    parts.retain(|part| part.len() > 1);
    if parts.is_empty() { vec![t!("progress.none")] } else { parts.join(&String::new()) }
}

fn percent(scores: &[Score]) -> String {
    let asked: u32 = scores.iter().map(|it| it.asked).sum();
    let score: f64 = scores.iter().map(|it| it.score).sum();
    if asked == 0 { "-".into() } else { format!("{:.0}%", 100.0 * score / f64::from(asked)) }
}

fn entry(count: &Count) -> [String; 2] {
    [format!("{}/{}", count.right, count.asked), format!("{} ({})", count.word, count.clue)]
}

fn of_class(members: &[MemberProgress], weakest: &[Count]) -> Vec<Vec<String>> {
    let rows = members.iter().map(|MemberProgress { name, contests, absent, .. }| {
        let latest: Vec<_> =
            contests[contests.len().saturating_sub(LATEST)..].chunks(1).map(percent).collect();
        [name.clone(), percent(contests), absent.len().to_string(), latest.join(" ")]
    });
    vec![
        text::table(["column.name", "progress.all", "progress.absent", "progress.latest"], rows),
        text::table(["progress.right", "progress.weakest"], weakest.iter().take(WEAKEST).map(entry)),
    ]
}

fn of_member(member: &MemberProgress) -> Vec<Vec<String>> {
    let quizzes = member.contests.iter().map(|it| {
        let score = format!("{}/{}", points(it.score), it.asked);
        [date(Some(&it.started_at)), score, percent(std::slice::from_ref(it))]
    });
    let words = member.words.iter().flatten().map(|Known { count, last, due }| {
        let [right, entry] = entry(count);
        let last = match last {
            Verdict::Right => "progress.last_right",
            Verdict::Almost => "progress.last_almost",
            Verdict::Wrong => "progress.last_wrong",
        };
        [date(Some(due)), t!(last), right, entry]
    });
    vec![
        [vec![member.name.clone()], text::lined_up(quizzes)].concat(),
        text::table(["progress.due", "progress.last", "progress.right", "progress.word"], words),
    ]
}

/// From a report: the answers that were not right, the commonest first, as `accept` wants them.
pub fn wrong_answers(report: &Value) -> Vec<String> {
    let mut counts = BTreeMap::<_, i32>::new();
    for row in report["rows"].as_array().into_iter().flatten().filter(|row| row["verdict"] != "right") {
        if let Some(answer) = row["word"].as_str().zip(row["given"].as_str()) {
            *counts.entry(answer).or_insert(0) += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| -count);
    let heading = t!(if counts.is_empty() { "progress.no_wrong" } else { "progress.wrong" });
    let rows =
        counts.iter().map(|((word, given), count)| [format!("  {count}x"), format!("{word} = {given}")]);
    [vec![heading], text::lined_up(rows)].concat()
}
