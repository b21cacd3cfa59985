//! The rules of reversi: a new stone turns every line of the other's stones that it encloses, and most stones win.

#[cfg(test)]
mod tests;

use std::time::Duration;

use parlor_protocol::{Refusal, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::scene::{Cell, Grid, Mark, Part, Piece, Scene, Sight, Text};
use crate::{Dealer, Nothing, Outcome, Rules, Seats, TurnOrder, Viewer, text};

/// Rows count from 1 at the top, and columns from 1 at the left.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Place { row: i32, column: i32 },
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// Whose stone lies on each square, from the top left.
    pub rows: [[Option<Seat>; 8]; 8],
    pub last: Option<Placed>,
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placed {
    pub seat: Seat,
    pub row: i32,
    pub column: i32,
    /// Whether the same seat moves next, because the other has no move.
    pub again: bool,
}

/// One bit for each square, row by row. A search bot plays a million moves, and these make that quick.
type Squares = u64;

/// Each direction as a turn of the bits, and the squares that a step in it can reach without leaving the board.
const DIRECTIONS: [(u32, Squares); 8] = {
    let (right, left, down, up) = (!0x0101_0101_0101_0101, !0x8080_8080_8080_8080, !0 << 8, !0 >> 8);
    [
        (1, right),
        (7, down & left),
        (8, down),
        (9, down & right),
        (55, up & left),
        (56, up),
        (57, up & right),
        (63, left),
    ]
};

fn square(row: i32, column: i32) -> Squares {
    if (1..=8).contains(&row) && (1..=8).contains(&column) { 1 << (8 * row + column - 9) } else { 0 }
}

/// As players write it: `d3` is column 4 of row 3.
fn name(row: i32, column: i32) -> String {
    format!("{}{row}", letter(column))
}

fn letter(column: i32) -> char {
    (1..).zip('a'..='h').find(|&(number, _)| number == column).map_or('?', |(_, letter)| letter)
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reversi {
    order: TurnOrder,
    /// By seat.
    stones: [Squares; 2],
    /// Who is to move, and where they can. With no square, the round is over.
    next: (Seat, Squares),
    last: Option<Placed>,
}

impl Reversi {
    /// The seat's stones, and the other's.
    fn sides(&self, seat: Seat) -> (Squares, Squares) {
        let [first, second] = self.stones;
        if seat == Seat(1) { (first, second) } else { (second, first) }
    }

    /// In each direction: the other seat's stones that lie in an unbroken line from `start`, and the squares that
    /// follow those.
    fn lines(&self, seat: Seat, start: Squares) -> [(Squares, Squares); 8] {
        let (_, other) = self.sides(seat);
        DIRECTIONS.map(|(turn, inside)| {
            let step = |squares: Squares| squares.rotate_left(turn) & inside;
            let (mut line, mut end) = (0, step(start) & other);
            while end != 0 {
                (line, end) = (line | end, step(end) & other);
            }
            (line, step(line))
        })
    }

    fn moves(&self, seat: Seat) -> (Seat, Squares) {
        let (own, other) = self.sides(seat);
        (seat, self.lines(seat, own).iter().fold(0, |all, (_, beyond)| all | beyond) & !(own | other))
    }

    fn count(&self, seat: Seat) -> u32 {
        self.sides(seat).0.count_ones()
    }
}

impl Rules for Reversi {
    const KIND: &str = "reversi";
    const MINUTES: f32 = 10.0;

    type Options = Nothing;
    type Deal = Nothing;
    type Action = Action;
    type View = View;

    fn deal(_: &Nothing, _: &mut Dealer) -> Nothing {
        Nothing {}
    }

    fn begin(_: &Nothing, order: TurnOrder) -> Option<Self> {
        let mut stones = [square(4, 5) | square(5, 4), square(4, 4) | square(5, 5)];
        stones.rotate_left(order.opener().index());
        let game = Self { order, stones, next: (order.opener(), 0), last: None };
        Some(Self { next: game.moves(order.opener()), ..game })
    }

    fn waiting_for(&self) -> Seats {
        (self.next.1 != 0).then_some(self.next.0).into()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        let (mut left, mut legal) = (self.next.1, Vec::with_capacity(16));
        while left != 0 {
            let index = left.trailing_zeros() as i32;
            legal.push(Action::Place { row: index / 8 + 1, column: index % 8 + 1 });
            left &= left - 1;
        }
        legal
    }

    fn check(&self, _: Seat, action @ Action::Place { row, column }: Action) -> Result<Action, Refusal> {
        match square(row, column) {
            0 => Err(Refusal::of_game("no_such_square", "Rows and columns go from 1 to 8.")),
            square if square & (self.stones[0] | self.stones[1]) != 0 => {
                Err(Refusal::of_game("square_taken", "A stone lies there already."))
            }
            square if square & self.next.1 == 0 => {
                Err(Refusal::of_game("turns_nothing", "A stone must turn at least one of the other's."))
            }
            _ => Ok(action),
        }
    }

    fn apply(&mut self, seat: Seat, &Action::Place { row, column }: &Action, _: Duration) {
        let ((own, _), placed) = (self.sides(seat), square(row, column));
        let enclosed = self.lines(seat, placed).into_iter().filter(|(_, beyond)| beyond & own != 0);
        let gained = enclosed.fold(placed, |all, (line, _)| all | line);
        self.stones =
            self.stones.map(|stones| if stones == own { stones | gained } else { stones & !gained });
        self.next = self.moves(self.order.after(seat));
        if self.next.1 == 0 {
            self.next = self.moves(seat);
        }
        self.last = Some(Placed { seat, row, column, again: self.waiting_for().contains(seat) });
    }

    fn view(&self, _: Viewer) -> View {
        let owner = |square| self.order.all().find(|&seat| self.sides(seat).0 & square != 0);
        let row = |row| std::array::from_fn(|column| owner(square(row as i32 + 1, column as i32 + 1)));
        View { rows: std::array::from_fn(row), last: self.last }
    }

    fn outcome(&self) -> Outcome {
        let outcome =
            Outcome::won_by(self.order, |seat| self.count(seat) > self.count(self.order.after(seat)));
        Outcome { figures: Some(self.order.all().map(|seat| self.count(seat)).collect()), ..outcome }
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        let cell = |row, (owner, column): (&Option<Seat>, i32)| {
            let choice = sight.choice(name(row, column), Action::Place { row, column });
            Cell {
                piece: owner.map(Piece::Stone),
                mark: view.last.filter(|last| (last.row, last.column) == (row, column)).map(|_| Mark::Last),
                choices: Vec::from_iter(choice.allowed.then_some(choice)),
            }
        };
        let row = |(owners, row): (&[_; 8], i32)| owners.iter().zip(1..).map(|at| cell(row, at)).collect();
        let count =
            |seat| view.rows.as_flattened().iter().filter(|&&owner| owner == Some(Seat(seat))).count();
        let grid = Grid {
            rows: view.rows.iter().zip(1..).map(row).collect(),
            column_names: (1..=8).map(|column| letter(column).into()).collect(),
            row_names: (1..=8).map(|row| row.to_string()).collect(),
            upright: false,
            scores: vec![count(1).into(), count(2).into()],
        };
        Scene {
            parts: vec![Part::Grid(grid)],
            prompt: text!("ask.place"),
            verb: "key.place",
            ..Scene::default()
        }
    }

    fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        let Some(&Action::Place { row, column }) = action else { return Vec::new() };
        let skipped = view.last == Some(Placed { seat, row, column, again: true });
        let skipped = skipped.then(|| text!("move.skipped", name = Seat(3 - seat.0)));
        [text!("move.place", name = seat, square = name(row, column))].into_iter().chain(skipped).collect()
    }

    /// A letter and a digit, in either order.
    fn read(_: &View, typed: &str) -> Option<Result<Action, Text>> {
        let mut signs: Vec<_> = typed.to_lowercase().bytes().filter(|sign| !b" ,-".contains(sign)).collect();
        signs.sort_unstable();
        Some(match signs[..] {
            [row @ b'1'..=b'8', column @ b'a'..=b'h'] => {
                Ok(Action::Place { row: (row - b'0').into(), column: (column - b'a' + 1).into() })
            }
            _ => Err(text!("mistake.square")),
        })
    }

    fn simple_line(view: &View, you: Seat) -> Option<String> {
        let sign = |owner: &Option<Seat>| owner.map_or('.', |seat| if seat == you { 'x' } else { 'o' });
        Some(view.rows.map(|row| row.iter().map(sign).collect::<String>()).join(" "))
    }
}
