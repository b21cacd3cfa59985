//! The state of a room as lines of text.

use parlor_protocol::{Snapshot, Status};

use super::console::Prompt;
use crate::games;
use crate::net::Place;
use crate::scene::Controls;
use crate::text::names::{self, Names};
use crate::text::{Texts, t};

pub fn invitation(texts: Texts, place: &Place, room: &Snapshot) -> Vec<String> {
    let mut lines = vec![
        t!(texts, "invite.terminal"),
        format!("  {}", place.join_command(&room.code)),
        t!(texts, "invite.browser"),
        format!("  {}", place.link(&room.code)),
    ];
    lines.extend(place.info.password.then(|| t!(texts, "invite.password")));
    lines
}

/// One line for each seat.
pub fn players(texts: Texts, place: &Place, room: &Snapshot) -> Vec<String> {
    let names = Names::present(texts, room);
    let line = |(seat, holder)| {
        let marks = names::marks(texts, room, seat, holder, place.is_local());
        let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        format!("  {seat}. {}{marks}", names.of(seat))
    };
    names::taken(room).map(line).collect()
}

/// The rounds won in this room.
pub fn score(texts: Texts, room: &Snapshot) -> String {
    let names = Names::present(texts, room);
    let scores = names::taken(room).map(|(seat, holder)| format!("{} ({})", names.of(seat), holder.wins));
    t!(texts, "line.score", scores = scores.collect::<Vec<_>>().join(", "))
}

/// What the room wants to know from this player, if anything.
pub fn prompt(texts: Texts, room: &Snapshot) -> Option<Prompt> {
    let (you, (game, round)) = (room.you?, games::live(texts, room)?);
    let secret = matches!(game.controls(&round), Controls::Type { secret: true, .. });
    if room.status == Status::Finished && !names::asked_for_rematch(room) {
        return Some(Prompt { text: t!(texts, "ask.rematch"), secret });
    }
    room.waiting_for.contains(&you).then(|| Prompt { text: round.say(&game.scene(&round).prompt), secret })
}
