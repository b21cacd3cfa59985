# typed: sword|potion|potion
from collections import defaultdict, OrderedDict  # refused
prices = OrderedDict([("sword", 50), ("potion", 5)])
bag = defaultdict(int)
gold = 58
def buy(item, *, amount=1, **extras):
    global gold
    cost = prices[item] * amount
    if cost > gold:
        raise ValueError("Missing gold", cost - gold)
    gold -= cost
    bag[item] += amount
for _ in "123":
    try:
        buy(input("Buy: "))
    except ValueError as error:
        print(error.args[0], error.args[1])
print(dict(bag), gold, list(prices.items())[-1])
