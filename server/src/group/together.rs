//! A quiz in which everyone has the same question: when that closes, and what the projector is shown of it.

use std::time::Duration;

use parlor_games::{Game, Viewer};
use parlor_protocol::group::{self as wire, Pace};
use parlor_protocol::request::NextQuestion;
use parlor_protocol::{ErrorCode, Refusal, Verdict};

use super::contest::{Contest, TableScore};
use super::due::Due;
use super::machine::Group;
use super::record::{Change, Record};
use crate::code::Code;
use crate::room::{Question, Stop};
use crate::time::{Now, whole_millis};

impl Group {
    pub(super) fn question(&self) -> Option<Question> {
        let contest = self.contest.as_ref().filter(|contest| contest.terms.pace == Pace::Together)?;
        let lasts = contest.terms.turn_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Some(Question {
            number: contest.question,
            is_open: !contest.is_closed && contest.terms.stop != Stop::Now && contest.terms.end.is_none(),
            time: self.attendance.time,
            closes_at: self.question_began.zip(lasts).map(|(began, lasts)| began + lasts),
        })
    }

    /// Takes in that a table holds an answer to this question.
    pub fn note_answer(&mut self, code: Code, question: u32) {
        self.table_mut(code).into_iter().for_each(|table| table.answered = question);
    }

    pub(super) fn in_question(
        &self,
        quiz: &Contest,
        question: Question,
        now: Now,
    ) -> Option<(Duration, Due)> {
        if !question.is_open {
            return quiz.tables().iter().all(|table| table.finished).then_some((Duration::ZERO, Due::Finish));
        } else if quiz.terms.stop == Stop::No && !self.roster.paused && !self.latecomers(quiz).is_empty() {
            return Some((Duration::ZERO, Due::Latecomers));
        }
        let (answered, asked) = self.answered(quiz, question.number);
        let wait = if answered == asked && asked > 0 { Duration::ZERO } else { question.time_left(now)? };
        self.attendance.time.is_running().then_some((wait, Due::CloseQuestion))
    }

    pub(super) fn next_question(&self, seen: &NextQuestion) -> Result<Change, Refusal> {
        let refusal = || Refusal::new(ErrorCode::WrongStatus, "No quiz is going on together.");
        let (quiz, question) = self.contest.as_ref().zip(self.question()).ok_or_else(refusal)?;
        let is_late = seen.number.is_some_and(|number| number.try_into() != Ok(question.number))
            || seen.open.is_some_and(|open| open != question.is_open);
        let step = |number, is_closed| {
            Change::of(Record::Question { contest: quiz.terms.number, number, is_closed })
        };
        Ok(match () {
            () if is_late => Change::default(),
            () if question.is_open => self.close_question(quiz),
            // The last solution gives way to the results.
            () if quiz.terms.stop != Stop::No => step(0, true),
            () if self.roster.paused => {
                return Err(Refusal::new(ErrorCode::Paused, "The group is paused, so no question can open."));
            }
            () => step(question.number + 1, false),
        })
    }

    pub(super) fn close_question(&self, quiz: &Contest) -> Change {
        let (contest, number) = (quiz.terms.number, quiz.question);
        let stop = if number >= quiz.terms.rounds { Stop::AfterThisRound } else { Stop::No };
        let mut change = self.stop(stop).unwrap_or_default();
        change.records.push(Record::Question { contest, number, is_closed: true });
        change
    }

    pub(super) fn question_view(&self, quiz: &Contest, now: Now) -> Option<wire::Question> {
        let question @ Question { number, is_open, .. } = self.question()?;
        let item = quiz.terms.race.as_ref()?.items.get((number as usize).checked_sub(1)?)?;
        let mut game = Game::begin(&quiz.terms.options.as_ref()?.deal_item(item, true)?)?;
        if !is_open {
            game.stop(None, Duration::ZERO);
        }
        let marked = quiz.tables().iter().filter(|table| table.played == number);
        let count =
            |verdict| marked.clone().filter(|table| table.last_verdict == Some(verdict)).count() as u32;
        let (answered, asked) = self.answered(quiz, number);
        Some(wire::Question {
            number,
            open: is_open,
            game: game.view(Viewer::SPECTATOR),
            clock_ms: question.time_left(now).map(whole_millis),
            time_stopped: !question.time.is_running(),
            answered,
            asked,
            right: count(Verdict::Right),
            almost: count(Verdict::Almost),
            wrong: count(Verdict::Wrong),
        })
    }

    /// How many have answered this question, and how many are online or have answered.
    fn answered(&self, quiz: &Contest, question: u32) -> (u32, u32) {
        let has_answered = |table: &&TableScore| table.answered == question;
        let is_there = |table: &&TableScore| {
            has_answered(table)
                || !table.finished && table.members().any(|one| self.attendance.is_online(one))
        };
        let tables = || quiz.tables().iter();
        (tables().filter(has_answered).count() as u32, tables().filter(is_there).count() as u32)
    }
}
