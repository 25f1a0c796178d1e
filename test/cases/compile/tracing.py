import sys


def tracer(frame, event, arg):
    print(frame.f_code.co_name, event, frame.f_lineno - frame.f_code.co_firstlineno, arg[0] if event == "exception" else arg)
    if frame.f_code.co_name == "changed" and event == "line":
        frame.f_locals["x"] = 10
    return tracer


def numbers():
    sent = yield 1
    pass
    return sent


def changed(x):
    return x + 1


def started_midway(suspended):
    total = 0
    for n in 1, 2:
        if n == 2:
            sys._getframe().f_trace = tracer
            sys.settrace(tracer)
        total += n
    try:
        suspended.send(5)
    except StopIteration:
        pass
    return changed(total)


generator = numbers()
next(generator)
result = started_midway(generator)
sys.settrace(None)
print(result, sys.gettrace())

sys.setprofile(lambda frame, event, arg: print(event, getattr(arg, "__qualname__", arg)))
changed(len("abc".upper()))
sys.setprofile(None)


def failing(frame, event, arg):
    raise KeyError(event)


sys.settrace(failing)
try:
    changed(1)
except KeyError as error:
    print(repr(error), sys.gettrace())
