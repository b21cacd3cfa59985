//! Key presses as both interactive front ends understand them, the same on every platform.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Control(char),
    Enter,
    Backspace,
    /// Any other named key.
    Other(KeyCode),
}

impl Key {
    /// `None` for a release, which Windows reports too.
    pub fn pressed(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl and Alt, with the character that it makes.
        let control =
            event.modifiers.contains(KeyModifiers::CONTROL) && !event.modifiers.contains(KeyModifiers::ALT);
        (event.kind != KeyEventKind::Release).then_some(match event.code {
            KeyCode::Enter => Self::Enter,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Char('j' | 'm') if control => Self::Enter,
            KeyCode::Char('h') if control => Self::Backspace,
            KeyCode::Char(c) if control => Self::Control(c),
            KeyCode::Char(c) => Self::Char(c),
            other => Self::Other(other),
        })
    }

    /// Applies a key that edits a line of at most `limit` characters.
    pub fn edit(self, line: &mut String, limit: usize) {
        match self {
            Self::Char(c) if !c.is_control() && line.chars().count() < limit => line.push(c),
            Self::Backspace => _ = line.pop(),
            Self::Control('u') => line.clear(),
            Self::Control('w') => line.truncate(line.trim_end().rfind(' ').map_or(0, |space| space + 1)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_releases_are_ignored_and_altgr_types_its_character() {
        let release = KeyEvent::new_with_kind(KeyCode::Char('a'), KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::pressed(release), None);
        let at = KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(Key::pressed(at), Some(Key::Char('@')));
    }
}
