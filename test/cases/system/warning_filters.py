"""Filters, registries and stack levels of warnings."""
import warnings


def old(level=2):
    warnings.warn("use new", DeprecationWarning, stacklevel=level)


for action in ["always", "default", "module", "once", "ignore"]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter(action)
        for _ in range(2):
            old()
        old()
        old(1)
    print(action, [w.lineno for w in caught])

with warnings.catch_warnings(action="error"):
    for attempt in [old, lambda: compile("1 is 1", "lesson", "eval"), lambda: warnings.warn("x", int)]:
        try:
            attempt()
        except Exception as e:
            print(type(e).__name__, e)
