"""Parse a web server's access log and summarise it as JSON."""
import json
import re
from collections import Counter, defaultdict, namedtuple

SIZE = 160000

LINE = re.compile(
    r'(?P<host>\d+\.\d+\.\d+\.\d+) - (?P<user>\S+) \[(?P<time>[^\]]+)\] '
    r'"(?P<method>[A-Z]+) (?P<url>\S+) HTTP/1\.[01]" (?P<status>\d{3}) (?P<size>\d+|-)$'
)
NUMBER = re.compile(r"/\d+")
URLS = ["/", "/login", "/items/{}", "/items/{}/reviews?page=2&sort=new", "/users/{}/cart", "/search?q=lamp{}"]
Request = namedtuple("Request", "host hour method route params status size")


def sample_log(count):
    state = 2024
    for i in range(count):
        state = (state * 1103515245 + 12345) % 2**31
        r = state >> 6
        if r % 97 == 0:
            yield "connection reset by peer"
            continue
        yield '10.0.%d.%d - %s [12/Mar/2024:%02d:%02d:%02d +0000] "%s %s HTTP/1.1" %d %s' % (
            r % 4, r % 251, "-" if r % 5 else "alice", i // 3600 % 24, i // 60 % 60, i % 60,
            "POST" if r % 7 == 0 else "GET", URLS[r % 6].format(r % 900),
            404 if r % 13 == 0 else 200, r % 9001 or "-",
        )


def parse(line):
    match = LINE.match(line)
    if match is None:
        raise ValueError(f"bad line: {line!r}")
    path, _, query = match["url"].partition("?")
    return Request(
        host=match["host"],
        hour=int(match["time"].split(":")[1]),
        method=match["method"].lower(),
        route=NUMBER.sub("/:id", path),
        params=dict(pair.split("=", 1) for pair in query.split("&") if pair),
        status=int(match["status"]),
        size=0 if match["size"] == "-" else int(match["size"]),
    )


def summarise(lines):
    hosts, hours, searches = Counter(), Counter(), set()
    sizes = defaultdict(list)
    skipped = 0
    for line in lines:
        try:
            request = parse(line)
        except ValueError:
            skipped += 1
            continue
        hosts[request.host] += 1
        hours[request.hour] += 1
        if "q" in request.params:
            searches.add(request.params["q"])
        if request.status < 400:
            sizes[f"{request.method} {request.route}"].append(request.size)
    return {
        "skipped": skipped,
        "searches": len(searches),
        "busiest": hosts.most_common(10),
        "hours": hours,
        "median": {route: sorted(values)[len(values) // 2] for route, values in sizes.items()},
    }


text = json.dumps(summarise(sample_log(SIZE)), indent=2, sort_keys=True)
print(len(text), sum(i * ord(c) for i, c in enumerate(text)) % 1000003)
