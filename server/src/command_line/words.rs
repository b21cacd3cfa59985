//! `parlor-server words FILE`, which shows what is read from a word list, and the banner's lines about one.

use std::io::Write;
use std::path::Path;

use crate::word_list::{self, Reading, WordChoices, WordList, WordsIn};

pub fn run(path: &Path, choices: &WordChoices, as_json: bool) -> Result<(), String> {
    let refuse = |why| format!("The word list {} cannot be used: {why}.", path.display());
    let list = word_list::open(path, choices).map_err(refuse)?;
    let report = if as_json {
        serde_json::to_string(&list).map_err(|error| error.to_string())?
    } else {
        let notes = notes(&list, usize::MAX).into_iter().map(|note| format!("\n{note}"));
        format!("{}{}.{}", table(&list), count(&list), notes.collect::<String>())
    };
    let _ = writeln!(std::io::stdout(), "{report}");
    list.lack_of_words().map(refuse).map_or(Ok(()), Err)
}

fn table(list: &WordList) -> String {
    let width = list.entries.iter().map(|entry| entry.word.chars().count()).max().unwrap_or_default();
    let rows = list.entries.iter().map(|entry| match &entry.clue {
        Some(clue) => format!("{:<width$}  {clue}\n", entry.word, width = width.min(30)),
        None => format!("{}\n", entry.word),
    });
    rows.chain(["\n".into()]).collect()
}

pub fn count(list: &WordList) -> String {
    format!("{} of {} word{}", list.kept(), list.offered(), if list.offered() == 1 { "" } else { "s" })
}

/// What was skipped, up to `most` lines of it, and each guess with the flag that overrules it.
pub fn notes(list: &WordList, most: usize) -> Vec<String> {
    let (skipped, Reading { columns, source }) = (list.skipped(), &list.reading);
    let mut notes: Vec<String> = skipped.iter().take(most).map(|it| format!("Skipped: {it}.")).collect();
    if skipped.len() > most {
        notes.push(format!("And {} more, which `parlor-server words FILE` lists.", skipped.len() - most));
    }
    if skipped.iter().any(|skipped| skipped.cause == "heading") {
        notes.push("To keep headings as words, give --headings none.".into());
    }
    match columns.words {
        _ if !columns.guessed => {}
        WordsIn::All => {
            notes.push("Every cell is a word. For words with clues, give --word-column 1.".into())
        }
        WordsIn::Column(words) => {
            let clues = columns.clues.map(|clues| format!(" and the clues in column {}", clues.number()));
            let other = columns.clues.map_or("N".into(), |clues| clues.number().to_string());
            notes.push(format!("The words are in column {}{}.", words.number(), clues.unwrap_or_default()));
            notes
                .push(format!("To choose otherwise, give --word-column {other} (or all), or --clue-column."));
        }
    }
    if let Some(sheet) = source.sheet.filter(|_| source.has_other_sheets) {
        let (name, sheets) = (&source.sheets[sheet - 1], source.sheets.len());
        notes.push(format!("This is sheet {sheet} of {sheets}, \"{name}\". For another, give --sheet N."));
    }
    if let Some(encoding) = source.encoding {
        notes.push(format!("The encoding is {encoding}. If accents look wrong, give --encoding."));
    }
    notes
}
