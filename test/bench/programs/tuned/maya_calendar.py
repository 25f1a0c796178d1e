"""Convert day numbers to the Maya, Gregorian and Chinese sixty-day calendars."""
from collections import Counter
from functools import partial, wraps
from itertools import count, islice

CORRELATION = 584283
PLACES = (144000, 7200, 360, 20, 1)
DAY_SIGNS = ("Imix Ik Akbal Kan Chicchan Cimi Manik Lamat Muluc Oc "
             "Chuen Eb Ben Ix Men Cib Caban Etznab Cauac Ahau").split()
MONTHS = ("Pop Uo Zip Zotz Tzec Xul Yaxkin Mol Chen Yax Zac Ceh "
          "Mac Kankin Muan Pax Kayab Cumku Uayeb").split()

calendars = {}
calls = Counter()


def calendar(name):
    def register(function):
        @wraps(function)
        def counted(*args, **kwargs):
            calls[name] += 1
            return function(*args, **kwargs)
        calendars[name] = counted
        return counted
    return register


@calendar("long count")
def long_count(julian_day, sep="."):
    days = julian_day - CORRELATION
    digits = []
    for place in PLACES:
        digit, days = divmod(days, place)
        digits.append(str(digit))
    return sep.join(digits)


@calendar("tzolkin")
def tzolkin(julian_day):
    days = julian_day - CORRELATION
    return f"{(days + 3) % 13 + 1} {DAY_SIGNS[(days + 19) % 20]}"


@calendar("haab")
def haab(julian_day):
    month, day = divmod((julian_day - CORRELATION + 348) % 365, 20)
    return f"{day} {MONTHS[month]}"


@calendar("gregorian")
def gregorian(julian_day, layout="{year:04d}-{month:02d}-{day:02d}"):
    a = julian_day + 32044
    b = (4 * a + 3) // 146097
    c = a - 146097 * b // 4
    d = (4 * c + 3) // 1461
    e = c - 1461 * d // 4
    m = (5 * e + 2) // 153
    return layout.format(year=100 * b + d - 4800 + m // 10,
                         month=m + 3 - 12 * (m // 10),
                         day=e - (153 * m + 2) // 5 + 1)


@calendar("ganzhi")
def ganzhi(julian_day):
    n = julian_day + 49
    return "甲乙丙丁戊己庚辛壬癸"[n % 10] + "子丑寅卯辰巳午未申酉戌亥"[n % 12]


def read_long_count(text):
    return CORRELATION + sum(int(d) * place for d, place in zip(text.split("."), PLACES))


def same_round_as(julian_day):
    wanted = tzolkin(julian_day), haab(julian_day)

    def matches(other):
        return tzolkin(other) == wanted[0] and haab(other) == wanted[1]
    return matches


def main():
    era = read_long_count("13.0.0.0.0")
    print(" | ".join(convert(era) for convert in calendars.values()))
    european = partial(gregorian, layout="{day}/{month}/{year}")
    returns = islice(filter(same_round_as(era), count(era + 1)), 3)
    print("the calendar round repeats on", ", ".join(map(european, returns)))
    bearers = Counter()
    for day in range(read_long_count("9.7.0.0.0"), read_long_count("9.17.0.0.0")):
        dates = {name: convert(day) for name, convert in calendars.items()}
        assert read_long_count(dates["long count"]) == day
        if dates["haab"].startswith("0 Pop"):
            bearers[dates["tzolkin"].split()[1]] += 1
    print("year bearers:", sorted(bearers.items()))
    print("conversions:", calls.total())


if __name__ == "__main__":
    main()
