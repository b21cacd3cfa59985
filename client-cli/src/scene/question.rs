//! A round that is one question of many: it is answered once, scores points, and is neither won nor lost.

use parlor_games::scene::{Part, Text, Tone};
use parlor_protocol::Action;

use super::Round;

/// The name of the choice that gives no answer.
pub const PASS: &str = "?";

/// A line such as the answer or the solution.
pub struct Labelled {
    pub label: String,
    /// Each with its tone, and whether it is a difference that has to stand out.
    pub pieces: Vec<(String, Tone, bool)>,
}

impl Round {
    pub fn is_question(&self) -> bool {
        self.scene.points.is_some()
    }

    /// The action of the text field, and where its text goes.
    pub fn text_action(&self) -> Option<(&Action, &'static str)> {
        self.scene.parts.iter().find_map(|part| match part {
            Part::TextBox { action, field, .. } => Some((action, *field)),
            _ => None,
        })
    }

    pub(super) fn text_of(&self, action: &Action) -> Option<String> {
        action.to_value()[self.text_action()?.1].as_str().map(str::to_owned)
    }

    /// The faint spans at the beginning are the label. Where all the rest differs, nothing stands out.
    pub fn labelled(&self, spans: &[(Text, Tone)]) -> Labelled {
        let (label, rest) = spans.split_at(spans.iter().take_while(|span| span.1 == Tone::Faint).count());
        let is_mixed = rest.iter().any(|span| span.1 == Tone::Plain);
        let piece = |(text, tone): &(Text, Tone)| (self.say(text), *tone, is_mixed && *tone != Tone::Plain);
        Labelled {
            label: label.iter().map(|span| self.say(&span.0)).collect(),
            pieces: rest.iter().map(piece).collect(),
        }
    }

    /// The question, the answer and the solution as plain text, with the differences in brackets.
    pub(super) fn feedback(&self) -> Vec<String> {
        let line = |part: &Part| {
            let Part::Line { spans } = part else { return None };
            let Labelled { label, pieces } = self.labelled(spans);
            let marked = |(text, _, differs)| if differs { format!("[{text}]") } else { text };
            Some(label + &pieces.into_iter().map(marked).collect::<String>())
        };
        self.scene.parts.iter().filter_map(line).collect()
    }
}
