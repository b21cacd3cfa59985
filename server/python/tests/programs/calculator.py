# typed: 7 / 2|2 ** 10|1 / 0|3 ? 4|stop
while True:
    match input("> ").split():
        case ["stop" | "quit"]:
            break
        case [a, "/", b]:
            try:
                print(int(a) / int(b))
            except ZeroDivisionError:
                print("Not by zero")
        case [a, "**", b]:
            print(f"{int(a) ** int(b):,}")
        case other:
            print("What is", other)
