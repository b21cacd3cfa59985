"""Times a class that presses Run, a move in a script, and other games beside endless loops.

    cargo build --release && .ci/python tools/load/scripts.py target/release/parlor-server

It reads the memory from /proc, so it runs on Linux only.
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from progress import ask, serving
from websockets.sync.client import ClientConnection, connect

PUPILS, MOVES, RUNS = 30, 1000, 5
SMALL = """import random
pile = 10**6
while pile:
    print("There are", pile, "coins left.")
    pile -= ask(1, "How many?", range(1, random.randint(2, 4)))
"""


def until(socket: ClientConnection, path: str) -> Any:
    """The next snapshot that has something at this field."""
    while not (room := json.loads(socket.recv())).get(path):
        pass
    return room


def press_run(url: str) -> float:
    """The milliseconds until the last pupil has their first line."""
    with ExitStack() as stack, ThreadPoolExecutor(PUPILS) as pool:
        pupils = [stack.enter_context(connect(url, proxy=None)) for _ in range(PUPILS)]
        began = time.monotonic()
        trials = list(pool.map(lambda pupil: ask(pupil, "try_script", source=SMALL, seats=1)[0], pupils))
        took = 1000 * (time.monotonic() - began)
    if not all(trial["rooms"][0]["game"]["lines"] for trial in trials):
        raise RuntimeError(trials)
    return took


def script_moves(url: str) -> list[float]:
    """The milliseconds from each answer to the next question."""
    with connect(url, proxy=None) as player:
        script = ask(player, "save_script", source=SMALL, seats=[1, 1])[0]["script"]
        player.send(json.dumps({"type": "create", "game": {"kind": "script", "script": script}}))
        room, times = until(player, "legal"), []
        for _ in range(MOVES):
            began = time.monotonic()
            player.send(json.dumps({"type": "move", "turn": room["turn"], "action": room["legal"][0]}))
            room = until(player, "legal")
            times.append(1000 * (time.monotonic() - began))
    return times


def coin_moves(url: str) -> list[float]:
    """The milliseconds until each is acknowledged, with 2 ms between them."""
    times: list[float] = []
    while len(times) < MOVES:
        with connect(url, proxy=None) as one, connect(url, proxy=None) as other:
            code = ask(one, "create", game={"kind": "coins", "min_pile": 30})[0]["room"]
            ask(other, "join", room=code)
            for turn in range(29):
                times.append(
                    ask((one, other)[turn % 2], "move", turn=turn, action={"kind": "take", "count": 1})[1]
                )
                time.sleep(0.002)
    return times


def beside_loops(url: str) -> tuple[float, float, float]:
    """The p99 of coins while 30 endless loops begin and afterwards, and then a pupil's Run.

    The loops share the cores, so their 2 seconds each last long enough.
    """
    with ExitStack() as stack:
        rooms = [stack.enter_context(connect(url, proxy=None)) for _ in range(PUPILS + 1)]
        pupil = rooms.pop()
        script = ask(pupil, "save_script", source="while True: pass")[0]["script"]
        for room in rooms:
            ask(room, "create", game={"kind": "script", "script": script})
        return p99(coin_moves(url)), p99(coin_moves(url)), ask(pupil, "try_script", source=SMALL, seats=1)[1]


def resident(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 2**20


def spread(name: str, figures: list[float]) -> None:
    print(f"{name}: {statistics.median(figures):.2f} ms ({min(figures):.2f} to {max(figures):.2f})")


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100)[98]


def measure(url: str, server: int) -> None:
    print(f"idle: {resident(server):.1f} MiB")
    spread(f"{PUPILS} press Run", [press_run(url) for _ in range(RUNS)])
    spread("a move in coins", [statistics.median(coin_moves(url)) for _ in range(RUNS)])
    spread("a move in a script", [statistics.median(script_moves(url)) for _ in range(RUNS)])
    before, quiet, busy = resident(server), [], []
    for _ in range(RUNS):
        quiet.append(p99(coin_moves(url)))
        busy.append(beside_loops(url))
    spread("p99 of coins", quiet)
    for index, name in enumerate(
        [f"p99 while {PUPILS} endless loops begin", "p99 after that", "Run beside them"]
    ):
        spread(name, [figures[index] for figures in busy])
    print(f"the server before and after the loops: {before:.1f} and {resident(server):.1f} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder) as running:
        measure(*running)
