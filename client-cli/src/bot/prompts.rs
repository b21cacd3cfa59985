//! What a program prints before it reads, as `input("Pile? ")` does, and which is therefore no move.

#[derive(Default)]
pub struct Prompts(Vec<String>);

impl Prompts {
    /// From all that a program has printed without being asked.
    pub fn new(printed: &str) -> Self {
        let lines = printed.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        Self(lines.filter(|line| !line.is_empty()).map(str::to_owned).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The rest of the line. Numbers in a prompt may change, as in "Turn 2?".
    pub fn strip<'a>(&self, line: &'a str) -> &'a str {
        let line = line.trim_start_matches('\u{feff}').trim();
        let rests =
            self.0.iter().filter_map(|prompt| line.strip_prefix(prompt).or_else(|| after(prompt, line)));
        rests.min_by_key(|rest| rest.len()).unwrap_or(line).trim()
    }
}

fn after<'a>(prompt: &str, line: &'a str) -> Option<&'a str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut words = prompt.split(is_digit).filter(|part| !part.is_empty()).peekable();
    words.peek()?;
    let rest = words.try_fold(line, |rest, part| rest.trim_start_matches(is_digit).strip_prefix(part))?;
    Some(if prompt.ends_with(is_digit) { rest.trim_start_matches(is_digit) } else { rest })
}
