import math
class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)
    def __rmul__(self, factor):
        return Vector(self.x * factor, self.y * factor)
    def __abs__(self):
        return math.hypot(self.x, self.y)
    def __lt__(self, other):
        return abs(self) < abs(other)
    def __repr__(self):
        return "Vector(%r, %r)" % (self.x, self.y)
a, b = Vector(3, 4), Vector(1, 0)
a += 2 * b
print(a, round(abs(a), 3), sorted([a, b]), a > b, sum([a, b], Vector(0, 0)))
