"""Kinds of classes from the standard library: data classes, enumerations and abstract classes."""

from typing import Any

from classes import bound
from host import NOTHING, kind_of


class Field:
    def __init__(self, *, default: Any = NOTHING, default_factory: Any = None, **options: Any) -> None:
        self.default = default
        self.factory = default_factory
        self.options = options


dataclasses__field = Field


def fill_fields(self: Any, *arguments: Any, **named: Any) -> None:
    fields, called = type(self)._P_fields, kind_of(self) + ".__init__()"
    accepted = [label for label, field in fields.items() if field.options.get("init", True)]
    if len(arguments) > len(accepted):
        raise TypeError(
            f"{called} takes {len(accepted) + 1} positional arguments but {len(arguments) + 1} were given"
        )
    for label in named:
        if label not in accepted[len(arguments) :]:
            raise TypeError(f"{called} got an unexpected keyword argument '{label}'")
    named.update(zip(accepted, arguments))
    for label, field in fields.items():
        value = named[label] if label in named else field.factory() if field.factory else field.default
        if value is not NOTHING:
            setattr(self, label, value)
        elif label in accepted:
            raise TypeError(f"{called} missing 1 required positional argument: '{label}'")
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def fields_for(record: Any, purpose: str) -> Any:
    fields = type(record)._P_fields.items()
    return {label: getattr(record, label) for label, field in fields if field.options.get(purpose, True)}


def compared(record: Any) -> Any:
    return tuple(fields_for(record, "compare").values())


def show_fields(self: Any) -> str:
    return kind_of(self) + "(" + ", ".join([f"{k}={v!r}" for k, v in fields_for(self, "repr").items()]) + ")"


def dataclasses__dataclass(
    kind: Any = None, *, frozen: bool = False, order: bool = False, slots: bool = False
) -> Any:
    if kind is None:
        return lambda kind: dataclasses__dataclass(kind, frozen=frozen, order=order)
    fields = dict(getattr(kind._P_base, "_P_fields", {}))
    for label in kind._P_annotated:
        given = getattr(kind, label, NOTHING)
        if isinstance(given, (list, dict, set)) and given is not NOTHING:
            raise ValueError(
                f"mutable default {type(given)} for field {label} is not allowed: use default_factory"
            )
        fields[label] = given if isinstance(given, Field) else Field(default=given)
    members = {"_P_fields": fields, "_P_frozen": frozen, "__init__": fill_fields, "__repr__": show_fields}
    members["__eq__"] = lambda one, other: type(one) is type(other) and compared(one) == compared(other)
    if frozen:
        members["__hash__"] = lambda one: hash(compared(one))
    if order:
        members["__lt__"] = lambda one, other: compared(one) < compared(other)
        members["__le__"] = lambda one, other: compared(one) <= compared(other)
    for member, value in members.items():
        if member not in kind._P_own:
            setattr(kind, member, value)
            kind._P_names.append(member)
    return kind


def dataclasses__asdict(value: Any) -> Any:
    if hasattr(type(value), "_P_fields"):
        return {label: dataclasses__asdict(part) for label, part in fields_for(value, "").items()}
    return [dataclasses__asdict(item) for item in value] if isinstance(value, list) else value


def dataclasses__replace(record: Any, **changes: Any) -> Any:
    return type(record)(**{**fields_for(record, "init"), **changes})


def enum__auto() -> Any:
    return NOTHING


class Enumeration:
    # It stands in for the class, since monty cannot loop over a class or look into one.
    def __init__(self, kind: Any) -> None:
        self._P_kind = kind
        self.__name__ = kind.__name__
        self._members: list[Any] = []
        self._labels: dict[str, Any] = {}

    def __iter__(self) -> Any:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, label: str) -> Any:
        return self._labels[label]

    def __call__(self, value: Any) -> Any:
        for member in self._members:
            if member.value == value:
                return member
        raise ValueError(f"{value!r} is not a valid {self.__name__}")


enum__Enum = object


def enumeration(kind: Any) -> Any:
    whole, last = Enumeration(kind), 0
    for label in kind._P_own:
        value = getattr(kind, label)
        if label.startswith(("_P_classmethod__", "_P_staticmethod__")):
            setattr(whole, label.split("__", 1)[1], bound(value, whole) if "_P_class" in label else value)
        elif kind_of(value) != "function":
            last = last + 1 if value is NOTHING else value
            same = [member for member in whole._members if member.value == last]
            member = whole._labels[label] = same[0] if same else kind()
            if not same:
                member.name = label
                member.value = last
                whole._members.append(member)
            setattr(whole, label, member)
            setattr(kind, label, member)
    if "__str__" not in kind._P_own:
        kind.__str__ = lambda member: f"{kind.__name__}.{member.name}"
    if "__repr__" not in kind._P_own:
        kind.__repr__ = lambda member: f"<{kind.__name__}.{member.name}: {member.value!r}>"
    kind._P_is_unique = True
    return whole


abc__ABC = type("ABC", (), {"_P_base": object, "_P_children": [], "_P_abstract": []})
abc__abstractmethod = None


def functools__total_ordering(kind: Any) -> Any:
    def is_less(one: Any, other: Any) -> Any:
        if "__lt__" in own or "__gt__" in own:
            return one.__lt__(other) if "__lt__" in own else other.__gt__(one)
        return not (other.__le__(one) if "__le__" in own else one.__ge__(other))

    own = list(kind._P_names)
    derived = {
        "__lt__": is_less,
        "__le__": lambda one, other: is_less(one, other) or one == other,
        "__gt__": lambda one, other: not is_less(one, other) and one != other,
        "__ge__": lambda one, other: not is_less(one, other),
    }
    for member, method in derived.items():
        if member not in own:
            setattr(kind, member, method)
            kind._P_names.append(member)
    return kind
