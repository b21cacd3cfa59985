"""Plays Parlor's games with a strategy that you write.

Keep this file beside your own. It needs Python 3.8 or later, and nothing else.

    import parlor

    def choose(game):
        return game.pile % 4 or 1

    parlor.practise(choose, "http://192.168.1.7:7275", "coins", level="medium")
    parlor.play(choose, "http://192.168.1.7:7275/g/KQ7M2X", name="Ada")

The server's page /kit says what `game` holds in each game.
"""

from __future__ import annotations

import base64
import ctypes
import hashlib
import itertools
import json
import locale
import operator
import os
import random
import re
import reprlib
import secrets
import socket
import ssl
import sys
import threading
import time
import traceback
import unicodedata
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Iterator
from urllib.parse import urlsplit

__all__ = ["Game", "language", "play", "practice", "practise"]

# The name in every example. Several in a class keep it, so it does not say whose bot this is.
_EXAMPLE_NAME = "ada"

if TYPE_CHECKING:
    _Json = dict[str, Any]
    _Choose = Callable[["Game"], object]


def play(choose: _Choose, link: str, name: str, *, password: str | None = None, seconds: float = 5) -> None:
    """Plays in the group or room at `link` until the program is stopped.

    `choose(game)` is called for each move, and has `seconds` to return it. Run again under the same
    `name`, the bot is the same player.
    """
    with _ending_plainly():
        address = _Address(link)
        if not address.code:
            raise _StopError(_text("python.no_code", link=link))
        mover = _Mover(choose, seconds)
        with closing(_Session(address, password)) as session:
            session.join(str(name))
            session.listener = _Commentary().hear
            _say(_text("bot.joined", name=session.own_name() or name, code=address.code))
            for room in _play_on(session, mover):
                if _awaits_rematch(room):
                    session.ask({"type": "rematch"})


def practise(
    choose: _Choose,
    server: str,
    game: str,
    level: str = "medium",
    rounds: int = 100,
    *,
    seats: int | None = None,
    password: str | None = None,
    seconds: float = 5,
    **options: object,
) -> int:
    """Plays `rounds` rounds against the server's bots, prints the score and returns the rounds won.

    `server` is the server's address, or any link to it. `level` is "easy", "medium" or "hard", and
    `options` are the game's, such as `most=4`. Hangman is played alone, unless `seats` says otherwise.
    """
    score: Counter[str] = Counter()
    with _ending_plainly():
        if type(rounds) is not int or rounds < 1:
            raise _StopError(_text("python.bad_rounds"))
        address, mover, lost = _Address(server), _Mover(choose, seconds), None
        with closing(_Session(address, password)) as session:
            _open_practice(session, game, level, seats, options)
            finished = (room for room in _play_on(session, mover) if room["status"] == "finished")
            for number in range(1, rounds + 1):
                if number > 1:
                    session.ask({"type": "rematch"})
                room = next(room for room in finished if room["round"] >= number)
                score[_outcome(room)] += 1
                score["forfeited"] += _has_forfeited(room)
                if _outcome(room) == "lost":
                    lost = room.get("result")
            counts = {key: score[key] for key in ("won", "drawn", "lost", "forfeited")}
            _say(_text("bot.score", count=rounds, **counts))
            if lost:
                _say(_text("python.replay", link=f"{address.url}/#replay={lost}"))
            session.ask({"type": "leave"})
    return score["won"]


practice = practise


# What `choose` is given


class _Record:
    """A JSON object whose fields are attributes. Equal records, such as two cards, compare equal."""

    def __init__(self, fields: _Json) -> None:
        vars(self).update({name: _with_attributes(value) for name, value in fields.items()})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(_text("python.no_attribute", name=name, names=", ".join(vars(self))))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Record) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(repr(sorted(vars(self).items())))

    def __repr__(self) -> str:
        return "(" + ", ".join(f"{name}={value!r}" for name, value in vars(self).items()) + ")"


class Game(_Record):
    """The round as your seat sees it. `you` is that seat, and `legal` lists what you may return."""


def _with_attributes(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_attributes(item) for item in value]
    return _Record(value) if isinstance(value, dict) else value


def _game(room: _Json) -> Game:
    return Game({**room["game"], "you": room["you"], "legal": list(map(_value, room["legal"]))})


