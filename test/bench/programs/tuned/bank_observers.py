from abc import ABC, abstractmethod

class Insufficient(Exception): pass

class Account(ABC):
    def __init__(self, owner, balance=0):
        self.owner, self._balance, self.listeners = owner, balance, []

    @property
    def balance(self): return self._balance

    @balance.setter
    def balance(self, amount):
        if amount < self.floor():
            raise Insufficient(self.owner)
        self._balance = amount
        for listener in self.listeners:
            listener(self)

    @abstractmethod
    def floor(self): ...

    @staticmethod
    def transfer(source, target, amount):
        source.balance -= amount
        target.balance += amount

class Saver(Account):
    def floor(self): return 0

class Current(Account):
    overdraft = 50
    def floor(self): return -self.overdraft

class Audit:
    changes = 0
    def record(self, account): self.changes += 1

audit, refused = Audit(), 0
accounts = [(Saver, Current)[n % 2](f"owner {n}", balance=100) for n in range(31)]
for account in accounts:
    account.listeners.append(audit.record)
for n in range(500_000):
    try: Account.transfer(accounts[n % 31], accounts[n * 7 % 31 - 1], n % 40)
    except Insufficient: refused += 1
print(audit.changes, refused, max(a.balance for a in accounts))
