# typed: north|take|south|west|east
import sys, time
rooms = {"hall": {"north": "kitchen", "east": "garden"}, "kitchen": {"south": "hall", "item": "key"}, "garden": {}}
place, bag = "hall", []
def slowly(text):
    for letter in text:
        sys.stdout.write(letter)
        sys.stdout.flush()
        time.sleep(0.001)
    print(flush=True)
while True:
    slowly(f"You are in the {place}. Bag: {bag}")
    if place == "garden":
        sys.exit()
    command = input("? ")
    if command == "take" and "item" in rooms[place]:
        bag += [rooms[place]["item"]]
        del rooms[place]["item"]
    else:
        place = rooms[place].get(command, place)
