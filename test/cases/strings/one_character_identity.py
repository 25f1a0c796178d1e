# Which ways of making one character give the shared object, and which a new one.
five, n = "5", 5
for source in r"""
str(n)
repr(n)
f'{n}'
'%d'%n
'%s'%n
format(n)
format(n,'d')
'{}'.format(n)
''.join([five,''])
''.join([five])
chr(53)
b'5'.decode()
' 5'.strip()
'5 6'.split()[0]
'x5'.replace('x','')
'x'.replace('x','5')
five*1
'55'[1:]
'5x'.removesuffix('x')
five.lower()
''+five
f'{n}{""}'
five[::-1]
five.center(1)
'5'.translate({})
hex(n)[2:]
str(n)[0]
int.__str__(n)
five[::2]
'56'[::2]
''.zfill(1)
five.title()
str(n).strip()
'%s'%five
'%c'%53
'%x'%5
f'{n:d}'
f'{n:1}'
f'{n!r}'
ascii(n)
""".strip().splitlines():
    print(source, eval(source) is five)
small, capital = "é", "É"
print(small.upper() is capital, capital.lower() is small, str(n) is str(n))


class Text(str):
    pass


print(small[::-1] is small, "éx"[::n] is small, str(Text(five)) is five, Text(five).center(1) is five)
print(Text() + five is five, five + Text() is five, Text(five) + "" is five, Text() + Text() is str())
