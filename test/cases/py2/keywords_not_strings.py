# -*- coding: utf-8 -*-
def show(source):
    try:
        result = repr(eval(source))
    except Exception, e:
        result = "%s: %s" % (type(e).__name__, e)
    print source, "->", result


def plain(**named): pass
class Old:
    def __init__(self, **named): pass
    def __call__(self, **named): pass
    def method(self, **named): pass
class Meta(type):
    def __call__(cls, **named): pass
class Governed(object):
    __metaclass__ = Meta
class Made(object):
    def __new__(cls, **named): pass
class Table(dict): pass

odd = {1: "一", (2, 3): "二", "k": 3, 9: 4, 17: 5, None is None: 6}
for callee in "plain Old Old() Old().method Governed Made len dict Table".split():
    show(callee + "(**odd)")
show("(lambda a: a)(**{1: 2})")
show("apply(plain, (), odd)")
show("plain(a=1, **odd)")
show("dict({1: 0, 25: 1}, **odd)")
show("dict(a=1, **{2: 3})")
merged = {8: 0}
for call in "merged.update(**{1: 2})", "dict.update(merged, {3: 4}, **{5: 6})", "merged.__init__(**{7: 8})":
    show(call + ", merged")
