//! The quiz: a round is one question from a list, which one player answers once.

mod keys;
mod marking;
mod question;
mod scene;
mod spelling;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parlor_protocol::{ErrorCode, GameOption, Level, Object, Refusal, Seat, Verdict};
use rand::Rng;
use rand::seq::{SliceRandom, index};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::marking::Difference;
pub use self::question::{Answer, Ask, Options, Pool, Question, Side};
use crate::answer::Action;
use crate::options::choice;
use crate::scene::{Scene, Sight, Text};
use crate::words::{Entry, Flaw, WordCursor, WordLists, checked_text};
use crate::{
    Attempt, Dealer, Material, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer, text, wrong_action,
};

/// Of a server's list, which may be a whole dictionary: a question is compared with so many of its neighbours.
const MOST_COMPARED: usize = 2000;
/// Of a race on the server's list.
const RACED: usize = 10;

/// For trying the quiz without a list of one's own.
static SAMPLE: LazyLock<Arc<[Entry]>> = LazyLock::new(|| {
    let pairs = include_str!("sample.txt").lines().filter_map(|line| line.split_once('\t'));
    pairs
        .map(|(word, clue)| Entry { word: word.into(), clue: Some(clue.into()), ..Entry::default() })
        .collect()
});

/// `given`, `verdict` and `solution` are null until the round is over.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct View {
    pub prompt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Vec<String>>,
    /// Letters to offer as keys. They are the same for the whole list.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub keys: String,
    /// It stays null if there was no answer.
    pub given: Option<String>,
    pub verdict: Option<Verdict>,
    pub solution: Option<String>,
    /// After an answer that was not right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

#[derive(Clone, PartialEq)]
pub struct Quiz {
    question: Question,
    given: Option<String>,
    verdict: Option<Verdict>,
}

impl fmt::Debug for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quiz({:?} ..)", self.verdict)
    }
}

/// Whether two pupils have given the same answer.
pub fn is_same_answer(one: &str, other: &str, exact: bool) -> bool {
    spelling::plain(one, exact) == spelling::plain(other, exact)
}

fn servers_entries(material: &Material) -> Arc<[Entry]> {
    Some(WordLists::of(material).entries).filter(|own| !own.is_empty()).unwrap_or_else(|| SAMPLE.clone())
}

/// The entries that the one with this index is compared with.
fn neighbours(entries: &[Entry], index: usize) -> &[Entry] {
    entries.chunks(MOST_COMPARED).nth(index / MOST_COMPARED).unwrap_or_default()
}

impl Rules for Quiz {
    const KIND: &str = "quiz";
    const SEATS: RangeInclusive<u8> = 1..=1;
    const DEFAULT_SEATS: u8 = 1;
    const MINUTES: f32 = 0.3;
    const HAS_SECRETS: bool = true;
    const HAS_VERDICTS: bool = true;
    const RACE_COLUMNS: &[&str] = &["word", "clue", "given", "verdict"];

    type Options = Options;
    type Deal = Question;
    type Action = Action;
    type View = View;

    fn options() -> Vec<GameOption> {
        vec![
            choice("ask", [Ask::Word, Ask::Clue, Ask::Both]),
            choice("answer", [Answer::Typed, Answer::Choice]),
            choice("exact", [false, true]),
        ]
    }

    /// The room's memory is its place in the list, so that it asks no entry twice until it has asked all.
    fn deal(&options: &Options, dealer: &mut Dealer) -> Question {
        let entries = servers_entries(dealer.material);
        let mut cursor = WordCursor::deserialize(&*dealer.memory).unwrap_or_default();
        let index = cursor.next(entries.len(), dealer.rng).unwrap_or_default();
        *dealer.memory = json!(cursor);
        let pool = Pool::new(neighbours(&entries, index), options);
        pool.question(index % MOST_COMPARED, dealer.rng).unwrap_or_default()
    }

    /// All of a group's list that has a clue, or else some of the server's.
    fn race(&options: &Options, count: Option<usize>, dealer: &mut Dealer) -> Result<Vec<Object>, Refusal> {
        let servers = servers_entries(dealer.material);
        let (entries, usual) = match dealer.material.get::<Vec<Entry>>() {
            Some(list) => (&list[..], list.len()),
            None => (neighbours(&servers, index::sample(dealer.rng, servers.len(), 1).index(0)), RACED),
        };
        let pool = Pool::new(entries, options);
        if pool.len() == 0 {
            let message = "A quiz needs words with clues, and this list has none.";
            return Err(Refusal::new(ErrorCode::BadOptions, message).field("lists").cause("no_clues"));
        }
        let mut order: Vec<_> = (0..pool.len()).collect();
        order.shuffle(dealer.rng);
        let questions =
            order.into_iter().take(count.unwrap_or(usual)).filter_map(|at| pool.question(at, dealer.rng));
        Ok(questions.map(|question| Object::of(&question)).collect())
    }

