//! Draws a question with what goes with it: at a player's table, and for a whole group to see.

use parlor_protocol::group::Snapshot;
use ratatui::layout::Rect;

use super::scene;
use crate::group::question::{current, number, tally};
use crate::scene::Round;
use crate::screen::canvas::{ACCENT, Canvas, DIM, GOLD, GREEN, PICKED, PLAIN, Parts, picked};
use crate::screen::command::Command;
use crate::session::{Room, Session};
use crate::text::{self, t};

/// It has the whole width, since nobody else sits here and an entry may be long.
pub fn at_table(canvas: &mut Canvas, area: Rect, session: &Session, room: &Room, round: &Round) {
    let now = &room.snapshot;
    let title =
        [Some(if now.practice { t!("question.practice") } else { text::game(now.kind) }), session.score()];
    let title = title.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let inside = canvas.panel(area, &title, room.is_my_turn());
    let banner = match (round.headline(), round.scene.points.unwrap_or_default()) {
        _ if now.paused => Some((t!("group.paused"), picked(GOLD))),
        (Some(headline), 1.0..) => Some((headline, picked(GREEN))),
        (Some(headline), 0.5..) => Some((headline, picked(GOLD))),
        (Some(headline), _) => Some((headline, PICKED)),
        _ => now.held.as_ref().map(|_| (t!("question.held"), GOLD)),
    };
    let (top, rest) = inside.cut_top(if inside.h() > 12 { 2 } else { 1 });
    banner
        .into_iter()
        .for_each(|(text, style)| _ = canvas.centre(top.cut_bottom(1).1, &format!("  {text}  "), style));
    scene::draw(canvas, rest, round);
    let edge = area.cut_bottom(1).1.middle(inside.w(), 1);
    if session.may_ask_for_rematch() {
        let button = canvas.centre(edge, &format!("  Enter  {}  ", t!("key.go_on")), PICKED);
        canvas.on_click(button, Command::Confirm);
    } else if let Some(shared) = session.group().and_then(current).filter(|_| now.together) {
        canvas.centre(edge, &format!(" {} ", tally(shared)), PLAIN);
    }
}

/// Gives what is left below it.
pub fn for_all(canvas: &mut Canvas, area: Rect, group: &Snapshot) -> Option<Rect> {
    let shared = current(group)?;
    let round = Round::watched(&shared.game)?;
    let (own, rest) = area.cut_top(scene::question::height(area.w(), &round).max(5) + 3);
    let ((top, own), heading) = (own.cut_top(1), format!("{} · {}", number(group)?, tally(shared)));
    canvas.centre(top, &heading, ACCENT);
    let (own, rule) = own.cut_bottom(1);
    scene::draw(canvas, own, &round);
    canvas.put(rule, &"─".repeat(rule.w()), DIM);
    Some(rest)
}
