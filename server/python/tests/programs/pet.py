# typed: feed|play|play|sleep
class Pet():
    hunger = 5
    tricks = ["sit"]
    def feed(self): self.hunger -= 2
    def play(self):
        self.hunger += 1
        self.tricks += ["roll"]
    def mood(self):
        return "happy" if self.hunger < 5 else "grumpy"
pet = Pet()
for day in range(1, 5):
    action = input(f"Day {day}: ")
    if hasattr(pet, action) and callable(getattr(pet, action)):
        getattr(pet, action)()
    print(f"{pet.mood():>7} {pet.hunger=} {Pet.hunger} {', '.join(Pet.tricks)}")
print(Pet.__doc__, Pet.__name__)
