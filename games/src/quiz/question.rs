//! One question, and how it is made from a list. It holds all that marking needs, so a round depends on no list.

use std::cell::OnceCell;
use std::fmt;

use parlor_protocol::Verdict;
use rand::seq::{SliceRandom, index};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::marking::{Form, mark};
use super::{keys, spelling};
use crate::words::Entry;

const CHOICES: usize = 4;
/// Of further right answers, and of rivals. With a list that has one clue for all, the questions would be huge.
const MOST_OTHERS: usize = 40;
/// How many forms of each entry are compared with those of all the others.
const COMPARED: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub ask: Ask,
    pub answer: Answer,
    pub exact: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    #[default]
    Word,
    Clue,
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    #[default]
    Typed,
    Choice,
}

/// The half of an entry that is asked for.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Word,
    Clue,
}

impl Side {
    /// The prompt and the solution.
    fn of<'a>(self, word: &'a str, clue: &'a str) -> (&'a str, &'a str) {
        if self == Side::Word { (clue, word) } else { (word, clue) }
    }

    fn of_entry(self, entry: &Entry) -> (&str, &str) {
        self.of(&entry.word, entry.clue.as_deref().unwrap_or_default())
    }

    /// The further answers that the list has learnt.
    pub fn accepted(self, entry: &Entry) -> &[String] {
        if self == Side::Word { &entry.also } else { &entry.clue_also }
    }
}

/// This is a stored format.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub word: String,
    pub clue: String,
    pub asked: Side,
    /// What is right besides the solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) rivals: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) choices: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) keys: String,
    pub(super) exact: bool,
}

impl Question {
    pub(super) fn prompt_and_solution(&self) -> (&str, &str) {
        self.asked.of(&self.word, &self.clue)
    }

    pub(super) fn mark(&self, given: &str) -> Verdict {
        let is_chosen = !self.choices.is_empty();
        match mark(given, &self.right(), &self.rivals, self.exact) {
            Verdict::Almost if is_chosen => Verdict::Wrong,
            verdict => verdict,
        }
    }

    fn right(&self) -> Vec<Form> {
        let texts = [self.prompt_and_solution().1].into_iter().chain(self.also.iter().map(String::as_str));
        texts.flat_map(|text| forms(text, self.exact)).collect()
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Question(..)")
    }
}

fn forms(solution: &str, exact: bool) -> Vec<Form> {
    spelling::forms(solution, exact).into_iter().map(Form::new).collect()
}

/// Entries with clues, from which questions are made.
pub struct Pool<'a> {
    entries: Vec<&'a Entry>,
    options: Options,
    /// By side: each entry's forms, and the keys for them all.
    sides: [OnceCell<(Vec<Vec<Form>>, String)>; 2],
}

impl<'a> Pool<'a> {
    pub fn new(entries: impl IntoIterator<Item = &'a Entry>, options: Options) -> Self {
        let entries = entries.into_iter().filter(|entry| entry.clue.is_some()).collect();
        Self { entries, options, sides: Default::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn question(&self, index: usize, rng: &mut dyn Rng) -> Option<Question> {
        let (entry, Options { ask, answer, exact }) = (*self.entries.get(index)?, self.options);
        let asked =
            if ask == Ask::Clue || ask == Ask::Both && rng.random() { Side::Clue } else { Side::Word };
        let solutions = || self.entries.iter().map(|entry| asked.of_entry(entry).1);
        let (all_forms, keys) = self.sides[asked as usize].get_or_init(|| {
            (solutions().map(|solution| forms(solution, exact)).collect(), keys::of(solutions(), exact))
        });
        let (prompt, solution) = asked.of_entry(entry);
        let mut question = Question {
            word: entry.word.clone(),
            clue: entry.clue.clone()?,
            asked,
            exact,
            ..Question::default()
        };
        for other in self.entries.iter().filter(|other| asked.of_entry(other).0 == prompt).take(MOST_OTHERS) {
            question
                .also
                .extend(Some(asked.of_entry(other).1).filter(|&text| text != solution).map(Into::into));
            question.also.extend_from_slice(asked.accepted(other));
        }
        question.also.truncate(MOST_OTHERS);
        let right = question.right();
        let is_right = |form: &Form| right.iter().any(|right| right.text == form.text);
        if answer == Answer::Choice {
            let others = index::sample(rng, self.len(), self.len().min(100)).into_iter();
            let mut chosen = vec![index];
            for other in others.filter(|&other| !all_forms[other].iter().any(is_right)) {
                let is_alike = |&one: &usize| {
                    all_forms[one].iter().any(|form| all_forms[other].iter().any(|it| it.text == form.text))
                };
                chosen.extend((chosen.len() < CHOICES && !chosen.iter().any(is_alike)).then_some(other));
            }
            chosen.shuffle(rng);
            // With nothing to choose from, the answer is typed.
            let chosen = chosen.iter().filter(|_| chosen.len() > 1);
            question.choices = chosen.map(|&at| asked.of_entry(self.entries[at]).1.into()).collect();
        }
        if question.choices.is_empty() {
            let is_near = |form: &&Form| right.iter().take(COMPARED).any(|right| form.is_almost(right));
            let near = all_forms.iter().flat_map(|forms| forms.iter().take(COMPARED)).filter(is_near);
            let rivals = near.filter(|form| !is_right(form)).take(MOST_OTHERS);
            question.rivals = rivals.map(|form| form.text.clone()).collect();
            question.keys.clone_from(keys);
        }
        Some(question)
    }
}
