# typed: 0.5|x|1|0.2
PRICE = 1.65
paid = 0.0
while paid < PRICE:
    try:
        coin = float(input(f"{PRICE - paid:.2f} € to go: "))
        assert coin in (0.1, 0.2, 0.5, 1, 2), "no such coin"
    except (ValueError, AssertionError) as e:
        print(type(e).__name__, e, sep=": ")
    except (KeyboardInterrupt, EOFError):
        raise SystemExit
    else:
        paid += coin
print("Change:", paid - PRICE, round(paid - PRICE, 2))
