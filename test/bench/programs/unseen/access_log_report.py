"""Parse a web server access log and summarise routes, errors and visitor sessions."""
import json
import re
import zlib
from collections import Counter, defaultdict, namedtuple

LINES = 75000

Hit = namedtuple("Hit", "client seconds method path query status size")

LINE = re.compile(
    r'(?P<client>\S+) - \[day (?P<day>\d+) (?P<time>[\d:]{8})\] '
    r'"(?P<method>[A-Z]+) (?P<target>\S+) HTTP/1\.[01]" (?P<status>\d{3}) (?P<size>\d+|-)$'
)
PAGES = ["/", "/about", "/shop/item/{}", "/shop/item/{}/reviews", "/user/{}/orders",
         "/search?q=lamp&page={}", "/static/site.css", "/cart?add={}&qty=2"]


def numbers(seed):
    while True:
        seed = (seed * 1103515245 + 12345) % 2**31
        yield seed >> 8


def sample_log(count):
    source = numbers(404)
    clock = 0
    for n in range(count):
        clock += next(source) % 9
        day, rest = divmod(clock, 86400)
        stamp = "%02d:%02d:%02d" % (rest // 3600, rest // 60 % 60, rest % 60)
        page = PAGES[next(source) % len(PAGES)].format(next(source) % 500)
        status = {0: 404, 1: 500, 2: 304, 3: 304}.get(next(source) % 25, 200)
        size = "-" if status == 304 else next(source) % 40000
        method = "POST" if page.startswith("/cart") else "GET"
        line = (f'visitor{next(source) % 350} - [day {day} {stamp}] '
                f'"{method} {page} HTTP/1.1" {status} {size}\n')
        yield line[:35] if n % 173 == 0 else line


def parse(line):
    match = LINE.match(line.strip())
    if match is None:
        raise ValueError(f"malformed line: {line!r}")
    hours, minutes, seconds = map(int, match["time"].split(":"))
    path, _, query = match["target"].partition("?")
    return Hit(
        client=match["client"],
        seconds=int(match["day"]) * 86400 + hours * 3600 + minutes * 60 + seconds,
        method=match["method"],
        path=path,
        query=dict(pair.split("=") for pair in query.split("&") if pair),
        status=int(match["status"]),
        size=0 if match["size"] == "-" else int(match["size"]),
    )


def sessions(hits, timeout=1800):
    current = []
    for hit in hits:
        if current and hit.seconds - current[-1].seconds > timeout:
            yield current
            current = []
        current.append(hit)
    if current:
        yield current


def main():
    by_route, by_client, bad = defaultdict(list), defaultdict(list), 0
    for line in sample_log(LINES):
        try:
            hit = parse(line)
        except ValueError:
            bad += 1
            continue
        by_route[hit.method + " " + re.sub(r"/\d+", "/:id", hit.path)].append(hit)
        by_client[hit.client].append(hit)

    report = {}
    for route, hits in by_route.items():
        sizes = sorted(hit.size for hit in hits)
        report[route] = {
            "errors": sum(1 for hit in hits if hit.status >= 400),
            "p95": sizes[len(sizes) * 95 // 100],
            "params": Counter(key for hit in hits for key in hit.query),
        }
    lengths = Counter(len(s) for hits in by_client.values() for s in sessions(hits))
    text = json.dumps({"routes": report, "sessions": lengths}, indent=2, sort_keys=True)
    print(bad, lengths.total(), zlib.crc32(text.encode()))


if __name__ == "__main__":
    main()
