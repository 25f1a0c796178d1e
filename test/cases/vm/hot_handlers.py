import sys
import traceback

saved = []


def look(table, key, how):
    marker = key
    try:
        return table[key]
    except KeyError:
        if how == 1:
            saved.append(sys.exception())
        elif how == 2:
            raise ValueError(key)
        elif how == 3:
            raise
        elif how == 4:
            try:
                [][key]
            except IndexError as inner:
                saved.append(inner.__context__)
    except IndexError as error:
        saved.append(error)


def waits(key):
    marker = key
    try:
        {}[key]
    except KeyError:
        yield


def caller(i):
    outer = -i
    try:
        look([] if i % 7 == 5 else {}, i, i % 7)
    except ValueError as error:
        saved.append(error.__context__)
    except KeyError as error:
        saved.append(error)


for i in range(3000):
    caller(i)
    paused = waits(i)
    next(paused)
    try:
        paused.throw(OSError()) if i % 2 else next(paused, None)
    except OSError as error:
        saved.append(error.__context__)

total = 0
for error in saved:
    frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
    total = total * 31 % 1000003 + frame.f_locals["marker"] + (frame.f_back.f_locals.get("outer", 0) * 3 if frame.f_back else 0)
print(len(saved), total)
