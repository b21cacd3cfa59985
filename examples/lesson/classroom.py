"""A real server on loopback, a teacher's connection to it, and pupils' programs that use its kit."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]

PATIENCE = 120
BINARIES = Path(os.environ.get("PARLOR_BINARIES", "target/debug")).absolute()
PUPILS_PYTHON = os.environ.get("PUPILS_PYTHON", sys.executable)


class Program:
    """A running process, whose two outputs are read as one."""

    def __init__(self, command: list[str | Path], folder: Path, environment: dict[str, str]) -> None:
        own = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **environment}
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=own,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.output = ""
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or []:
            self._lines.put(line)
        self._lines.put(b"")

    def _next_line(self) -> str:
        try:
            line = self._lines.get(timeout=PATIENCE).decode(errors="replace")
        except queue.Empty:
            raise TimeoutError(f"stuck after:\n{self.output}") from None
        self.output += line
        return line

    def says(self, pattern: str) -> re.Match[str]:
        """Reads on to the next line that has the pattern."""
        while line := self._next_line():
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"no {pattern!r} in:\n{self.output}")

    def ends(self) -> int:
        while self._next_line():
            pass
        return self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


class Teacher:
    """A connection that keeps the newest message of each type."""

    def __init__(self, classroom: "Classroom", check: Callable[[str, Json], Json] = lambda _, frame: frame):
        """`check` is given each frame, after the name of its schema."""
        socket = connect(f"ws://{classroom.address}/v1/ws", proxy=None, max_queue=None, max_size=None)
        self.socket, self.check = classroom.enter_context(socket), check
        self.newest: dict[str, Json] = {}

    def receive(self) -> Json:
        message = self.check("Message", json.loads(self.socket.recv(PATIENCE)))
        self.newest[message["type"]] = message
        return message

    def ask(self, request: str, /, expect: str | None = None, **fields: object) -> Json:
        """The reply, which must be the error `expect` or else no error."""
        self.socket.send(json.dumps(self.check("Request", {"type": request, "id": 1, **fields})))
        while (reply := self.receive()).get("id") != 1:
            pass
        if (reply["code"] if reply["type"] == "error" else None) != expect:
            raise AssertionError(reply)
        return reply

    def sees(self, kind: str, condition: Callable[[Json], object]) -> Json:
        while not (kind in self.newest and condition(self.newest[kind])):
            self.receive()
        return self.newest[kind]

    def standings(self) -> dict[str, Json]:
        """By name, once the contest has finished."""
        group = self.sees("group", lambda group: group["contest"]["status"] == "finished")
        names = {member["id"]: member["name"] for member in group["members"]}
        return {names[row["member"]]: row for row in group["contest"]["standings"]}


class Classroom(ExitStack):
    """Leaving it stops all that it has started. They all run in `folder`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder, self.address, self._scripts = folder, "127.0.0.1:0", 0

    def start_server(self, *flags: str) -> None:
        """Started again, it has the same address."""
        usual = [f"--listen={self.address}", "--no-announce"]
        self.server = self.run([BINARIES / "parlor-server", *usual, *flags])
        self.address = self.server.says(r"listening on http://(\S+)")[1]
        self.url = f"http://{self.address}"
        (self.folder / "parlor.py").write_text(self.fetch("/kit/parlor.py"), encoding="utf-8")

    def fetch(self, path: str) -> str:
        http = HTTPConnection(self.address, timeout=PATIENCE)
        http.request("GET", path)
        response = http.getresponse()
        if response.status != 200:
            raise AssertionError(f"{path}: {response.status}")
        text = response.read().decode()
        http.close()
        return text

    def refusals(self) -> dict[str, int]:
        """How many requests the server has refused, by error code."""
        counts = re.findall(
            r'^parlor_refusals_total\{code="(\w+)"\} (\d+)', self.fetch("/metrics"), re.MULTILINE
        )
        return {code: int(count) for code, count in counts}

    def teacher(self) -> Teacher:
        return Teacher(self)

    def run(self, command: list[str | Path], **environment: str) -> Program:
        program = Program(command, self.folder, environment)
        self.callback(program.stop)
        return program

    def python(self, source: str, **environment: str) -> Program:
        """Runs a pupil's file, with nothing but the standard library and the kit."""
        self._scripts += 1
        script = self.folder / f"bot{self._scripts}.py"
        script.write_text(source, encoding="utf-8")
        return self.run([PUPILS_PYTHON, "-S", script.name], **environment)
