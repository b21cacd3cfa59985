# typed: a|milk|a|eggs|a|jam|d|2|d|9|s|q
list = []
while (choice := input("(a)dd (d)elete (s)how (q)uit: ")) != "q":
    if choice == "a":
        list.append(input("What? "))
    elif choice == "d":
        try:
            del list[int(input("Which? ")) - 1]
        except IndexError as error:
            print("No:", error)
    else:
        for number, item in enumerate(list, start=1):
            print("%2d. %-10s|" % (number, item))
