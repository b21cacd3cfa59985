from enum import Enum, auto
class Light(Enum):
    RED = auto()
    GREEN = auto()
    YELLOW = auto()
state = Light.RED
for _ in range(4):
    print(state, state.name, state.value)
    state = Light(state.value % len(Light) + 1)
print([light.name for light in Light], Light["RED"] is Light.RED, repr(state))
