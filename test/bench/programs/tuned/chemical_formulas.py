"""Parse chemical formulas, write them in Hill order and weigh them."""
import random
import re
from collections import Counter

# Atomic masses in thousandths of a dalton.
MASSES = {
    "H": 1008, "C": 12011, "N": 14007, "O": 15999, "Na": 22990, "Mg": 24305,
    "Al": 26982, "P": 30974, "S": 32060, "Cl": 35450, "K": 39098, "Ca": 40078,
    "Fe": 55845, "Cu": 63546,
}
TOKEN = re.compile(r"(?P<element>[A-Z][a-z]?)(?P<count>\d*)|(?P<open>\()|\)(?P<times>\d*)")
HYDRATE = re.compile(r"^(.+)·(\d+)H2O$")


class Molecule:
    def __init__(self, **atoms):
        self.atoms = Counter(atoms)

    def __add__(self, other):
        return Molecule(**(self.atoms + other.atoms))

    def __mul__(self, times):
        return Molecule(**{symbol: n * times for symbol, n in self.atoms.items()})

    __rmul__ = __mul__

    def __contains__(self, symbol):
        return symbol in self.atoms

    @property
    def mass(self):
        return sum(MASSES[symbol] * n for symbol, n in self.atoms.items())

    def __str__(self):
        order = sorted(self.atoms)
        if "C" in self:
            order.sort(key=lambda symbol: (symbol != "C", symbol != "H"))
        return "".join(s if self.atoms[s] == 1 else f"{s}{self.atoms[s]}" for s in order)


def parse_group(tokens):
    molecule = Molecule()
    for token in tokens:
        symbol = token.group("element")
        if symbol:
            if symbol not in MASSES:
                raise ValueError(f"unknown element {symbol!r}")
            molecule.atoms[symbol] += int(token.group("count") or 1)
        elif token.group("open"):
            molecule += parse_group(tokens)
        else:
            return molecule * int(token.group("times") or 1)
    return molecule


def parse(formula):
    if match := HYDRATE.match(formula):
        return parse(match[1]) + int(match[2]) * Molecule(H=2, O=1)
    return parse_group(TOKEN.finditer(formula))


def invent(rng, symbols, depth=2):
    parts = []
    for _ in range(rng.randint(2, 3)):
        count = rng.choice(["", "", "2", "3", "4"])
        if depth and rng.random() < 0.25:
            parts.append("(" + invent(rng, symbols, depth - 1) + ")" + count)
        else:
            parts.append(rng.choice(symbols) + count)
    return "".join(parts)


def main():
    rng = random.Random(1869)
    symbols = list(MASSES) + ["C", "H", "O"] * 4 + ["Xx"]
    weights = {}
    organic = unreadable = 0
    for i in range(18000):
        formula = invent(rng, symbols)
        if i % 6 == 0:
            formula += f"·{rng.randint(1, 9)}H2O"
        try:
            molecule = parse(formula)
        except ValueError:
            unreadable += 1
            continue
        weights[str(molecule)] = molecule.mass
        if "C" in molecule and "H" in molecule:
            organic += 1
    heaviest = max(weights, key=weights.get)
    print(f"{len(weights)} compounds, {organic} organic, {unreadable} unreadable")
    print(f"heaviest: {heaviest} at {weights[heaviest] / 1000:.3f} g/mol")
    print("blue vitriol:", parse("CuSO4·5H2O").mass / 1000)


if __name__ == "__main__":
    main()
