# coding: utf-8
"""Times, and where str meets unicode."""
import copy, datetime, json, pickle, time


def show(source):
    try:
        print source, "->", repr(eval(source))
    except Exception as error:
        print source, "!", type(error).__name__, error


epoch, day = time.gmtime(0), datetime.date(2020, 1, 2)
year, comma, middle = u"%Y年", "，", u"{:中^5}"
for source in """
pickle.dumps(epoch), pickle.dumps(epoch, 2)
pickle.loads(pickle.dumps(epoch)), copy.deepcopy(epoch)
epoch.tm_zone
isinstance(epoch, tuple), type(epoch).__mro__, epoch.n_fields, dir(epoch)
"now: %s" % epoch
"%d-%d-%d" % epoch[:3], epoch[-1], len(epoch), list(epoch), 1970 in epoch, hash(epoch) == hash(tuple(epoch))
epoch == tuple(epoch), tuple(epoch) == epoch, epoch < time.gmtime(1), epoch + (1,)
datetime.datetime(*epoch[:6]), time.asctime(epoch), time.strftime("%Y", epoch), day.timetuple()
time.struct_time(range(9)), time.struct_time(epoch)
time.struct_time(range(11))
time.struct_time(1)
json.dumps(epoch)
time.strftime(year, epoch)
time.strftime(year.encode("utf-8"), epoch), time.strftime(u"%Y", epoch)
time.strftime(1)
day.strftime(1)
u"{} {:%Y/%m}".format(day, day), format(datetime.time(1), u"%H"), format(datetime.datetime(2020, 1, 2), u"")
format(day, year)
day.__format__(1)
datetime.date("2020-01-02")
day.replace(year="2021")
day.replace(year=2021.0)
[datetime.timedelta(microseconds=n + 0.5).microseconds for n in range(4)], datetime.timedelta(microseconds=-2.5)
middle.format(1)
middle.format(1.5)
middle.format("a")
middle.format(u"a")
format(u"a", comma + "^5")
"姓名：%s" % u"a"
"name: %s 岁" % u"a"
"姓名：%5s，%d" % (u"a", 1)
"姓名：%s %d" % (u"a", "b")
"%s and %s, %s" % (comma, u"a", "b")
"%s and %s, %s" % ("a", u"a", comma)
"%s and %s, %z" % ("a", u"a", 1)
"%d and %(a)s%%" % {"a": u"一"}
"x %(b)s %(a)3s%%" % {"a": u"一", "b": 1}, "a%cb" % u"一"
str(IOError(2, u"gone")), "%s" % IOError(2, u"无"), unicode(OSError(2, u"无", "name"))
str(IOError(2, u"无"))
comma.join([u"一"])
comma.join([u"一", u"二"])
u"，".join(["a"])
""".strip().splitlines():
    show(source)