def _value(action: _Json) -> Any:
    """An action as `legal` shows it: its one field, such as a count, or else all its fields."""
    fields = {name: value for name, value in action.items() if name != "kind"}
    return fields.popitem()[1] if len(fields) == 1 else fields


def _plain(choice: Any) -> Any:
    """What `choose` has returned, as JSON that is wrong enough for the server to say why, and can be sent."""
    if isinstance(choice, (_Record, dict)):
        fields = choice if isinstance(choice, dict) else vars(choice)
        return {name: _plain(value) for name, value in fields.items()}
    if isinstance(choice, list):
        return list(map(_plain, choice[:16]))
    if isinstance(choice, str):
        return choice[:200].encode(errors="replace").decode()
    if choice is None or isinstance(choice, bool):
        return choice
    whole = int(choice) if isinstance(choice, float) and choice.is_integer() else operator.index(choice)
    return max(-(2**31), min(whole, 2**31 - 1))


def _action(room: _Json, choice: object) -> _Json | None:
    """The action that `choice` stands for, legal or not; None if it is the wrong sort of thing."""
    try:
        value = _plain(choice)
        if len(json.dumps(value)) > 2500:
            return None
    except (TypeError, RecursionError):
        return None
    if room["kind"] == "hangman" and isinstance(value, str):
        if room["game"]["pattern"] is None:
            return {"kind": "set_word", "word": value}
        return {"kind": "letter", "letter": value} if len(value) < 2 else {"kind": "word", "word": value}
    if room["kind"] == "script" and type(value) in (str, int):
        choices = room["game"]["question"].get("choices")
        if not choices:
            return {"kind": "answer", "text": str(value)}
        value = choices.index(value) if value in choices else value
    if room["kind"] == "quiz" and isinstance(value, str):
        return {"kind": "answer", "text": value}
    # The legal action that it is, or else one to put it into.
    for action in sorted(room["legal"], key=lambda action: _value(action) != value):
        fields, model = [name for name in action if name != "kind"], _value(action)
        if type(value) is type(model) and (not isinstance(model, dict) or value.keys() == model.keys()):
            return {**action, **({fields[0]: value} if len(fields) == 1 else value)}
    return None


# Calling `choose`


class _ForfeitError(Exception):
    """Why there is no move: the protocol's word for it, what tells it from other mistakes, and a text."""

    def __init__(self, cause: str, mistake: object, *explanation: str) -> None:
        self.cause, self.mistake, self.explanation = cause, mistake, explanation


class _Mover:
    """Makes the move that `choose` returns, or else explains why not and forfeits the round."""

    SHORTEST_LIMIT = 0.1

    def __init__(self, choose: _Choose, seconds: float) -> None:
        if not callable(choose):
            raise _StopError(_text("python.not_a_function"))
        if not isinstance(seconds, (int, float)) or not 0 < seconds <= 600:
            raise _StopError(_text("python.bad_seconds"))
        self.choose, self.limit = choose, seconds
        self.slowest = 0.0
        self.explained: set[object] = set()

    def move(self, session: _Session, room: _Json) -> None:
        turn = {"turn": room["turn"], "room": room["code"]}
        try:
            choice = self._choice(room)
            action = _action(room, choice)
            if action is None:
                key = "python.returned_nothing" if choice is None else "python.wrong_sort"
                raise _ForfeitError("illegal_move", type(choice), _text(key, choice=_shown(choice)))
            reply = session.ask({"type": "move", "action": action, **turn})
            if reply["type"] == "error" and reply["code"] not in _BAD_TIMING:
                reason = "" if reply["code"] == "bad_message" else _reason(reply)
                text = _text("bot.illegal", choice=_shown(choice), reason=reason)
                raise _ForfeitError("illegal_move", reply["code"], text)
        except _ForfeitError as forfeit:
            self._explain(forfeit, room)
            # In a contest for programs, the refused move has already ended the round.
            if session.room and (session.room["code"], session.room["turn"]) == (room["code"], room["turn"]):
                session.ask({"type": "forfeit", "cause": forfeit.cause, **turn})

    def _choice(self, room: _Json) -> object:
        # A little less than the room's clock, so that the author hears of it from us.
        clocks = room.get("clocks_ms")
        left = clocks[room["you"] - 1] if clocks else room.get("clock_ms", float("inf"))
        limit = min(self.limit, 0.9 * left / 1000)
        began = time.monotonic()
        try:
            choice = _call(self.choose, _game(room), max(limit, self.SHORTEST_LIMIT))
        except _ForfeitError as forfeit:
            if forfeit.cause == "timeout":
                # Others wait for an endless loop in every round, so it is given less and less time.
                self.limit = min(self.limit, max(self.limit / 2, 3 * self.slowest, self.SHORTEST_LIMIT))
            raise
        self.slowest = max(self.slowest, time.monotonic() - began)
        return choice

    def _explain(self, forfeit: _ForfeitError, room: _Json) -> None:
        """Says each thing once, since the same mistake may cost hundreds of rounds."""
        if forfeit.mistake not in self.explained:
            self.explained.add(forfeit.mistake)
            position = [f"  game.{name} = {value!r}" for name, value in vars(_game(room)).items()]
            lines = [*forfeit.explanation, _text("python.position"), *position]
            _say("\n".join(["", *filter(None, lines), _text("bot.forfeited")]), problem=True)


