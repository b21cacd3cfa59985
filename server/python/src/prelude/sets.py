"""Gives a set of whole numbers the order that it has in CPython, and sets their missing methods."""

from typing import Any

from classes import MissingKey, made, recall
from operators import refill


def place_in(table: Any, number: Any) -> None:
    mask = len(table) - 1
    code = -2 if number == -1 else number
    place, rest = code % len(table), code % 2**64
    while True:
        for slot in range(place, place + (10 if place + 9 <= mask else 1)):
            if table[slot] is None:
                table[slot] = number
                return
        rest //= 32
        place = (place * 5 + 1 + rest) % len(table)


def set_order(items: Any) -> Any:
    if not all([type(item) is int for item in items]):
        return list(items)
    table = [None] * 8
    for count, number in enumerate(items, 1):
        place_in(table, number)
        if count * 5 >= (len(table) - 1) * 3:
            old, table = table, [None] * 2 ** (len(bin(count * 4)) - 2)
            for kept in old:
                if kept is not None:
                    place_in(table, kept)
    return [number for number in table if number is not None]


def ordered(items: Any) -> Any:
    kind = type(items)
    if kind is list or kind is range:
        return items
    if kind is set or kind is frozenset:
        return kind(set_order(items)) if items and type(next(iter(items))) is int else items
    if not hasattr(kind, "__getitem__") or hasattr(kind, "__iter__"):
        return items
    found: list[Any] = []
    try:
        while True:
            found.append(items.__getitem__(len(found)))
    except IndexError:
        return found


def showable(value: Any, depth: int = 0) -> Any:
    kind = type(value)
    if isinstance(value, KeyError) and len(keys := recall(made, value, ())) == 1:
        return MissingKey(keys[0])
    if depth < 3 and kind is dict:
        return {key: showable(item, depth + 1) for key, item in value.items()}
    if depth < 3 and (kind is list or kind is tuple):
        return kind([showable(item, depth + 1) for item in value])
    return ordered(value) if kind is set or kind is frozenset else value


def method__pop(owner: Any, *arguments: Any) -> Any:
    if not isinstance(owner, set) or not owner:
        return owner.pop(*arguments)
    first = next(iter(ordered(owner)))
    owner.remove(first)
    return first


def method__update(owner: Any, *others: Any, **options: Any) -> None:
    for other in [*others, options] if options else others:
        owner.update(other)


def method__union(items: Any, *others: Any) -> Any:
    return items.union([item for other in others for item in other])


def method__difference(items: Any, *others: Any) -> Any:
    return items.difference([item for other in others for item in other])


def method__intersection(items: Any, *others: Any) -> Any:
    for other in others or [items]:
        items = items.intersection(other)
    return items


def method__difference_update(items: Any, *others: Any) -> None:
    refill(items, method__difference(items, *others))


def method__intersection_update(items: Any, *others: Any) -> None:
    refill(items, method__intersection(items, *others))


def method__symmetric_difference_update(items: Any, other: Any) -> None:
    refill(items, items.symmetric_difference(other))
