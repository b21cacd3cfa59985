//! Moves and positions as text: UCI and FEN for programs, and whatever people type.

use cozy_chess::util::{display_san_move, display_uci_move, parse_uci_move};
use cozy_chess::{Board, Move, Piece};
use parlor_protocol::Refusal;

use super::position::{en_passant, is_castling, is_check, moves, target};
use crate::scene::Text;
use crate::text;

/// In English and in German, in the order of `Piece::ALL`. A German `B` for a pawn would be an English bishop.
const LETTERS: [&str; 6] = ["p", "ns", "bl", "rt", "qd", "k"];

pub fn uci(board: &Board, made: Move) -> String {
    display_uci_move(board, made).to_string()
}

pub fn fen(board: &Board) -> String {
    let (fen, passed) =
        (board.to_string(), en_passant(board).map_or("-".into(), |square| square.to_string()));
    let fields = fen.split(' ').enumerate().map(|(index, field)| if index == 3 { &passed } else { field });
    fields.collect::<Vec<_>>().join(" ")
}

/// The legal move that the text means.
pub fn from_uci(board: &Board, text: &str) -> Result<Move, Refusal> {
    let text = text.trim().to_ascii_lowercase();
    // The library overlooks whatever follows a move, so the text has to come out again.
    if !text.is_ascii() || !text.parse::<Move>().is_ok_and(|read| read.to_string() == text) {
        return Err(Refusal::of_game("bad_uci", "A move is two squares, such as e2e4, or e7e8q to promote."));
    }
    let made = parse_uci_move(board, &text).map_err(|_| illegal(board))?;
    if board.is_legal(made) && uci(board, made) == text {
        Ok(made)
    } else if !board.colors(board.side_to_move()).has(made.from) {
        Err(Refusal::of_game("not_your_piece", "None of your pieces stands on the first square."))
    } else if made.promotion.is_none() && board.is_legal(Move { promotion: Some(Piece::Queen), ..made }) {
        Err(Refusal::of_game("needs_promotion", "Add what the pawn becomes: q, r, b or n, as in e7e8q."))
    } else {
        Err(illegal(board))
    }
}

fn illegal(board: &Board) -> Refusal {
    match is_check(board) {
        true => Refusal::of_game("in_check", "Your king is in check, and that move does not help."),
        false => Refusal::of_game("illegal_move", "That move is not legal here."),
    }
}

/// The one legal move that a person means.
pub fn read(board: &Board, typed: &str) -> Result<Move, Text> {
    let typed = typed.trim().trim_end_matches("e.p.").replace(|sign| " xX:-=+#!?".contains(sign), "");
    let plain = typed.to_lowercase().replace('0', "o");
    let spelt = |made: &Move| spellings(board, *made).contains(&plain);
    let mut meant: Vec<_> = moves(board).into_iter().filter(spelt).collect();
    // Only its case tells the file b from a bishop. A small one may still be a bishop, if no pawn fits.
    let is_bishop = |made: &Move| board.piece_on(made.from) == Some(Piece::Bishop);
    if typed.starts_with('b') && !meant.iter().all(is_bishop) {
        meant.retain(|made| !is_bishop(made));
    } else if typed.starts_with('B') && meant.iter().any(is_bishop) {
        meant.retain(is_bishop);
    }
    match meant[..] {
        [] if names_a_move(&plain) => Err(illegal(board).into()),
        [] => Err(text!("mistake.chess")),
        [only] => Ok(only),
        [first, ..] => {
            let all = Text::joined(", ", meant.iter().map(|&made| display_san_move(board, made).to_string()));
            let is_one_pawn = meant.iter().all(|made| (made.from, made.to) == (first.from, first.to));
            Err(text!(if is_one_pawn { "mistake.promotion" } else { "mistake.ambiguous" }, moves = all))
        }
    }
}

fn names_a_move(plain: &str) -> bool {
    let has_square = plain.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    has_square && plain.len() <= 6 || ["oo", "ooo"].contains(&plain)
}

/// Every way to write a move, in small letters and without signs.
fn spellings(board: &Board, made: Move) -> Vec<String> {
    let (Move { from, promotion, .. }, to) = (made, target(board, made));
    let letters = |piece: Piece| LETTERS[piece as usize].chars().map(String::from);
    let (file, piece) = (from.file().to_string(), board.piece_on(from).unwrap_or(Piece::Pawn));
    let mut starts = vec![from.to_string()];
    for letter in letters(piece) {
        starts.extend(
            ["".into(), file.clone(), from.rank().to_string(), from.to_string()]
                .map(|it| letter.clone() + &it),
        );
    }
    if piece == Piece::Pawn {
        starts.push(if from.file() == to.file() { String::new() } else { file });
    }
    let ends: Vec<_> = promotion.into_iter().flat_map(letters).chain([String::new()]).collect();
    let all = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{to}{end}")));
    let castling =
        is_castling(board, made).then(|| if to.file() > from.file() { "oo" } else { "ooo" }.into());
    all.chain(castling).collect()
}
