//! Names and chat lines, checked once where they come in.

use parlor_protocol::{ErrorCode, Refusal};
use unicode_normalization::UnicodeNormalization;

use crate::store::name_key;

const LONGEST_NAME: usize = 24;
const LONGEST_CHAT: usize = 500;

/// A player's name, or the lack of one.
#[derive(Debug, Clone, Default)]
pub struct Name(Option<String>);

impl Name {
    pub fn check(typed: Option<&str>) -> Result<Self, Refusal> {
        let name = clean(typed.unwrap_or_default(), LONGEST_NAME, ErrorCode::BadName, "A name")?;
        Ok(Self(Some(name).filter(|name| !name.is_empty())))
    }

    /// This name, with the lowest number that sets it apart from `others`: "Ada 2".
    pub fn apart_from<'a>(&self, others: impl Iterator<Item = &'a str>) -> Option<String> {
        let name = self.0.as_ref()?;
        let taken: Vec<String> = others.map(name_key).collect();
        let numbered = (2..).map(|number: usize| {
            let suffix = format!(" {number}");
            let stem: String = name.chars().take(LONGEST_NAME - suffix.len()).collect();
            format!("{}{suffix}", stem.trim_end())
        });
        std::iter::once(name.clone()).chain(numbered).find(|name| !taken.contains(&name_key(name)))
    }
}

#[derive(Debug)]
pub struct ChatLine(String);

impl ChatLine {
    pub fn check(typed: &str) -> Result<Self, Refusal> {
        let line = clean(typed, LONGEST_CHAT, ErrorCode::BadChat, "A chat message")?;
        if line.is_empty() {
            return Err(Refusal::new(ErrorCode::BadChat, "A chat message cannot be empty.")
                .with(|details| details.cause = Some("empty".into())));
        }
        Ok(Self(line))
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

fn clean(typed: &str, longest: usize, code: ErrorCode, what: &str) -> Result<String, Refusal> {
    let text: String = typed.trim().nfc().take(longest + 1).collect();
    if text.chars().count() > longest {
        return Err(Refusal::new(code, format!("{what} may have at most {longest} characters.")).with(
            |details| {
                details.cause = Some("too_long".into());
                details.max = longest.try_into().ok();
            },
        ));
    }
    if text.chars().any(steers_the_display) {
        let message = format!("{what} may not contain control characters or text-direction overrides.");
        return Err(Refusal::new(code, message).with(|details| details.cause = Some("control".into())));
    }
    Ok(text)
}

/// Control characters, the line and paragraph separators, and bidirectional overrides and isolates.
fn steers_the_display(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seated(typed: &str, others: &[&str]) -> Option<String> {
        Name::check(Some(typed)).unwrap().apart_from(others.iter().copied())
    }

    fn cause(refusal: Refusal) -> String {
        refusal.details.unwrap().cause.unwrap()
    }

    #[test]
    fn a_name_is_trimmed_and_composed_and_an_empty_one_is_none() {
        assert_eq!(seated(" Jo\u{308}rg\n", &[]).unwrap(), "Jörg");
        assert_eq!(seated(&"o\u{308}".repeat(24), &[]).unwrap(), "ö".repeat(24));
        assert_eq!(seated("  ", &[]), None);
    }

    #[test]
    fn a_taken_name_gets_a_number_within_the_limit() {
        assert_eq!(seated("ada", &["ADA", "Ada 2"]).unwrap(), "ada 3");
        assert_eq!(seated("WEISS", &["Weiß"]).unwrap(), "WEISS 2");
        let longest = "x".repeat(24);
        assert_eq!(seated(&longest, &[&longest]).unwrap(), format!("{} 2", "x".repeat(22)));
    }

    #[test]
    fn a_bad_name_or_line_is_refused_with_its_cause() {
        assert_eq!(cause(Name::check(Some(&"x".repeat(25))).unwrap_err()), "too_long");
        for typed in ["a\nb", "\u{1b}[2J", "a\u{202e}b", "a\u{2066}b", "a\u{9b}b"] {
            assert_eq!(cause(Name::check(Some(typed)).unwrap_err()), "control");
            assert_eq!(cause(ChatLine::check(typed).unwrap_err()), "control");
        }
        assert_eq!(cause(ChatLine::check(" ").unwrap_err()), "empty");
        assert_eq!(cause(ChatLine::check(&"ü".repeat(501)).unwrap_err()), "too_long");
        assert!(ChatLine::check(&"ü".repeat(500)).is_ok());
    }
}
