"""The server's chess against python-chess, which is an independent reading of the rules and of PGN."""

import io
import random

import chess
import chess.pgn
import pytest

NAMES = ['Ada "Rook"', "Bo \\ O'Neil"]
ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]


def end_of(board):
    ends = {
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "material": board.is_insufficient_material(),
        "repetition": board.is_repetition(3),
        "fifty_moves": board.halfmove_clock >= 100,
    }
    return next((end for end, holds in ends.items() if holds), None)


def play(players, rng):
    """A random round that likes the rare moves. Every position is compared."""
    board, san = chess.Board(), []
    start = players[0].sees("room", lambda room: room["status"] == "playing" and not room["game"]["san"])
    white = 0 if start["you"] == start["game"]["white"] else 1
    while True:
        player = players[(white + len(san)) % 2]
        room = player.sees("room", lambda room: room["turn"] == start["turn"] + len(san) and room["game"])
        view, king = room["game"], chess.square_name(board.king(board.turn))
        assert (view["fen"], view["san"], view.get("end")) == (board.fen(), san, end_of(board))
        assert view.get("check") == (king if board.is_check() else None)
        if end_of(board):
            return board, white, room
        legal = sorted(board.legal_moves, key=str)
        assert [action["uci"] for action in room["legal"]] == [move.uci() for move in legal]
        rare = [move for move in legal if board.is_castling(move) or board.is_en_passant(move)]
        calm = [
            move for move in legal if board.piece_type_at(move.from_square) not in (chess.KING, chess.ROOK)
        ]
        move = rng.choice(rare or (len(san) < 60 and calm) or legal)
        player.ask("move", turn=room["turn"], action={"kind": "move", "uci": move.uci()})
        san.append(board.san_and_push(move))


def check(pgn, board, names):
    game = chess.pgn.read_game(io.StringIO(pgn))
    assert not game.errors
    assert list(game.mainline_moves()) == board.move_stack
    tags, moves = pgn.strip().split("\n\n")
    assert [line[1:].split()[0] for line in tags.splitlines()] == ROSTER
    for tag, name in zip(["White", "Black"], names, strict=True):
        escaped = name.replace("\\", "\\\\").replace('"', '\\"')
        assert f'[{tag} "{escaped}"]' in tags
    result = board.result() if board.is_checkmate() else "1/2-1/2"
    assert game.headers["Result"] == result
    assert moves.split() == [*chess.Board().variation_san(board.move_stack).split(), result]
    assert max(map(len, moves.splitlines())) < 80


@pytest.fixture
def players(unopened):
    """They do not check the schema, which would take too long for so many moves."""
    unopened.start_server("--memory", "--max-rate=0")
    return [unopened.teacher(), unopened.teacher()]


def test_random_rounds_and_their_replays_agree_with_python_chess(players):
    code = players[0].ask("create", game={"kind": "chess"}, name=NAMES[0])["room"]
    players[1].ask("join", room=code, name=NAMES[1])
    seen = set()
    for seed in range(5):
        board, white, room = play(players, random.Random(seed))
        check(players[0].ask("replay", result=room["result"])["pgn"], board, [NAMES[white], NAMES[1 - white]])
        while board.move_stack:
            move = board.pop()
            seen.add("en passant" if board.is_en_passant(move) else move.promotion or board.san(move))
        for player in players:
            player.ask("rematch")
    assert {"en passant", "O-O", "O-O-O", chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT} <= seen


def test_a_contests_report_has_its_round_as_pgn(unopened, players):
    leader = unopened.teacher()
    group = leader.ask("create_group", title='The "Open"')["group"]
    for player, name in zip(players, NAMES, strict=True):
        player.ask("join_group", group=group, name=name)
    leader.ask("start_contest", format="league", game={"kind": "chess"}, rounds=1)
    players[1].sees("room", lambda room: room["status"] == "playing")
    board, white, _ = play(players, random.Random(0))
    leader.standings()
    check(leader.ask("report")["pgn"], board, [NAMES[white], NAMES[1 - white]])
