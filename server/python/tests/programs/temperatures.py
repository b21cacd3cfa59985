# typed: 21.5|-3|100
def fahrenheit(celsius: float) -> float:
    return celsius * 9 / 5 + 32
values = [float(input("Degrees: ")) for _ in range(3)]
for value in values:
    print("{0:7.1f} C = {1:+8.2f} F".format(value, fahrenheit(value)))
print(f"{min(values)=}", round(sum(values) / len(values), 2))
