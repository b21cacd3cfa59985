"""The module `dataclasses`."""


class Field:
    def __init__(self, *, default=NOTHING, default_factory=None, **options):
        self.default = default
        self.factory = default_factory
        self.options = options


dataclasses__field = Field


def fill_fields(self, *arguments, **named):
    fields, called = type(self)._P_fields, kind_of(self) + ".__init__()"
    accepted = [label for label, field in fields.items() if field.options.get("init", True)]
    if len(arguments) > len(accepted):
        raise TypeError(f"{called} takes {len(accepted) + 1} positional arguments but {len(arguments) + 1} were given")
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


def fields_for(record, purpose):
    fields = type(record)._P_fields.items()
    return {label: getattr(record, label) for label, field in fields if field.options.get(purpose, True)}


def compared(record):
    return tuple(fields_for(record, "compare").values())


def show_fields(self):
    return kind_of(self) + "(" + ", ".join([f"{k}={v!r}" for k, v in fields_for(self, "repr").items()]) + ")"


def dataclasses__dataclass(kind=None, *, frozen=False, order=False, slots=False):
    if kind is None:
        return lambda kind: dataclasses__dataclass(kind, frozen=frozen, order=order)
    fields = dict(getattr(kind._P_base, "_P_fields", {}))
    for label in kind._P_annotated:
        given = getattr(kind, label, NOTHING)
        if isinstance(given, (list, dict, set)) and given is not NOTHING:
            raise ValueError(f"mutable default {type(given)} for field {label} is not allowed: use default_factory")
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


def dataclasses__asdict(value):
    if hasattr(type(value), "_P_fields"):
        return {label: dataclasses__asdict(part) for label, part in fields_for(value, "").items()}
    return [dataclasses__asdict(item) for item in value] if isinstance(value, list) else value


def dataclasses__replace(record, **changes):
    return type(record)(**{**fields_for(record, "init"), **changes})
