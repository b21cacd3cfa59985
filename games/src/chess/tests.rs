//! Rounds of chess, written as people type them.

use std::time::Duration;

use cozy_chess::{Board, Color, Square};
use parlor_protocol::{Level, Seat};
use serde_json::{Value, json};

use super::position::{self, Position};
use super::{Action, Chess, End, bot, notation};
use crate::scene::{Look, Sight};
use crate::tests::properties::{Probe, check};
use crate::tests::script::seeded;
use crate::{Nothing, Rules, Stopped, TurnOrder, Viewer};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn action(uci: impl ToString) -> Action {
    Action::Move { uci: uci.to_string() }
}

impl Probe for Chess {
    const HARD_ROUNDS: u64 = 0;
    const ROUNDS: u64 = 2;
    const MAX_MOVES: usize = 1000;

    fn actions() -> Vec<Action> {
        ["e2e4", "e7e8q", "e1h1", "", "e2e4e5", "ää"].map(action).into()
    }

    /// The legal moves, and every move of the king and of one more piece.
    fn actions_now(&self) -> Vec<Action> {
        let board = &self.position.board;
        let (color, legal) = (board.side_to_move(), self.legal(Seat(1)));
        let starts = board.colors(color).iter().take(1).chain([board.king(color)]);
        let tried = starts.flat_map(|from| Square::ALL.map(|to| format!("{from}{to}")));
        let mut all: Vec<_> = tried.chain(legal.into_iter().map(|Action::Move { uci }| uci)).collect();
        all.sort_unstable();
        all.dedup();
        all.into_iter().map(action).collect()
    }
}

#[test]
fn it_obeys_what_every_game_must() {
    check::<Chess>();
}

fn after(fen: &str, typed: &str) -> Chess {
    let start = Chess::begin(&Nothing {}, TurnOrder::new(2, Seat(1))).unwrap();
    let mut game = Chess { position: Position::new(fen.parse().unwrap()), ..start };
    for typed in typed.split_whitespace() {
        let action = Chess::read(&game.view(Viewer::SPECTATOR), typed).unwrap().unwrap();
        game.apply(game.waiting_for().first().unwrap(), &action, Duration::ZERO);
    }
    game
}

/// By the game's own moves, at every depth whose count is at most `limit`.
fn check_perft(limit: u64) {
    fn positions(game: &Chess, depth: usize) -> u64 {
        let legal = game.legal(Seat(1));
        let after = |action| {
            let mut game = game.clone();
            game.apply(Seat(1), action, Duration::ZERO);
            positions(&game, depth - 1)
        };
        if depth == 0 { legal.len() as u64 } else { legal.iter().map(after).sum() }
    }
    let known: [(&str, &[u64]); 6] = [
        (START, &[20, 400, 8902, 197_281, 4_865_609]),
        (KIWIPETE, &[48, 2039, 97_862, 4_085_603]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", &[14, 191, 2812, 43_238, 674_624, 11_030_083]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", &[6, 264, 9467, 422_333]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", &[44, 1486, 62_379, 2_103_487]),
        (
            "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
            &[46, 2079, 89_890, 3_894_594],
        ),
    ];
    for (fen, counts) in known {
        for (depth, &count) in counts.iter().enumerate().filter(|(_, count)| **count <= limit) {
            assert_eq!(positions(&after(fen, ""), depth), count, "{fen}");
        }
    }
}

#[test]
fn the_counts_of_positions_are_the_known_ones() {
    check_perft(100_000);
}

#[test]
#[ignore = "it visits 27 million positions"]
fn the_deep_counts_of_positions_are_the_known_ones() {
    check_perft(u64::MAX);
}

#[test]
fn a_round_ends_by_itself_in_five_ways() {
    for (fen, before, last, end) in [
        (START, "f3 e5 g4", "Qh4", End::Checkmate),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "", "Qf7", End::Stalemate),
        (START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", End::Repetition),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Rb1", "Kg8", End::FiftyMoves),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "", "Ra8", End::Checkmate),
        ("7k/8/6K1/8/8/1r6/8/N7 w - - 0 1", "", "Nxb3", End::Material),
        // The first of the three came after a double step that no pawn could take en passant.
        (START, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8", "Ng1", End::Repetition),
        // Here one could, so it takes one move more.
        (START, "e4 a6 e5 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Nf3", End::Repetition),
        // And here the pawn is pinned.
        ("4r2k/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5 Ke2 Kg8 Ke1 Kh8 Ke2 Kg8 Ke1", "Kh8", End::Repetition),
    ] {
        let game = after(fen, &format!("{before} {last}"));
        assert_eq!((game.end, game.outcome().winners.len()), (Some(end), (end == End::Checkmate).into()));
    }
}

