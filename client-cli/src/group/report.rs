//! Saves a contest's report or a round in the current folder, in the form that the locale's spreadsheets read.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use parlor_protocol::group::Snapshot;
use pure_rust_locales::{Locale, locale_match};
use serde_json::Value;

use super::describe;
use crate::text::{self, Language, t};

/// The locale for numbers, such as `de_CH.UTF-8` or `de-CH`.
pub fn locale() -> String {
    let variables = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    variables.chain(sys_locale::get_locale()).find(|locale| !locale.is_empty()).unwrap_or_default()
}

/// The decimal sign and the separator. Without a known locale, the language decides.
pub fn number_format(locale: &str, language: Language) -> (&'static str, &'static str) {
    let name = locale.split(['.', '@']).next().unwrap_or_default().replace('-', "_");
    let has_comma = language.text("group.decimal_mark", &[]).is_some_and(|mark| mark == ",");
    let usual = if has_comma { Locale::de_DE } else { Locale::en_US };
    let locale = Locale::try_from(name.as_str()).ok().filter(|_| name.contains('_')).unwrap_or(usual);
    match locale_match!(locale => LC_NUMERIC::DECIMAL_POINT) {
        "," => (",", ";"),
        // No locale data has the separator, and these two countries depart from the rule.
        _ if name.ends_with("_CH") || name.ends_with("_LI") => (".", ";"),
        _ => (".", ","),
    }
}

/// The group's title, the contest's and its date, in characters that every file system takes.
fn stem(group: &Snapshot, report: &Value) -> String {
    let latest = group.contest.as_ref().filter(|contest| report["contest"] == contest.number);
    let untitled = latest.map_or_else(
        || format!("{} {}", t!("format.unknown"), report["contest"]),
        |contest| text::named("format", contest.format),
    );
    named(group, report["title"].as_str().unwrap_or(&untitled), report["started_at"].as_str())
}

fn named(group: &Snapshot, title: &str, time: Option<&str>) -> String {
    file_name([group.title.as_deref().unwrap_or(&group.code), title, &describe::date(time)].into_iter())
}

fn file_name<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let words =
        parts.flat_map(|part| part[..part.floor_char_boundary(80)].split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Takes the `report` as it was sent, since its harmless form has no line breaks. Says where the files are.
pub fn save(group: &Snapshot, report: &Value) -> Result<String, String> {
    let stem = stem(group, report);
    let files = [
        ("standings_csv", "-standings", "csv"),
        ("rounds_csv", "-rounds", "csv"),
        ("trf", "", "trf"),
        ("pgn", "", "pgn"),
    ];
    let save = |(field, part, extension): (&str, &str, &str)| {
        Some(write_new(
            &format!("{stem}{part}"),
            extension,
            report[field].as_str().filter(|text| !text.is_empty())?,
        ))
    };
    outcome(files.into_iter().filter_map(save).collect())
}

/// Like [`save`], for the PGN of a `replay`.
pub fn save_round(replay: &Value) -> Result<String, String> {
    let pgn = replay["pgn"].as_str().ok_or_else(|| t!("records.no_pgn"))?;
    let names = replay["names"].as_array().into_iter().flatten().take(2);
    let stem = file_name([&replay["kind"]].into_iter().chain(names).filter_map(Value::as_str));
    let path = write_new(&stem, "pgn", pgn).map_err(|cause| t!("records.not_saved", cause = cause))?;
    outcome(Ok(vec![path]))
}

/// Like [`save`], for the reply to `progress`.
pub fn save_progress(group: &Snapshot, progress: &Value) -> Result<String, String> {
    let stem = named(group, &t!("progress.title"), Some(&jiff::Timestamp::now().to_string()));
    let path = write_new(&stem, "csv", progress["csv"].as_str().unwrap_or_default());
    outcome(path.map(|path| vec![path]))
}

fn outcome(paths: io::Result<Vec<PathBuf>>) -> Result<String, String> {
    match paths {
        Ok(paths) => {
            Ok(t!("group.saved", files = text::list(paths.iter().map(|path| path.display().to_string()))))
        }
        Err(cause) => Err(t!("group.not_saved", cause = cause)),
    }
}

/// A file that is there already may have been worked on, so a second one gets a number.
fn write_new(stem: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    for copy in 1..1000 {
        let name =
            if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{copy}.{extension}") };
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(text.as_bytes()).and_then(|()| std::path::absolute(name)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locale_and_not_the_language_decides_how_numbers_are_written() {
        for (locale, format) in [
            ("de-CH", (".", ";")),
            ("de_AT.UTF-8", (",", ";")),
            ("fr_FR@euro", (",", ";")),
            ("en_GB", (".", ",")),
            ("C.UTF-8", (",", ";")),
        ] {
            assert_eq!(number_format(locale, Language("de")), format, "{locale}");
        }
    }
}
