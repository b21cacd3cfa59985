"""What a script calls to be a game."""

from typing import Any

from host import line_of, request, setting
from sets import ordered

builtin__players = list(range(1, (setting[0] or 0) + 1))
builtin__language = setting[1]


def only_in_game(function: Any) -> None:
    if setting[0] is None:
        raise RuntimeError(f"a bot cannot call {function}()")


def checked(player: Any) -> Any:
    if type(player) is not int or not 1 <= player <= setting[0]:
        raise ValueError(f"there is no player {player!r}: the players are {list(range(1, setting[0] + 1))}")
    return player


def checked_once(seats: Any) -> Any:
    return list(dict.fromkeys([checked(player) for player in ordered(seats)]))


def builtin__name(player: Any) -> str:
    only_in_game("name")
    return chr(0xE000 + checked(player))


def builtin__tell(player: Any, *values: Any, sep: str | None = " ", end: str | None = "\n") -> None:
    only_in_game("tell")
    request("tell", [checked(player), line_of(values, sep, end)])


def builtin__input(prompt: Any = "") -> Any:
    only_in_game("input")
    return request("ask", [{"player": 1, "prompt": str(prompt), "echo": True}])[0] or ""


def getpass__getpass(prompt: Any = "Password: ") -> Any:
    return builtin__ask(1, prompt)


def as_cell(choice: Any) -> Any:
    is_pair = isinstance(choice, (tuple, list)) and len(choice) == 2
    return choice if is_pair and all([type(part) is int and 0 <= part < 256 for part in choice]) else None


def listed(choices: Any) -> Any:
    if choices is None:
        return None
    try:
        remaining = iter(ordered(choices))
    except TypeError:
        raise TypeError(f"choices must be a list or a range, not {choices!r}") from None
    found = []
    for choice in remaining:
        found.append(choice)
        # One too many is enough for the worker to refuse them.
        if len(found) > 500:
            break
    if not found:
        raise ValueError("choices must not be empty")
    return found


def put_questions(prompt: Any, offers: Any, default: Any) -> Any:
    questions = []
    for player, choices in offers.items():
        question = {"player": player, "prompt": str(prompt), "has_default": default is not None}
        if choices:
            question["choices"] = [str(choice) for choice in choices]
            cells = [as_cell(choice) for choice in choices]
            if any(cells):
                question["cells"] = cells
        questions.append(question)
    answers = {}
    for player, answer in zip(offers, request("ask", questions)):
        if answer is None:
            answers[player] = "" if default is None else default
        else:
            answers[player] = answer if isinstance(answer, str) else offers[player][answer]
    return answers


def builtin__ask(player: Any, prompt: Any, choices: Any = None, default: Any = None) -> Any:
    only_in_game("ask")
    return put_questions(prompt, {checked(player): listed(choices)}, default)[player]


def builtin__ask_all(prompt: Any, choices: Any = None, default: Any = None, who: Any = None) -> Any:
    only_in_game("ask_all")
    is_by_player = isinstance(choices, dict)
    if who is None:
        who = sorted(checked_once(choices)) if is_by_player else range(1, setting[0] + 1)
    who = checked_once(who)
    if not who:
        return {}
    common = None if is_by_player else listed(choices)
    offers = {player: listed(choices.get(player, [])) if is_by_player else common for player in who}
    return put_questions(prompt, offers, default)


def builtin__board(rows: Any, player: Any = None) -> None:
    only_in_game("board")
    try:
        grid = None if isinstance(rows, (str, dict)) else [list(row) for row in rows]
    except TypeError:
        grid = None
    if grid is None:
        raise TypeError("board() needs a list of rows, each a list or a string")
    texts = [["" if cell is None else str(cell) for cell in row] for row in grid]
    request("board", [None if player is None else checked(player), texts])


def builtin__win(*winners: Any) -> None:
    only_in_game("win")
    if len(winners) == 1 and not isinstance(winners[0], (int, float, str)) and winners[0] is not None:
        winners = winners[0]
    request("end", {"win": checked_once(winners)})


def builtin__finish(scores: Any) -> None:
    only_in_game("finish")
    if not isinstance(scores, dict) or not all(
        [isinstance(score, (int, float)) and abs(score) < 1e300 for score in scores.values()]
    ):
        raise TypeError("finish() needs a dict from player to number")
    request("end", {"finish": [[checked(player), float(score)] for player, score in scores.items()]})
