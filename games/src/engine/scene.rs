//! A view as data for people. A game describes what there is to see and to choose, and each client draws it in its
//! own way. A scene is made from a view alone, so it can leak nothing.

use std::collections::BTreeMap;

use parlor_protocol::{Action, Refusal, Seat};
use serde::Serialize;

/// Who looks at a view.
pub struct Sight<A> {
    /// The viewer's seat, while the round is being played.
    pub you: Option<Seat>,
    pub seats: u8,
    pub legal: Vec<A>,
    pub look: Look,
}

/// How a device wants its pictures.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub ascii: bool,
    /// For young children.
    pub gentle: bool,
}

impl<A: PartialEq + Serialize> Sight<A> {
    pub fn choice(&self, name: impl ToString, action: A) -> Choice {
        Choice {
            name: name.to_string(),
            allowed: self.legal.contains(&action),
            action: Action::of(&action),
            from: None,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Scene {
    /// From top to bottom.
    pub parts: Vec<Part>,
    /// How things stand, for those who cannot see the parts. A client says a grid by itself.
    pub summary: Vec<Text>,
    /// What only this viewer may see, in words. With it, a shared keyboard is handed over.
    pub private: Option<Text>,
    /// The question to a player who is to move.
    pub prompt: Text,
    /// The catalogue's key for what the keys do, such as "drop".
    pub verb: &'static str,
    /// In the place of `turn`, as the beginning of the keys that say whose turn it is.
    pub turn: Option<&'static str>,
    /// Of a finished round that nobody wins or loses: what is said in the place of that.
    pub headline: Option<Text>,
    /// If a round is one question of many: what it has scored so far, from 0 to 1.
    #[serde(skip)]
    pub points: Option<f64>,
    /// What there is to say of a finished round, beside who won.
    pub ending: Vec<Text>,
    /// What happened before the last move, and is still worth a line in a client that keeps no log.
    pub recalled: Vec<Text>,
    /// The sentences for the last move. The server fills them in.
    pub told: Vec<Text>,
    /// Whether the page has `games/KIND.js`, which draws some of this in its own way.
    pub own_drawing: bool,
}

impl Scene {
    /// In the order in which they are drawn.
    pub fn choices(&self) -> Vec<&Choice> {
        let mut all = Vec::new();
        for part in &self.parts {
            match part {
                Part::Grid(grid) => all.extend(grid.rows.iter().flatten().flat_map(|cell| &cell.choices)),
                Part::Hand { cards } => all.extend(cards.iter().map(|(_, choice)| choice)),
                Part::Buttons { buttons } | Part::Keys { buttons } => {
                    all.extend(buttons.iter().map(|it| &it.choice))
                }
                _ => {}
            }
        }
        all
    }
}

#[derive(Serialize)]
#[serde(tag = "part", rename_all = "snake_case")]
pub enum Part {
    Line {
        spans: Vec<(Text, Tone)>,
    },
    /// Like a line, and left out where there is no room.
    Aside {
        spans: Vec<(Text, Tone)>,
    },
    /// What a console would show, in a font of fixed width. `earlier` lines came before these.
    Console {
        lines: Vec<String>,
        earlier: u32,
    },
    /// Large, and with gaps between them.
    Letters {
        letters: Vec<(char, Tone)>,
    },
    Grid(Grid),
    /// A heap of things that are all alike.
    Tokens {
        count: u8,
        /// Who has just taken some, and how many.
        taken: Option<(Seat, u8)>,
    },
    /// So many `of` a limit, with a picture in a font of fixed width.
    Counter {
        label: Text,
        count: u8,
        of: u8,
        picture: Vec<String>,
        tone: Tone,
        note: Option<Text>,
    },
    /// What lies before each seat.
    Places {
        places: Vec<Place>,
    },
    Hand {
        cards: Vec<(Card, Choice)>,
    },
    Buttons {
        buttons: Vec<Button>,
    },
    /// Buttons of one letter, laid out as a keyboard.
    Keys {
        buttons: Vec<Button>,
    },
    /// It sends `action` with the text in its `field`.
    TextBox {
        label: Text,
        action: Action,
        field: &'static str,
        secret: bool,
        hint: Option<Text>,
    },
}

impl Part {
    pub fn line(text: Text, tone: Tone) -> Self {
        Part::Line { spans: vec![(text, tone)] }
    }
}

/// Something that can be chosen.
#[derive(Clone, Serialize)]
pub struct Choice {
    /// What a player types for it, such as `2` or `d3`.
    pub name: String,
    pub action: Action,
    pub allowed: bool,
    /// For a move of two steps: the row and column, from 0, of the cell that is chosen first.
    pub from: Option<(u8, u8)>,
}

#[derive(Serialize)]
pub struct Button {
    pub label: Text,
    pub tone: Tone,
    /// How many of the tokens it would take.
    pub takes: u8,
    pub choice: Choice,
}

#[derive(Serialize)]
pub struct Grid {
    /// From the top, and each from the left.
    pub rows: Vec<Vec<Cell>>,
    pub column_names: Vec<String>,
    pub row_names: Vec<String>,
    /// Whether it stands upright, so that a piece falls and its whole column chooses it.
    pub upright: bool,
    /// By seat: what stands beside its name and its stone, such as a count.
    pub scores: Vec<Text>,
}

#[derive(Default, Serialize)]
pub struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// The moves that end here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Stone(Seat),
    /// A few characters.
    Sign(String),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Last,
    Winning,
    /// The last move, which has completed the winning line.
    LastWinning,
}

#[derive(Serialize)]
pub struct Card {
    pub rank: u8,
    pub suit: char,
    pub tone: Tone,
    pub name: Text,
}

#[derive(Serialize)]
pub struct Place {
    pub seat: Seat,
    pub card: Option<Card>,
    pub wins: bool,
    /// A figure, with its words for where there is room.
    pub score: (u8, Text, Tone),
    /// The sign of the suit whose cards make the score.
    pub counts: char,
    /// How many cards the seat holds.
    pub held: u8,
    /// Whether the seat leads the trick that is under way or comes next.
    pub leads: bool,
    /// The tricks that it has taken.
    pub taken: Vec<Vec<Card>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Gold,
}

/// What a client puts into the player's language.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Text {
    #[default]
    None,
    Plain(String),
    Number(i64),
    /// The name of whoever sits there.
    Name {
        seat: Seat,
    },
    Key {
        key: &'static str,
        with: BTreeMap<&'static str, Text>,
    },
    /// With `by` between them, or else as in "a, b and c".
    List {
        list: Vec<Text>,
        by: Option<&'static str>,
    },
    Refusal {
        refusal: Refusal,
    },
}

/// `text!("move.take", name = seat, count = 2)` is that key of the catalogue, with values for its placeholders.
#[macro_export]
macro_rules! text {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::scene::Text::Key { key: $key, with: [$((stringify!($name), $crate::scene::Text::from($value))),*].into() }
    };
}

impl Text {
    pub fn joined(by: &'static str, texts: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Text::List { list: texts.into_iter().map(Into::into).collect(), by: Some(by) }
    }
}

macro_rules! texts_from {
    ($($type:ty => $make:expr,)+) => {$(
        impl From<$type> for Text {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )+};
}

texts_from! {
    String => Text::Plain,
    &str => |text: &str| Text::Plain(text.into()),
    Seat => |seat| Text::Name { seat },
    Refusal => |refusal| Text::Refusal { refusal },
    u8 => |number| Text::Number(i64::from(number)),
    i32 => |number| Text::Number(i64::from(number)),
    u32 => |number| Text::Number(i64::from(number)),
    usize => |number| Text::Number(number as i64),
}

/// A typed number. One that is too large for the wire is still a number, and gets the server's "too many".
pub fn number(typed: &str) -> Result<i32, Text> {
    typed.trim().parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => Ok(i32::MAX),
        std::num::IntErrorKind::NegOverflow => Ok(i32::MIN),
        _ => Err(text!("mistake.number")),
    })
}
