"""Match students to apprenticeships by deferred acceptance and check stability."""
import heapq
import random
from collections import Counter, deque
from statistics import median


class Participant:
    def __init__(self, name):
        self.name = name
        self.choices = []
        self.rank = {}

    def rank_all(self, others, *, key, limit=None):
        self.choices = sorted(others, key=key, reverse=True)[:limit]
        self.rank = {other: place for place, other in enumerate(self.choices)}

    def __repr__(self):
        return f"{type(self).__name__}({self.name!r})"


class Student(Participant):
    def __init__(self, name, grade):
        super().__init__(name)
        self.grade = grade
        self.placement = None


class Workshop(Participant):
    def __init__(self, name, reputation, places=4):
        super().__init__(name)
        self.reputation = reputation
        self.places = places
        self.held = []

    @property
    def is_full(self):
        return len(self.held) >= self.places

    def consider(self, student):
        """Hold the application and return whoever is turned away, if anyone."""
        entry = (-self.rank[student], student)
        if self.is_full:
            return heapq.heappushpop(self.held, entry)[1]
        heapq.heappush(self.held, entry)
        return None

    def would_take(self, student):
        return not self.is_full or any(
            self.rank[student] < self.rank[other] for _, other in self.held)


def match(students):
    remaining = {student: iter(student.choices) for student in students}
    waiting = deque(students)
    applications = 0
    while waiting:
        student = waiting.popleft()
        student.placement = next(remaining[student], None)
        if student.placement is not None:
            applications += 1
            rejected = student.placement.consider(student)
            if rejected is not None:
                waiting.append(rejected)
    return applications


def blocking_pairs(students):
    for student in students:
        for workshop in student.choices:
            if workshop is student.placement:
                break
            if workshop.would_take(student):
                yield student, workshop


def main():
    rng = random.Random(1962)
    trades = ["Joinery", "Pottery", "Forge", "Bindery", "Glassworks"]
    applications = []
    outcomes = Counter()
    unstable = 0
    for year in range(60):
        students = [Student(f"S{year}-{n}", grade=rng.randint(40, 100)) for n in range(160)]
        workshops = [Workshop(f"{trade} {n}", rng.randint(0, 40), places=rng.randint(3, 7))
                     for trade in trades for n in range(1, 7)]
        for student in students:
            student.rank_all(workshops, key=lambda w: w.reputation + rng.randint(0, 50), limit=15)
        for workshop in workshops:
            workshop.rank_all(students, key=lambda s: s.grade + rng.randint(0, 30))
        applications.append(match(students))
        unstable += len(list(blocking_pairs(students)))
        for student in students:
            if student.placement is None:
                outcomes["unplaced"] += 1
            elif student.rank[student.placement] < 3:
                outcomes["top three"] += 1
            else:
                outcomes["lower choice"] += 1
    print("median applications a year:", median(applications), "blocking pairs:", unstable)
    print(sorted(outcomes.items()))
    best = max(students, key=lambda s: s.grade)
    print(best, "goes to", best.placement)


if __name__ == "__main__":
    main()
