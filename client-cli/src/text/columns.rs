//! Tables as lines of text.

use unicode_width::UnicodeWidthStr;

use crate::text;

/// Lines cells up by the width that a terminal gives them.
pub fn lined_up(mut rows: Vec<Vec<String>>) -> Vec<String> {
    rows.iter_mut().flatten().for_each(|cell| *cell = text::printable(cell));
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(|column: usize| widest(column)).collect();
    let padded = |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width - cell.width() + 2));
    rows.iter()
        .map(|row| row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned())
        .collect()
}
