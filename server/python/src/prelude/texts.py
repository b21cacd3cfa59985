"""Formatting, and the methods of texts and numbers that monty lacks."""


def builtin__format(value, spec=""):
    return f"{value:{spec}}" if spec else str(value)


def builtin__ascii(value):
    return f"{value!a}"


def builtin__round(number, ndigits=None):
    # monty multiplies, and so rounds 2.675 up, although the float is a little less.
    if type(number) is float and type(ndigits) is int and 0 <= ndigits < 30:
        return float(f"{number:.{ndigits}f}")
    return round(number, ndigits)


def fill_field(value, flags, width, precision, letter):
    if letter in "srac":
        text = chr(value) if letter == "c" and type(value) is int else str(value) if letter in "sc" else repr(value)
        text = text[: int(precision[1:] or 0)] if precision else text
        return text.ljust(int(width or 0)) if "-" in flags else text.rjust(int(width or 0))
    if letter not in "diuxXoeEfFgG":
        raise ValueError(f"unsupported format character '{letter}'")
    if not isinstance(value, (int, float)):
        wanted = f"%{letter} format: a real number is required" if letter in "diuxXo" else "must be real number"
        raise TypeError(f"{wanted}, not {kind_of(value)}")
    sign = ("+" if "+" in flags else " " if " " in flags else "") + ("#" if "#" in flags else "")
    spec = "<" + sign if "-" in flags else sign + ("0" if "0" in flags else "")
    if letter not in "diuxXo":
        return builtin__format(float(value), spec + width + (".0" if precision == "." else precision) + letter)
    letter = "d" if letter in "iu" else letter
    if precision:
        digits = int(precision[1:] or 0) + (1 if value < 0 or sign else 0)
        return fill_field(builtin__format(int(value), f"{sign}0{digits}{letter}"), flags, width, "", "s")
    return builtin__format(int(value), spec + width + letter)


def fill_template(template, values):
    waiting = list(values) if isinstance(values, tuple) else [values]
    pieces, end = [], 0

    def take():
        if not waiting:
            raise TypeError("not enough arguments for format string")
        return waiting.pop(0)

    while (start := template.find("%", end)) >= 0:
        pieces.append(template[end:start])
        key, end = None, start + 1
        if template[end : end + 1] == "(":
            key, end = template[end + 1 : template.index(")", end)], template.index(")", end) + 1
        parts = []
        for allowed in ("-+ #0", "0123456789*", ".0123456789*"):
            start = end
            while end < len(template) and template[end] in allowed:
                end += 1
            part = template[start:end]
            parts.append(part.replace("*", str(take())) if "*" in part else part)
        if end == len(template):
            raise ValueError("incomplete format")
        letter, end = template[end], end + 1
        pieces.append("%" if letter == "%" else fill_field(take() if key is None else values[key], *parts, letter))
    if waiting and not isinstance(values, (dict, list)):
        raise TypeError("not all arguments converted during string formatting")
    return "".join(pieces) + template[end:]


def method__maketrans(old, new="", removed=""):
    if isinstance(old, dict):
        return {ord(key) if isinstance(key, str) else key: value for key, value in old.items()}
    if len(old) != len(new):
        raise ValueError("the first two maketrans arguments must have equal length")
    return {**{ord(one): ord(other) for one, other in zip(old, new)}, **{ord(one): None for one in removed}}


def method__translate(text, table):
    found = [table.get(ord(letter), letter) for letter in text]
    return "".join([chr(letter) if isinstance(letter, int) else letter or "" for letter in found])


def method__isprintable(text):
    return all([len(repr(letter)) == 3 or letter == "\\" for letter in text])


def method__is_integer(number):
    return number % 1 == 0


def method__bit_length(number):
    return len(bin(abs(number))) - 2 if number else 0


def method__bit_count(number):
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


def string__capwords(text, sep=None):
    return (sep or " ").join([word.capitalize() for word in text.split(sep)])
