"""Inheritance, properties, and exceptions of the program's own classes."""

from typing import Any

from host import NOTHING, kind_of

# The newest exceptions that were raised for objects of the program's classes, each with its object.
carriers: list[Any] = []
# The newest built-in exceptions that the program made, each with its arguments.
made: list[Any] = []
# Nothing raises these here, but programs catch them.
builtin__EOFError = IsADirectoryError
builtin__IOError = OSError


class Raisable:
    _P_names = ["__init__", "__str__", "__repr__"]

    def __init__(self, *args: Any) -> None:
        self.args = args

    def __str__(self) -> str:
        args: Any = getattr(self, "args", ())
        return str(args[0]) if len(args) == 1 else str(args) if args else ""

    def __repr__(self) -> str:
        return kind_of(self) + "(" + ", ".join([repr(arg) for arg in self.args]) + ")"


class MissingKey:
    # It is shown in place of a KeyError, which in monty has only the text of its key.
    def __init__(self, key: Any) -> None:
        self.key = key

    def __str__(self) -> str:
        return repr(self.key)

    def __repr__(self) -> str:
        return "KeyError(" + repr(self.key) + ")"


def is_class(value: Any) -> bool:
    return kind_of(value) == "type"


def is_own(kind: Any) -> bool:
    return hasattr(kind, "_P_base")


def giver(base: Any) -> Any:
    return base if base is object or is_own(base) else Raisable


def inherit(child: Any, base: Any, own: list[str]) -> None:
    child._P_base = base
    child._P_own = own
    child._P_children = []
    handed_down = [member for member in getattr(giver(base), "_P_names", []) if member not in own]
    child._P_names = own + handed_down
    for member in handed_down:
        setattr(child, member, getattr(giver(base), member))
    if is_own(base):
        base._P_children.append(child)
    if giver(base) is Raisable and "__init__" in own:
        initialise = child.__init__

        def keep_arguments(self: Any, *args: Any, **options: Any) -> None:
            self.args = args
            initialise(self, *args, **options)

        child.__init__ = keep_arguments
    if hasattr(base, "_P_abstract"):
        forbid_abstract(child, own)


def forbid_abstract(child: Any, own: list[str]) -> None:
    marked = [member[13:] for member in own if member.startswith("_P_abstract__")]
    child._P_abstract = [member for member in child._P_base._P_abstract if member not in own] + marked
    initialise = getattr(child, "__init__", lambda self: None)

    def checking(self: Any, *arguments: Any, **options: Any) -> None:
        missing = ", ".join(sorted(type(self)._P_abstract))
        if missing:
            raise TypeError(
                f"Can't instantiate abstract class {kind_of(self)} with abstract method {missing}"
            )
        initialise(self, *arguments, **options)

    child.__init__ = checking


def hand_down(owner: Any, member: str, value: Any) -> None:
    setattr(owner, member, value)
    for child in owner._P_children:
        if member not in child._P_own:
            hand_down(child, member, value)


def bound(function: Any, first: Any) -> Any:
    return lambda *arguments, **options: function(first, *arguments, **options)


def inherited(child: Any, this: Any, member: str) -> Any:
    base = giver(getattr(child, "_P_base", object))
    if hasattr(base, "_P_property__" + member):
        return getattr(base, "_P_property__" + member)(this)
    if hasattr(base, "_P_classmethod__" + member):
        return bound(getattr(base, "_P_classmethod__" + member), this if is_class(this) else type(this))
    if member == "__init__" and not hasattr(base, member):
        return lambda: None
    found = builtin__getattr(base, member)
    return bound(found, this) if builtin__callable(found) and hasattr(base, member) else found


def builtin__getattr(owner: Any, member: str, default: Any = NOTHING) -> Any:
    kind = owner if is_class(owner) else type(owner)
    if not hasattr(owner, member):
        if hasattr(kind, "_P_property__" + member):
            return getattr(kind, "_P_property__" + member)(owner)
        if hasattr(kind, "_P_staticmethod__" + member):
            return getattr(kind, "_P_staticmethod__" + member)
        if hasattr(kind, "_P_classmethod__" + member):
            return bound(getattr(kind, "_P_classmethod__" + member), kind)
    return getattr(owner, member) if default is NOTHING else getattr(owner, member, default)


def builtin__hasattr(owner: Any, member: str) -> Any:
    return builtin__getattr(owner, member, carriers) is not carriers


def builtin__setattr(owner: Any, member: str, value: Any) -> None:
    if hasattr(type(owner), "_P_setter__" + member):
        getattr(type(owner), "_P_setter__" + member)(owner, value)
    elif hasattr(type(owner), "_P_property__" + member):
        raise AttributeError(f"property '{member}' of '{kind_of(owner)}' object has no setter")
    elif getattr(type(owner), "_P_frozen", False):
        raise AttributeError(f"cannot assign to field '{member}'")
    elif is_class(owner) and is_own(owner):
        if member not in owner._P_own:
            owner._P_own.append(member)
        hand_down(owner, member, value)
    else:
        setattr(owner, member, value)


def builtin__issubclass(kind: Any, wanted: Any) -> Any:
    if isinstance(wanted, tuple):
        return any([builtin__issubclass(kind, one) for one in wanted])
    while kind is not wanted and is_own(kind):
        kind = kind._P_base
    if kind is wanted or wanted is object:
        return True
    return kind is not object and not is_own(wanted) and isinstance(kind(), wanted)


def builtin__isinstance(value: Any, wanted: Any) -> Any:
    wanted = getattr(wanted, "_P_kind", wanted)
    return isinstance(value, wanted) or (is_own(type(value)) and builtin__issubclass(type(value), wanted))


def builtin__callable(value: Any) -> Any:
    return "function" in kind_of(value) or is_class(value) or hasattr(type(value), "__call__")


def callee(function: Any) -> Any:
    return function.__call__ if hasattr(type(function), "__call__") else function


def name_of(value: Any) -> Any:
    return repr(value).split("'")[1] if kind_of(value) == "function" else value.__name__


def method_of(owner: Any, member: str, replacement: Any) -> Any:
    if owner is str or owner is list or owner is dict or owner is set or owner is int:
        return replacement
    found = builtin__getattr(owner, member, carriers)
    if found is not carriers:
        return found
    is_native = (
        isinstance(owner, (str, list, dict, set, frozenset, tuple, int, float)) or kind_of(owner) == "deque"
    )
    return bound(replacement, owner) if is_native else getattr(owner, member)


def exception_maker(kind: Any) -> Any:
    def make(*args: Any) -> Any:
        error = kind(str(args[0] if len(args) == 1 else args)) if args else kind()
        remember(made, error, args)
        return error

    return make


def remember(pairs: Any, error: Any, value: Any) -> Any:
    pairs.append((error, value))
    if len(pairs) > 100:
        pairs.pop(0)
    return error


def recall(pairs: Any, error: Any, default: Any) -> Any:
    for known, value in pairs:
        if known is error:
            return value
    return default


def arguments_of(error: Any) -> Any:
    return recall(made, error, error.args)


def carrier(error: Any) -> Any:
    if is_class(error) and is_own(error):
        error = error()
    kind = type(error)
    if not is_own(kind):
        return error
    while is_own(kind):
        kind = kind._P_base
    if kind is object:
        raise TypeError("exceptions must derive from BaseException")
    return remember(carriers, kind(f"_P_own {kind_of(error)}: {error}"), error)


def carried(error: Any) -> Any:
    return recall(carriers, error, error)
