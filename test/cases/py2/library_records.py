# coding: utf-8
# json, datetime, logging, atexit and os.
import atexit
import collections
import copy
import json
import logging
import os
import sys
from datetime import date, datetime, time, timedelta, tzinfo


class Student(object):
    def __init__(self, name, age):
        self.name, self.age = name, age


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else json.JSONEncoder.default(self, o)


class Year(date):
    def __new__(cls, number):
        return date.__new__(cls, number, 1, 1)


class East(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=8)


loop, moment = [], datetime(2011, 3, 4, 5, 6, 7)
loop.append(loop)
for line in r"""
json.dumps({"a": [1, 2L, 0.1, None, True], 3: (), 2.5: {}, "中": u"文\n\"\x7f\U0001f600"})
json.dumps(Student("小明", 9), default=vars, ensure_ascii=False), json.dumps([u"文"], ensure_ascii=False)
json.dumps({"b": [1, {}], "a": {1}}, cls=Sets, indent=2, sort_keys=True)
json.dumps([float("nan"), {1: 2}], separators=",:")
json.dumps(1j, cls=Sets)
json.dumps({(1,): 2})
json.dumps(loop)
json.loads(' {"name": "中\\u6587\\ud83d\\ude00\\n", "n": [1, -2.5e1, null, 12345678901234567890, ""]} ')
json.loads('{"b": 1, "a": {}}', object_pairs_hook=collections.OrderedDict)
json.loads('{"name": "a", "age": 1}', object_hook=lambda d: Student(**d)).name
json.loads("")
json.loads("{'a': 1}")
json.loads('{"a": 1,}')
json.loads('{"a" 1}')
json.loads('[1 2]')
json.loads('[1,]')
json.loads('["a')
json.loads('[1')
json.loads('1\n2')
moment, str(moment), moment.strftime(u"%Y-%m-%d %H:%M"), "{:%y年}".format(moment), moment.isocalendar()
moment - datetime(2011, 1, 1), timedelta(1), timedelta(0), timedelta(microseconds=5), timedelta(1) / 7 * 2
moment.date() + timedelta(weeks=1), bool(time()), bool(time(1)), copy.deepcopy(moment), moment == 1
{date(2000, 1, day): day for day in range(1, 6)}, hash(moment), hash(timedelta(1)), moment.time()
timedelta(1) / timedelta(1)
timedelta(1) * 1.5
moment < None
date(2000, 13, 1)
date(0, 1, 1)
date("2000", 1, 1)
date(2000.0, 1, 1)
date(2000)
date(1800, 1, 1).strftime("%Y")
moment.timestamp
Year(2000), Year(2000) + timedelta(1), Year(2000).replace(day=2), moment.replace(tzinfo=East()).isoformat()
moment.replace(tzinfo=East()) == moment
moment.astimezone(East())
json.dumps({True: 1}), json.dumps({True: 1, (): 2}, True, sort_keys=True)
os.linesep.strip(), os.curdir, os.getpid() > 0
""".strip().splitlines():
    try:
        print eval("# coding: utf-8\n" + line)
    except Exception as e:
        print type(e).__name__, e

layout = "%(levelname)-8s %(name)s %(funcName)s:%(lineno)d %(message)s"
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format=layout)
child, parent = logging.getLogger("app.db.pool"), logging.getLogger("app")


def work():
    logging.debug("unseen")
    logging.warn("%s of %d", "one", 2)
    child.debug("%(key)s", {"key": u"value"})
    child.log(25, [1])


work()
parent.setLevel("DEBUG")
parent.addHandler(logging.StreamHandler(sys.stdout))
parent.propagate = False
work()
child.error("failed", exc_info=(KeyError, KeyError(1), None))
print child.parent.name, child.getEffectiveLevel(), type(logging.getLogger()), child is parent.getChild("db.pool")
atexit.register(parent.info, "last")
atexit.register(parent.info, "at %s", "exit")
atexit._run_exitfuncs()
