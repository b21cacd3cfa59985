"""Iterators that are lazy where monty's make a list, and sorting by the program's own functions."""

from typing import Any

from host import NOTHING
from operators import operate, refill, truth
from sets import ordered


class Lazy:
    # `step` gives the next item, or NOTHING.
    def __init__(self, label: str, step: Any) -> None:
        self.label = label
        self.step = step

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        item = self.step()
        if item is NOTHING:
            raise StopIteration
        return item

    def __repr__(self) -> str:
        return f"<{self.label} object>"


def stepper(items: Any) -> Any:
    # monty nests only twelve calls of `__next__`, which is too few for a recursive function.
    if isinstance(items, Lazy):
        return items.step
    remaining = iter(ordered(items))
    return lambda: next(remaining, NOTHING)


def generate(items: Any, results_of: Any, label: str = "generator") -> Any:
    pull = stepper(items)

    def step() -> Any:
        while (item := pull()) is not NOTHING:
            for result in results_of(item):
                return result
        return NOTHING

    return Lazy(label, step)


def flatten(groups: Any) -> Any:
    pull, inner = stepper(groups), [lambda: NOTHING]

    def step() -> Any:
        while (item := inner[0]()) is NOTHING:
            group = pull()
            if group is NOTHING:
                break
            inner[0] = stepper(group)
        return item

    return Lazy("generator", step)


def generate_nested(items: Any, results_of: Any) -> Any:
    return flatten(generate(items, results_of))


def builtin__zip(*sources: Any, strict: bool = False) -> Any:
    pulls = [stepper(source) for source in sources]

    def step() -> Any:
        row: list[Any] = []
        for pull in pulls:
            item = pull()
            if item is NOTHING:
                if strict and (row or any([other() is not NOTHING for other in pulls])):
                    raise ValueError("zip() arguments differ in length")
                return NOTHING
            row.append(item)
        return tuple(row) if row else NOTHING

    return Lazy("zip", step)


def builtin__enumerate(iterable: Any, start: Any = 0) -> Any:
    remaining, count = iter(ordered(iterable)), start - 1

    def step() -> Any:
        nonlocal count
        count += 1
        for item in remaining:
            return (count, item)
        return NOTHING

    return Lazy("enumerate", step)


def builtin__map(function: Any, first: Any, *others: Any) -> Any:
    if others:
        return generate(builtin__zip(first, *others), lambda row: [function(*row)], "map")
    return generate(first, lambda item: [function(item)], "map")


def mapped(function: Any, first: Any, *others: Any) -> Any:
    if others:
        return [function(*row) for row in builtin__zip(first, *others)]
    return [function(item) for item in ordered(first)]


def builtin__filter(function: Any, items: Any) -> Any:
    test = function or truth
    return generate(items, lambda item: [item] if truth(test(item)) else [], "filter")


def builtin__reversed(items: Any) -> Any:
    if isinstance(items, list):
        places = range(len(items) - 1, -1, -1)
        return generate(places, lambda place: items[place : place + 1], "list_reverseiterator")
    return iter(items[::-1] if isinstance(items, range) else reversed(items))


class RangeMembers:
    def __init__(self, numbers: range) -> None:
        bounds = [int(part) for part in repr(numbers)[6:-1].split(",")] + [1]
        self.numbers = numbers
        self.start = bounds[0]
        self.stop = bounds[1]
        self.step = bounds[2]

    def count(self, number: Any) -> int:
        return int(number in self.numbers)

    def index(self, number: Any) -> int:
        if number not in self.numbers:
            raise ValueError(f"{number} is not in range")
        return (int(number) - self.start) // self.step


def with_range_members(owner: Any) -> Any:
    return RangeMembers(owner) if type(owner) is range else owner


def builtin__iter(items: Any, *sentinel: Any) -> Any:
    return iter(ordered(items), *sentinel)


def builtin__any(items: Any) -> Any:
    if not isinstance(items, Lazy):
        return any(items)
    while (item := items.step()) is not NOTHING:
        if item:
            return True
    return False


def builtin__all(items: Any) -> Any:
    if not isinstance(items, Lazy):
        return all(items)
    while (item := items.step()) is not NOTHING:
        if not item:
            return False
    return True


def has_own_order(value: Any) -> bool:
    if isinstance(value, (tuple, list)):
        return any([has_own_order(part) for part in value])
    return hasattr(type(value), "__lt__") or hasattr(type(value), "__gt__")


def merge_sort(places: Any, keys: Any) -> Any:
    if len(places) < 2:
        return places
    left, right = merge_sort(places[: len(places) // 2], keys), merge_sort(places[len(places) // 2 :], keys)
    merged = []
    while left and right:
        merged.append((left if operate(keys[right[-1]], "lt", keys[left[-1]]) else right).pop())
    return left + right + merged[::-1]


def builtin__sorted(items: Any, *, key: Any = None, reverse: bool = False) -> Any:
    items = list(ordered(items))
    keys = [key(item) for item in items] if key else items
    if not has_own_order(keys[:1]):
        return [
            items[place] for place in sorted(range(len(keys)), key=lambda place: keys[place], reverse=reverse)
        ]
    way = -1 if reverse else 1
    return [items[place] for place in merge_sort(list(range(len(keys)))[::way], keys)[::way]]


def method__sort(items: Any, *, key: Any = None, reverse: bool = False) -> None:
    refill(items, builtin__sorted(items, key=key, reverse=reverse))


def extreme(pick: Any, operation: str, values: Any, key: Any, options: Any) -> Any:
    if len(values) == 2 and key is None and type(values[0]) is int:
        return pick(values)
    items = list(values[0] if len(values) == 1 else values)
    keys = [key(item) for item in items] if key else items
    if not items or not has_own_order(keys[0]):
        return (
            items[keys.index(pick(keys))]
            if key and items
            else pick(items, **options)
            if options
            else pick(items)
        )
    best = 0
    for place in range(1, len(keys)):
        if operate(keys[place], operation, keys[best]):
            best = place
    return items[best]


def builtin__min(*values: Any, key: Any = None, **options: Any) -> Any:
    return extreme(min, "lt", values, key, options)


def builtin__max(*values: Any, key: Any = None, **options: Any) -> Any:
    return extreme(max, "gt", values, key, options)
