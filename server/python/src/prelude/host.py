"""Talks to the worker, and prints."""

NOTHING = []


def native(module, name):
    if module == "json":
        import json

        return getattr(json, name)
    import math

    return getattr(math, name)


to_json = native("json", "dumps")
from_json = native("json", "loads")


def send(text):
    try:
        print(text, end="")
    except TimeoutError as reply:
        return from_json(reply.args[0])


def request(kind, content=None):
    return send(to_json({kind: content}))


# The number of players, which for a bot is None, the language, and the time at the start.
setting = request("setting")


def kind_of(value):
    return type(value).__name__


def line_of(values, sep, end):
    return (" " if sep is None else sep).join([str(value) for value in values]) + ("\n" if end is None else end)


def builtin__print(*values, sep=" ", end="\n", file=None, flush=False):
    if file is None:
        send(">" + line_of(values, sep, end))
    else:
        file.write(line_of(values, sep, end))


class Console:
    def write(self, text):
        send(">" + text)
        return len(text)

    def flush(self):
        pass


def builtin__exit(code=None):
    raise SystemExit("" if code is None else str(code))


builtin__quit = builtin__exit
sys__exit = builtin__exit
sys__stdout = Console()
sys__stderr = sys__stdout
sys__argv = ["main.py"]
sys__maxsize = 2**63 - 1


def sys__setrecursionlimit(limit):
    pass


def time__sleep(seconds):
    if not isinstance(seconds, (int, float)):
        raise TypeError(f"'{kind_of(seconds)}' object cannot be interpreted as an integer")
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    request("sleep", float(min(seconds, 10**9)))


def time__monotonic():
    return request("clock")


def time__time():
    return setting[2] + time__monotonic()


time__perf_counter = time__monotonic
time__process_time = time__monotonic
