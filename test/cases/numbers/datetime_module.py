"""datetime has the names, reprs and errors of CPython's native module."""

from datetime import *


class T(tzinfo):
    def __init__(self, v=None):
        self.v = v

    def utcoffset(self, when):
        return self.v

    dst = tzname = utcoffset


D = datetime(2020, 1, 2, 3, 4, 5)
U = D.replace(tzinfo=UTC)
td = timedelta


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
date()
date(1,2)
date(1,2,3,4)
date(1,2,x=3)
date(1,2,3,x=3)
date(1,2,year=3)
date('a',1,1)
date(2**40,1,1)
date(0,1,1)
date(1,13,1)
date(1,1,32)
time(24)
time(1,60)
time(1,1,60)
time(1,1,1,10**6)
time(fold=2)
time(tzinfo=1)
time(1,1,1,1,None,1)
datetime(1,1,1,1,1,1,1,None,1)
td('a')
td(x=1)
td(10**9)
td(10**20)
td(1e300)
td(1,2,3,4,5,6,7,8)
td(1)/0
td(1)//0
td(1)/0.0
td(1)%td()
td(1)/td()
td(1)*float('nan')
date.max+td(1)
D-U
D<U
D<D.date()
D.date()<D
D<1
time()<time(tzinfo=UTC)
D.replace(x=1)
D.replace(tzinfo=1)
D.date().replace(1,2,3,4)
date.fromordinal(0)
date.fromordinal(10**7)
date.fromordinal()
date.fromisoformat(1)
date.fromisoformat('a')
time.fromisoformat('a')
datetime.fromisoformat('2020-13-01')
date.fromisocalendar(0,1,1)
date.fromisocalendar(1,54,1)
date.fromisocalendar(1,1,8)
date.fromisocalendar(2**40,1,8)
date.fromisocalendar(1)
D.isocalendar()
type(D.isocalendar())
D.isocalendar().__reduce__()
D.isoformat(1)
D.isoformat('ab')
D.isoformat(timespec='a')
D.isoformat(timespec=1)
D.strftime(1)
D.strftime()
D.__format__(1)
datetime.combine(1,2)
datetime.combine(D,2)
datetime.strptime(1,2)
datetime.strptime(1)
datetime.now(1)
datetime.now(1,2)
datetime.fromtimestamp()
datetime.fromtimestamp(1e12)
datetime.fromtimestamp(1e18)
datetime.fromtimestamp('a')
date.fromtimestamp(None)
D.astimezone(1)
timezone(1)
timezone(td(1))
timezone(td(),1)
timezone(td(),None)
timezone()
timezone(td(0,61,5)).tzname(None)
UTC.utcoffset(1)
UTC.fromutc(1)
UTC.fromutc(D)
UTC.__reduce__()
timezone(td(0,60),'a').__reduce__()
T(1).__reduce__()
tzinfo().dst(D)
tzinfo().fromutc(1)
tzinfo().fromutc(D)
(lambda z:z.fromutc(D.replace(tzinfo=z)))(T())
time(tzinfo=T(1)).utcoffset()
time(tzinfo=T(1)).dst()
time(tzinfo=T(1)).tzname()
time(tzinfo=T(td(1))).dst()
D.__reduce__()
D.replace(fold=1,tzinfo=UTC).__reduce_ex__(4)
time(1,fold=1).__reduce_ex__(4)
D.date().__reduce__()
td(1).__reduce__()
datetime(D.__reduce__()[1][0],1)
hash(td(1,2,3))==hash((1,2,3))
hash(U)
repr(time(1,0,0,0,UTC,fold=1))
repr(U.replace(fold=1))
D.timetuple()
U.utctimetuple()
setattr(D,'year',1)
setattr(td(),'days',1)
D.__sizeof__()
date,date(2020,2,28)+td(2)
str(td(-1.5,0.0000005)),td(1)/7,td(1)*0.1,divmod(td(1),td(hours=5))
U.astimezone(timezone(td(hours=8))).isoformat(),U.timestamp()
datetime.fromisoformat('2020-W01-4T03:04:05.25+0530')
f'{U:%Y年%m月%d日 %f %z %:z %Z}'
datetime.strptime('1/2/20','%m/%d/%y')
"""
for line in SOURCES.strip().splitlines():
    show(line)
