"""Plan routes, cabling and service areas on a generated road network."""
from __future__ import annotations

import heapq
import math
import random
from collections import deque
from typing import Iterator, NamedTuple

SIDE = 55
TRIPS = 350

Town = tuple[int, int]


class Road(NamedTuple):
    length: int
    start: Town
    end: Town


def lay_roads(rng: random.Random) -> Iterator[Road]:
    for x in range(SIDE):
        for y in range(SIDE):
            for dx, dy in ((1, 0), (0, 1), (1, 1)):
                if x + dx < SIDE and y + dy < SIDE and rng.random() < 0.75:
                    length = math.ceil(10 * math.hypot(dx, dy)) + rng.randrange(15)
                    yield Road(length, (x, y), (x + dx, y + dy))


def shortest_route(graph: dict, start: Town, goal: Town) -> tuple[int, list[Town]] | None:
    best = {start: 0}
    previous: dict[Town, Town] = {}
    frontier = [(0, start)]
    while frontier:
        distance, town = heapq.heappop(frontier)
        if town == goal:
            route = [town]
            while route[-1] in previous:
                route.append(previous[route[-1]])
            return distance, route[::-1]
        if distance > best[town]:
            continue
        for neighbour, length in graph[town].items():
            candidate = distance + length
            if candidate < best.get(neighbour, math.inf):
                best[neighbour] = candidate
                previous[neighbour] = town
                heapq.heappush(frontier, (candidate, neighbour))
    return None


def cable_length(roads: list[Road]) -> int:
    parent: dict[Town, Town] = {}

    def find(town: Town) -> Town:
        while parent.setdefault(town, town) != town:
            parent[town] = parent[parent[town]]
            town = parent[town]
        return town

    total = 0
    for road in sorted(roads):
        a, b = find(road.start), find(road.end)
        if a != b:
            parent[a] = b
            total += road.length
    return total


def reachable(graph: dict, depot: Town, *, max_hops: int) -> set[Town]:
    seen = {depot}
    queue = deque([(depot, 0)])
    while queue:
        town, hops = queue.popleft()
        if hops < max_hops:
            for neighbour in graph[town]:
                if neighbour not in seen:
                    seen.add(neighbour)
                    queue.append((neighbour, hops + 1))
    return seen


def main() -> None:
    rng = random.Random(66)
    roads = list(lay_roads(rng))
    graph: dict[Town, dict[Town, int]] = {}
    for length, start, end in roads:
        graph.setdefault(start, {})[end] = length
        graph.setdefault(end, {})[start] = length
    towns = sorted(graph)
    distance = stops = 0
    for _ in range(TRIPS):
        if found := shortest_route(graph, *rng.sample(towns, 2)):
            distance += found[0]
            stops += len(found[1])
    areas = [reachable(graph, depot, max_hops=9) for depot in towns[::12]]
    overlap = sum(len(a & b) for a, b in zip(areas, areas[1:]))
    print(distance, stops, cable_length(roads), overlap)


if __name__ == "__main__":
    main()
