//! What a script has shown to one viewer. Each viewer has their own, so none holds another's secret.

use std::collections::VecDeque;
use std::sync::Arc;

use super::output::Board;
use crate::words::is_control;

const MOST_LINES: usize = 200;

#[derive(Clone, Default, PartialEq)]
pub struct Screen {
    lines: VecDeque<Arc<str>>,
    /// How many have scrolled away.
    pub earlier: u32,
    /// The line that no line break has ended yet.
    open: String,
    /// After a carriage return, the next text takes that line's place.
    overwrites: bool,
    pub board: Option<Arc<Board>>,
}

impl Screen {
    pub fn write(&mut self, text: &str) {
        for piece in text.split_inclusive(['\n', '\r']) {
            let words = plain(piece.trim_end_matches(['\n', '\r']));
            if !words.is_empty() && std::mem::take(&mut self.overwrites) {
                self.open.clear();
            }
            self.open += &words;
            self.overwrites |= piece.ends_with('\r');
            if piece.ends_with('\n') {
                self.end_line();
            }
        }
    }

    /// As the Enter key does for those who do not see what was typed.
    pub fn end_open_line(&mut self) {
        if !self.open.is_empty() {
            self.end_line();
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let open = Some(&*self.open).filter(|open| !open.is_empty());
        self.lines.iter().map(|line| &**line).chain(open).map(Into::into).collect()
    }

    fn end_line(&mut self) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
            self.earlier += 1;
        }
        self.lines.push_back(std::mem::take(&mut self.open).into());
        self.overwrites = false;
    }
}

/// Without control characters but tabs and line breaks. Beginners colour their text with escape sequences, and all
/// of such a sequence goes.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().into_iter().flat_map(str::chars);
    let rest = pieces.flat_map(|piece| piece.chars().skip_while(|sign| (' '..='?').contains(sign)).skip(1));
    first.chain(rest).filter(|&sign| !is_control(sign) || matches!(sign, '\t' | '\n')).collect()
}
