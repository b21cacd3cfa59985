//! Draws a group: how to join it, what is going on, and its standings, tables and members.

use ratatui::layout::Rect;

use crate::group::{describe, is_under_way};
use crate::qr;
use crate::screen::app::App;
use crate::screen::canvas::{ACCENT, BLACK_ON_WHITE, BOLD, Canvas, DIM, Parts};
use crate::session::Session;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, scrolled: usize) {
    let Some((Session { place, state, .. }, group)) = app.session().zip(app.group()) else { return };
    let mut rest = canvas.panel(area, &describe::title(group), true);
    // Those who are in have no use for the way in.
    if (group.leader || group.you.is_none()) && !is_under_way(group) {
        let [link, command] = place.invitation(&group.code, true);
        let (code, (above, bottom)) = (qr::lines(&link), rest.cut_bottom(2));
        canvas.put(bottom.row(0), &link, BOLD);
        canvas.put(bottom.row(1), &command, DIM);
        let fits = !code.is_empty() && above.h() >= code.len() && above.w() >= 2 * code.len() + 38;
        let picture;
        (picture, rest) = above.cut_left(if fits { 2 * code.len() + 1 } else { 0 });
        canvas.lines(picture, &code, BLACK_ON_WHITE, false);
    }
    let status = describe::status(group, Some((app.now - app.group_since).max(0) as u64));
    let status: Vec<_> = state.at_the_door.iter().cloned().chain(status).collect();
    let list = canvas.paragraph(rest, &status.join(" "), ACCENT, false).cut_top(1).1;
    canvas.scrolled(list, &describe::lists(group), scrolled);
}
