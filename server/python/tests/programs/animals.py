class Animal:
    count = 0
    def __init__(self, name):
        self.name = name
        Animal.count += 1
    def speak(self):
        return "..."
    def __str__(self):
        return f"{self.name} the {type(self).__name__} says {self.speak()}"
class Dog(Animal):
    def speak(self):
        return "woof"
class Puppy(Dog):
    def __init__(self, name, weeks):
        super().__init__(name)
        self.weeks = weeks
    def speak(self):
        return super().speak() + "?"
for animal in [Animal("Blob"), Dog("Rex"), Puppy("Bit", 3)]:
    print(animal, isinstance(animal, Dog), animal.count)
