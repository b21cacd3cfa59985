# typed: 30|500
class NotEnough(Exception):
    pass
class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self.__balance = balance
    @property
    def balance(self):
        return self.__balance
    def withdraw(self, amount):
        if amount > self.__balance:
            raise NotEnough(f"only {self.__balance:.2f} left")
        self.__balance -= amount
    def __str__(self):
        return "%s: %.2f" % (self.owner, self.balance)
account = Account("Ada", 100)
for _ in range(2):
    try:
        account.withdraw(float(input("Amount: ")))
    except NotEnough as problem:
        print("Sorry,", problem)
    finally:
        print(account)
