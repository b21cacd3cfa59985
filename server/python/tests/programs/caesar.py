# typed: Hello, World!|3
import string
def shift(text, by):
    lower, upper = string.ascii_lowercase, string.ascii_uppercase
    return text.translate(str.maketrans(lower + upper, lower[by:] + lower[:by] + upper[by:] + upper[:by]))
text = input("Text: ")
by = int(input("Shift: "))
print(shift(text, by), shift(shift(text, by), -by), text[::-1])
