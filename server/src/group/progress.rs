//! The reply to `progress`: each member's quizzes over the term, and the words that are known worst.

use std::collections::{BTreeMap, HashMap};
use std::iter::once;

use jiff::Timestamp;
use parlor_protocol::progress::{Count, Known, MemberProgress, Progress, Quiz, Score};
use parlor_protocol::{MemberId, Verdict};
use serde_json::{Value, json};

use super::csv::Dialect;
use super::machine::Group;
use super::memory::{Answer, Memory, Recall};
use crate::time::timestamp;

const MOST_WEAKEST: usize = 50;

/// All that the reply needs of the group. It owns that, since the reply is made on another thread.
pub struct Term {
    /// `None` for everyone.
    pub member: Option<MemberId>,
    members: Vec<(MemberId, String)>,
    /// Each with its time and, once it has ended, the lowest id of those who came after it.
    quizzes: Vec<(Quiz, Timestamp, Option<MemberId>)>,
}

impl Group {
    pub fn term(&self, member: Option<MemberId>) -> Term {
        let members = self.roster.people().filter(|one| member.is_none_or(|id| id == one.id));
        let was_played =
            |terms: &&super::terms::Terms| terms.end.as_ref().is_none_or(|end| !end.ranks.is_empty());
        let quizzes = self.all_terms().filter(|terms| terms.has_verdicts()).filter(was_played).map(|terms| {
            let time = terms.date().unwrap_or_default();
            let quiz =
                Quiz { contest: terms.number, title: terms.title.clone(), started_at: time.to_string() };
            (quiz, time, terms.end.as_ref().and_then(|end| end.next_id))
        });
        Term {
            member,
            members: members.map(|one| (one.id, one.name.clone())).collect(),
            quizzes: quizzes.collect(),
        }
    }
}

/// Of some answers.
#[derive(Clone, Copy, Default)]
struct Sum {
    asked: u32,
    right: u32,
    score: f64,
}

impl Sum {
    fn add(&mut self, answer: &Answer) {
        self.asked += 1;
        self.right += u32::from(answer.verdict == Verdict::Right);
        self.score += f64::from(answer.verdict as u8) / 2.0;
    }

    fn share(&self) -> f64 {
        self.score / f64::from(self.asked)
    }
}

impl Term {
    pub fn progress(self, memory: &Memory, dialect: &Dialect) -> Progress {
        let by_member: HashMap<_, _> = memory
            .answers
            .chunk_by(|one, next| one.member == next.member)
            .map(|own| (own[0].member, own))
            .collect();
        let members = self.members.iter().map(|(member, name)| {
            let mut sums = BTreeMap::<u32, Sum>::new();
            for answer in by_member.get(member).copied().unwrap_or_default() {
                sums.entry(answer.contest).or_default().add(answer);
            }
            let contests = self.quizzes.iter().filter_map(|(Quiz { contest, started_at, .. }, ..)| {
                let &Sum { asked, score, .. } = sums.get(contest)?;
                Some(Score { contest: *contest, started_at: started_at.clone(), asked, score })
            });
            let held = self.quizzes.iter().filter(|(.., next_id)| Some(*member) < *next_id);
            MemberProgress {
                member: *member,
                name: name.clone(),
                contests: contests.collect(),
                absent: held
                    .map(|(quiz, ..)| quiz.contest)
                    .filter(|number| !sums.contains_key(number))
                    .collect(),
                words: self.member.map(|_| memory.recalls().into_iter().map(known).collect()),
            }
        });
        let members: Vec<_> = members.collect();
        Progress {
            csv: self.sheet(&members, dialect),
            weakest: self.member.is_none().then(|| weakest(memory)),
            contests: self.quizzes.into_iter().map(|(quiz, ..)| quiz).collect(),
            members,
        }
    }

    /// Quizzes differ in length, so a cell is a percentage. It is empty for a day on which the member had none.
    fn sheet(&self, members: &[MemberProgress], dialect: &Dialect) -> String {
        let mut dates: Vec<_> = self.quizzes.iter().map(|&(_, time, _)| dialect.date(time)).collect();
        dates.sort_unstable();
        dates.dedup();
        let column = |time| dates.binary_search(&dialect.date(time)).unwrap_or_default();
        let columns: HashMap<_, _> =
            self.quizzes.iter().map(|(quiz, time, _)| (quiz.contest, column(*time))).collect();
        let line = |member: &MemberProgress| {
            let mut sums = vec![Sum::default(); dates.len() + 1];
            for result in &member.contests {
                for column in columns.get(&result.contest).copied().into_iter().chain([dates.len()]) {
                    sums[column].asked += result.asked;
                    sums[column].score += result.score;
                }
            }
            let cells = sums.iter().map(|sum| json!((sum.asked > 0).then(|| (100.0 * sum.share()).round())));
            once(json!(member.name)).chain(cells).collect()
        };
        let headings = once(dialect.word("name")).chain(dates.clone()).chain([dialect.word("percent")]);
        dialect.write(once(headings.map(Value::from).collect()).chain(members.iter().map(line)))
    }
}

fn known(Recall { word, clue, asked, right, last, due }: Recall) -> Known {
    let count = Count { word: word.into(), clue: clue.into(), asked, right };
    Known { count, last, due: timestamp(due).to_string() }
}

fn weakest(memory: &Memory) -> Vec<Count> {
    let mut sums = HashMap::<i64, Sum>::new();
    memory.answers.iter().for_each(|answer| sums.entry(answer.entry).or_default().add(answer));
    let mut missed: Vec<_> = sums.into_iter().filter(|(_, sum)| sum.right < sum.asked).collect();
    missed.sort_by(|(id, one), (other_id, other)| {
        one.share().total_cmp(&other.share()).then(other.asked.cmp(&one.asked)).then(id.cmp(other_id))
    });
    let counts = missed.into_iter().filter_map(|(entry, Sum { asked, right, .. })| {
        let (word, clue) = memory.entries.get(&entry)?.clone();
        Some(Count { word, clue, asked, right })
    });
    counts.take(MOST_WEAKEST).collect()
}
