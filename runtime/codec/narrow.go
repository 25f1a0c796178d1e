package codec

import (
	"encoding/binary"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// The codecs that leave ASCII as it is.
var (
	UTF8   utf8Codec
	ASCII  = prefixCodec{"ascii", "ordinal not in range(128)", 128}
	Latin1 = prefixCodec{"latin-1", "ordinal not in range(256)", 256}
)

const noSurrogates = "surrogates not allowed"

type utf8Codec struct{}

func (utf8Codec) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	if s.IsKnownASCII() || !text.HasSurrogates(s.S) || errors == "surrogatepass" {
		return s.S, nil
	}
	e := encoding{name: "utf-8", reason: noSurrogates, asciiOnly: true, escapesInline: true, put: func(out []byte, s string) ([]byte, string, error) {
		valid := validPrefix(s)
		return append(out, s[:valid]...), s[valid:], nil
	}}
	return e.run(t, make([]byte, 0, len(s.S)), s, errors)
}

// validPrefix returns the length of the start of s that is proper UTF-8.
func validPrefix(s string) int {
	at := text.ASCIIPrefix(s)
	for at < len(s) {
		if at+8 <= len(s) {
			switch w := text.WordAt(s, at); {
			case w&0xC0C0F0 == 0x8080E0 && byte(w)-0xE1 < 0xED-0xE1: // U+1000 to U+CFFF
				at += 3
				continue
			case w&0x80 == 0:
				at += text.FirstMark(w & text.HighBits)
				continue
			}
		}
		r, width := utf8.DecodeRuneInString(s[at:])
		if r == utf8.RuneError && width == 1 {
			break
		}
		at += width
	}
	return at
}

func (utf8Codec) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	whole := data
	for back := 1; !final && back < utf8.UTFMax && back <= len(data); back++ {
		if tail := data[len(data)-back:]; utf8.RuneStart(tail[0]) && !utf8.FullRuneInString(tail) {
			whole = data[:len(data)-back]
		}
	}
	if validPrefix(whole) == len(whole) {
		return whole, len(whole), nil
	}
	d := newDecoder(t, "utf-8", data, errors, len(data))
	return d.run(final, func() (fault, error) {
		rest := d.in[d.at:]
		if valid := validPrefix(rest); valid > 0 {
			return d.keep(valid)
		}
		switch {
		case rest[0] < 0xC2 || rest[0] > 0xF4:
			return d.invalid(1, "invalid start byte")
		case !utf8.FullRuneInString(rest):
			return d.unfinished("unexpected end of data")
		}
		good := 1
		for !utf8.FullRuneInString(rest[:good+1]) {
			good++
		}
		// Two bytes of a surrogate wait for the third, which surrogatepass would accept.
		waits := len(rest) == 2 && rest[0] == 0xED && rest[1]&0xE0 == 0xA0
		return fault{d.at + good, "invalid continuation byte", waits}, nil
	})
}

// prefixCodec maps the code points below a limit to the same bytes.
type prefixCodec struct {
	name, reason string
	limit        rune
}

func (c prefixCodec) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	if s.IsASCII() {
		return s.S, nil
	}
	mend := encodingMender(errors) // which writes only ASCII
	e := encoding{name: c.name, reason: c.reason, escapesInline: true, put: func(out []byte, s string) ([]byte, string, error) {
		for s != "" {
			if len(s) >= 8 && text.Word(s)&text.HighBits == 0 {
				out, s = binary.LittleEndian.AppendUint64(out, text.Word(s)), s[8:]
				continue
			} else if s[0] < utf8.RuneSelf {
				out, s = append(out, s[0]), s[1:]
				continue
			}
			r, width := text.DecodeWide(s, 0)
			if r < c.limit {
				out = append(out, byte(r))
			} else if mend != nil {
				out = mend(out, r)
			} else {
				break
			}
			s = s[width:]
		}
		return out, s, t.CheckSize(len(out), 1)
	}}
	return e.run(t, text.Uninitialized(s.Len())[:0], s, errors)
}

func (c prefixCodec) Decode(t *object.Thread, data, errors string, _ bool) (string, int, error) {
	if text.IsASCII(data) {
		return data, len(data), nil
	}
	if c == Latin1 {
		return widen(data), len(data), nil
	}
	d := newDecoder(t, c.name, data, errors, len(data))
	return d.run(true, func() (fault, error) {
		if plain := text.ASCIIPrefix(d.in[d.at:]); plain > 0 {
			return d.keep(plain)
		}
		return d.invalid(1, c.reason)
	})
}

// widen decodes Latin-1, which cannot fail.
func widen(data string) string {
	const slack = 1 // two bytes are written for each, so that there is no branch
	out, n := text.Uninitialized(len(data)+text.CountHigh(data)+slack), 0
	for ; data != ""; data = data[min(8, len(data)):] {
		if len(data) >= 8 && text.Word(data)&text.HighBits == 0 {
			binary.LittleEndian.PutUint64(out[n:], text.Word(data))
			n += 8
			continue
		}
		for _, b := range []byte(data[:min(8, len(data))]) {
			binary.LittleEndian.PutUint16(out[n:n+2], widened[b])
			n += 1 + int(b>>7)
		}
	}
	return text.View(out[:n])
}

// widened holds the UTF-8 of each character of Latin-1.
var widened = func() (table [256]uint16) {
	for r := range rune(len(table)) {
		var pair [2]byte
		utf8.EncodeRune(pair[:], r)
		table[r] = binary.LittleEndian.Uint16(pair[:])
	}
	return table
}()
