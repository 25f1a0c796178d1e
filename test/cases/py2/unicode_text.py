# coding: utf-8
# unicode, and where it meets str.
u = u"中文"
class U(object):
    def __unicode__(self): return u
    def __str__(self): return "bytes"
class W:
    def __str__(self): return u
print u.encode("utf-8"), unicode(U()).encode("utf-8")
for line in r"""
u
len(u)
u.encode("gbk")
"\xd6\xd0".decode("gbk")
str(u)
"中" + u
"中".encode("utf-8")
"a" + u
"-".join([u, "a"])
"a b".split(u" ")
unicode("中", "utf8")
"\xff".decode("utf-8")
u.encode("ascii", "replace")
unicode(W())
str(W())
"%s" % W()
u"%s" % U()
isinstance(u, str)
isinstance(u, basestring)
list(u)
u * 2
u"\xdf".upper()
u"\xdfa bC".title().swapcase().capitalize()
isinstance(u, (bytearray, buffer))
ur"\u0041\n"
u"\N{BULLET}"
unichr(233)
getattr(1, u"real")
u"a" "b"
unicode(1.0)
unicode(u, "utf8")
"\xe9" < u"a"
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
