"""Times the pairing of stage 9 in a Swiss of 300 and of 299, and a move in another room meanwhile.

cargo build --release && .ci/python tools/load/pairing.py target/release/parlor-server
"""

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor

from progress import ask, serving
from scripts import RUNS, spread
from websockets.sync.client import connect

TAKE = {"kind": "take", "count": 1}


def ninth_stage(url: str, members: int) -> tuple[float, float]:
    """The milliseconds until it is paired, and those of the longest move meanwhile."""
    with (
        connect(url, proxy=None, max_size=None) as leader,
        connect(url, proxy=None) as one,
        connect(url, proxy=None) as other,
        ThreadPoolExecutor() as pool,
    ):
        ask(leader, "create_group")
        ask(leader, "add_members", names=[f"Member {number}" for number in range(members)])
        ask(leader, "start_contest", format="swiss", boards=True, stages=9)
        for stage in range(1, 9):
            for table in range(1, members // 2 + 1):
                ask(
                    leader,
                    "set_result",
                    stage=stage,
                    table=table,
                    result=random.choice(["1-0", "0-1", "1/2"]),
                )
            if stage < 8:
                ask(leader, "next_stage")
        ask(other, "join", room=ask(one, "create", game={"kind": "coins", "min_pile": 30})[0]["room"])
        paired = pool.submit(ask, leader, "next_stage")
        moves: list[float] = []
        while not paired.done():
            turn = len(moves)
            moves.append(ask((one, other)[(turn + turn // 30) % 2], "move", turn=turn, action=TAKE)[1])
            for player in (one, other) if len(moves) % 30 == 0 else ():
                ask(player, "rematch")
        return paired.result()[1], max(moves)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (address, _):
        for size in (300, 299):
            pairings, longest = zip(*(ninth_stage(address, size) for _ in range(RUNS)), strict=True)
            spread(f"pairing {size}", list(pairings))
            spread("the longest move meanwhile", list(longest))
