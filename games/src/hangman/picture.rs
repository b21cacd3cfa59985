//! Draws the misses: a gallows that grows stroke by stroke, or a flower that drops its petals.

use crate::scene::Look;

const ROWS: usize = 7;

const ASCII: [&str; ROWS] = [
    r"  +-----+  ",
    r"  |/    |  ",
    r"  |     O  ",
    r"  |    /|\ ",
    r"  |    / \ ",
    r" /|\       ",
    r"===========",
];
const UNICODE: [&str; ROWS] = [
    r"  ┏━━━━━┑  ",
    r"  ┃╱    │  ",
    r"  ┃     O  ",
    r"  ┃    ╱│╲ ",
    r"  ┃    ╱ ╲ ",
    r" ╱┃╲       ",
    r"▀▀▀▀▀▀▀▀▀▀▀",
];
/// The stroke that each character belongs to, in base 13.
const STROKES: [&str; ROWS] = [
    r"  2222222  ",
    r"  15    6  ",
    r"  1     7  ",
    r"  1    98a ",
    r"  1    b c ",
    r" 314       ",
    r"00000000000",
];
const ALL_STROKES: u32 = 12;

/// The petals are numbered clockwise in base 13.
const FLOWER: [&str; ROWS] = [
    r"   c 1 2   ",
    r"  b .-. 3  ",
    r" a (^_^) 4 ",
    r"  9 '-' 5  ",
    r"   8 7 6   ",
    r"    \|/    ",
    r"  ___|___  ",
];

pub fn draw(misses: u8, max_misses: u8, look: Look) -> Vec<String> {
    if look.gentle { flower(misses, max_misses, look.ascii) } else { gallows(misses, max_misses, look.ascii) }
}

/// Each miss takes at least one petal, and the last miss takes the last.
fn flower(misses: u8, max_misses: u8, ascii: bool) -> Vec<String> {
    let fallen = u32::from(misses) * ALL_STROKES / u32::from(max_misses.max(1));
    let shown = |c: char| match c.to_digit(13) {
        Some(petal) if petal <= fallen => ' ',
        Some(_) if ascii => '@',
        Some(_) => '●',
        None => c,
    };
    FLOWER.iter().map(|row| row.chars().map(shown).collect()).collect()
}

/// Each miss adds at least one stroke, and the last miss completes the picture.
fn gallows(misses: u8, max_misses: u8, ascii: bool) -> Vec<String> {
    let drawn = u32::from(misses) * ALL_STROKES / u32::from(max_misses.max(1));
    let shown =
        |(c, stroke): (char, char)| if stroke.to_digit(13).is_some_and(|n| n <= drawn) { c } else { ' ' };
    let picture = if ascii { ASCII } else { UNICODE };
    picture
        .iter()
        .zip(STROKES)
        .map(|(row, strokes)| row.chars().zip(strokes.chars()).map(shown).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_miss_changes_the_picture_and_the_last_completes_it() {
        for max in 4..=12 {
            for misses in 0..max {
                assert_ne!(gallows(misses, max, true), gallows(misses + 1, max, true), "{misses} of {max}");
                assert_ne!(flower(misses, max, true), flower(misses + 1, max, true), "{misses} of {max}");
            }
            assert_eq!(gallows(max, max, true), ASCII);
            assert_eq!(gallows(max, max, false), UNICODE);
            assert!(!flower(max, max, true).concat().contains('@'));
        }
    }
}
