//! Reads what follows a command's verb: `name=value` options, and lists of names.

use std::collections::BTreeMap;

use serde_json::Value;

/// The text before the `name=value` words at the line's end, and those.
pub fn with_options(line: &str) -> (&str, BTreeMap<String, Value>) {
    let (mut text, mut options) = (line, BTreeMap::new());
    loop {
        let (before, last) = text.rsplit_once(' ').unwrap_or(("", text));
        let Some((name, value)) = last.split_once('=') else { return (text, options) };
        let value = value.to_lowercase();
        let plain = value.parse::<i64>().map(Value::from).or_else(|_| value.parse::<bool>().map(Value::from));
        let value = plain.unwrap_or(value.into());
        options.insert(name.trim_start_matches('-').replace('-', "_").to_lowercase(), value);
        text = before.trim_end();
    }
}

/// Takes an option out of a line, if its value is a text that goes on to the next option.
pub fn without_text(line: &str, names: &[&str]) -> (String, Option<String>) {
    let mut words: Vec<_> = line.split(' ').collect();
    let Some(start) = words.iter().position(|word| names.iter().any(|name| word.starts_with(name))) else {
        return (line.to_owned(), None);
    };
    let is_option = |word: &str| word.find('=').is_some_and(|at| at > 1);
    let length = words[start + 1..].iter().take_while(|word| !is_option(word)).count();
    let option = words.drain(start..=start + length).collect::<Vec<_>>().join(" ");
    let text = option.split_once('=').map(|(_, text)| text.trim_matches(['"', ' ']).to_owned());
    (words.join(" ").trim().to_owned(), text)
}

/// With other separators about, a comma belongs to a name: "Müller, Anna".
pub fn listed(names: &str) -> Vec<&str> {
    let separators: &[char] = if names.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
    let names = names.split(separators).map(|name| name.trim().trim_start_matches('\u{feff}'));
    names.filter(|name| !name.is_empty()).collect()
}
