"""Random numbers, which for a seed are 2.7's."""
# _Twister is defined in Go.
from _refusals import lacking as _lacking
from math import cos as _cos, exp as _exp, log as _log, pi as _pi, sin as _sin, sqrt as _sqrt

__all__ = """Random seed random uniform randint randrange choice sample shuffle gauss normalvariate
expovariate getrandbits getstate setstate""".split()

_FLOAT_LIMIT = 2**53  # from here on, a float cannot pick every integer


def _whole(number, role):
    if int(number) != number:
        raise ValueError("non-integer %s for randrange()" % role)
    return int(number)


@_lacking(
    """betavariate gammavariate jumpahead lognormvariate paretovariate triangular
    vonmisesvariate weibullvariate"""
)
class Random(_Twister):
    """A generator with a state of its own."""

    VERSION = 3

    def __new__(cls, *args, **keywords):
        made = _Twister.__new__(cls)
        _Twister.seed(made, *args)  # so a subclass cannot take other arguments
        return made

    def __init__(self, x=None):
        self.seed(x)

    def seed(self, a=None):
        _Twister.seed(self, a if a is None or isinstance(a, (int, long)) else hash(a) % 2**64)
        self.gauss_next = None

    def getstate(self):
        return self.VERSION, tuple(map(long, _Twister.getstate(self))), self.gauss_next

    def setstate(self, state):
        _, words, self.gauss_next = state
        _Twister.setstate(self, words)

    __getstate__, __setstate__ = getstate, setstate

    def __reduce__(self):
        return self.__class__, (), self.getstate()

    def getrandbits(self, k):
        if k <= 0:
            raise ValueError("number of bits must be greater than zero")
        return long(_Twister.getrandbits(self, k))

    def __below(self, limit):
        if limit < _FLOAT_LIMIT:
            return int(self.random() * limit)
        bits = int(1.00001 + _log(limit - 1, 2))
        return next(n for n in iter(lambda: self.getrandbits(bits), None) if n < limit)

    def randrange(self, start, stop=None, step=1):
        start = _whole(start, "arg 1")
        if stop is None:
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self.__below(start)
        stop, step = _whole(stop, "stop"), _whole(step, "step")
        if step == 0:
            raise ValueError("zero step for randrange()")
        choices = -((start - stop) // step)
        if choices <= 0:
            details = " (%d,%d, %d)" % (start, stop, choices) if step == 1 else ""
            raise ValueError("empty range for randrange()" + details)
        picked = start + step * self.__below(choices)
        return int(picked) if step == 1 else picked

    def randint(self, a, b):
        return self.randrange(a, b + 1)

    def choice(self, seq):
        return seq[self.__below(len(seq))]

    def shuffle(self, x, random=None):
        for last in xrange(len(x) - 1, 0, -1):
            other = int((random or self.random)() * (last + 1))
            x[last], x[other] = x[other], x[last]

    def sample(self, population, k):
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("sample larger than population")
        # Which method is used decides the result for a seed.
        small = 21 + (4 ** (((3 * k - 1).bit_length() + 1) // 2) if k > 5 else 0)
        if size <= small or hasattr(population, "keys"):
            return self.__draw_from(list(population), k)
        if isinstance(population, (set, frozenset)):
            self.random()  # 2.7 spends one on finding that a set has no indices
            population = tuple(population)
        taken, picks = set(), []
        while len(picks) < k:
            place = self.__below(size)
            if place not in taken:
                taken.add(place)
                picks.append(population[place])
        return picks

    def __draw_from(self, pool, count):
        picks = []
        for _ in xrange(count):
            place = self.__below(len(pool))
            picks.append(pool[place])
            pool[place] = pool[-1]
            pool.pop()
        return picks

    def uniform(self, a, b):
        return a + (b - a) * self.random()

    def expovariate(self, lambd):
        return -_log(1.0 - self.random()) / lambd

    def gauss(self, mu, sigma):
        """Use the Box-Muller transform, which gives two numbers at a time."""
        deviation, self.gauss_next = self.gauss_next, None
        if deviation is None:
            angle, radius = self.random() * (2 * _pi), _sqrt(-2 * _log(1 - self.random()))
            deviation, self.gauss_next = _cos(angle) * radius, _sin(angle) * radius
        return mu + deviation * sigma

    def normalvariate(self, mu, sigma):
        """Use Kinderman and Monahan's ratio of uniform numbers."""
        while True:
            above, below = self.random() - 0.5, 1 - self.random()
            deviation = 4 * _exp(-0.5) / _sqrt(2) * above / below
            if deviation * deviation / 4 <= -_log(below):
                return mu + deviation * sigma


_inst = Random()
globals().update({name: getattr(_inst, name) for name in __all__[1:]})
