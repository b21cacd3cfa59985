//! The leader counts an answer as right afterwards: in the rounds that had it, in the lists, and in the race under way.

use parlor_games::Context;
use parlor_games::quiz::{self, Ask, Question, Side, is_same_answer};
use parlor_games::words::{Entry, Flaw, checked_entry, checked_text};
use parlor_protocol::request::AcceptAnswer;
use parlor_protocol::{Object, Refusal, Verdict};

use super::machine::Group;
use super::memory::Answered;
use super::record::{Change, Record};
use super::score;
use super::terms::Terms;
use crate::range::bad_option;
use crate::room::{Race, TableRound};

/// A round with its new verdict.
#[derive(Clone)]
pub struct Accepted {
    pub contest: u32,
    pub round: TableRound,
    /// What that adds to its score.
    pub gain: u32,
}

impl Group {
    /// `rounds` are those of the contest with this number.
    pub fn accept(
        &self,
        contest: u32,
        rounds: &[TableRound],
        wanted: &AcceptAnswer,
    ) -> Result<Change, Refusal> {
        let terms = self.all_terms().find(|terms| terms.number == contest && terms.has_verdicts());
        let options =
            terms.and_then(|terms| terms.options.as_ref()?.setup(Context::default()).read::<quiz::Options>());
        let options = options.ok_or_else(|| bad_option("contest", "That contest is no quiz."))?;
        let text = checked_text(&wanted.text).map_err(Flaw::bad_answer)?;
        let is_meant =
            |word: &str, clue: &str| word == wanted.word && wanted.clue.as_ref().is_none_or(|it| it == clue);
        let is_same = |other: &str| is_same_answer(other, &text, options.exact);

        let asked = rounds.iter().filter_map(|round| Some((round, Answered::of(round)?)));
        let asked: Vec<_> = asked.filter(|(_, answer)| is_meant(answer.word, answer.clue)).collect();
        let gave_it: Vec<_> = asked.iter().filter(|(_, answer)| answer.given.is_some_and(is_same)).collect();
        // Where a word has two clues, the answer is right only for the one for which it was given.
        let learns = |word: &str, clue: &str| {
            is_meant(word, clue)
                && (gave_it.is_empty() || gave_it.iter().any(|(_, answer)| answer.clue == clue))
        };
        let usual = if options.ask == Ask::Clue { Side::Clue } else { Side::Word };
        let side = gave_it.first().copied().or(asked.first()).map_or(usual, |(_, answer)| answer.asked);
        let learn =
            |also: &mut Vec<String>| also.extend((!also.iter().any(|it| is_same(it))).then(|| text.clone()));

        let mut change = Change::default();
        let is_listed = |entry: &Entry| learns(&entry.word, entry.clue.as_deref().unwrap_or_default());
        for list in self.lists.all().iter().filter(|list| list.entries.iter().any(is_listed)) {
            let mut list = list.clone();
            for entry in list.entries.iter_mut().filter(|entry| is_listed(entry)) {
                learn(if side == Side::Word { &mut entry.also } else { &mut entry.clue_also });
                *entry = checked_entry(entry)?;
            }
            change.records.push(Record::List(list));
        }
        if asked.is_empty() && change.records.is_empty() {
            return Err(bad_option("word", "Neither this quiz nor any list has that word."));
        }
        if let Some(terms @ Terms { race: Some(race), .. }) = self.under_way().map(|contest| &contest.terms)
            && terms.has_verdicts()
        {
            let with_answer = |item: &Object| {
                let mut question =
                    item.read::<Question>().filter(|it| learns(&it.word, &it.clue) && it.asked == side)?;
                learn(&mut question.also);
                Some(Object::of(&question))
            };
            let items = race.items.iter().map(|item| with_answer(item).unwrap_or_else(|| item.clone()));
            let race = Some(Race { items: items.collect(), ..*race });
            change.records.push(Record::Contest(Terms { race, ..terms.clone() }));
        }
        let missed = gave_it.iter().filter(|(_, answer)| answer.verdict != Verdict::Right);
        change.accepted = missed.map(|&&(round, _)| as_right(contest, round.clone())).collect();
        Ok(change)
    }

    /// Takes in a new verdict that has been stored. Sums are added to, since the round may be yet to be counted.
    pub fn count_accepted(&mut self, Accepted { contest, round, gain }: &Accepted) {
        let latest = self.contest.iter_mut().filter(|latest| latest.terms.number == *contest);
        for table in latest
            .flat_map(|it| it.stages.iter_mut().flatten())
            .filter(|table| table.code == Some(round.room))
        {
            table.seats.iter_mut().for_each(|seat| seat.score += gain);
            if table.played == round.round {
                table.last_verdict = Some(Verdict::Right);
            }
        }
    }
}

fn as_right(contest: u32, mut round: TableRound) -> Accepted {
    let before = score::of_seat(&round, 0);
    round
        .attempt
        .iter_mut()
        .for_each(|attempt| (attempt.solved, attempt.verdict) = (true, Some(Verdict::Right)));
    Accepted { contest, gain: score::of_seat(&round, 0) - before, round }
}
