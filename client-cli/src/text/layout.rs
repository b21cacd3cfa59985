//! Measures text as the terminal will show it, breaks it into lines, and lines it up in columns.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::{printable, t};

pub fn width(text: &str) -> usize {
    printable(text).width()
}

/// Breaks at spaces, and within a word that is longer than a line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(String::from).collect()
}

/// Puts as many side by side as fit into a line, and breaks none.
pub fn pack(texts: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for text in texts {
        match lines.last_mut().filter(|line| width(line) + 2 + width(&text) <= most) {
            Some(line) => *line += &format!("  {text}"),
            None => lines.push(text),
        }
    }
    lines
}

/// `head` has catalogue keys.
pub fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<String> {
    lined_up([head.map(|key| t!(key))].into_iter().chain(rows))
}

pub fn lined_up<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> Vec<String> {
    let rows: Vec<_> = rows.collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).fold(0, usize::max));
    let padded = |(cell, widest): (String, usize)| printable(&cell) + &" ".repeat(widest - width(&cell) + 2);
    let line = |row: [String; N]| row.into_iter().zip(widths).map(padded).collect::<String>();
    rows.into_iter().map(|row| line(row).trim_end().to_owned()).collect()
}
