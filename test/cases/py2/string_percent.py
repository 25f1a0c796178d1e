# coding: utf-8
# The % operator.
for line in r"""
"%s %r" % (1L, 1L)
"%5.2f|%-4d|%03x" % (1, 2.9, 255)
"%#o %#x" % (8, 255L)
"%(a)s%%" % {"a": 1 / 3.0}
"%*d" % (4, 1)
"%c%c" % (200, "a")
"%s" % u"a"
"%r" % u"a"
"%.2s" % "abc"
"%d" % "a"
"%f" % "a"
"%s %s" % (1,)
"%s" % (1, 2)
"a" % []
"%z" % 1
"%" % ()
"%(a)s" % 1
"%s" % [u"a"]
"中%s" % u"a"
"%6s" % "中"
"%i %e" % (True, 1)
""".strip().splitlines():
    print line, "->",
    try: print repr(eval("# coding: utf-8\n" + line))
    except Exception, error: print type(error).__name__, error
