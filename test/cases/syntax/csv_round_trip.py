import csv
import io

rows = [["名字", 'say "hi"', "a,b", "two\nlines", "", None, 1.5, "back\\slash"], [""], []]
for settings in (
    {},
    {"dialect": "unix"},
    {"delimiter": "，", "quoting": csv.QUOTE_NONNUMERIC},
    {"doublequote": False, "escapechar": "\\"},
    {"quoting": csv.QUOTE_NONE, "escapechar": "\\"},
    {"quoting": csv.QUOTE_NOTNULL},
    {"delimiter": "ab"},
):
    file = io.StringIO()
    try:
        csv.writer(file, **settings).writerows(rows)
    except (csv.Error, TypeError) as e:
        print(repr(e))
        continue
    print(repr(file.getvalue()), list(csv.reader(io.StringIO(file.getvalue()), **settings)))
print(list(csv.DictReader(["a, b", "1, 2"], skipinitialspace=True)))
for lines in ['"a"b'], ['"a'], [b"a"], ["a\nb"]:
    try:
        list(csv.reader(lines, strict=True))
    except csv.Error as e:
        print(e)
