//! Reads a word list in whatever form an editor or a spreadsheet saved it.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::spelling::{Flaw, Word};

const MAX_MEBIBYTES: usize = 16;

const LINE_ENDS: [char; 6] = ['\n', '\r', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}'];
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Byte order marks, soft hyphens, zero-width and direction marks, padding, and DOS's end of file.
const INVISIBLE: [char; 7] = ['\u{feff}', '\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\0', '\u{1a}'];

/// How the files of word processors and spreadsheets begin.
const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"];

/// What people put above a column of words, spelled as a `Word` is.
const HEADINGS: [&str; 12] = [
    "word",
    "words",
    "wordlist",
    "vocabulary",
    "wort",
    "woerter",
    "wortliste",
    "lernwoerter",
    "vokabel",
    "vokabeln",
    "begriff",
    "begriffe",
];

/// A line that holds no word. Its text is left out, because it may be nearly a secret word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    line: usize,
    cause: Cause,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Spelling(#[from] Flaw),
    #[error("it has several columns, and no heading such as Word or Wort says which to take")]
    Columns,
    #[error("it looks like the heading of the column; if it is meant as a word, move it down")]
    Heading,
}

/// Why a file is no word list.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordsError {
    #[error("it is empty; put one word on each line")]
    Empty,
    #[error("it has no usable word ({first}); put one word on each line")]
    NoWord { first: Skipped },
    #[error("it is not plain text; save it as text or CSV, with one word on each line")]
    NotText,
    #[error("it is larger than {MAX_MEBIBYTES} MiB; use a shorter list")]
    TooLarge,
}

pub(super) fn read(bytes: &[u8]) -> Result<(Vec<Word>, Vec<Skipped>), WordsError> {
    if bytes.len() > MAX_MEBIBYTES << 20 {
        return Err(WordsError::TooLarge);
    }
    let text = decode(bytes).ok_or(WordsError::NotText)?.replace("\r\n", "\n");
    let mut words = Vec::new();
    let mut skipped = Vec::new();
    let mut column = None;
    for (text, line) in text.split(LINE_ENDS).zip(1..) {
        let text = text.replace(INVISIBLE, "");
        if words.is_empty() && column.is_none() {
            column = Column::headed_in(&text);
            if column.is_some() {
                skipped.push(Skipped { line, cause: Cause::Heading });
                continue;
            }
        }
        match word_on(&text, column) {
            Ok(word) => words.extend(word),
            Err(cause) => skipped.push(Skipped { line, cause }),
        }
    }
    if words.is_empty() {
        return Err(skipped
            .into_iter()
            .next()
            .map_or(WordsError::Empty, |first| WordsError::NoWord { first }));
    }
    Ok((words, skipped))
}

/// `None` if the bytes are not text.
fn decode(bytes: &[u8]) -> Option<String> {
    if DOCUMENTS.iter().any(|start| bytes.starts_with(start)) {
        return None;
    }
    // Without a byte order mark, UTF-16 shows in the zero half of each Latin letter.
    let zeros = |offset| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let text = if bytes.starts_with(b"\xff\xfe") || zeros(1) > bytes.len() / 4 {
        UTF_16LE.decode_without_bom_handling(bytes).0.into_owned()
    } else if bytes.starts_with(b"\xfe\xff") || zeros(0) > bytes.len() / 4 {
        UTF_16BE.decode_without_bom_handling(bytes).0.into_owned()
    } else {
        // Line by line, because a list that was pieced together can be in both encodings.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
        lines.map(|line| str::from_utf8(line).map_or_else(|_| windows_1252(line), Cow::from)).collect()
    };
    (!text.trim_end_matches('\0').contains('\0')).then_some(text)
}

fn windows_1252(line: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line)).0
}

/// Where the words are in a table, as its heading tells.
#[derive(Clone, Copy)]
struct Column {
    separator: char,
    index: usize,
}

impl Column {
    /// `None` unless just one cell of the line is a heading for words.
    fn headed_in(line: &str) -> Option<Self> {
        let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator)).unwrap_or('\t');
        let is_heading = |cell| Word::spell(cell).is_ok_and(|word| HEADINGS.contains(&word.as_str()));
        let separators = [separator];
        let mut headings = cells(line, &separators).enumerate().filter(|&(_, cell)| is_heading(cell));
        let (index, _) = headings.next()?;
        headings.next().is_none().then_some(Self { separator, index })
    }
}

/// `None` for a line that looks blank in an editor or a spreadsheet.
fn word_on(line: &str, column: Option<Column>) -> Result<Option<Word>, Cause> {
    let mut filled: Vec<&str> = match column {
        Some(Column { separator, index }) if line.contains(separator) => {
            cells(line, &[separator]).skip(index).take(1).collect()
        }
        _ => cells(line, &SEPARATORS).collect(),
    };
    filled.retain(|cell| !cell.is_empty());
    let is_number = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
    match filled[..] {
        // Excel's note of the separator.
        [] | ["sep=" | "sep=," | "sep=;"] => Ok(None),
        [cell] => Ok(Some(Word::spell(cell)?)),
        [number, cell] if is_number(number) => Ok(Some(Word::spell(cell)?)),
        _ => Err(Cause::Columns),
    }
}

fn cells<'a>(line: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let mut in_quotes = false;
    let ends_cell = move |character| {
        in_quotes ^= character == '"';
        !in_quotes && separators.contains(&character)
    };
    line.split(ends_cell).map(unquoted)
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote));
    inner.unwrap_or(cell).trim()
}
