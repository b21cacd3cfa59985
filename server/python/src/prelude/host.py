"""Talks to the worker, and prints."""

from typing import Any

NOTHING: list[Any] = []


def native(module: str, name: Any) -> Any:
    if module == "json":
        import json

        return getattr(json, name)
    import math

    return getattr(math, name)


to_json = native("json", "dumps")
from_json = native("json", "loads")


def send(text: str) -> Any:
    try:
        print(text, end="")
    except TimeoutError as reply:
        return from_json(reply.args[0])


def request(kind: Any, content: Any = None) -> Any:
    return send(to_json({kind: content}))


# The number of players, which for a bot is None, the language, and the time at the start.
setting = request("setting")


def kind_of(value: Any) -> str:
    return type(value).__name__


def line_of(values: Any, sep: str | None, end: str | None) -> str:
    return (" " if sep is None else sep).join([str(value) for value in values]) + (
        "\n" if end is None else end
    )


def builtin__print(
    *values: Any, sep: str | None = " ", end: str | None = "\n", file: Any = None, flush: bool = False
) -> None:
    if file is None:
        send(">" + line_of(values, sep, end))
    else:
        file.write(line_of(values, sep, end))


class Console:
    def write(self, text: str) -> Any:
        send(">" + text)
        return len(text)

    def flush(self) -> None:
        pass


def builtin__exit(code: Any = None) -> None:
    raise SystemExit("" if code is None else str(code))


builtin__quit = builtin__exit
sys__exit = builtin__exit
sys__stdout = Console()
sys__stderr = sys__stdout
sys__argv = ["main.py"]
sys__maxsize = 2**63 - 1


def sys__setrecursionlimit(limit: Any) -> None:
    pass


def time__sleep(seconds: Any) -> None:
    if not isinstance(seconds, (int, float)):
        raise TypeError(f"'{kind_of(seconds)}' object cannot be interpreted as an integer")
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    request("sleep", float(min(seconds, 10**9)))


def time__monotonic() -> Any:
    return request("clock")


def time__time() -> Any:
    return setting[2] + time__monotonic()


time__perf_counter = time__monotonic
time__process_time = time__monotonic
