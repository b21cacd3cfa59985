//! Tells who has come and gone, what was missed of the chat, and how a round ended.

use parlor_protocol::{Chat, Forfeit, Seat, Snapshot};

use super::names::{Names, taken};
use super::{Texts, t};

/// Who has come, gone, dropped out or asked for a rematch.
pub fn comings_and_goings(texts: Texts, before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let mut told = Vec::new();
    // An early start closes the seats up, and then a seat's number says nothing of who moved where.
    if before.seats.len() != now.seats.len() {
        return told;
    }
    let (old_names, names) = (Names::present(texts, before), Names::present(texts, now));
    for (index, pair) in before.seats.iter().zip(&now.seats).enumerate() {
        let seat = Seat::at(index);
        let key = match pair {
            _ if now.you == Some(seat) => continue,
            (None, Some(_)) => "news.joined",
            (Some(old), None) if !old.left => "news.left",
            (Some(old), Some(new)) if new.left && !old.left => "news.left_to_bot",
            (Some(old), Some(new)) if old.online && !new.online && !new.left => "news.offline",
            (Some(old), Some(new)) if !old.online && new.online && !new.left => "news.online",
            (Some(old), Some(new)) if !old.rematch && new.rematch && !new.bot => "news.rematch",
            _ => continue,
        };
        told.push(t!(texts, key, name = if pair.1.is_some() { names.of(seat) } else { old_names.of(seat) }));
    }
    if before.host != now.host && taken(now).any(|(seat, _)| seat == now.host) {
        told.push(t!(texts, "news.host", name = names.of(now.host)));
    }
    told
}

/// "Ada wins. Bob loses." Without `places`, a round that nobody won is not known to be a draw.
pub fn outcome(texts: Texts, names: &Names, winners: &[Seat], places: &[u8]) -> String {
    if winners.is_empty() && names.seats().count() > 1 {
        let draw = places.len() > 1 && places.iter().all(|place| *place == 1);
        return t!(texts, if draw { "outcome.draw" } else { "outcome.nobody" });
    }
    let mut losers: Vec<Seat> = names.seats().filter(|seat| !winners.contains(seat)).collect();
    losers.sort_by_key(|seat| places.get(seat.index()));
    let said = |key, seats: &[Seat]| {
        (!seats.is_empty())
            .then(|| t!(texts, key, names = names.list(seats.iter().copied()), count = seats.len()))
    };
    let parts = [said("outcome.winners", winners), said("outcome.losers", &losers)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Who forfeited, the places if there are more than winners and losers, and the [`outcome`].
pub fn result(
    texts: Texts,
    names: &Names,
    winners: &[Seat],
    places: &[u8],
    forfeits: &[Forfeit],
) -> Vec<String> {
    let mut told: Vec<String> =
        forfeits.iter().map(|forfeit| t!(texts, "news.forfeit", name = names.of(forfeit.seat))).collect();
    let mut ranked: Vec<(u8, Seat)> = places.iter().copied().zip(names.seats()).collect();
    ranked.sort_by_key(|(place, _)| *place);
    if ranked.chunk_by(|one, next| one.0 == next.0).count() > 2 {
        let ranked: Vec<_> =
            ranked.iter().map(|(place, seat)| format!("{place}. {}", names.of(*seat))).collect();
        told.push(ranked.join(", "));
    }
    told.push(outcome(texts, names, winners, places));
    told
}

/// The [`outcome`] without the losers, for a row in which half a sentence would make winners of them.
pub fn winners(texts: Texts, names: &Names, winners: &[Seat]) -> String {
    match winners.len() {
        0 => t!(texts, "outcome.nobody"),
        count => t!(texts, "outcome.winners", names = names.list(winners.iter().copied()), count = count),
    }
}

/// That these winners' win does not count, if there are any.
pub fn uncounted(texts: Texts, names: &Names, seats: &[Seat]) -> Option<String> {
    (!seats.is_empty()).then(|| {
        t!(texts, "outcome.uncounted", names = names.list(seats.iter().copied()), count = seats.len())
    })
}

/// The end of a room's `recent` chat that comes after what the player has `heard`.
pub fn unheard<'a>(heard: &[Chat], recent: &'a [Chat]) -> &'a [Chat] {
    let overlaps = |known: &usize| heard.ends_with(&recent[..*known]) || recent[..*known].ends_with(heard);
    let known = (0..=recent.len()).rev().find(overlaps).filter(|_| !heard.is_empty());
    &recent[known.unwrap_or(0)..]
}

pub fn room_outcome(texts: Texts, room: &Snapshot) -> String {
    outcome(texts, &Names::of_round(texts, room), &room.winners, room.places.as_deref().unwrap_or_default())
}
