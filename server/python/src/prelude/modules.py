"""Small parts of the standard library that monty lacks."""

from typing import Any

from bot import Record
from classes import builtin__getattr, is_own
from host import kind_of, native
from operators import OPERATIONS, refill
from sets import ordered


def duplicate(value: Any, part: Any, seen: dict[int, Any]) -> Any:
    kind = type(value)
    if id(value) in seen:
        return seen[id(value)]
    if kind is tuple:
        return tuple([part(item) for item in value])
    if isinstance(value, dict):
        twin = seen[id(value)] = value.copy()
        for key, item in value.items():
            twin[key] = part(item)
    elif kind is list or kind is set or kind_of(value) == "deque":
        twin = seen[id(value)] = value.copy()
        refill(twin, [part(item) for item in value])
    elif (is_own(kind) and not hasattr(kind, "_P_is_unique")) or kind is Record:
        # monty makes an object only through its `__init__`, and does not say which attributes it has.
        initialise = getattr(kind, "__init__", lambda self: None)
        kind.__init__ = lambda self: None
        twin = seen[id(value)] = kind()
        kind.__init__ = initialise
        for member in attribute_names + list(getattr(value, "_fields", getattr(kind, "_P_fields", []))):
            item = getattr(value, member, seen)
            is_method = kind_of(item) == "function" and hasattr(kind, member)
            if item is not seen and item is not getattr(kind, member, seen) and not is_method:
                setattr(twin, member, part(item))
    else:
        return value
    return twin


# The rewriter adds every attribute that the program assigns to.
attribute_names: list[Any] = ["_fields"]


def copy__copy(value: Any) -> Any:
    return duplicate(value, lambda item: item, {})


def copy__deepcopy(value: Any) -> Any:
    seen: dict[int, Any] = {}

    def part(item: Any) -> Any:
        return item if item is None or isinstance(item, (int, str, float)) else duplicate(item, part, seen)

    return part(value)


def math__prod(items: Any, start: Any = 1) -> Any:
    for item in items:
        start *= item
    return start


def math__fsum(items: Any) -> Any:
    total = lost = 0.0
    for item in items:
        added = total + item
        lost += (total - added) + item if abs(total) >= abs(item) else (item - added) + total
        total = added
    return total + lost


def math__hypot(*sides: Any) -> Any:
    return native("math", "sqrt")(math__fsum([side * side for side in sides]))


def math__dist(p: Any, q: Any) -> Any:
    return math__hypot(*[one - other for one, other in zip(p, q)])


def arrangements(pool: Any, size: Any, allows: Any) -> Any:
    rows: list[Any] = [()]
    for _ in range(size):
        rows = [(*row, place) for row in rows for place in range(len(pool)) if allows(row, place)]
    return iter([tuple([pool[place] for place in row]) for row in rows])


def itertools__permutations(items: Any, r: Any = None) -> Any:
    pool = list(ordered(items))
    return arrangements(pool, len(pool) if r is None else r, lambda row, place: place not in row)


def itertools__combinations(items: Any, r: Any) -> Any:
    return arrangements(list(ordered(items)), r, lambda row, place: not row or place > row[-1])


def itertools__combinations_with_replacement(items: Any, r: Any) -> Any:
    return arrangements(list(ordered(items)), r, lambda row, place: not row or place >= row[-1])


def itertools__product(*sources: Any, repeat: int = 1) -> Any:
    rows: list[Any] = [()]
    for pool in [list(ordered(source)) for source in sources] * repeat:
        rows = [(*row, item) for row in rows for item in pool]
    return iter(rows)


def itertools__groupby(items: Any, key: Any = None) -> Any:
    groups: list[Any] = []
    for item in items:
        label = key(item) if key else item
        if not groups or groups[-1][0] != label:
            groups.append((label, []))
        groups[-1][1].append(item)
    return iter([(label, iter(group)) for label, group in groups])


def functools__cache(function: Any) -> Any:
    known = {}

    def remembering(*arguments: Any, **options: Any) -> Any:
        key = (arguments, tuple(options.items()))
        if key not in known:
            known[key] = function(*arguments, **options)
        return known[key]

    return remembering


def functools__lru_cache(maxsize: Any = 128) -> Any:
    return functools__cache(maxsize) if kind_of(maxsize) == "function" else functools__cache


def operator__itemgetter(*keys: Any) -> Any:
    return lambda owner: owner[keys[0]] if len(keys) == 1 else tuple([owner[key] for key in keys])


def operator__attrgetter(member: str) -> Any:
    return lambda owner: builtin__getattr(owner, member)


operator__add = OPERATIONS["add"]
operator__sub = OPERATIONS["sub"]
operator__mul = OPERATIONS["mul"]
operator__truediv = OPERATIONS["truediv"]
operator__floordiv = OPERATIONS["floordiv"]
operator__mod = OPERATIONS["mod"]
operator__pow = OPERATIONS["pow"]


def bisect__bisect(items: Any, x: Any, lo: int = 0, hi: Any = None) -> Any:
    hi = len(items) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (lo, middle) if x < items[middle] else (middle + 1, hi)
    return lo


def statistics__mean(data: Any) -> Any:
    data = list(data)
    if not data:
        raise ValueError("mean requires at least one data point")
    total = sum(data)
    return (
        total // len(data) if type(total) is int and total % len(data) == 0 else math__fsum(data) / len(data)
    )


def statistics__median(data: Any) -> Any:
    data = sorted(data)
    if not data:
        raise ValueError("no median for empty data")
    middle = len(data) // 2
    return data[middle] if len(data) % 2 else (data[middle - 1] + data[middle]) / 2


def statistics__mode(data: Any) -> Any:
    data = list(data)
    return max(data, key=lambda item: data.count(item))