#[test]
fn a_side_can_win_while_any_mate_is_possible() {
    for (pieces, can_win) in [
        ("k7/8/8/8/8/8/8/K6N", [false, false]),
        ("k7/p7/8/8/8/8/8/K6N", [true, true]),
        ("k7/1q6/8/8/8/8/8/K6N", [false, true]),
        ("k7/8/8/8/8/8/8/K5NN", [true, false]),
        ("kb6/8/8/8/8/8/8/K5B1", [false, false]),
        ("k1b5/8/8/8/8/8/8/K5B1", [true, true]),
        ("kr6/8/8/8/8/8/8/K5B1", [false, true]),
    ] {
        let game = after(&format!("{pieces} w - - 0 1"), "");
        assert_eq!([1, 2].map(|seat| game.can_win(Seat(seat))), can_win, "{pieces}");
    }
}

#[test]
fn a_refusal_says_what_is_wrong_with_the_move() {
    let code = |fen, uci| json!(after(fen, "").check(Seat(1), action(uci)).err())["code"].clone();
    for uci in ["", "e4", "e2e9", "e2e4e5", "e2e4k", "e2ä4"] {
        assert_eq!(code(START, uci), "bad_uci", "{uci}");
    }
    assert_eq!([code(START, "e2e5"), code(START, "e2e4q"), code(KIWIPETE, "e1h1")], ["illegal_move"; 3]);
    assert_eq!([code(START, "e7e5"), code(START, "e4e5")], ["not_your_piece"; 2]);
    assert_eq!(code("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8"), "needs_promotion");
    assert_eq!(code("r6k/7P/8/8/8/8/8/K7 w - - 0 1", "a1a2"), "in_check");
    assert_eq!(code(KIWIPETE, "e1g1"), Value::Null);
}

#[test]
fn a_move_may_be_typed_in_any_way_that_is_clear() {
    let (both, promoting) = ("7k/8/8/8/8/2p5/1P1B4/K7 w - - 0 1", "7k/4P3/8/8/8/8/8/K7 w - - 0 1");
    let knights = "7k/8/8/8/8/8/8/KN3N2 w - - 0 1";
    for (fen, spellings, meant) in [
        (START, "e4 E4 e2e4 e2-e4 e4!", "e2e4"),
        (START, "Nf3 nf3 Sf3 sf3 Ng1-f3 Ngf3 g1f3", "g1f3"),
        (KIWIPETE, "O-O 0-0 oo e1g1 Kg1", "e1g1"),
        (KIWIPETE, "O-O-O 0-0-0", "e1c1"),
        (KIWIPETE, "dxe6 de6 d5xe6", "d5e6"),
        (KIWIPETE, "Bxa6 bxa6 La6", "e2a6"),
        (KIWIPETE, "Qxf6 Df6", "f3f6"),
        (both, "bxc3 bc3 b2c3", "b2c3"),
        (both, "Bxc3+ Bc3 Lxc3 lc3", "d2c3"),
        (promoting, "e8=Q e8Q e8=D+ e7e8q", "e7e8q"),
        (promoting, "e8=N e8S", "e7e8n"),
        (promoting, "e8", "mistake.promotion"),
        (knights, "Nd2", "mistake.ambiguous"),
        (knights, "Nbd2", "b1d2"),
        (START, "e5 Nf4 O-O", "illegal_move"),
        (START, "hello ä + 9", "mistake.chess"),
    ] {
        for typed in spellings.split(' ') {
            let board = fen.parse().unwrap();
            let read = notation::read(&board, typed)
                .map_or_else(|why| json!(why).to_string(), |it| notation::uci(&board, it));
            assert!(read.contains(meant), "{typed} gives {read}");
        }
    }
}

