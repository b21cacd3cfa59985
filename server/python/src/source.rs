//! A pupil's source, its lines, and the failures that point at them.

use std::fmt::Display;

use parlor_catalogue::Language;
use parlor_games::script::output::Failure;
use parlor_games::script::view::Cause;
use ruff_text_size::{Ranged, TextSize};

pub struct Source {
    pub text: String,
    pub language: Language,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: &str, language: Language) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, language, line_starts }
    }

    pub fn of(&self, node: &impl Ranged) -> &str {
        self.text.get(node.start().to_usize()..node.end().to_usize()).unwrap_or_default()
    }

    /// From 1.
    pub fn line_at(&self, offset: TextSize) -> u32 {
        self.line_starts.partition_point(|start| *start <= offset.to_usize()) as u32
    }

    pub fn line(&self, number: u32) -> &str {
        let start = self.line_starts.get((number as usize).wrapping_sub(1));
        start.and_then(|start| self.text[*start..].lines().next()).unwrap_or_default()
    }

    /// One entry of a traceback.
    pub fn frame(&self, line: u32, function: Option<&str>) -> String {
        let place = function.map(|name| format!(", in {name}")).unwrap_or_default();
        format!("  File \"main.py\", line {line}{place}\n    {}\n", shortened(self.line(line).trim()))
    }

    /// The text `explain.KEY`, whose placeholders are `{name}` and `{other}`.
    pub fn explain(&self, key: &str, name: &str, other: &str) -> String {
        let values: [(&str, &dyn Display); 2] = [("name", &shortened(name)), ("other", &shortened(other))];
        self.language.text(&format!("explain.{key}"), &values).unwrap_or_default()
    }

    /// A failure that is found without running anything.
    pub fn refusal(&self, line: Option<u32>, error: &str, explanation: String) -> Failure {
        let traceback = line.map(|line| self.frame(line, None)).unwrap_or_default() + &shortened(error);
        Failure { cause: Cause::Exception, line, traceback, explanation }
    }
}

/// A script decides how long its lines and messages are, and a failure is stored.
pub fn shortened(text: &str) -> String {
    text.char_indices().nth(500).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
