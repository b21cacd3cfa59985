//! What a quiet position is worth, in hundredths of a pawn. The numbers are model-written, and not tuned.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

/// In the order of `Piece::ALL`.
pub const VALUES: [i32; 6] = [100, 315, 330, 510, 960, 0];
/// The `officers` of both sides at the start.
const ALL_OFFICERS: i32 = 2 * (2 * (315 + 330 + 510) + 960);
/// For a pawn that no other can stop, by its rank.
const PASSED: [i32; 8] = [0, 6, 12, 24, 44, 76, 120, 0];

/// For the side that is to move.
pub fn worth(board: &Board) -> i32 {
    let mover = board.side_to_move();
    let ((early, late), (their_early, their_late)) = (side(board, mover), side(board, !mover));
    let phase = (officers(board, mover) + officers(board, !mover)).min(ALL_OFFICERS);
    let lead = ((early - their_early) * phase + (late - their_late) * (ALL_OFFICERS - phase)) / ALL_OFFICERS;
    let leader = if lead > 0 { mover } else { !mover };
    let (own, other) = (officers(board, leader), officers(board, !leader));
    let has_pawns = !board.colored_pieces(leader, Piece::Pawn).is_empty();
    if !has_pawns && own - other < 400 {
        // One minor piece more does not win by itself.
        lead / 8
    } else if other <= VALUES[Piece::Bishop as usize] && own - other >= 400 {
        lead + lead.signum() * cornering(board.king(leader), board.king(!leader))
    } else {
        lead + 10
    }
}

/// The value of a side's pieces without its pawns.
pub fn officers(board: &Board, color: Color) -> i32 {
    let value = |piece: Piece| VALUES[piece as usize] * board.colored_pieces(color, piece).len() as i32;
    value(Piece::Knight) + value(Piece::Bishop) + value(Piece::Rook) + value(Piece::Queen)
}

/// A mate needs the other king at the edge, and one's own near it.
fn cornering(own: Square, other: Square) -> i32 {
    let apart =
        (own.file() as i32 - other.file() as i32).abs() + (own.rank() as i32 - other.rank() as i32).abs();
    20 * (6 - centrality(other)) + 10 * (14 - apart)
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let inwards = |line: i32| line.min(7 - line);
    inwards(square.file() as i32) + inwards(square.rank() as i32)
}

/// What one side has: with all pieces on the board, and in an ending.
fn side(board: &Board, color: Color) -> (i32, i32) {
    let (pawns, their_pawns) =
        (board.colored_pieces(color, Piece::Pawn), board.colored_pieces(!color, Piece::Pawn));
    let guarded = their_pawns.iter().fold(BitBoard::EMPTY, |all, pawn| all | get_pawn_attacks(pawn, !color));
    let (free, occupied) = (!(board.colors(color) | guarded), board.occupied());
    let around_king = get_king_moves(board.king(!color));
    let (mut early, mut late, mut attacks) = (0, 0, 0);
    for piece in Piece::ALL {
        for square in board.colored_pieces(color, piece) {
            let (rank, centre) = (square.rank().relative_to(color) as i32, centrality(square));
            let mut reach = |squares: BitBoard| {
                attacks += (squares & around_king).len() as i32;
                (squares & free).len() as i32
            };
            let at_home = 12 * i32::from(rank == 0);
            let (now, then) = match piece {
                Piece::Pawn => pawn(square, color, pawns, their_pawns),
                Piece::Knight => {
                    let worth = 3 * reach(get_knight_moves(square)) + 6 * centre - 34;
                    (worth - at_home, worth)
                }
                Piece::Bishop => {
                    let worth = 4 * reach(get_bishop_moves(square, occupied)) + 2 * centre - 26;
                    (worth - at_home, worth)
                }
                Piece::Rook => {
                    let (reach, file) = (reach(get_rook_moves(square, occupied)), square.file().bitboard());
                    let open =
                        i32::from(file.is_disjoint(pawns)) + i32::from(file.is_disjoint(pawns | their_pawns));
                    let seventh = 16 * i32::from(rank == 6);
                    (2 * reach + 13 * open + seventh - 25, 3 * reach + seventh)
                }
                Piece::Queen => {
                    let reach = reach(get_rook_moves(square, occupied) | get_bishop_moves(square, occupied));
                    (reach - 3 * rank - 10, 2 * reach + 3 * centre)
                }
                Piece::King => {
                    let shelter = (get_king_moves(square) & pawns).len().min(3) as i32;
                    let wing = [15, 30, 15, -15, -5, -10, 32, 15][square.file() as usize];
                    (wing + 13 * shelter - 28 * rank, 11 * centre)
                }
            };
            (early, late) = (early + VALUES[piece as usize] + now, late + VALUES[piece as usize] + then);
        }
    }
    let pair = 32 * i32::from(board.colored_pieces(color, Piece::Bishop).len() > 1);
    (early + pair + (attacks * (attacks + 4)).min(160), late + pair)
}

fn pawn(square: Square, color: Color, own: BitBoard, theirs: BitBoard) -> (i32, i32) {
    let (rank, file) = (square.rank().relative_to(color) as i32, square.file());
    let row = 8 * square.rank() as u32;
    let ahead = BitBoard(if color == Color::White { !0 << 8 << row } else { !(!0 << row) });
    let is_passed = theirs.is_disjoint(ahead & (file.bitboard() | file.adjacent()));
    let passed = if is_passed { PASSED[rank as usize] } else { 0 };
    let weak = 12 * i32::from(own.is_disjoint(file.adjacent()))
        + 14 * i32::from(!own.is_disjoint(ahead & file.bitboard()));
    let space = [0, 0, 4, 11, 11, 2, 0, 0][file as usize] * (rank - 1).min(2);
    (space + passed / 2 - weak - 12, 4 * rank + passed - weak)
}
