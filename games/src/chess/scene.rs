//! A position as a grid and in words, and a move in words.

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color, File, Move, Piece, Rank, Square};
use parlor_protocol::Seat;

use super::position::{self, has_move, is_castling, is_check, target, victim};
use super::{Action, End, View};
use crate::scene::{self, Cell, Choice, Grid, Mark, Part, Scene, Sight, Text};
use crate::text;

/// By colour, in the order of `Piece::ALL`.
const FIGURES: [[char; 6]; 2] = [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];
const LETTERS: [[char; 6]; 2] = [['P', 'N', 'B', 'R', 'Q', 'K'], ['p', 'n', 'b', 'r', 'q', 'k']];

pub fn scene(view: &View, board: &Board, sight: &Sight<Action>) -> Scene {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if view.flipped {
        files.reverse()
    } else {
        ranks.reverse()
    }
    let place = |square: Square| {
        let square = if view.flipped { square.flip_file() } else { square.flip_rank() };
        (square.rank() as u8, square.file() as u8)
    };
    let signs = if sight.look.ascii { LETTERS } else { FIGURES };
    let last = view.last.as_ref().and_then(|uci| uci.parse::<Move>().ok());
    let cell = |square| Cell {
        piece: (board.piece_on(square).zip(board.color_on(square)))
            .map(|(piece, color)| scene::Piece::Sign(signs[color as usize][piece as usize].into())),
        mark: last.filter(|last| [last.from, last.to].contains(&square)).map(|_| Mark::Last),
        choices: Vec::new(),
    };
    let mut rows = ranks.map(|rank| files.map(|file| cell(Square::new(file, rank))));
    let mut moves = if sight.legal.is_empty() { Vec::new() } else { position::moves(board) };
    moves.sort_by_key(|made| std::cmp::Reverse(made.promotion));
    for made in moves {
        let choice = sight.choice(display_san_move(board, made), Action::of(board, made));
        let (row, column) = place(target(board, made));
        let choice = choice.allowed.then(|| Choice { from: Some(place(made.from)), ..choice });
        rows[usize::from(row)][usize::from(column)].choices.extend(choice);
    }
    let mut scores = vec![text!("chess.side.white"), text!("chess.side.black")];
    if view.white != Seat(1) {
        scores.reverse();
    }
    let grid = Grid {
        rows: rows.map(Vec::from).into(),
        column_names: files.map(|file| file.to_string()).into(),
        row_names: ranks.map(|rank| rank.to_string()).into(),
        upright: false,
        scores,
    };
    let checked = (view.check.is_some() && view.end.is_none())
        .then(|| text!("chess.says.in_check", name = view.seat(board.side_to_move())));
    Scene {
        parts: vec![Part::Grid(grid)],
        summary: Color::ALL.map(|color| army(view, board, color)).into_iter().chain(checked).collect(),
        prompt: text!("ask.chess"),
        verb: "key.chess",
        ending: Vec::from_iter(view.end.and_then(|end| ending(end, board))),
        own_drawing: true,
        ..Scene::default()
    }
}

/// Where a side's pieces stand, from the king down.
fn army(view: &View, board: &Board, color: Color) -> Text {
    const KEYS: [&str; 6] = [
        "chess.on.pawn",
        "chess.on.knight",
        "chess.on.bishop",
        "chess.on.rook",
        "chess.on.queen",
        "chess.on.king",
    ];
    let kinds = Piece::ALL.into_iter().rev().filter_map(|piece| {
        let mut squares: Vec<_> =
            board.colored_pieces(color, piece).iter().map(|it| it.to_string()).collect();
        squares.sort_unstable();
        let count = squares.len();
        (count > 0).then(|| text!(KEYS[piece as usize], count = count, squares = squares.join(" ")))
    });
    let key = if color == Color::White { "chess.says.white" } else { "chess.says.black" };
    text!(key, name = view.seat(color), pieces = Text::joined(", ", kinds))
}

/// The clients say by themselves what can end a round of any game.
fn ending(end: End, board: &Board) -> Option<Text> {
    Some(text!(match end {
        End::Checkmate => "chess.ended.checkmate",
        End::Stalemate => "chess.ended.stalemate",
        End::Repetition => "chess.ended.repetition",
        End::FiftyMoves => "chess.ended.fifty_moves",
        End::Material => "chess.ended.material",
        End::Time if !position::can_mate(board, !board.side_to_move()) => "chess.ended.cannot_mate",
        End::Time | End::Resigned | End::Agreed | End::Forfeit => return None,
    }))
}

/// As the object of a sentence.
fn named(piece: Piece) -> Text {
    text!(match piece {
        Piece::Pawn => "chess.a.pawn",
        Piece::Knight => "chess.a.knight",
        Piece::Bishop => "chess.a.bishop",
        Piece::Rook => "chess.a.rook",
        Piece::Queen => "chess.a.queen",
        Piece::King => "chess.a.king",
    })
}

/// Of the latest move that fits.
pub fn tell(view: &View, seat: Seat, action: &Action) -> Option<Vec<Text>> {
    let (Action::Move { uci }, mut found) = (action, None);
    let from = uci.parse::<Move>().ok()?.from;
    view.follow(|board, made| {
        if made.from == from && view.seat(board.side_to_move()) == seat && Action::of(board, made) == *action
        {
            found = Some((board.clone(), made));
        }
    })?;
    let (mut board, made) = found?;
    let (piece, from, to) = (named(board.piece_on(from)?), from.to_string(), made.to.to_string());
    let mut told = vec![match victim(&board, made) {
        None if !is_castling(&board, made) => {
            text!("move.chess", name = seat, piece = piece, from = from, to = to)
        }
        None if made.to.file() == File::H => text!("move.chess.short", name = seat),
        None => text!("move.chess.long", name = seat),
        Some(taken) => {
            let key =
                if board.occupied().has(made.to) { "move.chess.takes" } else { "move.chess.en_passant" };
            text!(key, name = seat, piece = piece, from = from, to = to, taken = named(taken))
        }
    }];
    told.extend(made.promotion.map(|piece| text!("move.chess.promotes", piece = named(piece))));
    board.play_unchecked(made);
    told.extend((is_check(&board) && has_move(&board)).then(|| text!("move.chess.check")));
    Some(told)
}
