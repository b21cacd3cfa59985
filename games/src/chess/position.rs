//! A board with as much of its past as the rules need, and the ways in which a round ends by itself.

use cozy_chess::{BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};

use super::End;

#[derive(Debug, Clone, PartialEq)]
pub struct Position {
    pub board: Board,
    /// The `key` of each earlier position since the last capture or move of a pawn, oldest first.
    pub earlier: Vec<u64>,
}

impl Position {
    pub fn new(board: Board) -> Self {
        Self { board, earlier: Vec::new() }
    }

    /// The move must be legal.
    pub fn play(&mut self, made: Move) {
        self.earlier.push(key(&self.board));
        self.board.play_unchecked(made);
        if self.board.halfmove_clock() == 0 {
            self.earlier.clear();
        }
    }

    pub fn end(&self) -> Option<End> {
        let (board, now) = (&self.board, key(&self.board));
        if !has_move(board) {
            Some(if is_check(board) { End::Checkmate } else { End::Stalemate })
        } else if is_dead(board) {
            Some(End::Material)
        } else if self.earlier.iter().filter(|&&key| key == now).count() >= 2 {
            Some(End::Repetition)
        } else {
            (board.halfmove_clock() >= 100).then_some(End::FiftyMoves)
        }
    }
}

/// Castling is the king's move onto its own rook here.
pub fn moves(board: &Board) -> Vec<Move> {
    let mut all = Vec::with_capacity(48);
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

pub fn has_move(board: &Board) -> bool {
    board.generate_moves(|_| true)
}

pub fn is_check(board: &Board) -> bool {
    !board.checkers().is_empty()
}

pub fn is_castling(board: &Board, made: Move) -> bool {
    board.colors(board.side_to_move()).has(made.to)
}

/// Where the piece that moves comes to stand.
pub fn target(board: &Board, made: Move) -> Square {
    let file = if made.to > made.from { File::G } else { File::C };
    if is_castling(board, made) { Square::new(file, made.to.rank()) } else { made.to }
}

/// What a legal move takes.
pub fn victim(board: &Board, made: Move) -> Option<Piece> {
    if board.colors(!board.side_to_move()).has(made.to) {
        return board.piece_on(made.to);
    }
    (board.pieces(Piece::Pawn).has(made.from) && made.from.file() != made.to.file()).then_some(Piece::Pawn)
}

/// Where a pawn can legally take en passant.
pub fn en_passant(board: &Board) -> Option<Square> {
    let color = board.side_to_move();
    let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(color));
    let pawns = get_pawn_attacks(to, !color) & board.colored_pieces(color, Piece::Pawn);
    pawns.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None })).then_some(to)
}

/// The same for positions that count as a repetition.
pub fn key(board: &Board) -> u64 {
    if en_passant(board).is_some() { board.hash() } else { board.hash_without_ep() }
}

/// Whether this side has the material for any mate, even one that the other side has to help with.
pub fn can_mate(board: &Board, color: Color) -> bool {
    let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece));
    let own = board.colors(color) - kings;
    if !own.is_disjoint(pawns | rooks | queens) {
        true
    } else if !own.is_disjoint(knights) {
        // A lone knight needs a piece that hems the other king in, and a queen there could always take it.
        own.len() > 1 || !(board.colors(!color) - kings - queens).is_empty()
    } else {
        let on_both =
            [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].map(|half| !bishops.is_disjoint(half));
        !own.is_empty() && (on_both == [true; 2] || !(pawns | knights).is_empty())
    }
}

pub fn is_dead(board: &Board) -> bool {
    board.pieces(Piece::Pawn).is_empty() && !Color::ALL.into_iter().any(|color| can_mate(board, color))
}
