//! Draws a group: how to join it, what is going on, and its standings, tables and members.

use ratatui::layout::Rect;

use crate::group::{describe, is_under_way};
use crate::qr;
use crate::screen::app::App;
use crate::screen::canvas::{ACCENT, BLACK_ON_WHITE, BOLD, Canvas, DIM, Parts};
use crate::session::Session;
use crate::text;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, scrolled: usize) {
    let Some((Session { place, state, .. }, group)) = app.session().zip(app.group()) else { return };
    let mut rest = canvas.panel(area, &describe::title(group), true);
    // Those who are in have no use for the way in.
    if (group.leader || group.you.is_none()) && !is_under_way(group) {
        let (invitation, code) =
            (describe::invitation(place, group), qr::lines(&place.group_link(&group.code)));
        let (above, bottom) = rest.cut_bottom(2);
        canvas.put(bottom.row(0), invitation[1].trim(), BOLD);
        canvas.put(bottom.row(1), invitation[2].trim(), DIM);
        rest = above;
        if !text::is_ascii() && rest.h() >= code.len() && rest.w() >= 2 * code.len() + 38 {
            let picture;
            (picture, rest) = rest.cut_left(2 * code.len() + 1);
            code.iter()
                .enumerate()
                .for_each(|(y, line)| _ = canvas.put(picture.row(y), line, BLACK_ON_WHITE));
        }
    }
    let status = describe::status(group, Some((app.now - app.group_since).max(0) as u64));
    let status: Vec<_> = state.at_the_door.iter().cloned().chain(status).collect();
    let list = canvas.paragraph(rest, &status.join(" "), ACCENT, false).cut_top(1).1;
    canvas.scrolled(list, &describe::lists(group), scrolled);
}
