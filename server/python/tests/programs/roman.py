# typed: 1994
values = zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1], "M CM D CD C XC L XL X IX V IV I".split())
number = int(input("Year: "))
print(bin(number), hex(number), f"{number:016b}")
result = ""
while number:
    value, letters = next(values)
    times, number = divmod(number, value)
    result += letters * times
print(result)
