"""The module `random`. It draws as CPython does, so that a seed gives the same numbers."""

from typing import Any

from host import native, request
from modules import bisect__bisect
from operators import builtin__len, get_item

# The generator's next words, last first, and the second number of a pair from `gauss`.
drawn: list[Any] = []
spare_gauss: list[Any] = []
logarithm = native("math", "log")
sine = native("math", "sin")
cosine = native("math", "cos")
TAU = native("math", "tau")


def next_word() -> Any:
    if not drawn:
        drawn.extend(request("draw")[::-1])
    return drawn.pop()


def random__seed(a: Any = None) -> None:
    if a is None:
        return
    if isinstance(a, str):
        # CPython hashes a text with SHA-512, so its numbers differ from these.
        key = [ord(letter) for letter in a]
    else:
        whole = abs(int(a) if a % 1 == 0 else hash(a))
        key = [(whole >> shift) % 2**32 for shift in range(0, len(bin(whole)) - 2, 32)]
    request("seed", key or [0])
    drawn.clear()
    spare_gauss.clear()


def random__random() -> Any:
    return ((next_word() >> 5) * 67108864 + (next_word() >> 6)) / 9007199254740992


def random__getrandbits(k: int) -> Any:
    return sum([(next_word() >> max(0, shift + 32 - k)) * 2**shift for shift in range(0, k, 32)])


def below(count: Any) -> Any:
    spare = 34 - len(bin(count))
    while True:
        number = (
            (drawn.pop() if drawn else next_word()) >> spare
            if spare >= 0
            else random__getrandbits(32 - spare)
        )
        if number < count:
            return number


def random__randrange(start: Any, stop: Any = None, step: Any = 1) -> Any:
    numbers = range(start) if stop is None else range(start, stop, step)
    if not numbers:
        raise ValueError("empty range for randrange()")
    return numbers[below(len(numbers))]


def random__randint(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int and a <= b:
        return a + below(b - a + 1)
    range(a, b)
    return random__randrange(a, b + 1)


def random__choice(seq: Any) -> Any:
    size = builtin__len(seq)
    if size == 0:
        raise IndexError("Cannot choose from an empty sequence")
    return get_item(seq, below(size))


def random__shuffle(x: Any) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = below(last + 1)
        kept = x[last]
        x[last] = x[other]
        x[other] = kept


def random__sample(population: Any, k: int) -> Any:
    if not isinstance(population, (list, tuple, str, range)):
        raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("Sample larger than population or is negative")
    table = 4 if k > 5 else 0
    while 0 < table < k * 3:
        table *= 4
    if size <= 21 + table:
        pool, result = list(population), []
        for left in range(size, size - k, -1):
            index = below(left)
            result.append(pool[index])
            pool[index] = pool[left - 1]
        return result
    taken: dict[int, bool] = {}
    while len(taken) < k:
        taken[below(size)] = True
    return [population[index] for index in taken]


def random__choices(population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> Any:
    size = len(population)
    if weights is not None:
        cum_weights = []
        for weight in weights:
            cum_weights.append(weight + (cum_weights[-1] if cum_weights else 0))
    if cum_weights is None:
        return [population[int(random__random() * size)] for _ in range(k)]
    if len(cum_weights) != size:
        raise ValueError("The number of weights does not match the population")
    if cum_weights[-1] <= 0:
        raise ValueError("Total of weights must be greater than zero")
    points = [random__random() * cum_weights[-1] for _ in range(k)]
    return [population[bisect__bisect(cum_weights, point, 0, size - 1)] for point in points]


def random__uniform(a: Any, b: Any) -> Any:
    return a + (b - a) * random__random()


def random__gauss(mu: float = 0.0, sigma: float = 1.0) -> Any:
    if spare_gauss:
        return mu + spare_gauss.pop() * sigma
    angle = random__random() * TAU
    radius = (-2.0 * logarithm(1.0 - random__random())) ** 0.5
    spare_gauss.append(sine(angle) * radius)
    return mu + cosine(angle) * radius * sigma


def random__normalvariate(mu: float = 0.0, sigma: float = 1.0) -> Any:
    while True:
        first, second = random__random(), 1.0 - random__random()
        z = 1.7155277699214135 * (first - 0.5) / second
        if z * z / 4.0 <= -logarithm(second):
            return mu + z * sigma


def random__expovariate(lambd: float = 1.0) -> Any:
    return -logarithm(1.0 - random__random()) / lambd


def random__Random() -> Any:
    # A generator without a seed may as well draw from the module's numbers.
    members = {
        "random": random__random,
        "getrandbits": random__getrandbits,
        "randrange": random__randrange,
        "randint": random__randint,
        "choice": random__choice,
        "choices": random__choices,
        "shuffle": random__shuffle,
        "sample": random__sample,
        "uniform": random__uniform,
        "gauss": random__gauss,
    }
    return type("Random", (), members)


random__SystemRandom = random__Random
