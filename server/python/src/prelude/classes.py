"""Inheritance, properties, and exceptions of the program's own classes."""

# The newest exceptions that were raised for objects of the program's classes, each with its object.
carriers = []
# Nothing raises these here, but programs catch them.
builtin__EOFError = IsADirectoryError
builtin__IOError = OSError


class Raisable:
    _P_names = ["__init__", "__str__", "__repr__"]

    def __init__(self, *args):
        self.args = args

    def __str__(self):
        args = getattr(self, "args", ())
        return str(args[0]) if len(args) == 1 else str(args) if args else ""

    def __repr__(self):
        return kind_of(self) + "(" + ", ".join([repr(arg) for arg in self.args]) + ")"


def is_class(value):
    return kind_of(value) == "type"


def is_own(kind):
    return hasattr(kind, "_P_base")


def giver(base):
    return base if base is object or is_own(base) else Raisable


def inherit(child, base, own):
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

        def keep_arguments(self, *args, **options):
            self.args = args
            initialise(self, *args, **options)

        child.__init__ = keep_arguments


def hand_down(owner, member, value):
    setattr(owner, member, value)
    for child in owner._P_children:
        if member not in child._P_own:
            hand_down(child, member, value)


def bound(function, first):
    return lambda *arguments, **options: function(first, *arguments, **options)


def inherited(child, this, member):
    base = giver(getattr(child, "_P_base", object))
    if hasattr(base, "_P_property__" + member):
        return getattr(base, "_P_property__" + member)(this)
    if hasattr(base, "_P_classmethod__" + member):
        return bound(getattr(base, "_P_classmethod__" + member), this if is_class(this) else type(this))
    if member == "__init__" and not hasattr(base, member):
        return lambda: None
    found = builtin__getattr(base, member)
    return bound(found, this) if builtin__callable(found) and hasattr(base, member) else found


def builtin__getattr(owner, member, default=NOTHING):
    kind = owner if is_class(owner) else type(owner)
    if not hasattr(owner, member):
        if hasattr(kind, "_P_property__" + member):
            return getattr(kind, "_P_property__" + member)(owner)
        if hasattr(kind, "_P_staticmethod__" + member):
            return getattr(kind, "_P_staticmethod__" + member)
        if hasattr(kind, "_P_classmethod__" + member):
            return bound(getattr(kind, "_P_classmethod__" + member), kind)
    return getattr(owner, member) if default is NOTHING else getattr(owner, member, default)


def builtin__hasattr(owner, member):
    return builtin__getattr(owner, member, carriers) is not carriers


def builtin__setattr(owner, member, value):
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


def builtin__issubclass(kind, wanted):
    if isinstance(wanted, tuple):
        return any([builtin__issubclass(kind, one) for one in wanted])
    while kind is not wanted and is_own(kind):
        kind = kind._P_base
    if kind is wanted or wanted is object:
        return True
    return kind is not object and not is_own(wanted) and isinstance(kind(), wanted)


def builtin__isinstance(value, wanted):
    return isinstance(value, wanted) or (is_own(type(value)) and builtin__issubclass(type(value), wanted))


def builtin__callable(value):
    return "function" in kind_of(value) or is_class(value) or hasattr(type(value), "__call__")


def callee(function):
    return function.__call__ if hasattr(type(function), "__call__") else function


def name_of(value):
    return repr(value).split("'")[1] if kind_of(value) == "function" else value.__name__


def method_of(owner, member, replacement):
    if owner is str or owner is list or owner is dict or owner is set or owner is int:
        return replacement
    found = builtin__getattr(owner, member, carriers)
    if found is not carriers:
        return found
    is_native = isinstance(owner, (str, list, dict, set, frozenset, tuple, int, float)) or kind_of(owner) == "deque"
    return bound(replacement, owner) if is_native else getattr(owner, member)


def exception_maker(kind):
    return lambda *args: kind(str(args[0] if len(args) == 1 else args)) if args else kind()


def carrier(error):
    if is_class(error) and is_own(error):
        error = error()
    kind = type(error)
    if not is_own(kind):
        return error
    while is_own(kind):
        kind = kind._P_base
    if kind is object:
        raise TypeError("exceptions must derive from BaseException")
    carriers.append((kind(f"_P_own {kind_of(error)}: {error}"), error))
    if len(carriers) > 100:
        carriers.pop(0)
    return carriers[-1][0]


def carried(error):
    for outer, inner in carriers:
        if outer is error:
            return inner
    return error


