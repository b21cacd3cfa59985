//! Tells in sentences what happened between two snapshots, and how a round ended.

use parlor_protocol::{Seat, Snapshot, Status, View, coins, hangman, tricks};

use super::names::{Names, taken};
use super::{Words, t};

/// The moves that lead from one view of a round to a later one.
pub fn moves(words: Words, names: &Names, before: Option<&View>, now: &View) -> Vec<String> {
    match (before, now) {
        (Some(View::Coins(before)), View::Coins(now)) if before.pile != now.pile => now
            .last
            .iter()
            .map(|take| t!(words, "move.take", name = names.of(take.seat), count = take.count))
            .collect(),
        (Some(View::Hangman(before)), View::Hangman(now)) => guesses(words, names, before, now),
        (Some(View::Tricks(before)), View::Tricks(now)) => plays(words, names, before, now),
        _ => Vec::new(),
    }
}

fn guesses(words: Words, names: &Names, before: &hangman::View, now: &hangman::View) -> Vec<String> {
    let mut told = Vec::new();
    let Some(pattern) = &now.pattern else { return told };
    if let (None, Some(setter)) = (&before.pattern, now.setter) {
        told.push(t!(words, "move.word_set", name = names.of(setter), count = pattern.chars().count()));
    }
    if let Some(last) = now.last.as_ref().filter(|_| now.attempts != before.attempts) {
        let right = pattern.contains(&last.guess) && !now.wrong_words.contains(&last.guess);
        let key = if right { "move.guess_right" } else { "move.guess_wrong" };
        told.push(t!(words, key, name = names.of(last.seat), guess = last.guess));
    }
    told
}

fn plays(words: Words, names: &Names, before: &tricks::View, now: &tricks::View) -> Vec<String> {
    let played = |play: &tricks::Play| {
        t!(words, "move.play", name = names.of(play.seat), card = words.card(play.card))
    };
    let mut known = before.trick.len();
    let mut told = Vec::new();
    for trick in now.tricks.iter().skip(before.tricks.len()) {
        told.extend(trick.cards.iter().skip(std::mem::take(&mut known)).map(played));
        told.push(taker(words, names, trick));
    }
    told.extend(now.trick.iter().skip(known).map(played));
    told
}

pub fn taker(words: Words, names: &Names, trick: &tricks::Trick) -> String {
    let key = if trick.penalty == 0 { "move.trick_clean" } else { "move.trick" };
    t!(words, key, name = names.of(trick.taker), count = trick.penalty)
}

/// The moves made between two snapshots, with a note on one that a stand-in made.
pub fn room_moves(words: Words, before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let Some(view) = now.game.as_ref().filter(|_| before.round == now.round) else { return Vec::new() };
    let names = Names::of_round(words, now);
    let mut told = match between(before, now) {
        Some(skipped) => {
            [moves(words, &names, before.game.as_ref(), &skipped), moves(words, &names, Some(&skipped), view)]
                .concat()
        }
        None => moves(words, &names, before.game.as_ref(), view),
    };
    if let Some(seat) = last_mover(view).filter(|_| now.stood_in && now.turn != before.turn) {
        told.push(t!(words, "move.stood_in", name = names.of(seat)));
    }
    told
}

/// Enough of the view that was skipped to tell its move, when a quick opponent answered before it was sent.
/// Tricks needs none, since its view lists every card played.
fn between(before: &Snapshot, now: &Snapshot) -> Option<View> {
    let seat = before.to_move.filter(|_| now.turn.checked_sub(before.turn) == Some(2))?;
    match (before.game.as_ref()?, now.game.clone()?) {
        (View::Coins(old), View::Coins(mut view)) => {
            view.pile = view.pile.checked_add(view.last?.count)?;
            view.last = Some(coins::Take { seat, count: old.pile.checked_sub(view.pile)? });
            Some(View::Coins(view))
        }
        (View::Hangman(old), View::Hangman(mut view)) if old.pattern.is_some() => {
            let letters = view.letters.chars().skip(old.letters.chars().count()).map(String::from);
            let mut new = letters.chain(view.wrong_words.iter().skip(old.wrong_words.len()).cloned());
            let guess = new.find(|guess| view.last.as_ref().is_some_and(|last| last.guess != *guess))?;
            (view.last, view.attempts) = (Some(hangman::Guess { seat, guess }), old.attempts.checked_add(1)?);
            Some(View::Hangman(view))
        }
        _ => None,
    }
}

