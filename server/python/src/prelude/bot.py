"""Calls a bot's `choose` as the kit does. The kit must stay one file, so it has a copy of these rules."""

from typing import Any

from host import request, setting, to_json


class Record:
    def __init__(self, fields: Any) -> None:
        self._fields = list(fields)
        for field, value in fields.items():
            setattr(self, field, with_attributes(value))

    def _items(self) -> Any:
        return {field: getattr(self, field) for field in self._fields}

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Record) and self._items() == other._items()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return "(" + ", ".join([f"{field}={value!r}" for field, value in self._items().items()]) + ")"


def with_attributes(value: Any) -> Any:
    if isinstance(value, list):
        return [with_attributes(item) for item in value]
    return Record(value) if isinstance(value, dict) else value


def value_of(action: dict[str, Any]) -> Any:
    fields = {field: value for field, value in action.items() if field != "kind"}
    return fields.popitem()[1] if len(fields) == 1 else fields


def as_data(choice: Any) -> Any:
    if isinstance(choice, (Record, dict)):
        fields = choice if isinstance(choice, dict) else choice._items()
        return {field: as_data(value) for field, value in fields.items()}
    if isinstance(choice, list):
        return [as_data(item) for item in choice[:16]]
    if isinstance(choice, str):
        return choice[:200]
    if choice is None or isinstance(choice, bool):
        return choice
    if not isinstance(choice, (int, float)) or choice % 1 != 0:
        raise TypeError
    return max(-(2**31), min(int(choice), 2**31 - 1))


def action_of(room: dict[str, Any], choice: Any) -> Any:
    try:
        value = as_data(choice)
        if len(to_json(value)) > 2500:
            return None
    except (TypeError, RecursionError):
        return None
    if room["kind"] == "hangman" and isinstance(value, str):
        if room["game"]["pattern"] is None:
            return {"kind": "set_word", "word": value}
        return {"kind": "letter", "letter": value} if len(value) < 2 else {"kind": "word", "word": value}
    if room["kind"] == "quiz" and isinstance(value, str):
        return {"kind": "answer", "text": value}
    # The legal action that it is, or else one to put it into.
    for action in sorted(room["legal"], key=lambda action: value_of(action) != value):
        fields, model = [field for field in action if field != "kind"], value_of(action)
        if type(value) is type(model) and (not isinstance(model, dict) or set(value) == set(model)):
            return {**action, **({fields[0]: value} if len(fields) == 1 else value)}
    return None


def take_turn(choose: Any) -> None:
    room = request("room")
    choice = choose(
        Record({**room["game"], "you": room["you"], "legal": [value_of(it) for it in room["legal"]]})
    )
    request("chosen", [repr(choice)[:200], action_of(room, choice)])


parlor__Game = Record
parlor__language = setting[1]


def parlor__play(*arguments: Any, **options: Any) -> None:
    pass


def parlor__practise(*arguments: Any, **options: Any) -> Any:
    return 0


parlor__practice = parlor__practise
