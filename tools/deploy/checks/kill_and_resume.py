"""Plays a round on a server, kills it halfway, and resumes: python kill_and_resume.py SERVER CLIENT

Each of the two is a program's path, or a command such as "wine parlor.exe". This runs on every system, so it
needs only Python's own library.
"""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import IO, Any, cast

Message = dict[str, Any]
PATIENCE = 180
SCRIPT = "# players: 1\nimport random\ndie = random.random()\nprint(die)\nask(1, '?', [1])\nprint(die)\n"


class Program:
    def __init__(self, cleanup: ExitStack, folder: str, command: str, arguments: str) -> None:
        words = [os.path.abspath(command)] if Path(command).is_file() else shlex.split(command)
        variables = {name: value for name, value in os.environ.items() if not name.startswith("PARLOR_")}
        self.process = subprocess.Popen(
            [*words, *arguments.split()],
            cwd=folder,
            env={**variables, "PARLOR_STATE_DIR": "state"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.input = cast(IO[str], self.process.stdin)
        self.output = cast(IO[str], self.process.stdout)
        # A program that hangs is killed, which ends the read that waits for it.
        watchdog = Timer(PATIENCE, self.process.kill)
        watchdog.start()
        cleanup.callback(watchdog.cancel)
        cleanup.callback(self.kill)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        # The end of the output shows that an emulator has let go of the program's files too.
        self.output.read()

    def address(self) -> str:
        for line in self.output:
            if line.startswith("listening on "):
                return line.strip().removeprefix("listening on http://")
        sys.exit(f"FAILED: the server ended with status {self.process.wait()}")

    def hear(self, condition: Callable[[Message], bool]) -> Message:
        for line in self.output:
            message: Message = json.loads(line)
            if message["type"] == "error":
                sys.exit(f"FAILED: the server refused: {message}")
            if condition(message):
                return message
        sys.exit(f"FAILED: the client ended with status {self.process.wait()}")

    def await_turn(self, turn: int) -> Message:
        """Returns early if the round is over."""
        return self.hear(lambda m: m["type"] == "room" and (m["turn"] >= turn or m["status"] == "finished"))

    def take(self, room: Message) -> None:
        """Leaves a multiple of four, which wins."""
        self.move(room, {"kind": "take", "count": room["game"]["pile"] % 4})

    def move(self, room: Message, action: Message) -> None:
        request = {"type": "move", "turn": room["turn"], "action": action}
        print(json.dumps(request), file=self.input, flush=True)


def expect(what: str, wanted: object, found: object) -> None:
    if found != wanted:
        sys.exit(f"FAILED: {what}: wanted {wanted!r}, found {found!r}")
    print(f"ok: {what}")


def main(server_command: str, client_command: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as cleanup:

        def serve(address: str) -> Program:
            flags = f"--listen {address} --data Spielstände --no-announce --bot-delay-ms 0"
            return Program(cleanup, folder, server_command, flags)

        def client(arguments: str) -> Program:
            return Program(cleanup, folder, client_command, f"--json --server {address} {arguments}")

        server = serve("127.0.0.1:0")
        address = server.address()
        http = HTTPConnection(address, timeout=PATIENCE)
        http.request("GET", "/")
        expect("the page is served", True, b"<html" in http.getresponse().read())
        http.close()

        player = client("--name Zoë create coins --pile 11 --bots 1")
        player.take(player.hear(lambda message: message.get("status") == "playing"))
        before = player.await_turn(2)
        server.kill()
        player.kill()

        server = serve(address)
        expect("the server starts again on its port", address, server.address())
        player = client("resume")
        room = player.await_turn(0)
        expect(
            "the seat and both moves are back",
            (1, 2, before["game"]),
            (room["you"], room["turn"], room["game"]),
        )
        while room["status"] == "playing":
            player.take(room)
            room = player.await_turn(room["turn"] + 2)
        expect("the round is won", [1], room["winners"])
        [result] = client("results").hear(lambda message: message["type"] == "results")["results"]
        expect("the round is stored", "Zoë", result["names"][0])

        Path(folder, "die.py").write_text(SCRIPT, encoding="utf-8")
        player = client("create die.py")
        before = player.hear(lambda message: bool(message.get("legal")))
        server.kill()
        player.kill()
        serve(address).address()
        player = client("resume")
        player.move(player.hear(lambda message: bool(message.get("legal"))), before["legal"][0])
        lines = player.hear(lambda message: message.get("status") == "finished")["game"]["lines"]
        expect("a script goes on with the same die", 2 * before["game"]["lines"], lines)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
