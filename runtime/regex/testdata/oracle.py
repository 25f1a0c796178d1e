"""Given a seed and a count, write random patterns as JSON: their code, and what re finds with them."""

import json
import random
import re
import sys
import warnings

ALPHABET = "aaabbcA1 \n中文éÉſK😀"
ATOMS = [
    *"aabbcAK中文é 😀",
    ".",
    r"\w",
    r"\W",
    r"\d",
    r"\s",
    r"\S",
    "[ab]",
    "[^a]",
    "[^b中]",
    "[a-z]",
    "[一-龥]",
    "[aé中😀 1]",
    "[\\wé]",
]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z", r"\1", r"\2"]
GROUPS = [
    "(",
    "(",
    "(",
    "(?:",
    "(?:",
    "(?>",
    "(?=",
    "(?!",
    "(?<=",
    "(?<!",
    "(?i:",
    "(?(1)",
]
COUNTS = ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"]


def item(depth):
    roll = random.random()
    if roll < 0.1:
        return random.choice(ANCHORS)
    atom = (
        random.choice(GROUPS) + pattern(depth - 1) + ")"
        if roll < 0.45 and depth
        else random.choice(ATOMS)
    )
    if random.random() < 0.45:
        # CPython's captures are unreliable inside a possessive loop.
        atom += random.choice(COUNTS) + random.choice(
            [
                "",
                "",
                "?",
                "+" * (atom[0] != "(" or "(" not in atom[1:] and atom[1] == "?"),
            ]
        )
    return atom


def pattern(depth):
    return "|".join(
        "".join(item(depth) for _ in range(random.randint(0, 3)))
        for _ in range(random.choice([1, 1, 1, 2, 3]))
    )


def marks(match, subject):
    def offset(i):
        return len(subject[:i].encode()) if isinstance(subject, str) and i > 0 else i

    return [offset(i) for span in match.regs for i in span] + [match.lastindex or -1]


def case():
    source, flags = (
        pattern(2),
        random.choice(
            [
                0,
                0,
                re.IGNORECASE,
                re.MULTILINE,
                re.DOTALL,
                re.ASCII,
                re.ASCII | re.IGNORECASE,
            ]
        ),
    )
    subjects = [
        "".join(random.choices(ALPHABET, k=random.randint(0, 8))) for _ in range(6)
    ]
    result = {
        "Pattern": f"{source!r} {flags!r}",
        "Text": random.random() < 0.8,
        "Subjects": subjects,
        "Found": [],
    }
    if not result["Text"]:
        source, subjects = source.encode(), [s.encode() for s in subjects]
    compiled = re.compile(source, flags)
    result.update(
        Code=re._compiler._code(re._parser.parse(source, flags), flags),
        Groups=compiled.groups,
    )
    for s in subjects:
        matches = [*compiled.finditer(s), compiled.match(s), compiled.fullmatch(s)]
        result["Found"].append([marks(m, s) if m else None for m in matches])
    return result


warnings.simplefilter("ignore")
random.seed(int(sys.argv[1]))
cases = []
while len(cases) < int(sys.argv[2]):
    try:
        cases.append(case())
    except (re.error, SystemError):
        pass
json.dump(cases, sys.stdout)
