# typed: 1900|2024
def isLeap(y):
    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)
def days(month, leap):
    return [31, 28 + leap, 31][month - 1]
for i in range(2):
    year = int(input())
    print(year, "is" + (" " if isLeap(year) else " not ") + "a leap year;", days(2, isLeap(year)), 365 + isLeap(year))
