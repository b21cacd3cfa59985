//! The rules of four in a row: stones fall down seven columns, and a line of four wins.

mod board;
mod book;
mod bot;
mod solver;
#[cfg(test)]
mod tests;

use std::time::Duration;

use parlor_protocol::{Level, Refusal, Seat};
use rand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::board::{Board, COLUMNS, Cells, ROWS};
use crate::scene::{self, Grid, Mark, Part, Piece, Scene, Sight, Text};
use crate::{Dealer, Judgement, Material, Nothing, Outcome, Rules, Seats, TurnOrder, Viewer, text};

/// Columns count from 1 at the left, and rows from 1 at the bottom.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Drop { column: i32 },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// Whose stones lie in each of the seven columns, from the bottom up. A column holds six.
    pub columns: Vec<Vec<Seat>>,
    pub last: Option<Dropped>,
    /// The winning cells, by column and then by row. One stone can complete more than four.
    pub line: Vec<Cell>,
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Dropped {
    pub seat: Seat,
    pub column: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

fn drop_in(column: u8) -> Action {
    Action::Drop { column: column.into() }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FourInARow {
    order: TurnOrder,
    board: Board,
    last: Option<Dropped>,
}

impl FourInARow {
    /// Who would move next if the round went on. `board` is seen from this seat.
    fn next(&self) -> Seat {
        self.last.map_or(self.order.opener(), |last| self.order.after(last.seat))
    }

    /// Where a stone would come to rest in this column, from 1. Nowhere, if it is full.
    fn landing(&self, column: u8) -> Cells {
        self.board.moves() & board::column(column - 1)
    }

    fn line(&self) -> Cells {
        board::lines(self.board.other)
    }
}

/// The board of a view, as `seat` sees it.
fn board_of(view: &View, seat: Seat) -> Board {
    let mut board = Board::default();
    for (column, stones) in (0..COLUMNS).zip(&view.columns) {
        for (row, &owner) in (0..ROWS).zip(stones) {
            *(if owner == seat { &mut board.own } else { &mut board.other }) |= board::cell(column, row);
        }
    }
    board
}

impl Rules for FourInARow {
    const KIND: &str = "four_in_a_row";
    const ALIASES: &[&str] = &["four", "four-in-a-row", "vier", "vier-in-einer-reihe", "vier_in_einer_reihe"];
    const MINUTES: f32 = 3.0;

    type Options = Nothing;
    type Deal = Nothing;
    type Action = Action;
    type View = View;

    fn deal(_: &Nothing, _: &mut Dealer) -> Nothing {
        Nothing {}
    }

    fn begin(_: &Nothing, order: TurnOrder) -> Option<Self> {
        Some(Self { order, board: Board::default(), last: None })
    }

    fn waiting_for(&self) -> Seats {
        (self.line() == 0 && self.board.free() != 0).then(|| self.next()).into()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        (1..=COLUMNS).filter(|&column| self.landing(column) != 0).map(drop_in).collect()
    }

    fn check(&self, _: Seat, action @ Action::Drop { column }: Action) -> Result<Action, Refusal> {
        match u8::try_from(column) {
            Ok(column @ 1..=COLUMNS) if self.landing(column) != 0 => Ok(action),
            Ok(1..=COLUMNS) => Err(Refusal::of_game("column_full", "That column is full.")),
            _ => Err(Refusal::of_game("no_such_column", format!("Choose a column from 1 to {COLUMNS}."))
                .with(|details| (details.min, details.max) = (Some(1), Some(COLUMNS.into())))),
        }
    }

    fn apply(&mut self, seat: Seat, &Action::Drop { column }: &Action, _: Duration) {
        self.board = self.board.after(self.landing(column as u8));
        self.last = Some(Dropped { seat, column: column as u8 });
    }

    fn view(&self, _: Viewer) -> View {
        let (next, line) = (self.next(), self.line());
        let mut view = View { last: self.last, ..View::default() };
        for column in 0..COLUMNS {
            let mut stones = Vec::new();
            for row in (0..ROWS).filter(|&row| self.board.free() & board::cell(column, row) == 0) {
                let cell = board::cell(column, row);
                stones.push(if self.board.own & cell != 0 { next } else { self.order.after(next) });
                if line & cell != 0 {
                    view.line.push(Cell { column: column + 1, row: row + 1 });
                }
            }
            view.columns.push(stones);
        }
        view
    }

    fn outcome(&self) -> Outcome {
        Outcome::won_by(self.order, |seat| self.line() != 0 && seat != self.next())
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        let cell = |row: u8, (stones, column): (&Vec<Seat>, u8)| {
            let is_last =
                view.last.is_some_and(|last| last.column == column && stones.len() == usize::from(row));
            // A full column keeps its choice, so that whoever tries it is told why not.
            let is_next = (stones.len() + 1).min(ROWS.into()) == usize::from(row) && sight.you.is_some();
            scene::Cell {
                piece: stones.get(usize::from(row - 1)).copied().map(Piece::Stone),
                mark: match (is_last, view.line.contains(&Cell { column, row })) {
                    (true, true) => Some(Mark::LastWinning),
                    (true, false) => Some(Mark::Last),
                    (false, true) => Some(Mark::Winning),
                    (false, false) => None,
                },
                choices: Vec::from_iter(is_next.then(|| sight.choice(column, drop_in(column)))),
            }
        };
        let row = |row| view.columns.iter().zip(1..=COLUMNS).map(|column| cell(row, column)).collect();
        let (rows, column_names) =
            ((1..=ROWS).rev().map(row).collect(), (1..=COLUMNS).map(|it| it.to_string()).collect());
        let grid =
            Grid { rows, column_names, row_names: Vec::new(), upright: true, scores: vec![Text::None; 2] };
        Scene {
            parts: vec![Part::Grid(grid)],
            prompt: text!("ask.drop", last = COLUMNS),
            verb: "key.drop",
            ..Scene::default()
        }
    }

    fn tell(_: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        Vec::from_iter(
            action.map(|&Action::Drop { column }| text!("move.drop", name = seat, column = column)),
        )
    }

    fn read(_: &View, typed: &str) -> Option<Result<Action, Text>> {
        Some(scene::number(typed).map(|column| Action::Drop { column }))
    }

    fn simple_line(view: &View, you: Seat) -> Option<String> {
        let column = |stones: &Vec<Seat>| {
            format!(
                "{:.<6}",
                stones.iter().map(|&seat| if seat == you { 'x' } else { 'o' }).collect::<String>()
            )
        };
        Some(view.columns.iter().map(column).collect::<Vec<_>>().join(" "))
    }

    fn older_move(name: &str, column: Value) -> Option<Action> {
        serde_json::from_value(json!({"kind": name, "column": column})).ok()
    }

    fn bot(level: Level, seat: Seat, view: &View, _: &Material, mut rng: &mut dyn Rng) -> Option<Action> {
        Some(drop_in(bot::column(level, board_of(view, seat), &mut rng)? + 1))
    }

    fn judge(&self, _: Seat, moves: Vec<Action>, _: &mut dyn Rng) -> Option<Judgement<Action>> {
        let cells =
            moves.iter().fold(0, |cells, &Action::Drop { column }| cells | self.landing(column as u8));
        let Judgement { best, value, is_exact } = bot::judge(self.board, cells)?;
        Some(Judgement { best: drop_in(board::column_of(best) + 1), value, is_exact })
    }

    fn thinks_long(level: Level) -> bool {
        !matches!(level, Level::Easy | Level::Medium)
    }
}
