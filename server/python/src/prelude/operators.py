"""Operators and subscripts, for the operands that monty's own do not take."""

from typing import Any

from classes import is_class, made, remember
from host import NOTHING, kind_of
from texts import fill_template


def power(base: Any, exponent: Any) -> Any:
    result = base**exponent
    if type(result) is float and result - result != 0 and base - base == exponent - exponent == 0:
        if result == result:
            raise OverflowError("(34, 'Numerical result out of range')")
        raise ValueError(
            "this power of a negative number is a complex number, and those are not supported here"
        )
    return result


def builtin__pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return operate(base, "pow", exp) if mod is None else pow(base, exp, mod)


def as_number(value: Any) -> Any:
    return 1 if value is True else 0 if value is False else value


OPERATIONS: dict[str, Any] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "truediv": lambda a, b: a / b,
    "floordiv": lambda a, b: a // b,
    "mod": lambda a, b: a % b,
    "pow": power,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "lshift": lambda a, b: a << b,
    "rshift": lambda a, b: a >> b,
    "matmul": lambda a, b: a @ b,
    "lt": lambda a, b: a < b,
    "le": lambda a, b: a <= b,
    "gt": lambda a, b: a > b,
    "ge": lambda a, b: a >= b,
    "ne": lambda a, b: a != b,
}
MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "ne": "ne"}


def operate(left: Any, operation: str, right: Any) -> Any:
    kind, other = type(left), type(right)
    if (kind is int or kind is float) and (other is int or other is float):
        return OPERATIONS[operation](left, right)
    if kind is str and operation == "mod":
        return fill_template(left, right)
    for first, member, second in (
        (left, operation, right),
        (right, MIRRORED.get(operation, "r" + operation), left),
    ):
        method = getattr(type(first), f"__{member}__", None)
        result = method(first, second) if method else NotImplemented
        if result is not NotImplemented:
            return result
    if operation in MIRRORED and operation != "ne":
        return compare(left, operation, right)
    if operation == "or" and kind is dict and other is dict:
        return {**left, **right}
    if operation == "or" and is_class(left):
        return (left, type(None) if right is None else right)
    result = OPERATIONS[operation](
        int(left) if kind is bool else left, int(right) if other is bool else right
    )
    return bool(result) if kind is bool and other is bool and operation in ("and", "or", "xor") else result


def compare_chain(left: Any, *links: Any) -> Any:
    for operation, give in links:
        right = give()
        if not operate(left, operation, right):
            return False
        left = right
    return True


def compare(left: Any, operation: str, right: Any) -> Any:
    if isinstance(left, (set, frozenset)) and isinstance(right, (set, frozenset)):
        is_within = left.issubset(right) if operation[0] == "l" else right.issubset(left)
        return is_within and (operation[1] == "e" or left != right)
    if isinstance(left, (list, tuple)) and type(left) is type(right):
        for one, other in zip(left, right):
            if one is not other and one != other:
                return operate(one, operation, other)
    return OPERATIONS[operation](left, right)


def operate_in_place(left: Any, operation: str, right: Any) -> Any:
    kind = type(left)
    if kind is int and type(right) is int:
        return OPERATIONS[operation](left, right)
    if hasattr(kind, f"__i{operation}__"):
        return getattr(left, f"__i{operation}__")(right)
    if kind is list and operation == "add":
        left.extend(list(right))
    elif (kind is set or kind is dict) and operation == "or":
        left.update(right)
    elif kind is list or kind is set:
        refill(left, operate(left, operation, right))
    else:
        return operate(left, operation, right)
    return left


def refill(container: Any, items: Any) -> None:
    container.clear()
    if isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def negate(value: Any) -> Any:
    return value.__neg__() if hasattr(type(value), "__neg__") else -value


def builtin__abs(value: Any) -> Any:
    return value.__abs__() if hasattr(type(value), "__abs__") else abs(value)


def builtin__len(value: Any) -> Any:
    return value.__len__() if hasattr(type(value), "__len__") else len(value)


def builtin__sum(items: Any, start: Any = 0) -> Any:
    items = items if isinstance(items, (list, range)) else list(items)
    try:
        return sum(items, start)
    except TypeError:
        if isinstance(start, str):
            raise
    for item in items:
        start = operate(start, "add", item)
    return start


def truth(value: Any = False) -> Any:
    if hasattr(type(value), "__bool__"):
        return value.__bool__()
    return value.__len__() != 0 if hasattr(type(value), "__len__") else bool(value)


# `and` and `or` are given the truth of their operands, and their result is the last that was looked at.
last_operand: list[Any] = [None]


def boxed(value: Any) -> Any:
    is_true = truth(value)
    last_operand[0] = value
    return is_true


def unboxed(_: Any) -> Any:
    return last_operand[0]


def alive(value: Any, label: str) -> Any:
    if value is NOTHING:
        raise NameError(f"name '{label}' is not defined")
    return value


def get_item(owner: Any, key: Any) -> Any:
    if type(owner) is not list and hasattr(type(owner), "__getitem__"):
        return owner.__getitem__(key)
    try:
        return owner[key]
    except KeyError as error:
        raise remember(made, error, (key,)) from None


def set_item(owner: Any, key: Any, value: Any) -> None:
    if hasattr(type(owner), "__setitem__"):
        owner.__setitem__(key, value)
    elif not isinstance(key, slice) or not isinstance(owner, list):
        owner[key] = value
    else:
        places, items = range(len(owner))[key], list(value)
        if key.step is None or key.step == 1:
            start = len(owner[: key.start or 0])
            refill(owner, owner[:start] + items + owner[start + len(places) :])
            return
        if len(items) != len(places):
            raise ValueError(
                f"attempt to assign sequence of size {len(items)} to extended slice of size {len(places)}"
            )
        for place, item in zip(places, items):
            owner[place] = item


def delete_item(owner: Any, key: Any) -> Any:
    if hasattr(type(owner), "__delitem__"):
        owner.__delitem__(key)
    elif isinstance(owner, dict):
        if key not in owner and kind_of(owner) != "Counter":
            return {}[key]
        owner.pop(key, None)
    elif not isinstance(owner, list) and kind_of(owner) != "deque":
        raise TypeError(f"'{kind_of(owner)}' object doesn't support item deletion")
    elif isinstance(key, slice):
        places = range(len(owner))[key]
        refill(owner, [item for place, item in enumerate(owner) if place not in places])
    else:
        # Assigning raises the errors that deleting should.
        owner[key] = None
        if isinstance(owner, list):
            owner.pop(key)
        else:
            refill(owner, [item for place, item in enumerate(owner) if place != key % len(owner)])
