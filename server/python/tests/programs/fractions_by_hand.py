from math import gcd
from functools import reduce, total_ordering
@total_ordering
class Fraction:
    def __init__(self, top, bottom=1):
        common = gcd(top, bottom)
        self.top, self.bottom = top // common, bottom // common
    def __mul__(self, other):
        return Fraction(self.top * other.top, self.bottom * other.bottom)
    def __eq__(self, other):
        return (self.top, self.bottom) == (other.top, other.bottom)
    def __lt__(self, other):
        return self.top * other.bottom < other.top * self.bottom
    def __str__(self):
        return "{0.top}/{0.bottom}".format(self)
half = Fraction(2, 4)
print(reduce(lambda a, b: a * b, [half] * 3), half >= Fraction(1, 3), Fraction(0) < half < Fraction(1))