#[test]
fn black_sees_the_board_from_its_own_side_and_a_move_starts_on_its_piece() {
    let game = after(START, "e4");
    let sight = Sight { you: Some(Seat(2)), seats: 2, legal: game.legal(Seat(2)), look: Look::default() };
    let scene = json!(Chess::scene(&game.view(Viewer::at(Seat(2))), &sight));
    let (grid, rows) = (&scene["parts"][0], &scene["parts"][0]["rows"]);
    assert_eq!(
        [&grid["column_names"][0], &grid["row_names"][7], &rows[7][3]["piece"]["sign"]],
        ["h", "8", "♚"]
    );
    assert_eq!([&rows[1][3]["mark"], &rows[3][3]["mark"]], ["last"; 2]);
    assert_eq!(
        json!([rows[4][3]["choices"][0]["name"], rows[4][3]["choices"][0]["from"]]),
        json!(["e5", [6, 3]])
    );
}

#[test]
fn an_earlier_move_is_told_with_what_it_took() {
    let view = after(START, "e4 a6 e5 d5 exd6 e6 dxc7 Ke7 cxd8=Q Kxd8").view(Viewer::SPECTATOR);
    let told = |uci| json!(Chess::tell(&view, Seat(1), Some(&action(uci))));
    assert_eq!(told("e5d6")[0]["key"], "move.chess.en_passant");
    let told = told("c7d8q");
    assert_eq!(
        [&told[0]["with"]["taken"]["key"], &told[1]["key"], &told[2]["key"]],
        ["chess.a.queen", "move.chess.promotes", "move.chess.check"]
    );
}

#[test]
fn pgn_escapes_names_and_calls_a_round_that_was_broken_off_no_draw() {
    let mut game = after(START, "e4 e5 Nf3");
    game.stop(Some(Stopped::Time), Default::default());
    let pgn =
        |winners| game.pgn(&[("Site", "Here".into())], &[r#"A "B" \"#.into(), "C".into()], winners).unwrap();
    let expected = r#"[Event "?"]
[Site "Here"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\"]
[Black "C"]
[Result "1-0"]
[Termination "time forfeit"]

1. e4 e5 2. Nf3 1-0

"#;
    assert_eq!(pgn(&[Seat(1)]), expected);
    assert!(pgn(&[]).ends_with("[Termination \"unterminated\"]\n\n1. e4 e5 2. Nf3 *\n\n"));
}

/// Who mates, with these levels for white and black.
fn mater(fen: &str, levels: [Level; 2], seed: u64) -> Option<Color> {
    let (mut position, mut rng) = (Position::new(fen.parse().unwrap()), seeded(seed));
    while position.end().is_none() {
        position
            .play(bot::choose(levels[position.board.side_to_move() as usize], &position, &mut rng).unwrap());
    }
    (position.end() == Some(End::Checkmate)).then(|| !position.board.side_to_move())
}

#[test]
fn the_bots_mate_with_a_rook_or_a_queen() {
    for (piece, level) in [('R', Level::Hard), ('R', Level::Easy), ('Q', Level::Easy)] {
        let fen = format!("8/8/8/4k3/8/8/8/K{piece}6 w - - 0 1");
        assert_eq!(mater(&fen, [level, Level::Medium], 0), Some(Color::White), "{piece} {level:?}");
    }
}

#[test]
fn medium_beats_easy() {
    assert!((0..4).all(|seed| mater(START, [Level::Easy, Level::Medium], seed) == Some(Color::Black)));
}

#[test]
fn the_hard_bot_avoids_a_third_repetition_when_it_is_ahead() {
    let board: Board = "6k1/5pp1/7p/8/8/8/5PPP/1Q4K1 w - - 8 30".parse().unwrap();
    let mut position = Position::new(board);
    let favourite = bot::choose(Level::Hard, &position, &mut seeded(0)).unwrap();
    let mut next = position.board.clone();
    next.play(favourite);
    position.earlier = vec![position::key(&next); 2];
    assert_ne!(bot::choose(Level::Hard, &position, &mut seeded(0)), Some(favourite));
}
