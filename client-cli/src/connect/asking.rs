//! Asks the player on the way to a session: on the console, or in a dialog of the full screen.

use tokio::sync::{mpsc, oneshot};

use super::Connector;
use crate::args::FrontEnd;
use crate::failure::Failure;
use crate::json;
use crate::line::questions;
use crate::text::t;

/// Each begins with its text. The answer is what was typed, or the label that was chosen.
pub enum Question {
    Secret(String),
    /// With what the field holds at first.
    Line(String, String),
    /// With the labels that a dialog has for yes and for no.
    YesOrNo(String, [String; 2]),
    OneOf(String, Vec<String>),
}

/// Leads to the full screen, which breaks a question off by dropping the sender for its answer.
pub type Dialogs = mpsc::UnboundedSender<(Question, oneshot::Sender<String>)>;

impl Connector {
    /// Whether a person is there.
    pub(super) fn may_ask(&self) -> bool {
        self.dialogs.is_some() || (self.console.interactive && self.front_end != FrontEnd::Json)
    }

    pub(super) async fn ask(&mut self, question: Question) -> Result<String, Failure> {
        let (console, (answer, answered)) = (&mut self.console, oneshot::channel());
        if let Some(dialogs) = &self.dialogs {
            let _ = dialogs.send((question, answer));
            return answered.await.map_err(|_| Failure::Cancelled);
        }
        match question {
            Question::Secret(text) => questions::line(console, text, true).await,
            Question::Line(text, _) => questions::line(console, text, false).await,
            Question::YesOrNo(text, [yes, no]) => {
                Ok(if questions::consent(console, text).await? { yes } else { no })
            }
            Question::OneOf(text, mut labels) => {
                console.say(&text);
                console.say_all(labels.iter().zip(1..).map(|(label, at)| format!("  {at}. {label}")));
                let prompt = t!("ask.server", max = labels.len());
                Ok(labels.remove(questions::position(console, prompt, labels.len()).await?))
            }
        }
    }

    /// `yes` and `no` are catalogue keys.
    pub(super) async fn consent(&mut self, text: String, yes: &str, no: &str) -> Result<bool, Failure> {
        Ok(self.ask(Question::YesOrNo(text, [t!(yes), t!(no)])).await? == t!(yes))
    }

    /// The full screen shows by itself which server it has reached.
    pub fn remark(&mut self, text: &str) {
        match self.front_end {
            _ if self.dialogs.is_some() => {}
            FrontEnd::Json => json::remark(text),
            _ => self.console.say(text),
        }
    }
}
