"""Keep a GeoJSON map of orchards up to date from yearly JSON harvest messages."""

import json
import random
import zlib
from datetime import date, timedelta

FRUITS = ("apple", "pear", "Reine-Claude dorée", "cherry", "枇杷")


class MapEncoder(json.JSONEncoder):
    def default(self, value):
        if isinstance(value, date):
            return {"$date": value.isoformat()}
        if isinstance(value, set):
            return sorted(value)
        return super().default(value)


def revive(mapping):
    return date.fromisoformat(mapping["$date"]) if "$date" in mapping else mapping


def make_orchard(number, rng):
    x, y = rng.uniform(4, 5), rng.uniform(44, 45)
    corners = [
        [round(x + dx * rng.uniform(0.001, 0.003), 5), round(y + dy * 0.002, 5)]
        for dx, dy in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))
    ]
    return {
        "type": "Feature",
        "geometry": {"type": "Polygon", "coordinates": [corners + corners[:1]]},
        "properties": {
            "name": f'Plot "{number}"',
            "fruits": set(rng.sample(FRUITS, 2)),
            "organic": number % 3 == 0,
            "warden": None,
            "harvests": [],
        },
    }


def harvest_messages(year, plots, rng):
    for plot in range(plots):
        picked = date(year, 8, 15) + timedelta(days=rng.randrange(50))
        harvest = {"picked": picked, "tonnes": rng.randrange(20, 400) / 10}
        yield json.dumps({"plot": plot, "harvest": harvest}, cls=MapEncoder)


def apply_messages(document, messages):
    collection = json.loads(document, object_hook=revive)
    for line in messages:
        message = json.loads(line, object_hook=revive)
        details = collection["features"][message["plot"]]["properties"]
        details["harvests"] = [*details["harvests"][-3:], message["harvest"]]
    return json.dumps(collection, cls=MapEncoder, separators=(",", ":"))


def organic_leaflet(document):
    features = json.loads(document)["features"]
    organic = [f["properties"] for f in features if f["properties"]["organic"]]
    tonnes = sum(plot["harvests"][-1]["tonnes"] for plot in organic)
    return json.dumps(organic, indent=2, sort_keys=True, ensure_ascii=False), tonnes


def main():
    rng = random.Random(13)
    features = [make_orchard(number, rng) for number in range(300)]
    document = json.dumps(
        {"type": "FeatureCollection", "features": features}, cls=MapEncoder
    )
    checksum = total = 0
    for year in range(1995, 2025):
        document = apply_messages(document, harvest_messages(year, len(features), rng))
        leaflet, tonnes = organic_leaflet(document)
        checksum = zlib.crc32(leaflet.encode(), checksum)
        total += tonnes
    print("map:", len(document), "characters, checksum", zlib.crc32(document.encode()))
    print(json.dumps({"organic tonnes": round(total, 1), "leaflets": checksum}))


if __name__ == "__main__":
    main()
