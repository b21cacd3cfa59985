//! Names, titles and chat lines, checked once where they come in.

use std::collections::HashSet;

use parlor_games::words::is_control;
use parlor_protocol::{ErrorCode, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LONGEST_NAME: usize = 24;
const LONGEST_TITLE: usize = 60;
const LONGEST_CHAT: usize = 500;

/// A player's name, or the lack of one.
#[derive(Debug, Clone, Default)]
pub struct Name(Option<String>);

impl Name {
    pub fn check(typed: Option<&str>) -> Result<Self, Refusal> {
        visible(typed.unwrap_or_default(), LONGEST_NAME, "A name").map(Self)
    }

    pub fn as_str(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// This name, with the lowest number that sets it apart from `others`: "Ada 2".
    pub fn apart_from<'a>(&self, others: impl Iterator<Item = &'a str>) -> Option<String> {
        self.first_free(&others.collect())
    }

    pub fn first_free(&self, taken: &Taken) -> Option<String> {
        let name = self.0.as_ref()?;
        let numbered = (2..).map(|number: usize| {
            let suffix = format!(" {number}");
            let stem: String = name.chars().take(LONGEST_NAME - suffix.len()).collect();
            format!("{}{suffix}", stem.trim_end())
        });
        std::iter::once(name.clone()).chain(numbered).find(|name| !taken.contains(name))
    }
}

/// Names that are in use. Another one clashes if it differs only in letter case, or looks the same.
#[derive(Default)]
pub struct Taken {
    folded: HashSet<String>,
    looks: HashSet<String>,
}

impl Taken {
    pub fn add(&mut self, name: &str) {
        self.folded.insert(folded(name));
        self.looks.insert(look(name));
    }

    pub fn contains(&self, name: &str) -> bool {
        self.folded.contains(&folded(name)) || self.looks.contains(&look(name))
    }
}

impl<'a> FromIterator<&'a str> for Taken {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut taken = Self::default();
        names.into_iter().for_each(|name| taken.add(name));
        taken
    }
}

/// Two names clash if they share one of these.
pub fn likenesses(name: &str) -> [String; 2] {
    [folded(name), look(name)]
}

/// The same for a name in any letter case. Going through upper case makes ß equal to SS. The leaderboard's rows
/// are stored under it, so it must never change.
pub fn name_key(name: &str) -> String {
    name.trim().to_lowercase().to_uppercase().to_lowercase().nfc().collect()
}

/// Like `name_key`, and blind to what cannot be seen and to the dot of the Turkish İ.
pub fn folded(name: &str) -> String {
    let shown: String = name.nfkc().filter(|&c| !is_invisible(c) && !shapes_neighbours(c)).collect();
    name_key(&shown).replace("i\u{307}", "i").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The same for names that mix up alphabets to look alike. Within ASCII nothing is mixed up, or Marnie could
/// not sit beside Mamie.
fn look(name: &str) -> String {
    let mut look = String::new();
    for c in name.nfkd().filter(|&c| !is_invisible(c) && !shapes_neighbours(c)) {
        match c.is_ascii() {
            true => look.push(c),
            false => look.extend(unicode_security::skeleton(c.encode_utf8(&mut [0; 4]))),
        }
    }
    // Unicode gives l as the likeness of every upright stroke.
    look.replace('I', "l").to_lowercase()
}

/// A group's or a contest's title; `None` for an empty one.
pub fn title(typed: &str) -> Result<Option<String>, Refusal> {
    visible(typed, LONGEST_TITLE, "A title").map_err(|refusal| refusal.field("title"))
}

#[derive(Debug)]
pub struct ChatLine(String);

impl ChatLine {
    pub fn check(typed: &str) -> Result<Self, Refusal> {
        let line = clean(typed, LONGEST_CHAT, ErrorCode::BadChat, "A chat message")?;
        if line.is_empty() {
            return Err(Refusal::new(ErrorCode::BadChat, "A chat message cannot be empty.").cause("empty"));
        }
        Ok(Self(line))
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

/// The text without invisible characters, or `None` if nothing of it can be seen.
fn visible(typed: &str, longest: usize, what: &str) -> Result<Option<String>, Refusal> {
    let typed: String = typed.chars().filter(|&c| !is_invisible(c)).collect();
    let text = clean(&typed, longest, ErrorCode::BadName, what)?;
    let shows = |c: char| !c.is_whitespace() && !shapes_neighbours(c) && !is_combining_mark(c);
    Ok(Some(text).filter(|text| text.chars().any(shows)))
}

fn clean(typed: &str, longest: usize, code: ErrorCode, what: &str) -> Result<String, Refusal> {
    // A pasted tab looks like a space, so a refusal would leave the player with nothing to delete.
    let text: String = typed.trim().replace('\t', " ").nfc().take(longest + 1).collect();
    if text.chars().count() > longest {
        let refusal = Refusal::new(code, format!("{what} may have at most {longest} characters."));
        return Err(refusal.cause("too_long").with(|details| details.max = longest.try_into().ok()));
    }
    if text.chars().any(is_control) {
        let message = format!("{what} may not contain control characters or text-direction overrides.");
        return Err(Refusal::new(code, message).cause("control"));
    }
    Ok(text)
}

/// Fillers, marks and spaces of no width, which show nothing and change nothing around them.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180e}'
    ) || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'..='\u{2065}' | '\u{206a}'..='\u{206f}')
        || matches!(c, '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffc}')
        || matches!(c, '\u{1bca0}'..='\u{1bca3}' | '\u{1d159}' | '\u{1d173}'..='\u{1d17a}')
}

/// Joiners, variation selectors and tags. They show nothing either, but emoji and Persian names need them.
fn shapes_neighbours(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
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
    fn a_name_that_cannot_be_seen_is_no_name() {
        for typed in
            ["\u{200b}", "\u{3164}", "\u{2800}", " \u{200d}\u{fe0f} ", "\u{115f}\u{1160}", "\u{e0041}"]
        {
            assert_eq!(seated(typed, &[]), None, "{typed:?}");
        }
        assert_eq!(seated("👩\u{200d}🚀", &[]).unwrap(), "👩\u{200d}🚀");
    }

    #[test]
    fn a_name_that_looks_like_a_taken_one_gets_a_number() {
        for typed in ["Ada\u{200b}", "A\u{200d}da", "\u{410}da", "\u{430}d\u{430}", "\u{391}da", "Ａｄａ"]
        {
            assert!(seated(typed, &["Ada"]).unwrap().ends_with(" 2"), "{typed:?}");
        }
        assert_eq!(seated("ipek", &["İpek"]).unwrap(), "ipek 2");
        for (typed, other) in [("Marnie", "Mamie"), ("Jörg", "Jorg"), ("Ada 10", "Ada lO")] {
            assert_eq!(seated(typed, &[other]).unwrap(), typed);
        }
    }

    #[test]
    fn a_pasted_tab_is_a_space() {
        assert_eq!(ChatLine::check("good\tgame").unwrap().into_text(), "good game");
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
