//! Tells who has come and gone, and how a round ended.

use parlor_protocol::{Action, Lapse, Replay, Seat, Snapshot, Status};

use super::names::{Names, taken};
use super::t;

/// Who has come, gone, dropped out or asked for a rematch.
pub fn comings_and_goings(before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let mut told = Vec::new();
    // An early start closes the seats up, and then a seat's number says nothing of who moved where.
    if before.seats.len() != now.seats.len() {
        return told;
    }
    let (old_names, names) = (Names::present(before), Names::present(now));
    let has_stand_in = now.status == Status::Playing && crate::games::has_stand_ins(now.kind);
    for (index, pair) in before.seats.iter().zip(&now.seats).enumerate() {
        let seat = Seat::at(index);
        let key = match pair {
            _ if now.you == Some(seat) => continue,
            (None, Some(_)) => "news.joined",
            (Some(old), None) if !old.left => "news.left",
            (Some(old), Some(new)) if new.left && !old.left && has_stand_in => "news.left_to_bot",
            (Some(old), Some(new)) if new.left && !old.left => "news.left",
            (Some(old), Some(new)) if old.online && !new.online && !new.left => "news.offline",
            (Some(old), Some(new)) if !old.online && new.online && !new.left => "news.online",
            (Some(old), Some(new)) if !old.rematch && new.rematch && !new.bot => "news.rematch",
            _ => continue,
        };
        told.push(t!(key, name = if pair.1.is_some() { names.of(seat) } else { old_names.of(seat) }));
    }
    if before.host != now.host && taken(now).any(|(seat, _)| seat == now.host) {
        told.push(t!("news.host", name = names.of(now.host)));
    }
    told
}

/// "Ada wins. Bob loses." Without `places`, a round that nobody won is not known to be a draw.
pub fn outcome(names: &Names, winners: &[Seat], places: &[u8]) -> String {
    if winners.is_empty() && names.seats().count() > 1 {
        let draw = places.len() > 1 && places.iter().all(|place| *place == 1);
        return t!(if draw { "outcome.draw" } else { "outcome.nobody" });
    }
    let mut losers: Vec<Seat> = names.seats().filter(|seat| !winners.contains(seat)).collect();
    losers.sort_by_key(|seat| places.get(seat.index()));
    let parts = [about("outcome.winners", names, winners), about("outcome.losers", names, &losers)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The sentence with this key for these seats, if there are any.
pub fn about(key: &str, names: &Names, seats: &[Seat]) -> Option<String> {
    (!seats.is_empty()).then(|| t!(key, names = names.list(seats.iter().copied()), count = seats.len()))
}

/// How a room's round ended, as its replay will have it.
pub fn record(room: &Snapshot) -> Replay {
    let Snapshot { winners, places, forfeits, uncounted, resigned, agreed, out_of_time, .. } = room.clone();
    Replay {
        winners,
        places: places.unwrap_or_default(),
        forfeits,
        uncounted,
        resigned,
        agreed,
        out_of_time,
        ..Replay::default()
    }
}

/// A move as a program gives it: its values without their names.
pub fn spelled(action: &Action) -> String {
    let fields = action.to_value();
    let values = fields.as_object().into_iter().flatten().filter(|(name, _)| *name != "kind");
    values.map(|(_, value)| super::spelled(value)).collect::<Vec<_>>().join(" ")
}

/// Who forfeited and why, resigned or ran out of time, the places if there are more than winners and losers, and the [`outcome`].
pub fn result(names: &Names, ending: &Replay) -> Vec<String> {
    let Replay { winners, places, forfeits, .. } = ending;
    let mut told = Vec::new();
    for forfeit in forfeits {
        let key = match forfeit.cause {
            Lapse::Timeout => "news.forfeit.timeout",
            Lapse::Absent => "news.forfeit.absent",
            Lapse::Left => "news.forfeit.left",
            Lapse::IllegalMove => "news.forfeit.illegal_move",
            Lapse::Crash => "news.forfeit.crash",
            Lapse::Unknown => "news.forfeit",
        };
        told.push(t!(key, name = names.of(forfeit.seat)));
        told.extend(ending.refused.iter().filter(|refused| refused.seat == forfeit.seat).map(|refused| {
            let (choice, reason) = (refused.action.as_ref().map(spelled), super::refusal(&refused.refusal));
            choice.map_or(reason.clone(), |choice| t!("bot.illegal", choice = choice, reason = reason))
        }));
    }
    told.extend(ending.out_of_time.map(|seat| t!("news.out_of_time", name = names.of(seat))));
    told.extend(ending.resigned.map(|seat| t!("offer.resigned", name = names.of(seat))));
    told.extend(ending.agreed.then(|| t!("offer.agreed")));
    let mut ranked: Vec<(u8, Seat)> = places.iter().copied().zip(names.seats()).collect();
    ranked.sort_by_key(|(place, _)| *place);
    if ranked.chunk_by(|one, next| one.0 == next.0).count() > 2 {
        let ranked: Vec<_> =
            ranked.iter().map(|(place, seat)| format!("{place}. {}", names.of(*seat))).collect();
        told.push(ranked.join(", "));
    }
    told.push(outcome(names, winners, places));
    told.extend(about("outcome.uncounted", names, &ending.uncounted));
    told
}

/// The [`outcome`] without the losers, for a row in which half a sentence would make winners of them.
pub fn winners(names: &Names, winners: &[Seat]) -> String {
    about("outcome.winners", names, winners).unwrap_or_else(|| t!("outcome.nobody"))
}

pub fn room_outcome(room: &Snapshot) -> String {
    outcome(&Names::of_round(room), &room.winners, room.places.as_deref().unwrap_or_default())
}
