//! Renders the state: a line at the top, the screen, a notice, the keys, and any dialog over it all.

mod board;
mod chess;
mod dialog;
mod form;
mod group;
mod home;
mod question;
mod records;
mod room;
mod scene;
mod script;
mod waiting;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::{Clear, Widget};

use super::app::{App, Screen};
use super::command::Command;
use super::hints::{Hint, hints};
use crate::net::Venue;
use crate::screen::canvas::{ACCENT, BOLD, Canvas, DIM, GOLD, PICKED, PLAIN, Parts, RED, picked};
use crate::text::{self, t};

const SMALLEST: (usize, usize) = (32, 12);

/// Gives the places that can be clicked.
pub fn frame(frame: &mut Frame, app: &App, colour: bool) -> Vec<(Rect, Command)> {
    let area = frame.area();
    let mut canvas =
        Canvas { buffer: frame.buffer_mut(), targets: Vec::new(), cursor: None, has_colour: colour };
    if area.w() < SMALLEST.0 || area.h() < SMALLEST.1 {
        canvas.paragraph(area, &t!("screen.too_small"), PLAIN, true);
    } else {
        everything(&mut canvas, area, app);
    }
    let Canvas { buffer, targets, cursor, .. } = canvas;
    for cell in &mut buffer.content {
        if !colour {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
        // Texts are in ASCII already, but borders are not.
        if text::is_ascii() && !cell.symbol().is_ascii() {
            cell.set_symbol(&text::printable(cell.symbol()));
        }
    }
    cursor.into_iter().for_each(|position| frame.set_cursor_position(position));
    targets
}

fn everything(canvas: &mut Canvas, area: Rect, app: &App) {
    let (top, rest) = area.cut_top(1);
    let (rest, bottom) = rest.cut_bottom(1);
    let (body, below) = rest.cut_bottom(1);
    header(canvas, top, app);
    match &app.screen {
        Screen::Home => home::draw(canvas, body, app),
        Screen::Form(form) => form::draw(canvas, body, form, app.profile.hosting.data.is_some()),
        Screen::Entering => match app.session().and_then(|session| session.state.at_the_door.as_ref()) {
            Some(text) => _ = canvas.paragraph(body.middle(60, 8), text, ACCENT, true),
            None => _ = canvas.centre(body, &t!("screen.loading"), DIM),
        },
        Screen::Room => _ = room::draw(canvas, body, below, app),
        Screen::Group(scrolled) => group::draw(canvas, body, app, *scrolled),
        Screen::Records(list) => records::list(canvas, body, list, app.now),
        Screen::Replay(replay) => records::replay(canvas, body, replay),
    }
    if let Some(dialog) = &app.dialog {
        canvas.tint(body, DIM);
        (canvas.targets, canvas.cursor) = (vec![(area, Command::Back)], None);
        let setup = match &app.screen {
            Screen::Form(form) => Some(form.plan.setup()),
            _ => app.room().map(|room| room.snapshot.setup.clone()),
        };
        dialog::draw(canvas, rest, dialog, setup);
    }
    notice(canvas, rest, app);
    footer(canvas, bottom, hints(app));
}

fn is_reconnecting(app: &App) -> bool {
    app.session().is_some_and(|session| session.state.reconnecting)
}

fn header(canvas: &mut Canvas, row: Rect, app: &App) {
    let (place, reconnecting) = (app.session().map(|session| &session.place), is_reconnecting(app));
    let (server, style) = match place {
        Some(place) if place.venue.is_local() => (t!("header.local"), DIM),
        Some(_) if reconnecting => (t!("header.reconnecting"), picked(RED)),
        Some(place) if place.venue == Venue::Hosted => (t!("header.hosting"), GOLD),
        Some(place) => {
            let found = app.home.servers.iter().find(|server| server.id == place.info.server);
            (found.map_or_else(|| place.target.address.to_string(), |server| server.name.clone()), DIM)
        }
        None if matches!(app.screen, Screen::Form(_)) => (String::new(), DIM),
        None => (t!("header.no_server"), DIM),
    };
    let title = match app.room() {
        Some(room) => {
            let mut parts = vec![room.title()];
            let (count, room, is_local) = (room.count(), &room.snapshot, room.venue.is_local());
            parts.extend((!is_local).then(|| room.group.clone().unwrap_or(room.code.clone())));
            parts.extend((room.round > 0).then_some(count));
            parts.extend((room.spectators > 0).then(|| t!("count.spectators", count = room.spectators)));
            parts.join(" · ")
        }
        None => app.profile.name.as_ref().map(|name| t!("header.greeting", name = name)).unwrap_or_default(),
    };
    let rest = canvas.put(row, " Parlor ", PICKED);
    // Where both do not fit, the room's code matters more than the server's name.
    let fits = text::width(&title) + text::width(&server) + 3 <= rest.w();
    let (left, right) = rest.cut_right(if fits || reconnecting { text::width(&server) + 2 } else { 0 });
    canvas.right(right, &format!(" {server} "), style);
    canvas.put(left, &format!(" {title}"), BOLD);
}

/// A notice has the row above the keys, and grows upwards if it is long.
fn notice(canvas: &mut Canvas, area: Rect, app: &App) {
    let notice = app.notice.as_ref().map(|(text, _)| text.clone());
    let Some(text) = notice.or(is_reconnecting(app).then(|| t!("link.lost"))) else { return };
    let width = area.w().saturating_sub(2);
    let (_, rows) = area.cut_bottom(text::wrap(&text, width).len().min(4));
    Clear.render(rows, canvas.buffer);
    canvas.paragraph(rows.middle(width, rows.h()), &text, RED, false);
}

/// In a narrow window the keys in the middle go first: the game's own and the way out stay.
fn footer(canvas: &mut Canvas, row: Rect, mut hints: Vec<Hint>) {
    let needs = |(cap, label, _): &Hint| text::width(cap) + text::width(&t!(label)) + 3;
    while hints.len() > 1 && hints.iter().map(needs).sum::<usize>() > row.w() + 1 {
        hints.remove(hints.len().saturating_sub(4).max(1).min(hints.len() - 2));
    }
    let mut rest = row;
    for hint in hints {
        let (area, after) = rest.cut_left(needs(&hint));
        canvas.put_all(area, &[(format!(" {} ", hint.0), ACCENT), (t!(hint.1), PLAIN)]);
        hint.2.into_iter().for_each(|command| canvas.on_click(area, command));
        rest = after;
    }
}
