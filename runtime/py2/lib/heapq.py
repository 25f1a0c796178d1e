"""Lists kept as heaps, with the least item first."""
# The functions that change a heap are defined in Go.

__all__ = "heappush heappop heapify heapreplace heappushpop merge nlargest nsmallest".split()


def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables):
    """Yield the items of sorted iterables, in order."""
    heads = []

    def advance(rank, source):
        for item in source:
            return heappush(heads, (item, rank, source))

    for rank, iterable in enumerate(iterables):
        advance(rank, iter(iterable))
    while heads:
        item, rank, source = heappop(heads)
        yield item
        advance(rank, source)
