"""Times the leader's `progress` in a class that has worked for a year, and a move in another room meanwhile.

    cargo build --release && .ci/python tools/load/progress.py target/release/parlor-server

One pupil answers one real quiz. The other contests and answers are copied from that by SQL.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from typing import Any

from websockets.sync.client import ClientConnection, connect

MEMBERS, ENTRIES, CONTESTS, QUESTIONS = 300, 2000, 200, 20
RUNS, SECONDS = 5, 6

FILL = """
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {entries})
    SELECT n FROM counted;
INSERT INTO group_parts SELECT code, n, 0, ended_at, json_set(record, '$.contest.number', n,
        '$.contest.started_at.secs', record ->> '$.contest.started_at.secs' + n * 86400)
    FROM group_parts, numbers WHERE contest = 1 AND part = 0 AND n BETWEEN 2 AND {contests};
DELETE FROM answers;
DELETE FROM entries;
INSERT INTO entries SELECT n, code, 'Wort ' || n, 'word ' || n FROM groups, numbers;
INSERT INTO answers SELECT code, m.n, c.n * 86400000 + q.n, 1 + (c.n * {questions} + q.n) % {entries}, c.n,
        abs(random() % 3)
    FROM groups, numbers m, numbers c, numbers q
    WHERE m.n <= {members} AND c.n <= {contests} AND q.n <= {questions};
"""


@contextmanager
def serving(data: str) -> Iterator[tuple[str, int]]:
    """The socket's URL, and the process."""
    flags = ["--listen=127.0.0.1:0", "--no-announce", "--max-rate=0", f"--data={data}"]
    with subprocess.Popen([sys.argv[1], *flags], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield "ws" + next(server.stdout or iter("")).split("http")[1].strip() + "/v1/ws", server.pid
        finally:
            server.terminate()


def ask(socket: ClientConnection, request: str, /, **fields: object) -> tuple[Any, float]:
    """The reply, and the milliseconds until it had arrived."""
    began = time.monotonic()
    socket.send(json.dumps({"type": request, "id": 1, **fields}))
    while True:
        frame, took = socket.recv(), 1000 * (time.monotonic() - began)
        if (reply := json.loads(frame)).get("id") == 1:
            if reply["type"] == "error":
                raise RuntimeError(reply)
            return reply, took


def found_class(url: str) -> Any:
    with connect(url, proxy=None) as leader, connect(url, proxy=None) as pupil:
        entered, _ = ask(leader, "create_group")
        ask(leader, "add_members", names=[f"Pupil {number}" for number in range(MEMBERS)])
        ask(pupil, "join_group", group=entered["group"], name="Pupil 0")
        for start in range(0, ENTRIES, 200):
            words = [{"word": f"Wort {n}", "clue": f"word {n}"} for n in range(start, start + 200)]
            ask(leader, "set_words", words=words, append=True)
        ask(leader, "start_contest", format="race", game={"kind": "quiz"}, rounds=QUESTIONS)
        while json.loads(pupil.recv())["type"] != "room":
            pass
        ask(pupil, "move", turn=0, action={"kind": "pass"})
        ask(leader, "end_contest", now=True)
        while not ask(leader, "get_contests")[0]["contests"][0]["finished"]:
            pass
        return entered


def longest_move(url: str) -> float:
    with connect(url, proxy=None) as player:
        ask(player, "create", game={"kind": "quiz"}, private=True)
        end, moves = time.monotonic() + SECONDS, list[float]()
        while time.monotonic() < end:
            moves.append(ask(player, "move", turn=len(moves), action={"kind": "pass"})[1])
            ask(player, "rematch")
            time.sleep(0.005)
        return max(moves)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, ProcessPoolExecutor(1) as other:
        with serving(data) as (url, _):
            entered = found_class(url)
        with closing(sqlite3.connect(f"{data}/parlor.db")) as db:
            db.executescript(
                FILL.format(members=MEMBERS, entries=ENTRIES, contests=CONTESTS, questions=QUESTIONS)
            )
        with serving(data) as (url, _), connect(url, proxy=None, max_size=None) as leader:
            ask(leader, "resume_group", group=entered["group"], token=entered["token"])
            alone, meanwhile = other.submit(longest_move, url).result(), other.submit(longest_move, url)
            runs = [ask(leader, "progress") for _ in range(RUNS)]
            answers = sum(row["asked"] for member in runs[0][0]["members"] for row in member["contests"])
            print(f"progress over {answers} answers, ms:", *sorted(round(took) for _, took in runs))
            print(f"longest move elsewhere, ms: {alone:.0f} before, and {meanwhile.result():.0f} meanwhile")


if __name__ == "__main__":
    main()
