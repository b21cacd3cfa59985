//! The rules of chess, on the move generator of `cozy-chess`.

mod bot;
mod notation;
mod pgn;
mod position;
mod scene;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{Board, Color, Move};
use parlor_protocol::{Clock, Level, Refusal, Seat};
use rand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::position::Position;
use crate::scene::{Scene, Sight, Text};
use crate::{Dealer, Judgement, Material, Nothing, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer};

/// `uci` is two squares and, for a promotion, a piece: `e2e4`, `e7e8q`. Castling is the king's move, `e1g1`.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Move { uci: String },
}

impl Action {
    fn of(board: &Board, made: Move) -> Self {
        Action::Move { uci: notation::uci(board, made) }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// It names a square for en passant only if that capture is legal.
    pub fen: String,
    /// The moves so far, in standard algebraic notation.
    pub san: Vec<String>,
    pub white: Seat,
    /// The last move, in UCI.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
    /// The square of a king that is in check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
    /// Whether the viewer has black, and so sees the board from that side.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
}

impl View {
    fn seat(&self, color: Color) -> Seat {
        if color == Color::White { self.white } else { Seat(3_u8.saturating_sub(self.white.0)) }
    }

    /// Shows each move with the board before it, and gives the position after the last.
    fn follow(&self, mut visit: impl FnMut(&Board, Move)) -> Option<Position> {
        let mut position = Position::new(Board::default());
        for san in &self.san {
            let made = parse_san_move(&position.board, san).ok()?;
            visit(&position.board, made);
            position.play(made);
        }
        Some(position)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMoves,
    Material,
    Resigned,
    Agreed,
    Time,
    Forfeit,
}

/// The moves in SAN. The copies of a long round share all but its newest ones.
#[derive(Debug, Clone, Default, PartialEq)]
struct Moves {
    older: Arc<str>,
    newer: String,
}

impl Moves {
    fn push(&mut self, san: &str) {
        self.newer.extend([san, " "]);
        if self.newer.len() > 256 {
            self.older = [&*self.older, &std::mem::take(&mut self.newer)].concat().into();
        }
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        self.older.split_terminator(' ').chain(self.newer.split_terminator(' '))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Chess {
    order: TurnOrder,
    position: Position,
    moves: Moves,
    last: Option<String>,
    end: Option<End>,
}

impl Chess {
    fn color(&self, seat: Seat) -> Color {
        if seat == self.order.opener() { Color::White } else { Color::Black }
    }

    fn is_to_move(&self, seat: Seat) -> bool {
        self.color(seat) == self.position.board.side_to_move()
    }
}

impl Rules for Chess {
    const KIND: &str = "chess";
    const ALIASES: &[&str] = &["schach"];
    const MINUTES: f32 = 25.0;
    const HAS_STAND_INS: bool = false;
    const HAS_PGN: bool = true;
    const CLOCK: Option<Clock> = Some(Clock { seconds: 600, increment: 5 });

    type Options = Nothing;
    type Deal = Nothing;
    type Action = Action;
    type View = View;

    fn deal(_: &Nothing, _: &mut Dealer) -> Nothing {
        Nothing {}
    }

    fn begin(_: &Nothing, order: TurnOrder) -> Option<Self> {
        let position = Position::new(Board::default());
        Some(Self { order, position, moves: Moves::default(), last: None, end: None })
    }

    fn waiting_for(&self) -> Seats {
        self.order.all().filter(|&seat| self.end.is_none() && self.is_to_move(seat)).collect()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        let board = &self.position.board;
        let mut legal: Vec<_> =
            position::moves(board).into_iter().map(|it| notation::uci(board, it)).collect();
        legal.sort_unstable();
        legal.into_iter().map(|uci| Action::Move { uci }).collect()
    }

    fn check(&self, _: Seat, Action::Move { uci }: Action) -> Result<Action, Refusal> {
        let board = &self.position.board;
        notation::from_uci(board, &uci).map(|made| Action::of(board, made))
    }

    fn apply(&mut self, _: Seat, Action::Move { uci }: &Action, _: Duration) {
        let Ok(made) = notation::from_uci(&self.position.board, uci) else { return };
        self.moves.push(&display_san_move(&self.position.board, made).to_string());
        self.position.play(made);
        (self.last, self.end) = (Some(uci.clone()), self.position.end());
    }

    fn view(&self, viewer: Viewer) -> View {
        let board = &self.position.board;
        View {
            fen: notation::fen(board),
            san: self.moves.iter().map(String::from).collect(),
            white: self.order.opener(),
            last: self.last.clone(),
            check: position::is_check(board).then(|| board.king(board.side_to_move()).to_string()),
            end: self.end,
            flipped: viewer.seat.is_some_and(|seat| self.color(seat) == Color::Black),
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::won_by(self.order, |seat| self.end == Some(End::Checkmate) && !self.is_to_move(seat))
    }

    fn stop(&mut self, why: Option<Stopped>, _: Duration) {
        self.end = why.map(|why| match why {
            Stopped::Resigned => End::Resigned,
            Stopped::Agreed => End::Agreed,
            Stopped::Time => End::Time,
            Stopped::Forfeit => End::Forfeit,
        });
    }

    fn can_win(&self, seat: Seat) -> bool {
        position::can_mate(&self.position.board, self.color(seat))
    }

    fn pgn(&self, tags: &[(&str, String)], names: &[String], winners: &[Seat]) -> Option<String> {
        Some(pgn::write(self, tags, names, winners))
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        view.fen.parse().map(|board| scene::scene(view, &board, sight)).unwrap_or_default()
    }

    fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        action.and_then(|action| scene::tell(view, seat, action)).unwrap_or_default()
    }

    fn read(view: &View, typed: &str) -> Option<Result<Action, Text>> {
        let board = view.fen.parse().ok()?;
        Some(notation::read(&board, typed).map(|made| Action::of(&board, made)))
    }

    fn simple_line(view: &View, _: Seat) -> Option<String> {
        Some(view.fen.clone())
    }

    fn bot(level: Level, _: Seat, view: &View, _: &Material, rng: &mut dyn Rng) -> Option<Action> {
        let position = view.follow(|_, _| ())?;
        bot::choose(level, &position, rng).map(|made| Action::of(&position.board, made))
    }

    fn judge(&self, _: Seat, moves: Vec<Action>, _: &mut dyn Rng) -> Option<Judgement<Action>> {
        let board = &self.position.board;
        let moves = moves.iter().filter_map(|Action::Move { uci }| notation::from_uci(board, uci).ok());
        let Judgement { best, value, is_exact } = bot::judge(&self.position, moves)?;
        Some(Judgement { best: Action::of(board, best), value, is_exact })
    }
}
