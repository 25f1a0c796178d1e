// Package binascii is the binascii module.
package binascii

import (
	"encoding/hex"
	"fmt"
	"hash/crc32"

	"obtype/runtime/object"
	"obtype/runtime/types/numbers"
)

type state struct{ errorType *object.Type }

// fail raises binascii.Error.
func fail(t *object.Thread, format string, args ...any) error {
	return t.RaiseType(object.State[state](t).errorType, t.Str(fmt.Sprintf(format, args...)))
}

func init() { object.DeclareModule("binascii", define) }

func define(m *object.ModuleBuilder) (err error) {
	const toHexDoc, fromHexDoc = "Write bytes as pairs of hexadecimal digits.", "Read pairs of hexadecimal digits."
	m.Doc("Conversions between bytes and the ASCII text that stands for them.")
	m.Func("a2b_uu($module, data, /)", "Read one uuencoded line.", converting(asciiText, fromUU))
	m.Func("b2a_uu($module, data, /, *, backtick=False)", "Write up to 45 bytes as a uuencoded line.", converting(bytesLike, toUU, false))
	m.Func("a2b_base64($module, data, /, *, strict_mode=False)", "Read base64.", converting(asciiText, fromBase64, false))
	m.Func("b2a_base64($module, data, /, *, newline=True)", "Write a line of base64.", converting(bytesLike, toBase64, true))
	m.Func("a2b_hex($module, hexstr, /)", fromHexDoc, converting(asciiText, fromHex))
	m.Func("b2a_hex($module, /, data, sep=<unrepresentable>, bytes_per_sep=1)", toHexDoc, toHex)
	m.Func("hexlify($module, /, data, sep=<unrepresentable>, bytes_per_sep=1)", toHexDoc, toHex)
	m.Func("unhexlify($module, hexstr, /)", fromHexDoc, converting(asciiText, fromHex))
	m.Func("crc_hqx($module, data, crc, /)", "Continue a CRC-CCITT checksum.", Checksum(crcCCITT, 0))
	m.Func("crc32($module, data, crc=0, /)", "Continue a CRC-32 checksum.", Checksum(CRC32, 0))
	m.Func("a2b_qp($module, /, data, header=False)", "Read quoted-printable text.", converting(asciiText, fromQuoted, false))
	m.Func("b2a_qp($module, /, data, quotetabs=False, istext=True, header=False)", "Write quoted-printable text.",
		converting(bytesLike, toQuoted, false, true, false))
	if object.State[state](m.T).errorType, err = m.Exception("binascii.Error", object.ValueError); err == nil {
		_, err = m.Exception("binascii.Incomplete", object.ExceptionType)
	}
	return err
}

var bytesLike = (*object.Thread).BytesLike

func asciiText(t *object.Thread, v object.Value) ([]byte, error) {
	if v.Kind() == object.KindStr {
		if !v.Str().IsASCII() {
			return nil, t.Errorf(object.ValueError, "string argument should contain only ASCII characters")
		}
		return []byte(v.Str().S), nil
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return nil, t.Errorf(object.TypeError, "argument should be bytes, buffer or ASCII string, not '%s'", t.TypeName(v))
	}
	return data, nil
}

// converting makes a function of data and of options with these defaults.
func converting(read func(*object.Thread, object.Value) ([]byte, error),
	convert func(t *object.Thread, data []byte, options [3]bool) ([]byte, error), defaults ...bool) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		var options [3]bool
		data, err := read(t, args[0])
		for i := 0; i < len(defaults) && err == nil; i++ {
			options[i], err = t.Flag(args.Opt(i+1), defaults[i])
		}
		if err == nil {
			data, err = convert(t, data, options)
		}
		if err != nil {
			return object.Nil, err
		}
		return t.BytesFrom(data), nil
	}
}

func fromHex(t *object.Thread, text []byte, _ [3]bool) ([]byte, error) {
	if len(text)%2 != 0 {
		return nil, fail(t, "Odd-length string")
	}
	data, err := hex.AppendDecode(nil, text)
	if err != nil {
		return nil, fail(t, "Non-hexadecimal digit found")
	}
	return data, nil
}

func toHex(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	data, err := t.BytesLike(args[0])
	if err != nil {
		return object.Nil, err
	}
	separator := args.Opt(1)
	if separator.IsNil() {
		return t.BytesFrom(hex.AppendEncode(nil, data)), nil
	}
	text, err := t.CallMethod(t.Bytes(string(data)), "hex", separator, args.Opt(2).Or(t.Int(1)))
	if err != nil {
		return object.Nil, err
	}
	return t.Bytes(text.Str().S), nil
}

// CRC32 continues that checksum.
func CRC32(crc uint32, data []byte) uint32 {
	return crc32.Update(crc, crc32.MakeTable(crc32.IEEE), data)
}

// Checksum makes the function that takes data and a checksum so far, by default start.
func Checksum(update func(crc uint32, data []byte) uint32, start int) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		data, err := t.BytesLike(args[0])
		if err != nil {
			return object.Nil, err
		}
		crc, err := numbers.ToWord(t, args.Opt(1).Or(t.Int(start)))
		if err != nil {
			return object.Nil, err
		}
		return t.Int(int(update(uint32(crc), data))), nil
	}
}

func crcCCITT(start uint32, data []byte) uint32 {
	crc := uint16(start)
	for _, c := range data {
		x := crc>>8 ^ uint16(c)
		x ^= x >> 4
		crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return uint32(crc)
}
