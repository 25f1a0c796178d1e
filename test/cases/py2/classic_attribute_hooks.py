# coding: utf-8
# __getattr__ and its kin on classic instances, which also serve special methods.
class Spy:
    def __getattr__(self, name):
        print "get", name
        raise AttributeError(name)
    def __setattr__(self, name, value): print "set", name; self.__dict__[name] = value
    def __delattr__(self, name): print "del", name
s = Spy(); s.x = 1; del s.x
class Plain: pass
p = Plain(); p.__len__ = lambda: 3
for line in r"""
s.x
s.y
bool(s)
len(s)
s + 1
1 + s
s == 1
s < s
s()
list(s)
callable(s)
type(hash(s))
s[1:2]
len(p)
Plain(1)
p.z
-p
p[0]
int(p)
1 in p
dir(p)
iter(p)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
