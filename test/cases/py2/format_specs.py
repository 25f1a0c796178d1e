# What Python 3 added to format specs is refused, and % follows C where 2.7 does.
def show(f, *args):
    try:
        print repr(args), repr(f(*args))
    except (ValueError, TypeError, OverflowError) as e:
        print repr(args), type(e).__name__, e


for value in 1234567, 1 / 3.0, 2j, "ab":
    for spec in "_", "_d", ",_", "z", "z.2f", "#", "#x", "#g", "05", "<05", "_>8", "x<", " 5", "5 ", "+", ".2", "c":
        show(format, value, spec)
for template in "%.0d", "%+.d", "%3.0d|", "%03.0d", "%#.0x", "%#.0o", "%.0s", "%.0f", "%.10d":
    for value in 0, 0L, 0.5, 7:
        show(str.__mod__, template, value)
show(unicode.__mod__, u"%f", "a")
show(unicode.swapcase, u"a\u01c5B")
