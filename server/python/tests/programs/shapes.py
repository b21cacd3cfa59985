from abc import ABC, abstractmethod
import math
class Shape(ABC):
    @abstractmethod
    def area(self):
        pass
    def describe(self):
        print(self.__class__.__name__, "%.2f" % self.area())
class Circle(Shape):
    def __init__(self, r):
        self.r = r
    def area(self):
        return math.pi * self.r ** 2
for shape in Circle(1), Circle(2.5):
    shape.describe()
try:
    Shape()
except TypeError:
    print("abstract")
