package codec

import (
	"encoding/base64"
	"strings"
	"unicode/utf16"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// UTF7 is RFC 2152: runs of unusual characters are UTF-16 in base 64, between + and -.
type UTF7 struct{}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

func isDirect(c byte) bool {
	return c >= ' ' && c < '~' && c != '+' && c != '\\' || c == '\t' || c == '\n' || c == '\r'
}

// Encode implements Codec; it cannot fail.
func (UTF7) Encode(_ *object.Thread, s *object.Str, _ string) (string, error) {
	var out, units []byte
	for rest := s.S; rest != ""; {
		if c := rest[0]; isDirect(c) || c == '+' {
			if out, rest = append(out, c), rest[1:]; c == '+' {
				out = append(out, '-')
			}
			continue
		}
		for units = units[:0]; rest != "" && !isDirect(rest[0]); {
			r, width := text.Decode(rest)
			if rest = rest[width:]; r > 0xFFFF {
				var high rune
				high, r = utf16.EncodeRune(r)
				units = append(units, byte(high>>8), byte(high))
			}
			units = append(units, byte(r>>8), byte(r))
		}
		out = base64.RawStdEncoding.AppendEncode(append(out, '+'), units)
		if rest == "" || strings.IndexByte(base64Digits+"-", rest[0]) >= 0 {
			out = append(out, '-')
		}
	}
	return text.View(out), nil
}

// Decode implements Codec.
func (UTF7) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	d := newDecoder(t, "utf7", data, errors, len(data))
	return d.run(final, func() (fault, error) {
		switch rest := d.in[d.at:]; {
		case rest[0] >= 0x80:
			return d.invalid(1, "unexpected special character")
		case rest[0] != '+':
			return d.emit(rune(rest[0]), 1)
		case strings.HasPrefix(rest, "+-"):
			return d.emit('+', 2)
		}
		return decodeShifted(d, final)
	})
}

func decodeShifted(d *decoder, final bool) (fault, error) {
	const unterminated = "unterminated shift sequence"
	rest := d.in[d.at+1:]
	after := strings.TrimLeft(rest, base64Digits)
	digits := rest[:len(rest)-len(after)]
	switch {
	case after == "" && !final:
		return d.unfinished(unterminated)
	case after != "" && digits == "":
		return d.invalid(2, "ill-formed sequence")
	}
	var bits, high rune
	count := 0
	for _, digit := range []byte(digits) {
		bits = bits<<6 | rune(strings.IndexByte(base64Digits, digit))
		if count += 6; count < 16 {
			continue
		}
		count -= 16
		unit := bits >> count
		bits &= 1<<count - 1
		if high != 0 && unit&^0x3FF == 0xDC00 {
			unit = utf16.DecodeRune(high, unit)
		} else if high != 0 {
			d.out = text.Append(d.out, high)
		}
		if high = unit; unit&^0x3FF != 0xD800 {
			d.out, high = text.Append(d.out, unit), 0
		}
	}
	switch {
	case after == "" && (high != 0 || count >= 6 || bits != 0):
		return d.unfinished(unterminated)
	case count >= 6:
		return d.invalid(2+len(digits), "partial character in shift sequence")
	case bits != 0:
		return d.invalid(2+len(digits), "non-zero padding bits in shift sequence")
	case high != 0 && after[0] < 0x80 && after[0] != '+':
		d.out = text.Append(d.out, high)
	}
	d.at = len(d.in) - len(strings.TrimPrefix(after, "-"))
	return fault{}, nil
}