def _call(choose: _Choose, game: Game, seconds: float) -> object:
    """Runs `choose` in a thread of its own, which can be given up if it does not return in time."""
    returned: list[object] = []
    raised: list[BaseException] = []

    def run() -> None:
        try:
            returned.append(choose(game))
        except BaseException as error:
            raised.append(error)

    if sys.gettrace():
        # A debugger follows only its own thread, and stops for as long as it likes.
        return choose(game)
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        deadline = time.monotonic() + seconds
        # In short steps, since Ctrl-C does not break off a wait on Windows.
        while thread.is_alive() and time.monotonic() < deadline:
            thread.join(0.02)
        frame = sys._current_frames().get(thread.ident or 0)
        if frame and not (returned or raised):
            text = _text("python.too_slow", seconds=f"{seconds:.1f}")
            raise _ForfeitError("timeout", frame.f_code, text, _own_lines(traceback.extract_stack(frame)))
    finally:
        if not (returned or raised):
            _interrupt(thread)
    if raised:
        where = _own_lines(traceback.extract_tb(raised[0].__traceback__))
        what = "".join(traceback.format_exception_only(type(raised[0]), raised[0]))
        raise _ForfeitError("crash", (type(raised[0]), where), _text("python.crashed"), where, what.rstrip())
    return returned[0]


def _interrupt(thread: threading.Thread) -> None:
    """Raises SystemExit in the thread. Python has no other way to end a loop from outside."""
    # More than once, since a bare `except:` in the loop may swallow it.
    for _ in range(10):
        if thread.is_alive() and hasattr(ctypes, "pythonapi"):
            target = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(SystemExit))
            thread.join(0.005)


def _own_lines(stack: traceback.StackSummary) -> str:
    """The stack without this file and the standard library."""
    library = os.path.dirname(threading.__file__) + os.sep
    own = [frame for frame in stack if frame.filename != __file__ and not frame.filename.startswith(library)]
    return "".join(traceback.format_list(own[-5:])).rstrip()


