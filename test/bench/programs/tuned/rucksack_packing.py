"""Choose gear for a hike, share it between two packs and split the trail into days."""


def make_numbers(count, low, high, seed):
    numbers = []
    for _ in range(count):
        seed = seed * 171 % 30269
        numbers.append(low + seed % (high - low + 1))
    return numbers


def choose_gear(weights, values, limit):
    best = [[0] * (limit + 1)]
    for i in range(len(weights)):
        above = best[i]
        row = above[:]
        for room in range(weights[i], limit + 1):
            with_item = above[room - weights[i]] + values[i]
            if with_item > above[room]:
                row[room] = with_item
        best.append(row)
    chosen = []
    room = limit
    for i in range(len(weights), 0, -1):
        if best[i][room] != best[i - 1][room]:
            chosen.append(weights[i - 1])
            room -= weights[i - 1]
    return best[-1][limit], chosen


def share_load(weights):
    total = sum(weights)
    possible = [True] + [False] * (total // 2)
    for weight in weights:
        for load in range(total // 2, weight - 1, -1):
            if possible[load - weight]:
                possible[load] = True
    lighter = total // 2
    while not possible[lighter]:
        lighter -= 1
    return lighter, total - lighter


def days_needed(stages, daily_limit):
    days, effort = 1, 0.0
    for stage in stages:
        if effort + stage > daily_limit:
            days += 1
            effort = 0.0
        effort += stage
    return days


def stage_hours(lengths, heights):
    hours = []
    for i, length in enumerate(lengths):
        climb = heights[i + 1] - heights[i]
        hours.append(length / 5000 + (climb / 600 if climb > 0 else -climb / 1800))
    return hours


def main():
    weights = make_numbers(220, 40, 900, seed=5)
    values = make_numbers(220, 1, 100, seed=17)
    for limit in (8000, 13000):
        value, chosen = choose_gear(weights, values, limit)
        print(f"{limit} g: {len(chosen)} items worth {value}, packs {share_load(chosen)}")
    lengths = make_numbers(6000, 200, 900, seed=3)
    stages = stage_hours(lengths, make_numbers(6001, 900, 1000, seed=29))
    days = []
    for minutes in range(240, 600):
        days.append(days_needed(stages, minutes / 60))
    print("days on the trail:", days[::90], "sum", sum(days))


if __name__ == "__main__":
    main()
