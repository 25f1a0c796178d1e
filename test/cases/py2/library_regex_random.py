# Seeded patterns, good and bad, against seeded subjects.
import random
import re
import warnings

PIECES = r"""a b A - ( ( ) ) (?: (?= (?! (?<= (?<!a) (?P<n> (?P=n) (a)?(?(1) (?i) (?m) (?s) (?#c) | | * + ? *?
{2} {1,2} {,1} { [ab] [^a] [A-b] [ ] [\w-] . ^ $ \b \B \d \w \W \s \1 \n \x61 \141 \Z \A \.""".split()
warnings.simplefilter("ignore")
rng = random.Random(27)
for _ in range(300):
    pattern = "".join(rng.choice(PIECES) for _ in range(rng.randint(1, 4)))
    subject = "".join(rng.choice("aabAB1 \n") for _ in range(rng.randint(1, 6)))
    try:
        print pattern,
        print re.findall(pattern, subject), re.split(pattern, subject), `re.sub(pattern, "_", subject)`
    except re.error as e:
        print e
