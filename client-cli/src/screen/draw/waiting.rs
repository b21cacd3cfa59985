//! Draws the waiting room: the code in large letters, and how to join.

use parlor_protocol::{Setup, Snapshot};
use ratatui::layout::Rect;

use super::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PLAIN, Parts};
use crate::screen::table::Table;
use crate::text::{Words, t};

const ALPHABET: &str = "BCDFGHJKMNPQRSTVWXZ23456789";
/// Five rows of five dots for each character of [`ALPHABET`].
const FONT: [[&str; 5]; 3] = [
    [
        "####.  .####  ####.  #####  .####  #...#  ..###  #...#  #...#",
        "#...#  #....  #...#  #....  #....  #...#  ....#  #..#.  ##.##",
        "####.  #....  #...#  ####.  #..##  #####  ....#  ###..  #.#.#",
        "#...#  #....  #...#  #....  #...#  #...#  #...#  #..#.  #...#",
        "####.  .####  ####.  #....  .####  #...#  .###.  #...#  #...#",
    ],
    [
        "#...#  ####.  .###.  ####.  .####  #####  #...#  #...#  #...#",
        "##..#  #...#  #...#  #...#  #....  ..#..  #...#  #...#  .#.#.",
        "#.#.#  ####.  #...#  ####.  .###.  ..#..  #...#  #.#.#  ..#..",
        "#..##  #....  #..#.  #..#.  ....#  ..#..  .#.#.  ##.##  .#.#.",
        "#...#  #....  .##.#  #...#  ####.  ..#..  ..#..  #...#  #...#",
    ],
    [
        "#####  .###.  ####.  #..#.  #####  .###.  #####  .###.  .###.",
        "...#.  #...#  ....#  #..#.  #....  #....  ....#  #...#  #...#",
        "..#..  ..##.  .###.  #####  ####.  ####.  ...#.  .###.  .####",
        ".#...  .#...  ....#  ...#.  ....#  #...#  ..#..  #...#  ....#",
        "#####  #####  ####.  ...#.  ####.  .###.  ..#..  .###.  .###.",
    ],
];

/// `None` if the font lacks a character.
fn large(code: &str, dot_width: usize) -> Option<Vec<String>> {
    let places: Vec<usize> = code.chars().take(6).map(|c| ALPHABET.find(c)).collect::<Option<_>>()?;
    let row = |y: usize| {
        let letters: Vec<&str> = places.iter().map(|at| &FONT[at / 9][y][at % 9 * 7..][..5]).collect();
        let gap = if dot_width == 1 { ".." } else { "." };
        letters.join(gap).replace('#', &"█".repeat(dot_width)).replace('.', &" ".repeat(dot_width))
    };
    Some((0..5).map(row).collect())
}

pub fn draw(canvas: &mut Canvas, area: Rect, table: &Table) {
    let (words, room) = (canvas.words, &table.room);
    let inside = canvas.panel(area, &t!(words, "waiting.title"), !table.chatting);
    if table.place.is_local() {
        return;
    }
    let letters = large(&room.code, if inside.w() >= 70 { 2 } else { 1 })
        .filter(|_| inside.w() >= 40 && inside.h() >= 16);
    let gap = usize::from(letters.is_some());
    let letters = letters.unwrap_or_else(|| vec![room.code.clone()]);
    let mut rest = inside.middle(inside.w(), 17);
    for line in &letters {
        canvas.centre(rest.row(0), line, ACCENT);
        rest = rest.cut_top(1).1;
    }
    let free = room.seats.iter().filter(|seat| seat.is_none()).count();
    let mut lines = vec![
        (gap, t!(words, "invite.terminal"), DIM),
        (0, table.place.join_command(&room.code), BOLD),
        (0, t!(words, "invite.browser"), DIM),
        (0, table.place.link(&room.code), BOLD),
    ];
    lines.extend(table.place.info.password.then(|| (0, t!(words, "invite.password"), DIM)));
    lines.extend([(gap, t!(words, "waiting.for", count = free), GOLD), (gap, options(words, room), PLAIN)]);
    for (gap, text, style) in lines {
        rest = canvas.paragraph(rest.cut_top(gap).1, &text, style, true);
    }
}

fn options(words: Words, room: &Snapshot) -> String {
    let game = match &room.setup {
        Setup::Coins(coins) => coins.min_pile.zip(coins.max_pile).map(|(min, max)| {
            t!(
                words,
                "count.coins",
                count = if min == max { min.to_string() } else { format!("{min}–{max}") }
            )
        }),
        Setup::Hangman(hangman) => hangman.max_misses.map(|max| t!(words, "waiting.misses", count = max)),
        _ => None,
    };
    let clock = room.turn_seconds.map(|seconds| t!(words, "waiting.clock", count = seconds));
    let private = room.private.then(|| t!(words, "waiting.private"));
    [game, clock, private].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_character_of_a_code_has_a_shape_of_its_own() {
        let shapes: HashSet<_> = ALPHABET.chars().map(|c| large(&c.to_string(), 1).unwrap()).collect();
        assert_eq!(shapes.len(), 27);
        assert_eq!(large("A", 1), None);
    }
}
