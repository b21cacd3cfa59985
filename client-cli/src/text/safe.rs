//! Makes foreign text harmless to a terminal.

use parlor_games::words::is_control;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

/// Longer than any text that an honest server sends.
const LONGEST: usize = 1000;
const LONGEST_OF_SCRIPT: usize = 1 << 20;
const TAB: usize = 8;

/// Replaces escape codes, line breaks and changes of writing direction with a visible mark.
pub fn defuse(text: &str) -> String {
    text.chars().map(|c| if is_control(c) { '\u{fffd}' } else { c }).collect()
}

/// Like [`defuse`], for so many characters of a text that keeps its line breaks. Tabs become spaces, as in a console.
pub fn lines(text: &str, most: usize) -> String {
    let line = |line: &str| {
        let (mut spaced, mut column, mut pieces) = (String::new(), 0, line.split('\t').peekable());
        while let Some(piece) = pieces.next().map(defuse) {
            column += piece.width();
            let gap = if pieces.peek().is_some() { TAB - column % TAB } else { 0 };
            (spaced, column) = (spaced + &piece + &" ".repeat(gap), column + gap);
        }
        spaced
    };
    text.chars().take(most).collect::<String>().split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Defuses and shortens every string in a message.
pub fn defuse_all(value: &mut Value) {
    defuse_within(value, false);
}

/// What a script has written may be long and have several lines. Those are split before they are printed.
fn defuse_within(value: &mut Value, is_script: bool) {
    match value {
        Value::String(text) if is_script => *text = lines(text, LONGEST_OF_SCRIPT),
        Value::String(text) => *text = defuse(text).chars().take(LONGEST).collect(),
        Value::Array(values) => values.iter_mut().for_each(|value| defuse_within(value, is_script)),
        Value::Object(fields) => {
            let is_view = fields.get("kind").is_some_and(|kind| kind == "script");
            for (name, value) in fields {
                let is_written = ["about", "traceback", "explanation"].contains(&&**name)
                    || (is_view && ["lines", "board", "question"].contains(&&**name));
                defuse_within(value, is_script || is_written);
            }
        }
        _ => {}
    }
}

/// One line of JSON with the same value, in which such characters are escaped.
pub fn json_line(value: &Value) -> String {
    let spell = |c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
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
