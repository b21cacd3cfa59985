//! Undoes what people type around their words: numbers, bullets, quotes, and a dash before the clue.

use super::error::ListError;
use super::grid::{Budget, Grid, Row};
use super::labels;
use super::separator::{Separator, places};

/// The last three are what Word's bullets become when they are copied.
pub const BULLETS: &str = "-*+>–—•·◦▪■□○●‣⁃→➢➤✓✔☐\u{f0b7}\u{f0a7}\u{f0d8}";
/// What opens and what closes a quotation or an emphasis.
const WRAPPINGS: &str = "**,** *,* _,_ `,` \",\" ',' „,“ “,” ‘,’ «,» »,«";

/// Drops rules and code fences, and takes bullets and numbering off the first cell of each row.
pub fn strip_markers(rows: &mut Vec<Row>) {
    let is_rule =
        |cell: &str| cell.starts_with("```") || cell.chars().all(|c| c.is_ascii_punctuation() || c == ' ');
    rows.retain(|row| !row.filled().all(|(_, cell)| is_rule(cell)));
    // A single "3. Oktober" or "7 Zwerge" among other words is meant as it stands.
    let has_number = |cell: &&str| after_number(cell).is_some() || cell.parse::<u32>().is_ok();
    let numbered: Vec<&str> = rows.iter().map(|row| row.cell(0)).filter(has_number).collect();
    let are_many = 2 * numbered.len() >= rows.len() + usize::from(numbered.len() < 2);
    let is_numbered = are_many && (counts(&numbered) || numbered.iter().all(|it| it.contains(['.', ')'])));
    for row in rows.iter_mut() {
        let Some(cell) = row.cells.first_mut() else { continue };
        if let Some(rest) = after_bullet(cell).or_else(|| after_number(cell).filter(|_| is_numbered)) {
            *cell = rest.to_owned();
            row.is_item = true;
        }
    }
    rows.retain(|row| row.filled().next().is_some());
}

fn after_bullet(cell: &str) -> Option<&str> {
    let rest = cell.strip_prefix(|c| BULLETS.contains(c))?;
    // `*dog*` is emphasis, and `-ing` an ending.
    let is_bullet = !cell.starts_with(|c: char| c.is_ascii()) || rest.starts_with(char::is_whitespace);
    is_bullet.then(|| rest.trim_start())
}

/// Whether most of the cells begin with the number after the one before.
pub fn counts(cells: &[&str]) -> bool {
    let number = |cell: &&str| cell.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
    let numbers: Vec<u64> = [0].into_iter().chain(cells.iter().filter_map(number).map(u64::from)).collect();
    2 * numbers.array_windows().filter(|&&[one, next]| next == one + 1).count() > cells.len()
}

/// What follows `1.`, `2)`, `(3)`, `4 -`, `5 ` or `f)`. `1 x 7` and `2.5` begin with no such number.
pub fn after_number(cell: &str) -> Option<&str> {
    let cell = cell.strip_prefix('(').unwrap_or(cell);
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == cell.len() {
        let rest = cell.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
        return rest.strip_prefix(')').or_else(|| rest.strip_prefix(". ")).map(str::trim_start);
    }
    let word = rest.trim_start_matches(['.', ')', ':', ',', ';', ' ', '\t', '\u{a0}']);
    let word = word.strip_prefix("- ").or_else(|| word.strip_prefix("– ")).unwrap_or(word);
    let is_plain = rest.starts_with(')') || rest.starts_with(". ") || rest == ".";
    let is_word = || !word.starts_with(|c: char| c.is_ascii_digit()) && labels::is_text(word);
    (word.len() < rest.len() && (is_plain || is_word())).then_some(word)
}

