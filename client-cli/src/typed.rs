//! Reads a move or an answer as a player types it. Whether a move is allowed is for the server to say.

use parlor_protocol::tricks::{Card, Suit};
use parlor_protocol::{Action, View};

use crate::text::{Words, t};

/// The move, or the reason why this is none.
pub fn action(words: Words, view: &View, typed: &str) -> Result<Action, String> {
    let typed: String = typed.trim().chars().take(1000).collect();
    match view {
        View::Coins(_) => {
            number(&typed).map(|count| Action::Take { count }).ok_or_else(|| t!(words, "mistake.number"))
        }
        View::Hangman(view) if view.pattern.is_none() => Ok(Action::SetWord { word: typed }),
        View::Hangman(_) if is_one_letter(&typed) => Ok(Action::Letter { letter: typed }),
        View::Hangman(_) => Ok(Action::Word { word: typed }),
        View::Tricks(view) => {
            let card = match number(&typed) {
                Some(position) => {
                    usize::try_from(position).ok().and_then(|at| view.hand.get(at.checked_sub(1)?)).copied()
                }
                None => card(&typed),
            };
            card.map(|card| Action::Play { card })
                .ok_or_else(|| t!(words, "mistake.card", count = view.hand.len()))
        }
        _ => Err(t!(words, "error.wrong_action")),
    }
}

/// A number too large for the wire is still a number, and gets the server's "too many".
pub fn number(typed: &str) -> Option<i32> {
    match typed.trim().parse::<i32>() {
        Ok(number) => Some(number),
        Err(error) => match error.kind() {
            std::num::IntErrorKind::PosOverflow => Some(i32::MAX),
            std::num::IntErrorKind::NegOverflow => Some(i32::MIN),
            _ => None,
        },
    }
}

/// Some keyboards send ä as an a and two combining dots.
fn is_one_letter(typed: &str) -> bool {
    typed.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).count() <= 1
}

/// "hearts 3", "3 of hearts", "Herz 3", "h3" or "♥3", in either language.
fn card(typed: &str) -> Option<Card> {
    const SUITS: [(Suit, [&str; 3]); 3] = [
        (Suit::Clubs, ["clubs", "kreuz", "♣"]),
        (Suit::Hearts, ["hearts", "herz", "♥"]),
        (Suit::Diamonds, ["diamonds", "karo", "♦"]),
    ];
    let typed = typed.to_lowercase().replace(" of ", " ");
    let (digits, name): (String, String) =
        typed.chars().filter(|c| !c.is_whitespace() && *c != '-').partition(char::is_ascii_digit);
    let mut fitting = SUITS.iter().filter(|(_, names)| names.iter().any(|known| known.starts_with(&name)));
    match (fitting.next(), fitting.next()) {
        (Some((suit, _)), None) => Some(Card { suit: *suit, rank: number(&digits)? }),
        _ => None,
    }
}

/// Yes or no, in either language.
pub fn consent(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "y" | "yes" | "j" | "ja" => Some(true),
        "n" | "no" | "nein" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{hangman, tricks};

    use super::*;
    use crate::text::IN_ENGLISH;

    #[test]
    fn a_card_goes_by_its_place_in_the_hand_or_its_name() {
        let mut view = tricks::View::default();
        view.hand = vec![Card { suit: Suit::Clubs, rank: 4 }, Card { suit: Suit::Hearts, rank: 3 }];
        let play = |typed| action(IN_ENGLISH, &View::Tricks(view.clone()), typed).ok();
        for typed in ["2", " hearts 3 ", "3 of Hearts", "HERZ-3", "h3", "♥3", "heart 3"] {
            assert_eq!(play(typed), Some(Action::Play { card: view.hand[1] }), "{typed}");
        }
        assert_eq!(play("kr 4"), Some(Action::Play { card: view.hand[0] }));
        for typed in ["0", "3", "-1", "k4", "hearts", "spades 3", "99999999999", "1 2"] {
            assert_eq!(play(typed), None, "{typed}");
        }
    }

    #[test]
    fn an_umlaut_is_one_letter_however_it_is_encoded() {
        let mut view = hangman::View::default();
        view.pattern = Some("___".into());
        let guess = |typed| action(IN_ENGLISH, &View::Hangman(view.clone()), typed).unwrap();
        assert!(matches!(guess("ä"), Action::Letter { .. }));
        assert!(matches!(guess("a\u{308}"), Action::Letter { .. }));
        assert!(matches!(guess("ae"), Action::Word { .. }));
    }
}
