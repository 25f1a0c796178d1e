# A traceback belongs to the frame that caught it, not to the exception.
import sys

class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): print "end of", self.name

def fail(name):
    local = Noisy(name)
    raise ValueError(name)

def names(traceback):
    return [traceback.tb_frame.f_code.co_name] + names(traceback.tb_next) if traceback else []

try:
    fail("cleared")
except ValueError, kept:
    print sys.exc_type, sys.exc_value, names(sys.exc_traceback)
print "before"
sys.exc_clear()
print "after", kept

def catch():
    try:
        fail("returned")
    except ValueError as e:
        return e
kept = catch()
print "after", kept

def unmatched():
    try:
        fail("unmatched")
    except KeyError:
        pass

def again():
    try:
        unmatched()
    except ValueError:
        raise

def later():
    try:
        again()
    except ValueError:
        pass
    raise

try:
    later()
except ValueError, kept:
    print names(sys.exc_info()[2])
try:
    {}[0]
except KeyError:
    print "replaced"

def translate(keep):
    try:
        fail("translated")
    except ValueError:
        raise KeyError, "key", sys.exc_info()[2] if keep else None

for keep in True, False:
    try:
        translate(keep)
    except KeyError:
        found = names(sys.exc_info()[2])
    sys.exc_clear()
    print found
