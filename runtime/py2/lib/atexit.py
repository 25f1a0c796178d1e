"""Functions to be called when the program ends, the last registered first."""
# _call_at_end is defined in Go.
import sys

__all__ = ["register"]

_exithandlers = []


def register(func, *targs, **kargs):
    _exithandlers.append((func, targs, kargs))
    return func


def _run_exitfuncs():
    if getattr(sys.stdout, "softspace", 0):
        print
    while _exithandlers:
        func, targs, kargs = _exithandlers.pop()
        try:
            func(*targs, **kargs)
        except Exception:
            print >> sys.stderr, "Error in atexit._run_exitfuncs:"
            sys.excepthook(*sys.exc_info())


_call_at_end(_run_exitfuncs)
