//! The state of a room or a game as lines of text.

use parlor_protocol::{Seat, Snapshot, Status, View, hangman, tricks};

use super::console::Prompt;
use crate::net::Place;
use crate::text::names::{self, Names};
use crate::text::{Words, gallows, story, t};

pub fn invitation(words: Words, place: &Place, room: &Snapshot) -> Vec<String> {
    let mut lines = vec![
        t!(words, "invite.terminal"),
        format!("  {}", place.join_command(&room.code)),
        t!(words, "invite.browser"),
        format!("  {}", place.link(&room.code)),
    ];
    lines.extend(place.info.password.then(|| t!(words, "invite.password")));
    lines
}

/// One line for each seat.
pub fn players(words: Words, place: &Place, room: &Snapshot) -> Vec<String> {
    let names = Names::present(words, room);
    let line = |(seat, holder)| {
        let marks = names::marks(words, room, seat, holder, place.is_local());
        let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        format!("  {seat}. {}{marks}", names.of(seat))
    };
    names::taken(room).map(line).collect()
}

/// What a player needs to know for the next move, but for their hand.
pub fn table(words: Words, names: &Names, view: &View) -> Vec<String> {
    match view {
        View::Coins(coins) => vec![t!(words, "line.pile", count = coins.pile)],
        View::Hangman(hangman) => gallows_and_word(words, hangman),
        View::Tricks(tricks) if !tricks.trick.is_empty() => {
            vec![t!(words, "line.trick", cards = cards(words, names, &tricks.trick))]
        }
        _ => Vec::new(),
    }
}

fn gallows_and_word(words: Words, view: &hangman::View) -> Vec<String> {
    let Some(pattern) = &view.pattern else { return Vec::new() };
    let spaced = |text: &str| text.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let picture = gallows::draw(view.misses, view.max_misses, true);
    let mut lines: Vec<String> = picture
        .iter()
        .map(|row| row.trim_end().to_owned())
        .filter(|row| !row.is_empty() && view.misses > 0)
        .collect();
    let length = t!(words, "count.letters", count = pattern.chars().count());
    lines.push(t!(words, "line.word", pattern = spaced(pattern), length = length));
    lines.push(t!(words, "misses", misses = view.misses, max = view.max_misses));
    lines
        .extend((!view.letters.is_empty()).then(|| t!(words, "line.tried", letters = spaced(&view.letters))));
    lines.extend(
        (!view.wrong_words.is_empty())
            .then(|| t!(words, "hangman.wrong_words", words = view.wrong_words.join(", "))),
    );
    lines
}

fn cards(words: Words, names: &Names, plays: &[tricks::Play]) -> String {
    let cards = plays.iter().map(|play| format!("{} ({})", words.card(play.card), names.of(play.seat)));
    cards.collect::<Vec<_>>().join(", ")
}

/// The cards of the trick that was finished since `before`, and everyone's penalties.
pub fn finished_trick(words: Words, names: &Names, before: Option<&View>, now: &View) -> Vec<String> {
    let (Some(View::Tricks(before)), View::Tricks(now)) = (before, now) else { return Vec::new() };
    let Some(trick) = now.tricks.last().filter(|_| now.tricks.len() > before.tricks.len()) else {
        return Vec::new();
    };
    let score = |(index, points)| format!("{} ({points})", names.of(Seat::at(index)));
    vec![
        t!(words, "line.trick_done", number = now.tricks.len(), cards = cards(words, names, &trick.cards)),
        t!(
            words,
            "line.penalties",
            scores = now.penalties.iter().enumerate().map(score).collect::<Vec<_>>().join(", ")
        ),
    ]
}

pub fn hand(words: Words, view: &View) -> Option<String> {
    let View::Tricks(view) = view else { return None };
    let cards = view.hand.iter().zip(1..).map(|(card, number)| format!("{number}) {}", words.card(*card)));
    (!view.hand.is_empty()).then(|| t!(words, "line.hand", cards = cards.collect::<Vec<_>>().join("  ")))
}

/// The end of a round.
pub fn ending(words: Words, names: &Names, view: &View, winners: &[Seat]) -> Vec<String> {
    let mut lines = match view {
        View::Hangman(hangman) => {
            [gallows_and_word(words, hangman), story::hangman_score(words, hangman)].concat()
        }
        _ => Vec::new(),
    };
    lines.push(story::outcome(words, names, winners));
    lines
}

/// The rounds won in this room.
pub fn score(words: Words, room: &Snapshot) -> String {
    let names = Names::present(words, room);
    let scores = names::taken(room).map(|(seat, holder)| format!("{} ({})", names.of(seat), holder.wins));
    t!(words, "line.score", scores = scores.collect::<Vec<_>>().join(", "))
}

/// What the room wants to know from this player, if anything.
pub fn prompt(words: Words, room: &Snapshot) -> Option<Prompt> {
    let you = room.you?;
    let open = |text| Some(Prompt { text, secret: false });
    match (room.status, room.game.as_ref()?) {
        (Status::Finished, _) if !names::asked_for_rematch(room) => open(t!(words, "ask.rematch")),
        _ if room.status != Status::Playing || room.to_move != Some(you) => None,
        (_, View::Coins(coins)) => open(t!(words, "ask.take", count = coins.max_take)),
        (_, View::Hangman(view)) if view.pattern.is_none() => {
            Some(Prompt { text: t!(words, "ask.word"), secret: true })
        }
        (_, View::Hangman(_)) => open(t!(words, "ask.guess")),
        (_, View::Tricks(view)) => {
            let playable = view.hand.iter().zip(1..).filter(|(card, _)| view.playable.contains(card));
            let numbers: Vec<String> = playable.map(|(_, number): (_, u32)| number.to_string()).collect();
            open(t!(words, "ask.card", numbers = numbers.join(", ")))
        }
        _ => None,
    }
}
