"""Rewrite American recipes in metric measures using regular expressions."""

import random
import re
import zlib
from collections import Counter

METRIC = {"cup": (240, "ml"), "tbsp": (15, "ml"), "oz": (28, "g"), "lb": (454, "g")}
AMOUNTS = ("1", "2", "3/4", "1 1/2", "2 1/3", "0.5", "12")
MEASURES = ("cups", "cup", "Tbsp", "tablespoons", "oz", "ounces", "lbs", "pound")
FOODS = ("flour", "brown sugar", "butter", "milk", "rolled oats", "dark chocolate")
STEPS = (
    "Stir in {amount} {measure} of {food}, then rest for {low}-{high} minutes.",
    "Heat the the oven to {heat}°F  and melt {amount} {measure} of {food} .",
    "Add {amount} {measure} of {food} (sifted, if you like) and beat {low} min.",
    "Bake at {heat} degrees F for {low} to {high} minutes,  until golden.",
)

ALIASES = [
    (re.compile(r"\btablespoons?\b", re.IGNORECASE), "tbsp"),
    (re.compile(r"\bounces?\b"), "oz"),
    (re.compile(r"\bpounds?\b"), "lb"),
]
QUANTITY = re.compile(
    r"""
    (?: (?:(?P<whole>\d+)\s)? (?P<top>\d+)/(?P<bottom>\d+)
      | (?P<plain>\d+(?:\.\d+)?) )
    \s+ (?P<unit>cup|tbsp|oz|lb) s? \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
OVEN = re.compile(r"(\d{3})\s*(?:°|degrees\s)F\b")
DURATION = re.compile(r"(\d+)(?:(?:-|\sto\s)(\d+))?\smin(?:utes)?\b")
INGREDIENT = re.compile(r"(\d+) (?:ml|g) of ([a-z ]+?)(?=[,.]| and\b)")


def to_metric(match):
    if match["plain"]:
        amount = float(match["plain"])
    else:
        amount = int(match["whole"] or 0) + int(match["top"]) / int(match["bottom"])
    factor, unit = METRIC[match["unit"].lower()]
    return f"{round(amount * factor)} {unit}"


def convert(text):
    text = re.sub(r"\s*\([^)]*\)", "", text)
    text = re.sub(r"\b(\w+) \1\b", r"\1", text)
    text = re.sub(r" +(?=[ ,.])", "", text)
    for pattern, short in ALIASES:
        text = pattern.sub(short, text)
    text = QUANTITY.sub(to_metric, text)
    return OVEN.sub(lambda match: f"{(int(match[1]) - 32) * 5 // 9}°C", text)


def random_step(rng):
    low = rng.randint(2, 30)
    return rng.choice(STEPS).format(
        amount=rng.choice(AMOUNTS),
        measure=rng.choice(MEASURES),
        food=rng.choice(FOODS),
        heat=rng.randrange(300, 475, 25),
        low=low,
        high=low + 5,
    )


def main():
    rng = random.Random(9)
    steps = [random_step(rng) for _ in range(1000)]
    shopping = Counter()
    minutes = sentences = checksum = 0
    for _ in range(3000):
        recipe = convert(" ".join(rng.choices(steps, k=8)))
        for match in INGREDIENT.finditer(recipe):
            shopping[match[2]] += int(match[1])
        minutes += sum(int(high or low) for low, high in DURATION.findall(recipe))
        sentences += len(re.split(r"(?<=\.)\s+", recipe))
        checksum = zlib.crc32(recipe.encode(), checksum)
    print(len(shopping), "foods:", shopping.most_common(3))
    print(sentences, "steps,", minutes, "minutes, checksum", checksum)


if __name__ == "__main__":
    main()
