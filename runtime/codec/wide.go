package codec

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// ByteOrder is numbered as the functions of _codecs number it.
type ByteOrder int

// Marked text starts with a byte order mark, and is little-endian if it has none.
const (
	Little ByteOrder = iota - 1
	Marked
	Big
)

const byteOrderMark = 0xFEFF

// Wide is UTF-16 or UTF-32.
type Wide struct {
	Size  int // of a unit, in bytes
	Order ByteOrder
}

func (w Wide) name() string {
	return [...][3]string{{"utf-16-le", "utf-16", "utf-16-be"}, {"utf-32-le", "utf-32", "utf-32-be"}}[w.Size/4][w.Order-Little]
}

func (w Wide) appendUnit(out []byte, r rune) []byte {
	switch {
	case w.Size == 2 && w.Order == Big:
		return append(out, byte(r>>8), byte(r))
	case w.Size == 2:
		return append(out, byte(r), byte(r>>8))
	case w.Order == Big:
		return append(out, 0, byte(r>>16), byte(r>>8), byte(r))
	}
	return append(out, byte(r), byte(r>>8), byte(r>>16), 0)
}

func (w Wide) unit(data string) rune {
	switch {
	case w.Size == 2 && w.Order == Big:
		return rune(data[0])<<8 | rune(data[1])
	case w.Size == 2:
		return rune(data[1])<<8 | rune(data[0])
	case w.Order == Big:
		return rune(data[0])<<24 | rune(data[1])<<16 | rune(data[2])<<8 | rune(data[3])
	}
	return rune(data[3])<<24 | rune(data[2])<<16 | rune(data[1])<<8 | rune(data[0])
}

// Encode implements Codec.
func (w Wide) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	out := text.Uninitialized((s.Len() + 1) * w.Size)[:0]
	if w.Order == Marked {
		out = w.appendUnit(out, byteOrderMark)
	}
	e := encoding{name: w.name(), reason: noSurrogates, singly: true, asciiOnly: true, unit: w.Size, put: w.put}
	return e.run(t, out, s, errors)
}

func (w Wide) put(out []byte, s string) ([]byte, string, error) {
	for s != "" {
		if w.isLittle16() {
			out, s = appendLittle16(out, s)
		}
		r, width := text.Decode(s)
		if text.IsSurrogate(r) {
			break
		} else if r > 0xFFFF && w.Size == 2 {
			high, low := utf16.EncodeRune(r)
			out, r = w.appendUnit(out, high), low
		}
		out, s = w.appendUnit(out, r), s[width:]
	}
	return out, s, nil
}

// isLittle16 picks out the everyday form, which has loops of its own.
func (w Wide) isLittle16() bool { return w.Size == 2 && w.Order != Big }

// appendLittle16 encodes ASCII and what takes three bytes in UTF-8, and leaves at least one character.
func appendLittle16(out []byte, s string) (_ []byte, rest string) {
	at := 0
	for at+8 <= len(s) {
		switch w := text.WordAt(s, at); {
		case uint32(w&text.HighBits) == 0:
			w = w&0xFFFF | w&0xFFFF0000<<16
			out, at = binary.LittleEndian.AppendUint64(out, (w|w<<8)&0x00FF00FF00FF00FF), at+4
		case w&0x80 == 0:
			out, at = append(out, byte(w), 0), at+1
		case w&0xF0 == 0xE0 && w&0x20FF != 0x20ED:
			out, at = binary.LittleEndian.AppendUint16(out, uint16(w<<12|w>>2&0xFC0|w>>16&0x3F)), at+3
		default:
			return out, s[at:]
		}
	}
	return out, s[at:]
}

// appendFromLittle16 is the inverse of appendLittle16.
func appendFromLittle16(out []byte, data string) (_ []byte, rest string) {
	at := 0
	for at+8+2 <= len(data) {
		switch w := text.WordAt(data, at); {
		case w&0xFF80FF80FF80FF80 == 0:
			w |= w >> 8
			out, at = binary.LittleEndian.AppendUint32(out, uint32(w&0xFFFF|w>>16&0xFFFF0000)), at+8
		case w&0xFF80 == 0:
			out, at = append(out, byte(w)), at+2
		case w&0xF800 != 0 && w&0xF800 != 0xD800:
			out, at = append(out, 0xE0|byte(w>>12)&0x0F, 0x80|byte(w>>6)&0x3F, 0x80|byte(w)&0x3F), at+2
		default:
			return out, data[at:]
		}
	}
	return out, data[at:]
}

// OrderOf returns the byte order that applies to data: Marked if only a mark could tell, and it has none.
func (w Wide) OrderOf(data string) ByteOrder {
	for _, order := range [...]ByteOrder{Little, Big} {
		if w.Order == Marked && len(data) >= w.Size && (Wide{w.Size, order}).unit(data) == byteOrderMark {
			return order
		}
	}
	return w.Order
}

// Decode implements Codec.
func (w Wide) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	start := 0
	if order := w.OrderOf(data); order != w.Order {
		w.Order, start = order, w.Size
	} else if order == Marked {
		w.Order = Little
	}
	d := newDecoder(t, w.name(), data, errors, len(data)/w.Size*3)
	d.at = start
	return d.run(final, func() (fault, error) {
		rest, out := d.in[d.at:], d.out
		for ; len(rest) >= w.Size; rest = rest[w.Size:] {
			if w.isLittle16() {
				out, rest = appendFromLittle16(out, rest)
			}
			switch r := w.unit(rest); {
			case uint32(r) < utf8.RuneSelf:
				out = append(out, byte(r))
			case text.IsSurrogate(r) || uint32(r) > text.MaxRune:
				d.out, d.at = out, len(d.in)-len(rest)
				return w.decodeUnusual(d, r)
			default:
				out = text.Append(out, r)
			}
		}
		if d.out, d.at = out, len(d.in)-len(rest); rest != "" {
			return d.unfinished("truncated data")
		}
		return fault{}, nil
	})
}

func (w Wide) decodeUnusual(d *decoder, r rune) (fault, error) {
	switch {
	case !text.IsSurrogate(r):
		return d.invalid(4, "code point not in range(0x110000)")
	case w.Size == 4:
		return d.invalid(4, "code point in surrogate code point range(0xd800, 0xe000)")
	case r >= 0xDC00:
		return d.invalid(2, "illegal encoding")
	case len(d.in)-d.at < 4:
		return d.unfinished("unexpected end of data")
	}
	if low := w.unit(d.in[d.at+2:]); low >= 0xDC00 && low <= 0xDFFF {
		return d.emit(utf16.DecodeRune(r, low), 4)
	}
	return d.invalid(2, "illegal UTF-16 surrogate")
}
