"""Formatting, and the methods of texts and numbers that monty lacks."""

from typing import Any

from classes import is_own
from host import kind_of


def builtin__format(value: Any, spec: str = "") -> Any:
    return f"{value:{spec}}" if spec else str(value)


def as_text(value: Any) -> Any:
    # monty nests only twelve calls of `__str__`, which is too few for a linked list.
    method = getattr(type(value), "__str__", None) or getattr(type(value), "__repr__", None)
    return method(value) if method else value


def as_type_text(kind: Any) -> Any:
    return f"<class '__main__.{kind.__name__}'>" if is_own(kind) else kind


def builtin__ascii(value: Any) -> Any:
    return f"{value!a}"


def builtin__round(number: Any, ndigits: Any = None) -> Any:
    # monty multiplies, and so rounds 2.675 up, although the float is a little less.
    if type(number) is float and type(ndigits) is int and 0 <= ndigits < 30:
        return float(f"{number:.{ndigits}f}")
    return round(number, ndigits)


def fill_field(value: Any, flags: str, width: Any, precision: str, letter: str) -> Any:
    if letter in "srac":
        text = (
            chr(value)
            if letter == "c" and type(value) is int
            else str(value)
            if letter in "sc"
            else repr(value)
        )
        text = text[: int(precision[1:] or 0)] if precision else text
        return text.ljust(int(width or 0)) if "-" in flags else text.rjust(int(width or 0))
    if letter not in "diuxXoeEfFgG":
        raise ValueError(f"unsupported format character '{letter}'")
    if not isinstance(value, (int, float)):
        wanted = (
            f"%{letter} format: a real number is required" if letter in "diuxXo" else "must be real number"
        )
        raise TypeError(f"{wanted}, not {kind_of(value)}")
    sign = ("+" if "+" in flags else " " if " " in flags else "") + ("#" if "#" in flags else "")
    spec = "<" + sign if "-" in flags else sign + ("0" if "0" in flags else "")
    if letter not in "diuxXo":
        return builtin__format(
            float(value), spec + width + (".0" if precision == "." else precision) + letter
        )
    letter = "d" if letter in "iu" else letter
    if precision:
        digits = int(precision[1:] or 0) + (1 if value < 0 or sign else 0)
        return fill_field(builtin__format(int(value), f"{sign}0{digits}{letter}"), flags, width, "", "s")
    return builtin__format(int(value), spec + width + letter)


def fill_template(template: str, values: Any) -> str:
    waiting = list(values) if isinstance(values, tuple) else [values]
    pieces, end = [], 0

    def take() -> Any:
        if not waiting:
            raise TypeError("not enough arguments for format string")
        return waiting.pop(0)

    while (start := template.find("%", end)) >= 0:
        pieces.append(template[end:start])
        key, end = None, start + 1
        if template[end : end + 1] == "(":
            key, end = template[end + 1 : template.index(")", end)], template.index(")", end) + 1
        parts: list[str] = []
        for allowed in ("-+ #0", "0123456789*", ".0123456789*"):
            start = end
            while end < len(template) and template[end] in allowed:
                end += 1
            part = template[start:end]
            parts.append(part.replace("*", str(take())) if "*" in part else part)
        flags, width, precision = parts
        if end == len(template):
            raise ValueError("incomplete format")
        letter, end = template[end], end + 1
        pieces.append(
            "%"
            if letter == "%"
            else fill_field(take() if key is None else values[key], flags, width, precision, letter)
        )
    if waiting and not isinstance(values, (dict, list)):
        raise TypeError("not all arguments converted during string formatting")
    return "".join(pieces) + template[end:]


def method__maketrans(old: Any, new: Any = "", removed: Any = "") -> Any:
    if isinstance(old, dict):
        return {ord(key) if isinstance(key, str) else key: value for key, value in old.items()}
    if len(old) != len(new):
        raise ValueError("the first two maketrans arguments must have equal length")
    return {**{ord(one): ord(other) for one, other in zip(old, new)}, **{ord(one): None for one in removed}}


def method__translate(text: str, table: Any) -> Any:
    found = [table.get(ord(letter), letter) for letter in text]
    return "".join([chr(letter) if isinstance(letter, int) else letter or "" for letter in found])


def method__center(text: str, width: Any, fill: str = " ") -> Any:
    # An odd space goes to the left if the width is odd. monty always puts it on the right.
    spare = max(0, width - len(text))
    return text.rjust(len(text) + spare // 2 + (spare & width & 1), fill).ljust(width, fill)


def method__title(text: str) -> str:
    # monty begins a word with SS for ß, where Python has Ss.
    before = " " + text
    return "".join(
        ["ss" if it == "ß" and not last.isalpha() else it for last, it in zip(before, text)]
    ).title()


def method__capitalize(text: str) -> str:
    return (text[:1].replace("ß", "ss") + text[1:]).capitalize()


def method__casefold(text: str) -> str:
    return text.casefold().replace("ß", "ss")


def method__isprintable(text: str) -> bool:
    return all([len(repr(letter)) == 3 or letter == "\\" for letter in text])


def method__is_integer(number: float) -> bool:
    return number % 1 == 0


def method__bit_length(number: Any) -> Any:
    return len(bin(abs(number))) - 2 if number else 0


def method__bit_count(number: Any) -> Any:
    return bin(number).count("1")


string__ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
string__ascii_uppercase = string__ascii_lowercase.upper()
string__ascii_letters = string__ascii_lowercase + string__ascii_uppercase
string__digits = "0123456789"
string__hexdigits = "0123456789abcdefABCDEF"
string__octdigits = "01234567"
string__punctuation = "".join([chr(code) for code in range(33, 127) if not chr(code).isalnum()])
string__whitespace = " \t\n\r\x0b\x0c"
string__printable = string__digits + string__ascii_letters + string__punctuation + string__whitespace


def string__capwords(text: str, sep: str | None = None) -> Any:
    return (sep or " ").join([word.capitalize() for word in text.split(sep)])
