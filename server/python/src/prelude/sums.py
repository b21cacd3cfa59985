"""`eval` for the sums of a calculator or an arithmetic quiz, which is what beginners use it for."""

from typing import Any


def builtin__eval(text: Any) -> Any:
    if type(text) is not str:
        raise TypeError("eval() arg 1 must be a string, bytes or code object")
    spaced = text
    for sign in "+-*/%()":
        spaced = spaced.replace(sign, f" {sign} ")
    # The next one is last, and the empty one marks the end.
    tokens = ["", *spaced.replace("*  *", "**").replace("/  /", "//").split()[::-1]]
    value = read_sum(tokens)
    if tokens != [""]:
        raise SyntaxError("invalid syntax")
    return value


def read_sum(tokens: Any) -> Any:
    value = read_product(tokens)
    while tokens[-1] in ("+", "-"):
        value = value + read_product(tokens) if tokens.pop() == "+" else value - read_product(tokens)
    return value


def read_product(tokens: Any) -> Any:
    value = read_power(tokens)
    while tokens[-1] in ("*", "/", "//", "%"):
        sign, other = tokens.pop(), read_power(tokens)
        if sign in ("*", "/"):
            value = value * other if sign == "*" else value / other
        else:
            value = value // other if sign == "//" else value % other
    return value


def read_power(tokens: Any) -> Any:
    token = tokens.pop()
    if token in ("+", "-"):
        return read_power(tokens) * (1 if token == "+" else -1)
    if token == "(":
        value = read_sum(tokens)
        if tokens.pop() != ")":
            raise SyntaxError("'(' was never closed")
    elif token.isdigit():
        value = int(token)
    elif token.replace(".", "", 1).isdigit():
        value = float(token)
    elif token.isidentifier():
        raise NameError(f"eval() works out only sums of numbers here, and '{token}' is none")
    else:
        raise SyntaxError("invalid syntax")
    return value ** read_power(tokens) if tokens[-1] == "**" and tokens.pop() else value