    fn begin(question: &Question, _: TurnOrder) -> Option<Self> {
        (!question.word.is_empty()).then(|| Self { question: question.clone(), given: None, verdict: None })
    }

    fn waiting_for(&self) -> Seats {
        self.verdict.is_none().then_some(Seat(1)).into()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        (0..self.question.choices.len()).map(Action::chosen).chain([Action::Pass]).collect()
    }

    fn check(&self, seat: Seat, action: Action) -> Result<Action, Refusal> {
        match action {
            _ if self.legal(seat).contains(&action) => Ok(action),
            _ if !self.question.choices.is_empty() => Err(wrong_action("give the `index` of a choice")),
            Action::Answer { text: Some(text), index: None } => match checked_text(&text) {
                Err(Flaw::Empty) => Ok(Action::Pass),
                checked => checked.map(|text| Action::typed(&text)).map_err(Flaw::bad_answer),
            },
            _ => Err(wrong_action("give the answer as `text`")),
        }
    }

    fn apply(&mut self, _: Seat, action: &Action, _: Duration) {
        if let Action::Answer { text, index } = action {
            self.given = text.clone().or_else(|| self.question.choices.get((*index)? as usize).cloned());
        }
        self.verdict = Some(self.given.as_ref().map_or(Verdict::Wrong, |given| self.question.mark(given)));
    }

    fn stop(&mut self, _: Option<Stopped>, _: Duration) {
        self.verdict = Some(Verdict::Wrong);
    }

    fn view(&self, viewer: Viewer) -> View {
        let (question, (prompt, solution)) = (&self.question, self.question.prompt_and_solution());
        let given = self.given.clone().filter(|_| viewer.sees_typing || !question.choices.is_empty());
        let missed = given.as_ref().filter(|_| self.verdict != Some(Verdict::Right));
        View {
            prompt: prompt.into(),
            choices: Some(question.choices.clone()).filter(|choices| !choices.is_empty()),
            keys: question.keys.clone(),
            difference: missed.map(|given| marking::difference(given, solution, question.exact)),
            given,
            verdict: self.verdict,
            solution: self.verdict.map(|_| solution.into()),
        }
    }

    fn describe(&self, action: Action, viewer: Viewer) -> Option<Action> {
        (viewer.sees_typing || !matches!(action, Action::Answer { text: Some(_), .. })).then_some(action)
    }

    fn outcome(&self) -> Outcome {
        let (Question { word, clue, asked, .. }, solved) =
            (&self.question, self.verdict == Some(Verdict::Right));
        let entry = json!({"word": word, "clue": clue, "asked": asked, "given": self.given});
        let attempt =
            Attempt::deserialize(json!({"entry": entry, "solved": solved, "verdict": self.verdict}));
        Outcome { attempt: attempt.ok(), ..Outcome::won_by(TurnOrder::new(1, Seat(1)), |_| solved) }
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        scene::scene(view, sight)
    }

    fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        vec![match (action, view.given.as_deref()) {
            (Some(Action::Pass), _) => text!("move.pass", name = seat),
            (_, Some(given)) => text!("move.answer", name = seat, text = given),
            _ => text!("move.some_answer", name = seat),
        }]
    }

    fn read(view: &View, typed: &str) -> Option<Result<Action, Text>> {
        // Chinese, Japanese and Arabic keyboards have question marks of their own.
        if [scene::PASS, "？", "؟"].contains(&typed.trim()) {
            return Some(Ok(Action::Pass));
        }
        let (typed, Some(choices)) = (typed.trim(), &view.choices) else {
            return Some(Ok(Action::typed(typed)));
        };
        let numbered = typed.parse().ok().filter(|number| (1..=choices.len()).contains(number));
        let named = || choices.iter().position(|choice| is_same_answer(choice, typed, false));
        let action = numbered.map(|number: usize| number - 1).or_else(named).map(Action::chosen);
        Some(action.ok_or_else(|| text!("quiz.no_choice", count = choices.len())))
    }

    fn simple_line(view: &View, _: Seat) -> Option<String> {
        let texts = [&view.prompt].into_iter().chain(view.choices.iter().flatten());
        Some(texts.map(String::as_str).collect::<Vec<_>>().join("\t"))
    }

    /// A stand-in must not answer for a pupil.
    fn bot(_: Level, _: Seat, _: &View, _: &Material, _: &mut dyn Rng) -> Option<Action> {
        Some(Action::Pass)
    }

    fn thinks_long(_: Level) -> bool {
        false
    }

    fn bench(_: &mut crate::bench::Bench) -> Result<(), crate::bench::Error> {
        Ok(())
    }
}