/// Makes two cells of `dog - Hund`, unless the list has proper columns.
pub fn split_pairs(rows: &mut [Row], budget: &mut Budget) -> Result<(), ListError> {
    fn text(row: &Row) -> Option<(usize, &str)> {
        let text = || row.filled().find(|it| labels::is_text(it.1)).filter(|_| labels::texts_in(row) == 1);
        row.sole().or_else(text).filter(|_| !row.is_heading)
    }
    let texts = rows.iter().filter_map(text).map(|(_, cell)| cell);
    let Some(separator) = Separator::choose(texts, false) else { return Ok(()) };
    let is_pair = |row: &&Row| text(row).is_some_and(|(_, cell)| separator.spelling_in(cell).is_some());
    let in_columns = rows.iter().filter(|row| !row.is_heading && row.sole().is_none() && !is_pair(row));
    if rows.iter().filter(is_pair).count() < in_columns.count() {
        return Ok(());
    }
    for row in rows {
        let Some((column, cell)) = text(row) else { continue };
        // Only a line without the list's own sign may have another.
        let other = || Separator::choose(cell.lines(), false).filter(|it| it.is_typed)?.spelling_in(cell);
        let Some(mark) = separator.spelling_in(cell).or_else(other) else { continue };
        let cuts = || places(cell, mark).take(separator.usual);
        budget.spend(cuts().count(), 0)?;
        let bounds = [0].into_iter().chain(cuts().map(|at| at + mark.len())).zip(cuts().chain([cell.len()]));
        let pieces: Vec<String> = bounds.map(|(from, to)| cell[from..to].trim().into()).collect();
        row.cells.splice(column..=column, pieces);
    }
    Ok(())
}

/// Puts the further lines of a definition back into its card, and says whether there were any. Such a line
/// looks like a word without a clue, so it takes two of three signs: tabs, a phrase above, a phrase below.
pub fn join_lines(Grid { rows, is_prose, has_tabs, .. }: &mut Grid) -> bool {
    let (before, mut last_line) = (rows.len(), 0);
    if *is_prose || 3 * rows.iter().filter(|row| row.cells.len() > 1).count() < before {
        return false;
    }
    rows.dedup_by(|row, card| {
        let follows = std::mem::replace(&mut last_line, row.line).max(card.line) + 1 == row.line;
        let ([line], [_, .., clue]) = (&row.cells[..], &mut card.cells[..]) else { return false };
        let is_title = line.starts_with(char::is_uppercase) && !line.ends_with('.') && line.len() < 25;
        let signs = [*has_tabs, clue.contains(' '), line.contains([' ', '('])].into_iter().filter(|&it| it);
        let is_free = row.is_whole_line && !row.is_item && !row.is_heading && !card.is_heading;
        (follows && is_free && !is_title && signs.count() >= 2).then(|| clue.extend([" ", line])).is_some()
    });
    rows.len() < before
}

/// The cell on one line, without quotes, emphasis or stray separators around it.
pub fn bare(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
    let inside = |(open, shut)| cell.strip_prefix(open)?.strip_suffix(shut).filter(|it| !it.contains(shut));
    let inner = WRAPPINGS.split(' ').filter_map(|pair| pair.split_once(',')).find_map(inside);
    inner.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The cell as a word: bare, and without the pronunciation that a textbook prints after it, as in `dog [dɒɡ]`
/// or `to get [get]`. Other brackets, as in `I am [name]`, stay if they may.
pub fn word(cell: &str, keeps_brackets: bool) -> String {
    let parts = [(" [", ']'), (" /", '/')].into_iter().find_map(|(open, close)| {
        let (word, sound) = cell.trim_end().strip_suffix(close)?.rsplit_once(open)?;
        let is_phonetic = sound.contains(|c| ('\u{250}'..'\u{300}').contains(&c) || "æðŋθ:".contains(c));
        let mut words = word.split(' ').filter(|word| labels::is_text(word) || *word == "I");
        let is_alike = words.next().is_some_and(|it| it.chars().take(1).eq(sound.chars().take(1)));
        (is_phonetic || is_alike && words.count() == 0 || !keeps_brackets && close == ']').then_some(word)
    });
    bare(parts.unwrap_or(cell))
}
