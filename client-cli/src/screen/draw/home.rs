//! Draws the home screen: the menu, games to resume, open rooms and servers.

use ratatui::layout::Rect;

use crate::screen::app::App;
use crate::screen::canvas::{self, ACCENT, BOLD, Canvas, DIM, GREEN, PICKED, PLAIN, Parts};

use crate::screen::home::{MENU_ROWS, Panel, is_open};
use crate::text::{self, names, t};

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
    for (area, which) in
        [(menu, Panel::Menu), (seats_area, Panel::Seats), (rooms, Panel::Rooms), (servers, Panel::Servers)]
    {
        panel(canvas, area, app, which);
    }
}

fn panel(canvas: &mut Canvas, area: Rect, app: &App, which: Panel) {
    let (focus, cursor) = app.home.cursor();
    let title = match which {
        Panel::Menu => "home.menu",
        Panel::Seats => "home.seats",
        Panel::Rooms => "home.rooms",
        Panel::Servers => "home.servers",
    };
    let inside = canvas.panel(area, &t!(title), focus == which);
    let choices = app.choices(which);
    if choices.is_empty() {
        canvas.paragraph(inside, &instead(app, which), DIM, false);
    }
    let cursor = (focus == which).then_some(cursor);
    for (index, row) in canvas::visible(inside, choices.len(), cursor.unwrap_or(0)) {
        entry(canvas, row, app, which, index);
        canvas.on_click(row, choices[index].clone());
        if cursor == Some(index) {
            canvas.tint(row, PICKED.remove_modifier(DIM.add_modifier));
        }
    }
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

fn entry(canvas: &mut Canvas, row: Rect, app: &App, which: Panel, index: usize) -> Option<()> {
    match which {
        Panel::Menu => {
            let (key, label, _) = app.menu().into_iter().nth(index)?;
            let rest = canvas.put(row, &format!("{key}  "), ACCENT);
            let picture = text::named("picture", text::picture());
            canvas.put(rest, &t!(label, picture = picture), PLAIN);
        }
        Panel::Seats => {
            let seat = app.home.seats.get(index)?;
            let rest = canvas.put(row, &format!("{} ", seat.room), BOLD);
            let name = seat.name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
            let what = if seat.group.is_some() { t!("group.group") } else { text::game(seat.kind) };
            let rest = canvas.put(rest, &format!("{what:<11} {name}"), PLAIN);
            canvas.put(rest, &seat.address.to_string(), DIM);
        }
        Panel::Rooms => {
            let room = app.home.rooms.get(index)?;
            let rest = canvas.put(row, &format!("{} ", room.code), BOLD);
            let (game, rest) = rest
                .cut_left(canvas.widest(app.home.rooms.iter().map(|room| text::game(room.kind))).max(11) + 2);
            canvas.put(game, &text::game(room.kind), PLAIN);
            let (state, rest) = rest.cut_left(9);
            if is_open(room) {
                canvas.put(state, &t!("home.free", count = room.seats - room.taken), GREEN);
            } else {
                canvas.put(state, &text::named("status", room.status), DIM);
            }
            canvas.put(rest, &names::listed(room), PLAIN);
        }
        Panel::Servers => {
            let server = app.home.servers.get(index)?;
            let current = app.place().is_some_and(|place| place.info.server == server.id);
            let rest = canvas.put(row, if current { "●  " } else { "   " }, GREEN);
            let rest = if server.password {
                canvas.right(rest, &format!(" {}", t!("column.password")), DIM)
            } else {
                rest
            };
            canvas.put(rest, &server.name, PLAIN);
        }
    }
    Some(())
}
