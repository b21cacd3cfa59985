# typed: 1000|3.5
money = float(input("Money: "))
rate = float(input("Rate in %: "))
print("%-6s%12s" % ("Year", "Money"))
for year in range(1, 6):
    money *= 1 + rate / 100
    print("%-6d%12.2f" % (year, money), round(money, 1), int(money) % 7)
