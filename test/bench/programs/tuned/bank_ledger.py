"""Post a stream of transactions to accounts, rejecting those that break a rule."""
import enum
import functools
import random
from dataclasses import dataclass

SIZE = 220000


class LedgerError(Exception):
    pass


class InsufficientFunds(LedgerError):
    def __init__(self, account, amount):
        super().__init__(f"{account.owner} cannot pay {amount / 100:.2f}")
        self.shortfall = amount - account.available


class AccountFrozen(LedgerError):
    pass


class Kind(enum.Enum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    TRANSFER = "transfer"


@dataclass(frozen=True)
class Entry:
    kind: Kind
    amount: int
    memo: str = ""


def unless_frozen(method):
    @functools.wraps(method)
    def wrapper(self, *args, **kwargs):
        if self.frozen:
            raise AccountFrozen(self.owner)
        return method(self, *args, **kwargs)
    return wrapper


class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self.balance = balance
        self.frozen = False
        self.entries = []

    @property
    def available(self):
        return self.balance

    @unless_frozen
    def post(self, kind, amount, memo=""):
        if -amount > self.available:
            raise InsufficientFunds(self, -amount)
        self.balance += amount
        self.entries.append(Entry(kind, amount, memo=memo))

    def close_month(self):
        totals = {}
        for entry in self.entries:
            totals[entry.kind] = totals.get(entry.kind, 0) + entry.amount
        self.entries.clear()
        return "; ".join(f"{kind.value}: {total:,}" for kind, total in totals.items())


class Checking(Account):
    overdraft = 20_000

    @property
    def available(self):
        return super().available + self.overdraft


class Savings(Account):
    def close_month(self):
        self.balance += self.balance * 25 // 10_000
        return super().close_month()


def main():
    rng = random.Random(11)
    accounts = [(Savings if n % 3 else Checking)(f"customer{n}", balance=50_000) for n in range(200)]
    accounts[7].frozen = True
    kinds = list(Kind)
    rejected = shortfall = printed = 0
    for number in range(1, SIZE + 1):
        account, kind, amount = rng.choice(accounts), rng.choice(kinds), rng.randint(100, 40_000)
        try:
            if kind is Kind.DEPOSIT:
                account.post(kind, amount)
            elif kind is Kind.WITHDRAWAL:
                account.post(kind, -amount, memo="cash")
            else:
                payee = rng.choice(accounts)
                account.post(kind, -amount, memo=f"to {payee.owner}")
                payee.post(kind, amount, memo=f"from {account.owner}")
        except InsufficientFunds as error:
            shortfall += error.shortfall
        except LedgerError:
            rejected += 1
        if number % 5000 == 0:
            printed += sum(len(a.close_month()) for a in accounts)
    print(sum(a.balance for a in accounts), rejected, shortfall, printed)


main()
