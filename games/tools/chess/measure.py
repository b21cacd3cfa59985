"""Plays the hard bot against a weakened Stockfish. docs/developing/bots.md has the figures.

It fails unless the bot wins most of the games. Stockfish is Debian's, and the colours alternate.

    cargo build --release -p parlor-games --example chess
    pip install -r games/tools/chess/requirements.txt
    python games/tools/chess/measure.py target/release/examples/chess --seconds 0.02
"""

import argparse
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess
import chess.engine


def ask(bot: subprocess.Popen[str], board: chess.Board) -> chess.Move:
    if bot.stdin is None or bot.stdout is None:
        raise SystemExit("The bot has no pipes.")
    print(*board.move_stack, file=bot.stdin, flush=True)
    return board.parse_uci(bot.stdout.readline().strip())


def is_over(board: chess.Board) -> bool:
    """As in Parlor, where nobody has to claim a draw."""
    return board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", type=Path, help="the built example `chess`")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--elo", type=int, default=1500)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each of Stockfish's moves")
    parser.add_argument("--games", type=int, default=50)
    given = parser.parse_args()

    results: Counter[str] = Counter()
    moves, limit, pipe = 0, chess.engine.Limit(time=given.seconds), subprocess.PIPE
    with chess.engine.SimpleEngine.popen_uci(given.stockfish, timeout=60) as stockfish:
        stockfish.configure({"UCI_LimitStrength": True, "UCI_Elo": given.elo})
        with subprocess.Popen([given.bot, given.level], stdin=pipe, stdout=pipe, text=True) as bot:
            for game in range(given.games):
                board, color = chess.Board(), chess.WHITE if game % 2 == 0 else chess.BLACK
                while not is_over(board):
                    if board.turn == color:
                        moves += 1
                        board.push(ask(bot, board))
                    else:
                        board.push(stockfish.play(board, limit, game=game).move or chess.Move.null())
                result = "drawn" if not board.is_checkmate() else "lost" if board.turn == color else "won"
                results[result] += 1
                print(f"Game {game + 1}: {result} in {board.fullmove_number} moves", flush=True)
        # The bot is the only child that has ended so far.
        seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        print(f"Against {stockfish.id['name']} at {given.elo} Elo:", dict(results))
        print(f"The bot took {1000 * seconds / moves:.0f} ms of processor time for each of {moves} moves.")
    sys.exit(2 * results["won"] <= given.games)


if __name__ == "__main__":
    main()