def _shown(choice: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxother = shortener.maxstring = 80
    try:
        return shortener.repr(choice)
    except ValueError:
        return "…"


# Rounds

# Refusals of a move that are no fault of the strategy's.
_BAD_TIMING = {"stale_turn", "not_your_turn", "wrong_status", "paused", "not_in_room", "not_seated"}


def _has_forfeited(room: _Json) -> bool:
    return any(forfeit["seat"] == room["you"] for forfeit in room.get("forfeits", []))


def _is_played_for(session: _Session, room: _Json) -> bool:
    """Whether the server runs this member's bot from the studio, so that no move is legal for us."""
    while session.group and session.room is room and not room["legal"]:
        contest = session.group.get("contest")
        if contest and contest["status"] != "finished" and not contest.get("boards"):
            return session.group["you"] in contest.get("hosted", [])
        # A table's first snapshot may come before the news of its contest.
        session.wait()
    return session.room is not room


def _is_our_move(room: _Json) -> bool:
    ours = room["status"] == "playing" and room["you"] in room["waiting_for"]
    return ours and not room.get("paused") and not _has_forfeited(room)


def _awaits_rematch(room: _Json) -> bool:
    if room["status"] != "finished" or room["seats"][room["you"] - 1]["rematch"] or room.get("paused"):
        return False
    # A table for programs goes on by itself.
    return not (room.get("group") and room.get("fast")) and room["round"] != room.get("rounds")


def _outcome(room: _Json) -> str:
    if _has_forfeited(room):
        return "lost"
    if room["you"] in room["winners"]:
        return "won"
    return "lost" if room["winners"] or len(room["seats"]) == 1 else "drawn"


def _open_practice(session: _Session, kind: str, level: str, seats: int | None, options: _Json) -> None:
    games = {game["kind"]: game for game in session.info["games"]}
    game = games[_one_of(re.sub("[ -]", "_", str(kind).lower()), list(games))]
    level = _one_of(str(level).lower(), ["easy", "medium", "hard"])
    offered = {option["name"]: option for option in game.get("options", [])}
    for name, value in options.items():
        option = offered[_one_of(name, list(offered))]
        if "choices" in option:
            _one_of(value, option["choices"])
        elif type(value) is not int:
            raise _StopError(_text("python.not_a_number", name=name))
    if "language" in offered:
        options = {"language": _language(), **options}
    seats = game["min_seats"] if seats is None else seats
    setup = {"kind": game["kind"], **options}
    session.enter({"type": "create", "game": setup, "seats": seats, "private": True, "fast": True})
    for _ in range(seats - 1):
        session.require({"type": "add_bot", "level": level})
    key = "bot.practising" if seats > 1 else "bot.practising_alone"
    _say(_text(key, game=_game_name(game["kind"]), level=_text(f"level.{level}")))


def _one_of(value: Any, choices: list[Any]) -> Any:
    if value not in choices:
        raise _StopError(_text("python.not_one_of", value=_shown(value), choices=repr(choices)[1:-1]))
    return value


def _play_on(session: _Session, mover: _Mover) -> Iterator[_Json]:
    """Makes our moves, and yields every other snapshot."""
    while True:
        room = session.room
        if room and _is_our_move(room) and not _is_played_for(session, room):
            mover.move(session, room)
        elif room:
            yield room
        while session.room is room:
            session.wait()


class _Commentary:
    """Says how the bot is doing: after each round in a room, and at each table and the end in a contest."""

    def __init__(self) -> None:
        self.last: dict[str, object] = {}

    def hear(self, message: _Json) -> None:
        if message["type"] == "group":
            self._contest(message.get("contest") or {}, message["you"])
        elif message["type"] == "room" and message["status"] != "waiting":
            self._room(message)

    def _room(self, room: _Json) -> None:
        others = [seat for number, seat in enumerate(room["seats"], 1) if seat and number != room["you"]]
        names = ", ".join(
            seat["name"] or _text("seat.bot" if seat["bot"] else "python.guest") for seat in others
        )
        if self._is_new("table", room["code"]):
            key = "bot.table" if others else "bot.table_alone"
            _say(_text(key, game=room["setup"].get("title") or _game_name(room["kind"]), names=names))
        if room["status"] == "finished" and not room.get("group") and self._is_new("round", room["round"]):
            _say(_text(f"bot.round.{_outcome(room)}", round=room["round"]))

    def _contest(self, contest: _Json, you: int) -> None:
        ranked = [row for row in contest.get("standings", []) if row["rank"]]
        own = next((row for row in ranked if row["member"] == you), None)
        if own and contest["status"] == "finished" and self._is_new("contest", contest["number"]):
            figures = {**own, "score": f"{round(own['score'], 2):g}", "field": len(ranked)}
            _say(_text("bot.contest_over", **figures))

    def _is_new(self, what: str, value: object) -> bool:
        new, self.last[what] = self.last.get(what) != value, value
        return new


# Staying connected


class _Session:
    """A place in a room or group that outlasts its connections, and the newest snapshots of it."""

    def __init__(self, address: _Address, password: str | None) -> None:
        self.address = address
        self.password = os.environ.get("PARLOR_PASSWORD") if password is None else str(password)
        self.info: _Json = {}
        self.room: _Json | None = None
        self.group: _Json | None = None
        self.listener: Callable[[_Json], None] = lambda message: None
        self._resume: _Json | None = None
        self._last_id = 0
        try:
            self._connect()
        except ssl.SSLCertVerificationError as error:
            raise _StopError(
                _text("python.untrusted", server=address.url, cause=error.verify_message)
            ) from None
        except (_NotParlorError, ssl.SSLError):
            raise _StopError(_text("python.not_parlor", server=address.url)) from None
        except OSError as error:
            raise _StopError(_text("python.unreachable", server=address.url, cause=error)) from None

    def close(self) -> None:
        self._socket.close()

    def join(self, name: str) -> None:
        code, name = self.address.code, name[:200]
        saved = _SavedTokens(self.info["server"], self.address, name)
        fields = {"name": name, "token": saved.choose(self._is_known)}
        reply = {} if self.address.is_group else self.ask({"type": "join", "room": code, **fields})
        if not reply or reply.get("code") == "is_a_group":
            again = self._may_be_member(name)
            reply = self._ask_leader({"type": "join_group", "group": code, "again": again, **fields})
        self._keep(_accepted(reply))

    def _is_known(self, token: str) -> bool:
        """Whether the server proves that it has the token, which it is not shown."""
        # A server need not know every name for itself, but it knows the IP address that the name led to.
        for address in [self.address.host_and_port, *([] if self.address.secure else [self._socket.peer])]:
            question = {"code": self.address.code, "address": address, "challenge": secrets.token_hex(16)}
            reply = self.ask({"type": "prove", **question})
            if reply["type"] == "proofs":
                return _digest(f"{_digest(token)} {address} {question['challenge']}") in reply["proofs"]
        return False

    def _may_be_member(self, name: str) -> bool:
        """Whether to ask for the name back, should the server not know our token."""
        self.ask({"type": "watch_group", "group": self.address.code})
        is_example = _folded(name) == _EXAMPLE_NAME
        if not self.group or self.group.get("closed"):
            return not is_example
        holders = [one for one in self.group["members"] if one["claimed"] and not one["bot"]]
        holders = [one for one in holders if _folded(one["name"]) == _folded(name)]
        return any(not (is_example and one["online"]) for one in holders)

    def _ask_leader(self, request: _Json) -> _Json:
        """The answer to `join_group`, however long the leader takes over it."""
        while (reply := self.ask(request)).get("code") == "needs_approval":
            mark, cause = reply["details"]["mark"], reply["details"]["cause"]
            why = _look_up(f"python.waiting.{cause}", {"name": request["name"]}) or ""
            _say(f"{why} {_text('python.waiting', mark=mark)}".strip())
            try:
                while reply["type"] != "entered":
                    reply = self._receive()
                break
            except OSError:
                self._reconnect()
        # What was seen as a watcher does not say who we are.
        self.group = None
        return reply

    def enter(self, request: _Json) -> None:
        self._keep(self.require(request))

    def _keep(self, entered: _Json) -> None:
        place, kind = ("room", "resume") if entered["type"] == "seated" else ("group", "resume_group")
        self._resume = {"type": kind, place: entered[place], "token": entered["token"]}
        # The first snapshot follows the reply.
        while not (self.room if place == "room" else self.group):
            self.wait()

    def own_name(self) -> str | None:
        """The server numbers a name that is taken, and a group's leader may have changed it."""
        if self.group:
            return next(
                (one["name"] for one in self.group["members"] if one["id"] == self.group["you"]), None
            )
        return self.room["seats"][self.room["you"] - 1]["name"] if self.room else None

    def require(self, request: _Json) -> _Json:
        return _accepted(self.ask(request))

    def ask(self, request: _Json) -> _Json:
        """The reply. A request is repeated after a gap; a move names its turn, so it is made only once."""
        while True:
            try:
                return self._exchange(request)
            except OSError:
                self._reconnect()

    def wait(self) -> None:
        try:
            self._receive()
        except OSError:
            self._reconnect()

    def _exchange(self, request: _Json) -> _Json:
        while True:
            self._last_id += 1
            self._socket.send(json.dumps({**request, "id": self._last_id}))
            while (reply := self._receive()).get("id") != self._last_id:
                pass
            if reply["type"] != "error" or reply["code"] not in ("rate_limited", "unavailable"):
                return reply
            time.sleep(0.2)

    def _receive(self) -> _Json:
        try:
            message: _Json = json.loads(self._socket.receive())
            kind = message["type"]
        except (ValueError, TypeError, KeyError):
            raise _NotParlorError from None
        if kind == "room":
            self.room = message
        elif kind == "group":
            self.group = message
            if message.get("you") in (message.get("contest") or {}).get("idle", []):
                # Nobody would wait for our moves. No request has this id, so the reply is passed over.
                self._socket.send(json.dumps({"type": "ready", "id": 0}))
        elif kind == "removed" and self.group and not message.get("group"):
            # Only a table has closed.
            self.room = None
        elif kind == "removed":
            raise _StopError(_removal(message))
        self.listener(message)
        return message

    def _connect(self) -> None:
        self._socket = _WebSocket(self.address)
        try:
            info = self._exchange({"type": "info"})
            # Whoever else answers at this address gets neither the password nor the token.
            if self.info and info["server"] != self.info["server"]:
                raise _StopError(_text("python.other_server", server=self.address.url))
            self.info = info
            if info["password"]:
                if not self.password:
                    raise _StopError(_text("python.needs_password"))
                _accepted(self._exchange({"type": "auth", "password": self.password}))
            if self._resume:
                reply = self._exchange(self._resume)
                if reply.get("code") == "bad_token":
                    raise _StopError(_text("bot.removed"))
                _accepted(reply)
        except BaseException:
            self.close()
            raise

    def _reconnect(self) -> None:
        self.close()
        self.room = None
        _say(_text("bot.lost"), problem=True)
        pause = 0.25
        for attempt in itertools.count():
            if attempt == 8:
                _say(_text("python.moved"), problem=True)
            # The jitter keeps a class from coming back all in the same instant.
            time.sleep(pause * random.SystemRandom().uniform(0.5, 1))
            pause = min(2 * pause, 4)
            with suppress(OSError):
                self._connect()
                _say(_text("bot.back"))
                return


def _accepted(reply: _Json) -> _Json:
    if reply["type"] == "error":
        raise _StopError(_reason(reply))
    return reply


def _removal(message: _Json) -> str:
    if message["reason"] == "turned_away":
        return _text("python.turned_away")
    if message["reason"] == "replaced":
        return _text("bot.replaced")
    return _text(
        "bot.removed" if message["reason"] == "kicked" or message.get("group") else "removed.expired"
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class _SavedTokens:
    """A player's secrets, so that the next run is the same player: a file for each address that got one."""

    def __init__(self, server: str, address: _Address, name: str) -> None:
        player = _digest(f"{server} {address.code} {name.strip().casefold()}")
        home = os.environ.get("PARLOR_STATE_DIR") or os.path.expanduser("~")
        self.folders = [Path(folder, ".parlor-kit") for folder in (home, ".")]
        # Classmates may share an account, and then only their folders tell the examples' bots apart.
        owner = os.path.dirname(os.path.abspath(sys.argv[0])) if _folded(name) == _EXAMPLE_NAME else ""
        stem = f"{player}-{_digest(owner)[:8]}"
        self.file = f"{stem}-{_digest(address.url)}"
        # The first kit's file does not say where its token has been.
        self.patterns = [self.file, f"{stem}-*", player]

    def choose(self, is_known: Callable[[str], bool]) -> str:
        """Any server can claim another's id, so a token goes to a new address only if it is known there."""
        known = (token for token in self._read(self.patterns) if is_known(token))
        token = next(itertools.chain(known, self._read([self.file])), None) or secrets.token_hex(16)
        for folder in self.folders:
            with suppress(OSError):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if token not in self._read([self.file]):
                    (folder / self.file).write_text(token)
                return token
        _say(_text("bot.not_saved"), problem=True)
        return token

    def _read(self, patterns: list[str]) -> list[str]:
        texts = []
        for pattern, folder in itertools.product(patterns, self.folders):
            with suppress(OSError, ValueError):
                texts += [path.read_text() for path in folder.glob(pattern)]
        return [text for text in dict.fromkeys(texts) if len(text) == 32]


class _Address:
    """A server's address, with the code of a room or group if it came as a link."""

    def __init__(self, text: str) -> None:
        text = str(text).strip()
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            self.secure = url.scheme in ("https", "wss")
            self.host = (url.hostname or "").encode("idna").decode()
            self.port = url.port or (443 if self.secure else 80 if url.scheme else 7275)
            if not self.host or " " in text or url.scheme not in ("", "http", "https", "ws", "wss"):
                raise ValueError(text)
            url.path.encode("ascii")
        except ValueError:
            raise _StopError(_text("python.bad_link", link=text)) from None
        path = url.path.rstrip("/")
        page = re.search(r"/([gr])/([\w-]+)(/leader|/board)?$|/kit$|/v1/ws$", path, re.IGNORECASE)
        self.path = path[: page.start()] if page else path
        self.code = (page[2] or "").replace("-", "").upper() if page else ""
        self.is_group = bool(page and page[1] in ("g", "G"))
        name = f"[{self.host}]" if ":" in self.host else self.host
        self.host_and_port = f"{name}:{self.port}"
        self.authority = name if self.port == (443 if self.secure else 80) else self.host_and_port
        self.url = f"{'https' if self.secure else 'http'}://{self.authority}{self.path}"


class _NotParlorError(ConnectionError):
    pass


class _WebSocket:
    """As much of RFC 6455 as a client needs. Every failure is an OSError."""

    CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
    NORMAL, PROTOCOL_ERROR, NOT_TEXT, NOT_UTF8, TOO_LARGE = 1000, 1002, 1003, 1007, 1009
    KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    # The server is pinged after this much silence, and given up after as much again.
    QUIET_SECONDS = 10
    LARGEST_MESSAGE = 4 << 20

    def __init__(self, address: _Address) -> None:
        self._buffer = b""
        self._open = False
        self._stream = socket.create_connection((address.host, address.port), self.QUIET_SECONDS)
        try:
            ip, port = self._stream.getpeername()[:2]
            self.peer = f"[{ip.partition('%')[0]}]:{port}" if ":" in ip else f"{ip}:{port}"
            self._stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if address.secure:
                self._stream = ssl.create_default_context().wrap_socket(
                    self._stream, server_hostname=address.host
                )
            self._shake_hands(address)
        except BaseException:
            self.close()
            raise

    def _shake_hands(self, address: _Address) -> None:
        key = base64.b64encode(os.urandom(16)).decode()
        request = (
            f"GET {address.path}/v1/ws HTTP/1.1\r\nHost: {address.authority}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        self._stream.sendall(request.encode())
        head = b""
        while not head.endswith(b"\r\n\r\n") and len(head) < 32768:
            head += self._read(1)
        first, *lines = head.decode(errors="replace").split("\r\n")
        status = first.partition(" ")[2]
        if status.startswith(("429", "50")):
            raise ConnectionError(status)
        headers: dict[str, list[str]] = {}
        for name, _, value in (line.partition(":") for line in lines):
            headers.setdefault(name.lower(), []).extend(filter(None, map(str.strip, value.split(","))))
        digest = hashlib.sha1((key + self.KEY_SUFFIX).encode()).digest()  # noqa: S324
        self._open = (
            status.startswith("101")
            and [value.lower() for value in headers.get("upgrade", [])] == ["websocket"]
            and "upgrade" in map(str.lower, headers.get("connection", []))
            and headers.get("sec-websocket-accept") == [base64.b64encode(digest).decode()]
            and not (headers.get("sec-websocket-extensions") or headers.get("sec-websocket-protocol"))
        )
        if not self._open:
            raise _NotParlorError(status)

    def close(self, code: int = NORMAL) -> None:
        """Sends a Close frame, and gives the server a moment to hang up first."""
        with closing(self._stream), suppress(OSError):
            if self._open:
                self._open = False
                self._stream.settimeout(0.5)
                self._send(self.CLOSE, code.to_bytes(2, "big"))
                deadline = time.monotonic() + 0.5
                while self._stream.recv(65536) and time.monotonic() < deadline:
                    pass

    def _end(self, code: int) -> ConnectionError:
        self.close(code)
        return ConnectionError(f"closed with {code}")

    def send(self, text: str) -> None:
        self._send(self.TEXT, text.encode())

    def _send(self, opcode: int, payload: bytes) -> None:
        size, mask = len(payload), os.urandom(4)
        if size < 126:
            length = bytes([0x80 | size])
        else:
            length = b"\xfe" + size.to_bytes(2, "big") if size < 65536 else b"\xff" + size.to_bytes(8, "big")
        masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
        self._stream.sendall(bytes([0x80 | opcode]) + length + mask + masked)

    def receive(self) -> str:
        message, expected = b"", self.TEXT
        while True:
            is_final, opcode, payload = self._frame(self.LARGEST_MESSAGE - len(message))
            if opcode == self.CLOSE:
                raise self._end(self._answer_to_close(payload))
            if opcode == self.PING:
                self._send(self.PONG, payload)
            elif opcode == expected:
                message, expected = message + payload, self.CONTINUATION
                if is_final:
                    return self._decoded(message)
            elif opcode != self.PONG:
                raise self._end(self.NOT_TEXT if opcode == self.BINARY else self.PROTOCOL_ERROR)

    def _frame(self, largest: int) -> tuple[bool, int, bytes]:
        first, size = self._read(2)
        is_final, is_control = bool(first & 0x80), first & 0x08
        # No extension gives the reserved bits a meaning, and a server never masks.
        if first & 0x70 or size & 0x80 or (is_control and (size > 125 or not is_final)):
            raise self._end(self.PROTOCOL_ERROR)
        if size >= 126:
            size = int.from_bytes(self._read(2 if size == 126 else 8), "big")
        if size > largest:
            raise self._end(self.TOO_LARGE)
        return is_final, first & 0x0F, self._read(size)

    def _answer_to_close(self, payload: bytes) -> int:
        """The server's own code, if it is one that may be sent."""
        self._decoded(payload[2:])
        code = int.from_bytes(payload[:2], "big") if payload else self.NORMAL
        is_valid = 1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code <= 4999
        return code if is_valid else self.PROTOCOL_ERROR

    def _decoded(self, text: bytes) -> str:
        try:
            return text.decode()
        except UnicodeDecodeError:
            raise self._end(self.NOT_UTF8) from None

    def _read(self, size: int) -> bytes:
        # In short steps, since Ctrl-C does not break off a wait on Windows, nor in IDLE.
        self._stream.settimeout(0.5)
        waits = 0
        while len(self._buffer) < size:
            try:
                received = self._stream.recv(65536)
            except socket.timeout:
                waits += 1
                if waits == 4 * self.QUIET_SECONDS:
                    raise
                if waits == 2 * self.QUIET_SECONDS and self._open:
                    self._send(self.PING, b"")
                continue
            if not received:
                raise ConnectionError("closed")
            self._buffer += received
            waits = 0
        taken, self._buffer = self._buffer[:size], self._buffer[size:]
        return taken


# Texts

language: str | None = None
"""Set `parlor.language` to a tag such as "de" if the kit should not speak the computer's language."""


class _StopError(Exception):
    """The program cannot go on. The argument is a sentence that says why."""


@contextmanager
def _ending_plainly() -> Iterator[None]:
    """A traceback through this file would tell a beginner nothing."""
    try:
        yield
    except _StopError as stop:
        _say(str(stop), problem=True)
        raise SystemExit(1) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _language() -> str:
    wishes = [language, *map(os.environ.get, ("PARLOR_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))]
    with suppress(ValueError):
        wishes.append(locale.getlocale()[0])
    # Windows spells a language out, as in "German_Germany".
    name = re.split("[^a-z]", next(filter(None, wishes), "").lower())[0]
    return next((tag for tag in (name, locale.normalize(name).partition("_")[0]) if tag in _TEXTS), "en")


def _look_up(key: str, values: _Json) -> str | None:
    entry = _TEXTS[_language()].get(key)
    if isinstance(entry, dict):
        entry = entry["one" if values.get("count") == 1 else "other"]
    try:
        return str(entry).format_map(values) if entry else None
    except KeyError:
        return None


def _text(key: str, **values: object) -> str:
    return _look_up(key, values) or key


def _game_name(kind: str) -> str:
    return _look_up(f"game.{kind}", {}) or kind


def _reason(refusal: _Json) -> str:
    """The most exact text that the refusal's details can fill in, or else the server's own sentence."""
    details = dict(refusal.get("details") or {})
    if "suit" in details:
        details["suit"] = _text(f"suit.{details['suit']}")
    general = f"error.{refusal['code']}"
    keys = [f"{general}.{details.get('cause')}", f"{general}.{details.get('field')}", general]
    return next(filter(None, (_look_up(key, details) for key in keys)), str(refusal["message"]))


def _say(text: str, problem: bool = False) -> None:
    """Prints text that may hold other players' names, on a console of any encoding."""
    stream = sys.stderr if problem else sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    text = "".join(letter if letter.isprintable() or letter in "\n\t" else " " for letter in text)
    print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


# The server fills this in from its catalogue, by language.
_TEXTS: dict[str, _Json] = {}
