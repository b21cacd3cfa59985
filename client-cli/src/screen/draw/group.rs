//! Draws a group: how to join it, what is going on, and its standings, tables and members.

use ratatui::layout::Rect;

use super::{question, room};
use crate::group::question::current;
use crate::group::{describe, is_under_way};
use crate::qr;
use crate::screen::app::App;
use crate::screen::canvas::{ACCENT, BLACK_ON_WHITE, BOLD, Canvas, DIM, Parts};
use crate::session::Session;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, scrolled: usize) {
    let Some((Session { place, state, .. }, group)) = app.session().zip(app.group()) else { return };
    let mut rest = canvas.panel(area, &describe::title(group), true);
    if let Some(shared) = current(group).filter(|_| group.you.is_none()) {
        let left = shared.clock_ms.filter(|_| shared.open && !shared.time_stopped);
        let deadline = left.map(|left| app.group_since.saturating_add_unsigned(left));
        room::clock(canvas, area.row(0).cut_right(2).0, deadline, app.now);
        rest = question::for_all(canvas, rest, group).unwrap_or(rest);
    }
    // Those who are in have no use for the way in.
    if (group.leader || group.you.is_none()) && !is_under_way(group) && current(group).is_none() {
        let [link, command] = place.invitation(&group.code, true);
        let (code, (above, bottom)) = (qr::lines(&link), rest.cut_bottom(2));
        canvas.put(bottom.row(0), &link, BOLD);
        canvas.put(bottom.row(1), &command, DIM);
        let fits = !code.is_empty()
            && group.open_contests.is_empty()
            && above.h() >= code.len()
            && above.w() >= 2 * code.len() + 38;
        let picture;
        (picture, rest) = above.cut_left(if fits { 2 * code.len() + 1 } else { 0 });
        canvas.lines(picture, &code, BLACK_ON_WHITE, false);
    }
    let status = describe::status(group, Some((app.now - app.group_since).max(0) as u64));
    let status: Vec<_> = state.at_the_door.iter().cloned().chain(status).collect();
    let list = canvas.paragraph(rest, &status.join(" "), ACCENT, false).cut_top(1).1;
    canvas.scrolled(list, &describe::lists(group), scrolled);
}
