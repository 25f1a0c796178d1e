// Package zlib is the checksums of Python's zlib. It refuses compression, since Go's would not give CPython's bytes.
package zlib

import (
	"strings"

	"obtype/runtime/modules/binascii"
	"obtype/runtime/object"
)

func init() {
	object.DeclareModule("zlib", func(m *object.ModuleBuilder) error {
		m.Doc("The checksums of zlib. obtype does not support its compression.")
		m.Func("adler32($module, data, value=1, /)", "Continue an Adler-32 checksum.", binascii.Checksum(adler32, 1))
		m.Func("crc32($module, data, value=0, /)", "Continue a CRC-32 checksum.", binascii.Checksum(binascii.CRC32, 0))
		m.Func("__getattr__($module, name, /)", "Refuse what serves compression.", refuse)
		_, err := m.Exception("zlib.error", object.ExceptionType)
		return err
	})
}

// adler32 is written out because Go's cannot start from an earlier sum.
func adler32(start uint32, data []byte) uint32 {
	const modulus = 65521
	low, high := start&0xFFFF%modulus, start>>16%modulus
	for _, c := range data {
		low = (low + uint32(c)) % modulus
		high = (high + low) % modulus
	}
	return high<<16 | low
}

// refuse raises ImportError, which is what programs that can do without gzip catch.
func refuse(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttributeName(args[0])
	if err != nil {
		return object.Nil, err
	}
	for _, prefix := range []string{"compress", "decompress", "_Zlib", "Z_", "ZLIB_", "DEF", "MAX_WBITS"} {
		if strings.HasPrefix(name.S, prefix) {
			return object.Nil, t.Errorf(object.ImportError, "cannot provide zlib.%s: obtype has zlib's checksums, but not its compression", name.S)
		}
	}
	return object.Nil, t.Errorf(object.AttributeError, "module 'zlib' has no attribute '%s'", name.S)
}
