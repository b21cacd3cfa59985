for text in ["3 * 2", "7//2+7%4-1", "-2**2", "2**-1", "2**3**2", "(1+2)*.5", "1/0", "2 +", "(1", "1 2", "", "abc"]:
    try:
        print(text, "=", eval(text))
    except ZeroDivisionError:
        print("not by zero")
    except SyntaxError:
        print("no sum")
    except NameError:
        print("no number")
