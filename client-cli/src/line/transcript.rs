//! Finds what is new in a script's console and board, so that each line is printed once.

use crate::scene::{Round, signs};
use crate::text::t;

#[derive(Default)]
pub struct Transcript {
    /// How many lines have been printed, and the last of them, which may still grow.
    count: usize,
    last: String,
    board: Vec<String>,
    /// The prompt and the answer that stand on the screen already. After `input`, the script's lines repeat them.
    pub echoed: Option<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Fresh {
    /// The last line that was printed, and what it has become.
    pub grown: Option<(String, String)>,
    pub lines: Vec<String>,
}

impl Transcript {
    pub fn follow(&mut self, lines: &[String], earlier: usize) -> Fresh {
        let known = self.count.checked_sub(earlier + 1).and_then(|at| lines.get(at));
        let mut grown =
            known.filter(|line| **line != self.last).map(|line| (self.last.clone(), line.clone()));
        let mut new = lines.get(self.count.saturating_sub(earlier)..).unwrap_or_default();
        if let Some(echo) = self.echoed.take_if(|_| grown.is_some() || !new.is_empty()) {
            let growth = grown.as_ref().map_or("", |(old, line)| line.strip_prefix(old).unwrap_or(line));
            let is_echo = |count: &usize| {
                new.get(..*count).is_some_and(|it| ink(&(growth.to_owned() + &it.concat())) == ink(&echo))
            };
            // It may have begun on a line that was still open.
            let breaks = echo.matches('\n').count();
            if let Some(count) = [breaks + usize::from(grown.is_none()), breaks].into_iter().find(is_echo) {
                (grown, new) = (None, &new[count..]);
            }
        }
        let missed = earlier.saturating_sub(self.count);
        let gap = (missed > 0).then(|| t!("line.missed", count = missed));
        (self.count, self.last) = (earlier + lines.len(), lines.last().cloned().unwrap_or_default());
        Fresh { grown, lines: gap.into_iter().chain(new.iter().cloned()).collect() }
    }

    /// Nothing if it is as it was.
    pub fn board(&mut self, round: &Round) -> Vec<String> {
        let board = round.grid().map(signs::lines).unwrap_or_default();
        if std::mem::replace(&mut self.board, board.clone()) == board { Vec::new() } else { board }
    }
}

/// Without white space, since a tab's width depends on where it stands.
fn ink(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(transcript: &mut Transcript, lines: &[&str], earlier: usize) -> (Option<String>, Vec<String>) {
        let fresh = transcript.follow(&Vec::from_iter(lines.iter().map(|it| it.to_string())), earlier);
        (fresh.grown.map(|grown| grown.1), fresh.lines)
    }

    #[test]
    fn each_line_is_given_once_and_an_echo_not_at_all() {
        let it = &mut Transcript::default();
        assert_eq!(follow(it, &["a", "a"], 0), (None, vec!["a".into(), "a".into()]));
        assert_eq!(follow(it, &["ab", "c"], 1), (Some("ab".into()), vec!["c".into()]));
        it.echoed = Some("\nName? Ada".into());
        assert_eq!(follow(it, &["ab", "c"], 1), (None, vec![]));
        assert_eq!(follow(it, &["c", "", "Name? Ada", "Age: "], 2), (None, vec!["Age: ".into()]));
        it.echoed = Some("9".into());
        assert_eq!(follow(it, &["Age: 9", "9"], 5), (None, vec!["9".into()]));
        assert_eq!(follow(it, &["z"], 10).1, ["(3 lines are not shown.)", "z"]);
    }
}
