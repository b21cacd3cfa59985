# typed: abc|Secret123!
def problems(word):
    checks = {"short": len(word) < 8, "no digit": not any(map(str.isdigit, word)), "no capital": word == word.lower()}
    return [name for name, failed in checks.items() if failed]
def main():
    while found := problems(input("Password: ")):
        print(", ".join(found).capitalize())
    else:
        print("Good".center(12, "="))
if __name__ == "__main__":
    main()
