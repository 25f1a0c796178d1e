"""struct, binascii and hashlib."""

import hashlib
import struct
from binascii import *

NAMES = "md5 sha1 sha224 sha256 sha384 sha512 sha3_224 sha3_256 sha3_384 sha3_512 blake2b blake2s".split()


def show(source):
    try:
        result = repr(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {error}"
    print(source, "->", result)


SOURCES = r"""
struct.pack('>bHiq?c3s4pxefd',-1,2,-3,4,[],b'a',b'bcde',b'fghi',1.5,0.1,0.1)
struct.unpack('<bHeQ3p',bytes(range(240,256)))
struct.calcsize('bqb0i'),struct.calcsize('=bql')
struct.pack('b',128)
struct.pack('>Q',-1)
struct.pack('i',1.0)
struct.pack('d','a')
struct.pack('<f',1e300)
struct.pack('e',65520.0)
struct.pack('ii',1)
struct.pack('z')
struct.pack('3')
struct.pack(1)
struct.unpack('i',b'a')
struct.unpack_from('h',b'abcd',-2)
struct.unpack_from('i',b'abcd',1)
struct.pack_into('b',b'a',0,1)
list(struct.iter_unpack('>h',b'abcd'))
struct.Struct('2i').size,struct.error
hexlify(b'abc',':'),unhexlify('6A6b')
unhexlify('a')
unhexlify('zz')
b2a_base64(b'abcd'),a2b_base64('YW Jj\nZA==x')
a2b_base64('YWJjZA')
a2b_base64('Y')
a2b_base64('YQ==x',strict_mode=True)
a2b_base64('中')
b2a_uu(b'abcd'),a2b_uu('$86)C9   \n')
b2a_qp(b'a=\xff \nb'+b'c'*80),a2b_qp('a=3D=\nb_',header=True)
crc32(b'abc'),crc_hqx(b'abc',0)
[hashlib.new(name,b'abc'*100).hexdigest()[:16] for name in NAMES]
hashlib.shake_128(b'a').copy().hexdigest(5)
hashlib.blake2s(b'a',digest_size=8,key=b'k',salt=b's',person=b'p',node_offset=3,last_node=True).hexdigest()
hashlib.blake2b(digest_size=65)
hashlib.md5('a')
"""
for line in SOURCES.strip().splitlines():
    show(line)