fn last_mover(view: &View) -> Option<Seat> {
    match view {
        View::Coins(coins) => coins.last.map(|take| take.seat),
        View::Hangman(hangman) => hangman.last.as_ref().map(|guess| guess.seat).or(hangman.setter),
        View::Tricks(tricks) => {
            tricks.trick.last().or_else(|| tricks.tricks.last()?.cards.last()).map(|play| play.seat)
        }
        _ => None,
    }
}

/// Who has come, gone, dropped out or asked for a rematch.
pub fn comings_and_goings(words: Words, before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let mut told = Vec::new();
    // An early start closes the seats up, and then a seat's number says nothing of who moved where.
    if before.seats.len() != now.seats.len() {
        return told;
    }
    let (old_names, names) = (Names::present(words, before), Names::present(words, now));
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
        told.push(t!(words, key, name = if pair.1.is_some() { names.of(seat) } else { old_names.of(seat) }));
    }
    if before.host != now.host && taken(now).any(|(seat, _)| seat == now.host) {
        told.push(t!(words, "news.host", name = names.of(now.host)));
    }
    told
}

/// Whose move it is. At a shared keyboard nobody is "you".
pub fn turn(words: Words, room: &Snapshot, shared: bool) -> Option<String> {
    let seat = room.to_move.filter(|_| room.status == Status::Playing)?;
    let setting = matches!(&room.game, Some(View::Hangman(view)) if view.pattern.is_none());
    let key = match (setting, room.you == Some(seat) && !shared) {
        (true, true) => "turn.set_word.you",
        (true, false) => "turn.set_word.other",
        (false, true) => "turn.you",
        (false, false) => "turn.other",
    };
    Some(t!(words, key, name = Names::of_round(words, room).of(seat)))
}

/// "Ada wins. Bob loses."
pub fn outcome(words: Words, names: &Names, winners: &[Seat]) -> String {
    let losers: Vec<Seat> = names.seats().filter(|seat| !winners.contains(seat)).collect();
    let said = |key, seats: &[Seat]| {
        (!seats.is_empty())
            .then(|| t!(words, key, names = names.list(seats.iter().copied()), count = seats.len()))
    };
    let parts = [said("outcome.winners", winners), said("outcome.losers", &losers)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The word of a finished round of hangman, then its attempts, time and points.
pub fn hangman_score(words: Words, view: &hangman::View) -> Vec<String> {
    let Some(word) = &view.word else { return Vec::new() };
    let figures = [
        t!(words, "count.attempts", count = view.attempts),
        t!(words, "count.seconds", count = view.seconds.unwrap_or(0)),
        t!(words, "count.points", count = view.points.unwrap_or(0)),
    ];
    vec![t!(words, "outcome.word", word = word), figures.join(", ")]
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::text::IN_ENGLISH;

    /// What is told when the snapshot between these two views never came.
    fn told(before: Value, now: Value) -> Vec<String> {
        let room = |turn, view| {
            let mut room = Snapshot::default();
            (room.turn, room.to_move, room.game) =
                (turn, Some(Seat(1)), serde_json::from_value(view).unwrap());
            room
        };
        room_moves(IN_ENGLISH, &room(4, before), &room(6, now))
    }

    #[test]
    fn a_move_whose_snapshot_was_skipped_is_still_told() {
        let coins =
            |pile| json!({ "kind": "coins", "pile": pile, "max_take": 3, "last": { "seat": 2, "count": 2 } });
        assert_eq!(told(coins(11), coins(8)), ["Player 1 takes 1 coin.", "Player 2 takes 2 coins."]);

        let hangman = |letters: &str, wrong_words: &[&str]| {
            json!({
                "kind": "hangman", "language": "en", "pattern": "_a_", "letters": letters, "wrong_words": wrong_words, "misses": 0,
                "max_misses": 8, "attempts": letters.len() + wrong_words.len(), "last": { "seat": 2, "guess": "a" },
            })
        };
        let expected = ["Player 1 guesses “dog”: wrong.", "Player 2 guesses “a”: right."];
        assert_eq!(told(hangman("x", &[]), hangman("xa", &["dog"])), expected);
    }
}
