"""Schedule exams by backtracking so that no student has two at once, then seat them."""
import random
from collections import defaultdict
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

SIZE = 74


class Slot(NamedTuple):
    day: str
    hour: int


class GaveUp(Exception):
    pass


SLOTS = [Slot(day, hour) for day in ("Mon", "Tue", "Wed", "Thu", "Fri") for hour in (9, 14)]


def limited(calls):
    def decorate(function):
        made = 0

        def wrapper(*args, **kwargs):
            nonlocal made
            made += 1
            if made > calls:
                raise GaveUp(function.__name__)
            return function(*args, **kwargs)
        return wrapper
    return decorate


def enrol(rng, students=150, courses=40):
    names = [f"{subject}{100 + n}" for subject in ("MATH", "PHYS", "HIST", "CHEM") for n in range(courses // 4)]
    enrolment = {}
    for student in range(students):
        start = rng.randrange(courses - 12)
        enrolment[f"s{student:04}"] = rng.sample(names[start:start + 13], k=3)
    return enrolment


def find_clashes(enrolment):
    clashes = defaultdict(set)
    for courses in enrolment.values():
        for a, b in combinations(courses, 2):
            clashes[a].add(b)
            clashes[b].add(a)
    return clashes


def schedule(clashes, slots):
    plan = {}

    def options(course):
        taken = {plan[other] for other in clashes[course] if other in plan}
        return [slot for slot in slots if slot not in taken]

    @contextmanager
    def trying(course, slot):
        plan[course] = slot
        try:
            yield
        finally:
            del plan[course]

    @limited(calls=150)
    def extend():
        remaining = [course for course in clashes if course not in plan]
        if not remaining:
            return dict(plan)
        course = min(remaining, key=lambda c: (len(options(c)), -len(clashes[c]), c))
        for slot in options(course):
            with trying(course, slot):
                if found := extend():
                    return found
        return None

    return extend()


def main():
    rng = random.Random(8)
    used = check = 0
    for _ in range(SIZE):
        enrolment = enrol(rng)
        clashes = find_clashes(enrolment)
        for count in range(7, len(SLOTS) + 1):
            try:
                plan = schedule(clashes, slots=SLOTS[:count])
            except GaveUp:
                continue
            if plan:
                used += count
                seats = sorted((plan[c], c, student) for student, courses in enrolment.items() for c in courses)
                check += sum(n * slot.hour for n, (slot, _, _) in enumerate(seats))
                break
    print(used, check)


main()
