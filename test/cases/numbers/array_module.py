"""array: ranges of items, slices, pickling and errors."""

import array as A
import pickle
import sys
from array import array


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
array('b',[200])
array('b',[-200])
array('b',[2**20])
array('b',[-2**20])
array('B',[-1])
array('B',[256])
array('h',[2**20])
array('h',[-2**20])
array('H',[-1])
array('H',[2**20])
array('H',[2**40])
array('i',[2**40])
array('i',[-2**40])
array('i',[2**70])
array('I',[-1])
array('I',[2**40])
array('I',[2**70])
array('l',[2**70])
array('L',[-1])
array('L',[2**70])
array('q',[2**70])
array('Q',[-1])
array('Q',[2**70])
array('i',[1.5])
array('Q',['a'])
array('d',['a'])
array('u',[1])
array('u',['ab'])
array('x')
array(1)
array('ab')
array()
array('i',1,2)
array('i',a=1)
array('i','a')
array('i',array('u','a'))
array('i',b'a')
array('i',1)
array('i')+1
array('i')+array('b')
array('i').__iadd__(1)
array('i').extend(array('b'))
array('i')[0]
array('i')['a']
array('i').__setitem__('a',1)
array('i').__setitem__(0,1)
array('i').__setitem__(slice(1),1)
array('i').__setitem__(slice(1),array('b'))
array('i',[1]).__setitem__(slice(0,1,2),array('i',[1,2]))
array('i').pop()
array('i',[1]).pop(3)
array('i').index(1)
array('i').remove(1)
array('i').fromlist(1)
array('i').frombytes(array('i',[1]))
array('i').frombytes('a')
array('i').fromunicode('a')
array('u').fromunicode(1)
array('i').tounicode()
array('i').fromfile(1,-1)
[array(c).__reduce_ex__(3)[1][2] for c in A.typecodes]
array('i',[1]).__reduce_ex__(2)
array('i').__reduce_ex__('a')
A._array_reconstructor(1,'i',1,b'')
A._array_reconstructor(int,'i',1,b'')
A._array_reconstructor(array,'x',1,b'')
A._array_reconstructor(array,'i',99,b'')
A._array_reconstructor(array,'i',1,'')
A._array_reconstructor(array,'i',4,b'a')
[sys.getsizeof(array('i',x)) for x in ([1]*5,range(5),range(20),b'abcd')]
iter(array('i')).__reduce__()
array('u',b'aaaa')[0]
memoryview(array('u')).format
array('d',[1,2.5,3])[::-2]*2
array('u','中文')
array('b',[1,2])<array('d',[1,3])
pickle.loads(pickle.dumps(array('H',[1,2])))
"""
for line in SOURCES.strip().splitlines():
    show(line)
