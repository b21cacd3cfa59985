//! Makes foreign text harmless to a terminal.

use serde_json::Value;

/// Longer than any text that an honest server sends.
const LONGEST: usize = 1000;

/// Whether a terminal would obey this character instead of showing it.
fn commands_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces escape codes, line breaks and changes of writing direction with a visible mark.
pub fn defuse(text: &str) -> String {
    text.chars().map(|c| if commands_terminal(c) { '\u{fffd}' } else { c }).collect()
}

/// Defuses and shortens every string in a message.
pub fn defuse_all(value: &mut Value) {
    match value {
        Value::String(text) => *text = defuse(text).chars().take(LONGEST).collect(),
        Value::Array(values) => values.iter_mut().for_each(defuse_all),
        Value::Object(fields) => fields.values_mut().for_each(defuse_all),
        _ => {}
    }
}

/// One line of JSON with the same value, in which such characters are escaped.
pub fn json_line(value: &Value) -> String {
    let spell = |c| if commands_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(spell).collect()
}

/// Each character, followed by its nearest spelling.
const IN_ASCII: &str = "äae öoe üue ÄAe ÖOe ÜUe ßss …... “\" ”\" „\" ’' –- ·- ─- ←< ‹< →> ›> ▶> ↑^ ▲^ ↓v •* ●* ★* ○o █# ░. ♣C ♥H ♦D │| ╭+ ╮+ ╰+ ╯+ ▼v ≡= ▒*";

/// For a terminal without Unicode.
pub fn to_ascii(text: &str) -> String {
    let spell = |c: char| {
        let plain = || parlor_games::words::natural::key(c).filter(char::is_ascii).unwrap_or('?').into();
        let listed =
            || IN_ASCII.split(' ').find_map(|pair| pair.strip_prefix(c)).map_or_else(plain, String::from);
        if c.is_ascii() { c.into() } else { listed() }
    };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const HOSTILE: &str = "a\x1b[2J\u{9b}\x07\r\n\x7f\u{202e}z";

    #[test]
    fn nothing_that_a_terminal_obeys_is_left() {
        assert_eq!(defuse(HOSTILE), "a�[2J������z");
        assert_eq!(defuse("Jürgen 山田 🎲"), "Jürgen 山田 🎲");
    }

    #[test]
    fn a_json_line_keeps_its_value_and_is_harmless() {
        let value = json!({ "name": HOSTILE, HOSTILE: 1 });
        let line = json_line(&value);
        assert!(line.chars().all(|c| c.is_ascii() && !c.is_control()), "{line}");
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), value);
    }

    #[test]
    fn german_stays_readable_in_ascii() {
        assert_eq!(to_ascii("„Größe“ – é山"), "\"Groesse\" - e?");
    }
}
