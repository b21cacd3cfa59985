//! Decides, once for a whole list, which sign sets its cells apart.

const SAMPLE_LINES: usize = 1000;
pub const COMMAS: [&str; 4] = [",", "，", "،", "、"];
const DASHES: &[&str] = &[" - ", " – ", " — ", " -- ", "–", "—"];
const ARROWS: &[&str] = &["->", "=>", "→", "="];
const GAP: &str = "   ";

/// What programs write between cells, and what a line with it counts: less if it is often just punctuation.
const WRITTEN: [(&[&str], usize); 4] = [(&["\t"], 20), (&["|"], 12), (&[";"], 9), (&[","], 8)];
const IN_OTHER_SCRIPTS: [&[&str]; 5] = [&["；"], &["؛"], &["，"], &["،"], &["、"]];
/// The same for what people type, each in its spellings.
const TYPED: [(&[&str], usize); 4] = [(ARROWS, 10), (DASHES, 10), (&[":", "："], 9), (&[GAP], 9)];
/// What a line counts in which no space follows a comma or a semicolon, as it would in a sentence.
const TIGHT: usize = 11;

#[derive(Clone, Copy)]
pub struct Separator {
    pub spellings: &'static [&'static str],
    pub is_typed: bool,
    /// How many of them a line has as a rule.
    pub usual: usize,
}

impl Separator {
    pub fn choose<'a>(lines: impl Iterator<Item = &'a str>, with_commas: bool) -> Option<Self> {
        let unquoted = |line: &str| line.trim().split('"').step_by(2).collect::<Vec<_>>().join("q");
        let lines: Vec<String> = lines.map(unquoted).filter(|it| !it.is_empty()).take(SAMPLE_LINES).collect();
        let signs = WRITTEN.into_iter().chain(IN_OTHER_SCRIPTS.map(|it| (it, 8))).chain(TYPED);
        let scored = signs.filter_map(|(spellings, weight)| {
            let sign = Self { spellings, is_typed: TYPED.contains(&(spellings, weight)), usual: 0 };
            let is_comma = COMMAS.contains(&spellings[0]);
            let (mut counts, mut tight) = (Vec::new(), 0);
            for (line, mark) in lines.iter().filter_map(|line| Some((line, sign.spelling_in(line)?))) {
                let is_tight = matches!(mark, "," | ";") && places(line, mark).any(|at| is_tight(line, at));
                let count = places(line, mark).count();
                let is_prose = is_comma && !is_tight && count == 1 && is_sentence(line, mark);
                counts.extend((!is_prose).then_some(count));
                tight += usize::from(is_tight);
            }
            counts.sort_unstable();
            let usual = *counts.get(counts.len().saturating_sub(1) / 2)?;
            let is_meant = !is_comma || with_commas && (tight > 0 || 2 * counts.len() >= lines.len());
            is_meant.then_some((tight * TIGHT + (counts.len() - tight) * weight, Self { usual, ..sign }))
        });
        scored.rev().max_by_key(|&(score, _)| score).map(|(_, sign)| sign)
    }

    pub fn spelling_in(self, line: &str) -> Option<&'static str> {
        let is_inside = |at: usize, mark: &str| !self.is_typed || at > 0 && at + mark.len() < line.len();
        let is_in = |mark: &&str| line.contains(mark) && places(line, mark).any(|at| is_inside(at, mark));
        self.spellings.iter().copied().find(is_in)
    }
}

/// Where the first line of a text has the mark, other than in `go (went, gone)`, `der Lehrer, –` or `10:30`.
pub fn places<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = usize> + 'a {
    let mut from = 0;
    text.char_indices().take_while(|&(_, c)| c != '\n').filter_map(move |(at, character)| {
        let (before, rest) = text.split_at(at);
        if character == '(' && at >= from && mark != "\t" {
            let end = rest[1..].find(['(', ')', '\n']).filter(|&end| rest[1 + end..].starts_with(')'));
            from = end.map_or(at, |end| at + end + 1);
        }
        let after = rest.strip_prefix(mark).filter(|_| at >= from)?;
        let is_ending = DASHES.contains(&mark) && before.trim_end().ends_with(',');
        let is_other = mark == ":" && is_in_number(before, after) || mark == GAP && after.starts_with(' ');
        (!is_ending && !is_other).then_some(at).inspect(|at| from = at + mark.len())
    })
}

/// Whether text follows the comma or semicolon at this place at once, and it is not that of `3,5`.
pub fn is_tight(line: &str, at: usize) -> bool {
    let (before, after) = (&line[..at], line.get(at + 1..).unwrap_or_default());
    after.starts_with(|c: char| !c.is_whitespace())
        && !(line[at..].starts_with(',') && is_in_number(before, after))
}

fn is_in_number(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(|c: char| c.is_ascii_digit())
}

/// `Yes, please.`, but not `Why?, Warum?`.
fn is_sentence(line: &str, comma: &str) -> bool {
    let ends = |text: &str| text.ends_with(['.', '!', '?', '…', '。', '！', '？', '؟']);
    ends(line) && !line.split(comma).next().is_some_and(ends)
}
