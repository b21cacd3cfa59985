//! A question for people: the prompt, the way to answer, and afterwards the answer beside the solution.

use parlor_protocol::Verdict;

use super::View;
use crate::answer::{Action, text_box};
use crate::scene::{Button, Part, Scene, Sight, Text, Tone};
use crate::text;

/// What is typed to pass.
pub const PASS: &str = "?";

pub fn scene(view: &View, sight: &Sight<Action>) -> Scene {
    let mut parts = vec![Part::line(view.prompt.as_str().into(), Tone::Strong)];
    let mut summary = vec![text!("quiz.question", prompt = view.prompt.as_str())];
    let button = |name: String, label, action| Button {
        label,
        tone: Tone::Plain,
        takes: 0,
        choice: sight.choice(name, action),
    };
    let Some(verdict) = view.verdict else {
        let choices = view.choices.iter().flatten().enumerate();
        let label = |index: usize, text: &str| text!("quiz.choice", number = index + 1, text = text);
        summary.extend(choices.clone().map(|(index, text)| label(index, text)));
        let choices = choices
            .map(|(index, text)| button((index + 1).to_string(), label(index, text), Action::chosen(index)));
        let pass = sight.you.map(|_| button(PASS.into(), text!("quiz.pass"), Action::Pass));
        if view.choices.is_none() && sight.you.is_some() {
            parts.push(text_box(text!("quiz.your_answer")));
        }
        parts.push(Part::Buttons { buttons: choices.chain(pass).collect() });
        let prompt = text!(if view.choices.is_some() { "ask.choice" } else { "ask.answer" });
        return Scene { parts, summary, prompt, verb: "key.answer", ..scoring(0.0) };
    };
    let solution = view.solution.as_deref().unwrap_or_default();
    let marked = |label, pieces: &[(String, bool)], tone| {
        let piece = |(text, differs): &(String, bool)| {
            (text.as_str().into(), if *differs { tone } else { Tone::Plain })
        };
        Part::Line {
            spans: [(label, Tone::Faint), (" ".into(), Tone::Faint)]
                .into_iter()
                .chain(pieces.iter().map(piece))
                .collect(),
        }
    };
    match &view.difference {
        Some(difference) => parts.extend([
            marked(text!("quiz.given"), &difference.given, Tone::Bad),
            marked(text!("quiz.solution"), &difference.solution, Tone::Good),
        ]),
        None => parts.push(marked(text!("quiz.solution"), &[(solution.into(), true)], Tone::Good)),
    }
    let (headline, points) = match verdict {
        Verdict::Right => ("quiz.right", 1.0),
        Verdict::Almost => ("quiz.almost", 0.5),
        Verdict::Wrong if view.given.is_some() => ("quiz.wrong", 0.0),
        Verdict::Wrong => ("quiz.unanswered", 0.0),
    };
    let summary = vec![Text::joined(" ", [text!("quiz.solution"), solution.into()])];
    Scene { parts, summary, headline: Some(text!(headline)), ..scoring(points) }
}

fn scoring(points: f64) -> Scene {
    Scene { points: Some(points), own_drawing: true, ..Scene::default() }
}
