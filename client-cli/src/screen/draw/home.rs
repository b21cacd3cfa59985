//! Draws the home screen: the menu, games to resume, open rooms and servers.

use ratatui::layout::Rect;

use crate::screen::app::App;
use crate::screen::canvas::{Canvas, DIM, Parts};
use crate::screen::home::{MENU_ROWS, Panel};
use crate::text::t;

/// After this long without a find, the search says what may be wrong.
const SEARCH_MS: i64 = 4000;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    if area.w() < 70 || area.h() < 16 {
        return panel(canvas, area, app, app.home.cursor().0);
    }
    let (left, right) = area.cut_left(31);
    let (menu, servers) = left.cut_top(MENU_ROWS + 2);
    let seats = app.home.seats.len().min(4);
    let (seats_area, rooms) = right.cut_top(if seats == 0 { 0 } else { seats + 2 });
    panel(canvas, menu, app, Panel::Menu);
    panel(canvas, seats_area, app, Panel::Seats);
    panel(canvas, rooms, app, Panel::Rooms);
    panel(canvas, servers, app, Panel::Servers);
}

fn panel(canvas: &mut Canvas, area: Rect, app: &App, which: Panel) {
    let ((focus, cursor), items) = (app.home.cursor(), app.items(which));
    let title = ["home.menu", "home.seats", "home.rooms", "home.servers"][which as usize];
    let inside = canvas.panel(area, &t!(title), focus == which);
    if items.is_empty() {
        canvas.paragraph(inside, &instead(app, which), DIM, false);
    }
    canvas.list(inside, &items, if focus == which { cursor } else { 0 }, focus == which);
}

/// What an empty panel says.
fn instead(app: &App, which: Panel) -> String {
    match (which, app.home.searching_since, &app.profile.server) {
        (Panel::Servers, _, Some(server)) => t!("home.named_server", server = server),
        (Panel::Servers, ..) if app.profile.hosting.is_quiet() => t!("home.quiet"),
        (Panel::Servers, Some(since), _) if app.now - since > SEARCH_MS => t!("home.no_servers"),
        (Panel::Servers, ..) => t!("home.searching"),
        _ if app.is_connected() => t!("home.no_rooms"),
        (.., Some(server)) if !app.home.locked_out => t!("home.waiting_for_server", server = server),
        _ => t!("home.offline"),
    }
}
