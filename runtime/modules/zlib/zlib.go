// Package zlib is the checksums of Python's zlib. It refuses compression, since Go's would not give CPython's bytes.
package zlib

import (
	"hash/adler32"
	"strings"

	"obtype/runtime/modules/binascii"
	"obtype/runtime/object"
)

func init() {
	object.DeclareModule("zlib", func(m *object.ModuleBuilder) error {
		m.Doc("The checksums of zlib. obtype does not support its compression.")
		m.Func("adler32($module, data, value=1, /)", "Continue an Adler-32 checksum.", binascii.Checksum(continueAdler32, 1))
		m.Func("crc32($module, data, value=0, /)", "Continue a CRC-32 checksum.", binascii.Checksum(binascii.CRC32, 0))
		m.Func("__getattr__($module, name, /)", "Refuse what serves compression.", refuse)
		_, err := m.Exception("zlib.error", object.ExceptionType)
		return err
	})
}

// continueAdler32 starts from an earlier sum, which Go's cannot.
func continueAdler32(start uint32, data []byte) uint32 {
	const modulus = 65521
	fresh, size := uint64(adler32.Checksum(data)), uint64(len(data))%modulus
	// That began at 1. What start has beyond it counts once in the low half, and once for each byte in the high.
	lead := uint64(start&0xFFFF) + modulus - 1
	low, high := fresh&0xFFFF+lead, fresh>>16+uint64(start>>16)+lead*size
	return uint32(high%modulus<<16 | low%modulus)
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
