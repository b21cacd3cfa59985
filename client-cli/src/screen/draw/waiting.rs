//! Draws the waiting room: the code in large letters or as a QR code, and how to join.

use ratatui::layout::Rect;

use crate::net::{Place, Venue};
use crate::screen::canvas::{ACCENT, BLACK_ON_WHITE, BOLD, Canvas, DIM, GOLD, PLAIN, Parts};
use crate::session::Room;
use crate::text::t;
use crate::{games, options, qr};

const ALPHABET: &str = "BCDFGHJKMNPQRSTVWXZ23456789";
/// Five rows of five dots for each character of [`ALPHABET`].
const FONT: &str = include_str!("large-letters.txt");

/// `None` if the font lacks a character.
fn large(code: &str, dot_width: usize) -> Option<Vec<String>> {
    let places: Vec<usize> = code.chars().take(6).map(|c| ALPHABET.find(c)).collect::<Option<_>>()?;
    let row = |line: &str| {
        let letters: Vec<&str> = places.iter().map(|at| &line[at * 7..][..5]).collect();
        let gap = if dot_width == 1 { ".." } else { "." };
        letters.join(gap).replace('#', &"█".repeat(dot_width)).replace('.', &" ".repeat(dot_width))
    };
    Some(FONT.lines().map(row).collect())
}

pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room, place: &Place, has_keys: bool) {
    let snapshot = &room.snapshot;
    let inside = canvas.panel(area, &t!("waiting.title"), has_keys);
    if room.venue.is_local() {
        return;
    }
    let [link, command] = place.invitation(&snapshot.code, false);
    let waiting = t!("waiting.for", count = room.free_seats());
    let (whole, inside) = (inside, qr_code(canvas, inside, &link, room.venue));
    // What must be said in the few rows that a QR code leaves.
    if inside.h() < 6 && inside != whole {
        canvas.centre(inside.row(0), &link, BOLD);
        canvas.paragraph(inside.cut_top(1).1, &command, PLAIN, true);
        canvas.centre(area.cut_bottom(1).1, &format!(" {waiting} "), GOLD);
        return;
    }
    let letters = large(&snapshot.code, if inside.w() >= 70 { 2 } else { 1 })
        .filter(|_| inside.w() >= 40 && inside.h() >= 16);
    let gap = usize::from(letters.is_some());
    let letters = letters.unwrap_or_else(|| vec![snapshot.code.clone()]);
    let mut rest = canvas.lines(inside.middle(inside.w(), 17), &letters, ACCENT, true);
    let mut lines = vec![(gap, t!("invite.terminal"), DIM), (0, command, BOLD)];
    lines.extend([(0, t!("invite.browser"), DIM), (0, link, BOLD)]);
    lines.extend(place.info.password.then(|| (0, t!("invite.password"), DIM)));
    lines.extend([(gap, waiting, GOLD), (gap, terms(room, place), PLAIN)]);
    for (gap, text, style) in lines {
        rest = canvas.paragraph(rest.cut_top(gap).1, &text, style, true);
    }
}

/// Gives the rows below it. Only a host's window gives up the large letters for it.
fn qr_code(canvas: &mut Canvas, area: Rect, link: &str, venue: Venue) -> Rect {
    let lines = qr::lines(link);
    let below = if venue == Venue::Hosted { 2 } else { 17 };
    let fits = area.h() >= lines.len() + below && area.w() >= 2 * lines.len();
    if fits { canvas.lines(area, &lines, BLACK_ON_WHITE, true) } else { area }
}

fn terms(room: &Room, place: &Place) -> String {
    let mut terms = options::terms(&games::offered(Some(&place.info)), &room.snapshot.setup);
    terms.extend(room.snapshot.turn_seconds.map(|seconds| t!("waiting.clock", count = seconds)));
    terms.extend(room.snapshot.clock.map(crate::clock::terms));
    terms.extend(room.snapshot.private.then(|| t!("waiting.private")));
    terms.join(" · ")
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
