"""time: broken-down times, formats and errors."""

import os
import time

os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
time.tzset()


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
time.gmtime(1e200)
time.gmtime(1e18)
time.gmtime(float('nan'))
time.gmtime('a')
time.gmtime(1,2)
time.sleep(-1)
time.sleep('a')
time.sleep(1e200)
time.sleep(10**12)
time.sleep()
time.asctime(1)
time.asctime((1,))
time.asctime(1,2)
time.strftime(1)
time.mktime((2**31-1,)*9)
time.asctime((2**31,)*9)
time.asctime((-2**31,)*9)
time.strftime('%Z|%z',(5,2,3,4,5,6,0,34,-1))
time.gmtime(0).tm_zone
time.get_clock_info('a')
time.tzname,time.timezone,time.altzone,time.daylight
time.localtime(1.6e9)
time.ctime(0)
time.mktime((2020,7,1,12,0,0,0,0,-1))
time.strftime('%c|%x|%r|%Z|%z|%-d|%_m|%^a|%10Y|%Q|%G-%V-%u|%U|%W|%j|年%',time.localtime(1609500000))
time.strptime('2020-02-29','%Y-%m-%d')
"""
for line in SOURCES.strip().splitlines():
    show(line)
