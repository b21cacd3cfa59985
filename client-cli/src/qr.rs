//! A link as a QR code in characters.

use qrcode::{Color, EcLevel, QrCode};

use crate::net::Place;

/// Half of what the standard asks for, so that a link on a home network fits a window of 80×24.
const MARGIN: usize = 2;

/// The dark modules, two to a character. Empty if the link is too long for a code, or without Unicode.
pub fn lines(link: &str) -> Vec<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L);
    let (Ok(code), false) = (code, crate::text::is_ascii()) else { return Vec::new() };
    let inside = |at: usize| at.checked_sub(MARGIN).filter(|at| *at < code.width());
    let dark = |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == Color::Dark);
    let glyph = |x, y| [' ', '▄', '▀', '█'][2 * usize::from(dark(x, y)) + usize::from(dark(x, y + 1))];
    let side = code.width() + 2 * MARGIN;
    (0..side).step_by(2).map(|y| (0..side).map(|x| glyph(x, y)).collect()).collect()
}

/// The code where it can be drawn, and the link below it.
pub fn with_link(place: &Place, code: &str, is_group: bool) -> Vec<String> {
    let [link, _] = place.invitation(code, is_group);
    lines(&link).into_iter().chain([link]).collect()
}
