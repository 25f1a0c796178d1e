import heapq
from collections import defaultdict, deque

SIDE = 220
graph = defaultdict(list)
for x in range(SIDE):
    for y in range(SIDE):
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
            if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
                graph[x, y].append(((x + dx, y + dy), 1 + (x * 7 + y * 13 + dx) % 9))

def dijkstra(start):
    best, queue = {}, [(0, start)]
    while queue:
        cost, node = heapq.heappop(queue)
        if node not in best:
            best[node] = cost
            for neighbour, weight in graph[node]:
                heapq.heappush(queue, (cost + weight, neighbour))
    return max(best.values())

def breadth_first(start):
    seen, queue = {start}, deque([start])
    while queue:
        for neighbour, _ in graph[queue.popleft()]:
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
    return len(seen)

print(dijkstra((0, 0)), breadth_first((0, 0)))
