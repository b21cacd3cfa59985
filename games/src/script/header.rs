//! What a script says of itself in the comments at its top, such as `# players: 3-12`.

use std::collections::BTreeMap;

use super::screen::plain;

/// Of `about`, in characters.
const LONGEST: usize = 1000;

/// By language. The text that names none is under the empty tag.
pub type Texts = BTreeMap<String, String>;

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Header {
    pub titles: Texts,
    /// Its first line is the game's tagline, and the others are its rules.
    pub about: Texts,
    pub icon: Option<String>,
    /// The least and the most, not yet checked.
    pub seats: [i32; 2],
}

impl Header {
    /// A line such as `# title de: Würfeln` is for one language.
    pub fn read(source: &str) -> Self {
        let mut header = Self { seats: likely_seats(source), ..Self::default() };
        let lines =
            source.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
        let comments = lines.map_while(|line| line.strip_prefix('#'));
        for (name, value) in comments.filter_map(|line| line.split_once([':', '='])) {
            let (name, value) = (name.to_lowercase(), plain(value.trim()));
            let mut words = name.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
            let (name, language) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
            match name {
                _ if value.is_empty() || language.len() > 2 => {}
                "title" | "titel" => _ = header.titles.insert(language.into(), value),
                "about" => {
                    let about = header.about.entry(language.into()).or_default();
                    *about = format!("{about}\n{value}").trim().chars().take(LONGEST).collect();
                }
                "icon" => header.icon = Some(value.chars().take(8).collect()),
                "players" | "seats" | "spieler" => header.seats = range(&value).unwrap_or(header.seats),
                _ => {}
            }
        }
        header
    }
}

/// The text for this language, or else the one for all.
pub fn in_language<'a>(texts: &'a Texts, language: &str) -> Option<&'a String> {
    texts.get(language).or(texts.get("")).or(texts.values().next())
}

/// Such as `4`, `3-12`, `3 to 12` or `3+`.
fn range(text: &str) -> Option<[i32; 2]> {
    let mut numbers =
        text.split(|sign: char| !sign.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let least = numbers.next()?;
    Some([least, numbers.next_back().unwrap_or(if text.contains('+') { 12 } else { least })])
}

/// For a script that does not say. A function that it defines itself is none of Parlor's.
fn likely_seats(source: &str) -> [i32; 2] {
    let is_in_name = |sign: char| sign.is_alphanumeric() || matches!(sign, '_' | '.');
    let code = || source.lines().filter(|line| !line.trim_start().starts_with('#'));
    let has = |text: &str| {
        code().any(|line| line.match_indices(text).any(|(at, _)| !line[..at].ends_with(is_in_name)))
    };
    let calls = |name| has(&format!("{name}(")) && !has(&format!("def {name}("));
    if !["ask", "tell", "ask_all"].into_iter().any(calls) {
        [1, 1]
    } else if calls("ask_all") || (has("in players") || has("(players)")) && !has("players =") {
        [2, 12]
    } else {
        [2, 2]
    }
}
