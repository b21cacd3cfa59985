//! Understands the notes at the top of Anki's export, and takes its markup off a field.

/// What the lines such as `#separator:tab` say. Excel's `sep=;` is such a line too.
#[derive(Default)]
pub struct Header {
    pub lines: usize,
    pub separator: Option<char>,
    /// The columns of ids, note types, decks and tags, counted from 1.
    pub passed_over: Vec<usize>,
    has_html: bool,
}

const MOST_LINES: usize = 20;
const SEPARATORS: [(&str, char); 6] =
    [("tab", '\t'), ("comma", ','), ("semicolon", ';'), ("pipe", '|'), ("colon", ':'), ("space", ' ')];

impl Header {
    pub fn of(text: &str) -> Self {
        // Older exports have markup and do not say so.
        let has_html = ["</", "<br", "<img ", "&nbsp;"].iter().any(|mark| text.contains(mark));
        let mut header = Self { has_html, ..Self::default() };
        for line in text.lines().take(MOST_LINES).map(|line| line.trim_matches(['"', '\u{feff}'])) {
            let Some((key, value)) = line.split_once([':', '=']) else { break };
            let word = value.trim_matches(|c: char| !c.is_alphanumeric());
            let named = SEPARATORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            match key {
                "sep" if !word.is_empty() => break,
                "sep" | "#separator" => header.separator = named.map(|it| it.1).or(value.chars().next()),
                "#html" => header.has_html |= word == "true",
                "#guid column" | "#notetype column" | "#deck column" | "#tags column" => {
                    header.passed_over.extend(word.parse::<usize>().ok())
                }
                "#columns" | "#deck" | "#notetype" | "#tags" | "#if matches" => {}
                _ => break,
            }
            header.lines += 1;
        }
        header
    }

    pub fn plain(&self, field: &str) -> String {
        let field = without(field, "[sound:", ']', |_| Some(""));
        if !self.has_html {
            return field;
        }
        let text = without(&field, "<", '>', |tag| {
            let name = tag.trim_start_matches('/').split([' ', '/']).next()?.to_ascii_lowercase();
            let is_break = ["br", "div", "p", "li", "hr", "td"].contains(&name.as_str());
            name.starts_with(char::is_alphabetic).then_some(if is_break { " " } else { "" })
        });
        html_escape::decode_html_entities(&text).into()
    }
}

/// Replaces each stretch from `open` to `close` for whose inside there is a replacement.
fn without(text: &str, open: &str, close: char, replacement: fn(&str) -> Option<&'static str>) -> String {
    let mut pieces = text.split(open);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let replaced = piece.split_once(close).and_then(|(it, after)| Some((replacement(it)?, after)));
        let (mark, after) = replaced.unwrap_or((open, piece));
        text + mark + after
    })
}
