package strs

import (
	"encoding/hex"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
)

// The method hex, which memoryview has too.
const (
	HexSignature = "hex($self, /, sep=<unrepresentable>, bytes_per_sep=1)"
	HexDoc       = "Return two hexadecimal digits for each byte.\n\n" +
		"sep goes between groups of bytes_per_sep bytes, counted from the right, or\nfrom the left if that is negative."
)

// Hex is data.hex(*args).
func Hex(t *thread, data string, args arguments) (value, error) {
	group, err := toCInt(t, args.Opt(1), 1)
	if err != nil {
		return fail(err)
	}
	sep, err := hexSeparator(t, args.Opt(0))
	if err != nil {
		return fail(err)
	}
	if sep == "" || group == 0 || data == "" {
		return t.BuildStr(2*len(data), 2*len(data), func(out []byte) { hex.Encode(out, text.ViewBytes(data)) }), nil
	}
	size, step := -group, max(group, -group)
	if group > 0 {
		size = (len(data)-1)%group + 1
	}
	out := make([]byte, 0, 2*len(data)+len(data)/step)
	for ; size < len(data); data, size = data[size:], step {
		out = append(hex.AppendEncode(out, text.ViewBytes(data[:size])), sep...)
	}
	return t.StrFromBytes(hex.AppendEncode(out, text.ViewBytes(data))), nil
}

func hexSeparator(t *thread, v value) (sep string, err error) {
	if v.IsNil() {
		return "", nil
	}
	switch length, err := t.Len(v); {
	case err != nil:
		return "", err
	case length != 1:
		return "", t.Errorf(object.ValueError, "sep must be length 1.")
	case v.Kind() == object.KindStr:
		sep = v.Str().S
	case v.Kind() == object.KindBytes:
		sep = v.Bytes().S
	default:
		return "", t.Errorf(object.TypeError, "sep must be str or bytes.")
	}
	if !text.IsASCII(sep) {
		return "", t.Errorf(object.ValueError, "sep must be ASCII.")
	}
	return sep, nil
}

// hexDigit returns the value of s[i] as a digit, or 16.
func hexDigit(s string, i int) byte {
	if i >= len(s) {
		return 16
	}
	return min(byte(text.HexValue(s[i])), 16)
}

func (f Family) fromHex(t *thread, class value, args arguments) (value, error) {
	const complaint = "non-hexadecimal number found in fromhex() arg at position %d"
	s, err := Text.namedOperand(t, args[0], "fromhex", "argument")
	if err != nil {
		return fail(err)
	}
	if i := text.ASCIIPrefix(s); i < len(s) {
		return refuse(t, object.ValueError, complaint, i)
	}
	out := make([]byte, 0, len(s)/2)
	for i := 0; i < len(s); i++ {
		switch high, low := hexDigit(s, i), hexDigit(s, i+1); {
		case high < 16 && low < 16:
			out = append(out, high<<4|low)
			i++
		case high < 16:
			return refuse(t, object.ValueError, complaint, i+1)
		case f.byteClasses()[s[i]]&ucd.Space == 0:
			return refuse(t, object.ValueError, complaint, i)
		}
	}
	if class.AsType().Spec() == f.spec() {
		return f.adopt(t, out), nil
	}
	return t.Call(class, f.adopt(t, out))
}
